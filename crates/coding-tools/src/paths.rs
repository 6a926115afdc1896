//! The absolute paths that [`Files`](sightline_observation_core::Files) gives, which need not be this machine's.

use typed_path::Utf8TypedPath;

/// What separates the components of `absolute`.
pub(crate) fn separators(absolute: &str) -> &'static [char] {
    if absolute.starts_with('/') { &['/'] } else { &['\\', '/'] }
}

/// The rest of `path` if it lies below `directory`, and `""` if it is that directory.
pub(crate) fn relative<'a>(path: &'a str, directory: &str) -> Option<&'a str> {
    let separators = separators(directory);
    let rest = path.strip_prefix(directory.trim_end_matches(separators))?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix(separators) }
}

pub(crate) fn is_absolute(path: &str) -> bool {
    Utf8TypedPath::derive(path).is_absolute()
}

pub(crate) fn join(directory: &str, name: &str) -> String {
    Utf8TypedPath::derive(directory).join(name).to_string()
}

pub(crate) fn name(path: &str) -> &str {
    path.rsplit(separators(path)).next().unwrap_or(path)
}

/// The directories above `path`, nearest first, short of the root.
pub(crate) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices(separators(path)).map(|(at, _)| &path[..at]).filter(|ancestor| !ancestor.is_empty())
}

pub(crate) fn has_extension(path: &str, extension: &str) -> bool {
    let start = path.len().checked_sub(extension.len());
    start.is_some_and(|start| path.as_bytes()[start..].eq_ignore_ascii_case(extension.as_bytes()))
}
