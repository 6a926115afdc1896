//! Paths as text, by the rules of POSIX and of Windows alike: the files may be on another machine.

/// Whether `path` starts at a root: `/a`, `\\server\share` or `C:\a`.
pub fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || path.starts_with(r"\\") || starts_with_drive(path)
}

/// `path` taken from `directory`. It keeps `..`, since only the file system knows where that leads.
pub fn join(directory: &str, path: &str) -> String {
    if is_absolute(path) { path.to_owned() } else { append(directory, path) }
}

pub(crate) fn append(directory: &str, path: &str) -> String {
    format!("{}/{path}", directory.trim_end_matches('/'))
}

pub(crate) fn starts_with_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

/// Removes `.` and `name/..` from an absolute path, as text.
pub fn collapse(path: &str) -> String {
    let mut kept: Vec<&str> = Vec::new();
    for (index, name) in path.split('/').enumerate() {
        match name {
            // The second slash of `//server/share` stays.
            "" | "." if index > usize::from(path.starts_with("//")) => {}
            // A directory written with backslashes is one item here, and is left to the file system.
            ".." if kept.last().is_some_and(|last| !last.contains('\\') && *last != "..") => {
                kept.truncate((kept.len() - 1).max(1));
            }
            _ => kept.push(name),
        }
    }
    if kept.len() == 1 { format!("{}/", kept[0]) } else { kept.join("/") }
}
