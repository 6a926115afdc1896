//! File URIs. A path's own syntax tells whether it is a Windows path, since the server may run on another system.

use percent_encoding::percent_decode_str;
use url::Url;

/// The URI of an absolute path.
///
/// ```
/// # use sightline_lsp_client::uri;
/// assert_eq!(uri::from_path(r"C:\a b\x#.ts"), "file:///C:/a%20b/x%23.ts");
/// ```
pub fn from_path(path: &str) -> String {
    let path = match path.strip_prefix(r"\\?\") {
        Some(verbatim) => {
            verbatim.strip_prefix("UNC").map_or_else(|| verbatim.to_owned(), |share| format!(r"\{share}"))
        }
        None => path.to_owned(),
    };
    let (host, path) = if let Some(share) = path.strip_prefix(r"\\") {
        let (host, rest) = share.split_once('\\').unwrap_or((share, ""));
        (host, rest.replace('\\', "/"))
    } else if has_drive(&path) {
        ("", with_upper_drive(&path).replace('\\', "/"))
    } else {
        ("", path.trim_start_matches('/').to_owned())
    };
    format!("file://{host}/{}", percent_encoding::utf8_percent_encode(&path, ESCAPED))
}

/// The path that a `file:` URI names, or `None` for any other URI. Every spelling of a URI gives the same path.
///
/// ```
/// # use sightline_lsp_client::uri;
/// assert_eq!(uri::to_path("file:///c%3A/a%20b/x%23.ts").as_deref(), Some(r"C:\a b\x#.ts"));
/// ```
pub fn to_path(uri: &str) -> Option<String> {
    let url = Url::parse(uri).ok().filter(|url| url.scheme() == "file")?;
    let path = percent_decode_str(url.path()).decode_utf8().ok()?;
    Some(match (url.host_str(), path.strip_prefix('/')?) {
        (Some(host), rest) => format!(r"\\{host}\{}", rest.replace('/', r"\")),
        (None, rest) if has_drive(rest) => with_upper_drive(rest).replace('/', r"\"),
        (None, _) => path.into_owned(),
    })
}

/// `Url` leaves `[`, `|` and `^` in a path, which servers with a strict parser refuse, so all but these are escaped.
const ESCAPED: &percent_encoding::AsciiSet =
    &percent_encoding::NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [drive, b':'] | [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic())
}

fn with_upper_drive(path: &str) -> String {
    path[..1].to_ascii_uppercase() + &path[1..]
}
