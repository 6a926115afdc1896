//! Where a path really leads, also when its end does not exist yet.

use std::path::{Component, Path, PathBuf};

/// A path with the symlinks of its existing part resolved.
pub(crate) struct Location {
    /// The longest part that exists.
    pub(crate) existing: PathBuf,
    /// The rest, as written.
    pub(crate) missing: PathBuf,
}

impl Location {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        // The system refuses longer paths, and each missing component costs a lookup.
        const MAX_PATH_BYTES: usize = 32 * 1024;
        if path.as_os_str().len() > MAX_PATH_BYTES {
            return None;
        }
        let ancestor = path.ancestors().find(|ancestor| ancestor.exists())?;
        Some(Self { existing: ancestor.canonicalize().ok()?, missing: path.strip_prefix(ancestor).ok()?.to_owned() })
    }

    /// The other place that a write can land: past a dangling symlink, or back out of a directory that it creates.
    pub(crate) fn onward(&self) -> Option<Self> {
        let first = self.missing.components().next()?;
        if !climbs(&self.missing) && !self.existing.join(first).is_symlink() {
            return None;
        }
        Self::of(&gix::path::realpath(self.path()).ok()?)
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.existing.components().chain(self.missing.components()).collect()
    }
}

/// Whether `path` has a `..` component.
pub(crate) fn climbs(path: &Path) -> bool {
    path.components().any(|component| component == Component::ParentDir)
}
