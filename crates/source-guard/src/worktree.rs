//! The identity of a git worktree, read from git's files.

use std::fs;
use std::path::{Path, PathBuf};

use gix::discover::path::{from_gitdir_file, from_plain_file};
use gix::refs::file::loose::Reference;

use crate::paths::Location;
use crate::reftable;

/// A git worktree. Every path in it is absolute and free of symlinks.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Worktree {
    /// The directory that holds `.git`.
    pub root: PathBuf,
    /// The git directory that all worktrees of the repository share.
    pub repository: PathBuf,
    /// The branch that is checked out, such as `task/x`. `None` when `HEAD` is detached.
    pub branch: Option<String>,
}

/// Why a path has no [`Worktree`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorktreeError {
    /// No enclosing directory has a `.git`.
    #[error("{0} is in no git worktree")]
    Outside(PathBuf),
    /// The file named here is malformed, missing or unreadable.
    #[error("git's metadata at {0} cannot be read")]
    Unreadable(PathBuf),
}

impl Worktree {
    /// The innermost worktree around the absolute `path`, which need not exist. Symlinks are followed.
    ///
    /// Nothing is cached, and no process is started.
    pub fn around(path: impl AsRef<Path>) -> Result<Self, WorktreeError> {
        let found = Checkout::around(path.as_ref())?;
        let root = found.root.canonicalize().map_err(|_| WorktreeError::Unreadable(found.root.clone()))?;
        Ok(Self { root, branch: found.branch()?, repository: found.repository()? })
    }
}

/// A worktree whose identity is read piece by piece, because most decisions need only its branch.
pub(crate) struct Checkout {
    pub(crate) root: PathBuf,
    git_dir: PathBuf,
}

impl Checkout {
    pub(crate) fn around(path: &Path) -> Result<Self, WorktreeError> {
        Self::at(path).unwrap_or_else(|| {
            let location = Location::of(path).ok_or_else(|| WorktreeError::Outside(path.to_owned()))?;
            Self::around_real(&location.existing)
        })
    }

    /// `path` has to be free of symlinks.
    pub(crate) fn around_real(path: &Path) -> Result<Self, WorktreeError> {
        path.ancestors().find_map(Self::at).unwrap_or_else(|| Err(WorktreeError::Outside(path.to_owned())))
    }

    /// As for git, a broken pointer is an error, and a `.git` directory without `HEAD` is only a directory.
    fn at(root: &Path) -> Option<Result<Self, WorktreeError>> {
        let dot_git = root.join(".git");
        let git_dir = if dot_git.metadata().ok()?.is_file() {
            from_gitdir_file(&dot_git).map_err(|_| WorktreeError::Unreadable(dot_git))
        } else if dot_git.join("HEAD").try_exists().unwrap_or(true) {
            Ok(dot_git)
        } else {
            return None;
        };
        Some(git_dir.map(|git_dir| Self { root: root.to_owned(), git_dir }))
    }

    pub(crate) fn branch(&self) -> Result<Option<String>, WorktreeError> {
        Ok(match read_head(&self.git_dir).ok_or_else(|| self.unreadable("HEAD"))? {
            Head::Symbolic(name) => name.strip_prefix("refs/heads/").map(str::to_owned),
            Head::Detached => None,
        })
    }

    pub(crate) fn repository(&self) -> Result<PathBuf, WorktreeError> {
        from_plain_file(&self.git_dir.join("commondir"))
            .transpose()
            .and_then(|shared| self.git_dir.join(shared.unwrap_or_default()).canonicalize())
            .map_err(|_| self.unreadable("commondir"))
    }

    fn unreadable(&self, file: &str) -> WorktreeError {
        WorktreeError::Unreadable(self.git_dir.join(file))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Head {
    Symbolic(String),
    Detached,
}

fn read_head(git_dir: &Path) -> Option<Head> {
    let contents = fs::read(git_dir.join("HEAD")).ok()?;
    match Reference::try_from_path("HEAD".try_into().ok()?, &contents, gix::hash::Kind::Sha1) {
        Ok(head) => Some(head.target.try_name().map_or(Head::Detached, |name| Head::Symbolic(name.to_string()))),
        // A reftable repository keeps a placeholder in this file, which gix refuses.
        Err(_) => reftable::read_head(&git_dir.join("reftable")),
    }
}
