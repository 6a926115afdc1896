//! Compares the absolute paths that [`Files`](sightline_observation_core::Files) gives, which need not be this machine's.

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
