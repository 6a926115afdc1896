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
        let path = path.as_ref();
        let location = Location::of(path).ok_or_else(|| WorktreeError::Outside(path.to_owned()))?;
        Self::around_real(&location.existing)
    }

    pub(crate) fn around_real(path: &Path) -> Result<Self, WorktreeError> {
        for root in path.ancestors() {
            let dot_git = root.join(".git");
            let Ok(metadata) = dot_git.metadata() else { continue };
            // As for git, a broken pointer ends the search, and a `.git` directory without `HEAD` is only a directory.
            if metadata.is_file() {
                let git_dir =
                    from_gitdir_file(&dot_git).map_err(|_| WorktreeError::Unreadable(dot_git))?;
                return Self::read(root, &git_dir);
            }
            if dot_git.join("HEAD").try_exists().unwrap_or(true) {
                return Self::read(root, &dot_git);
            }
        }
        Err(WorktreeError::Outside(path.to_owned()))
    }

    fn read(root: &Path, git_dir: &Path) -> Result<Self, WorktreeError> {
        let unreadable = |file| WorktreeError::Unreadable(git_dir.join(file));
        let head = read_head(git_dir).ok_or_else(|| unreadable("HEAD"))?;
        let repository = from_plain_file(&git_dir.join("commondir"))
            .transpose()
            .and_then(|shared| git_dir.join(shared.unwrap_or_default()).canonicalize())
            .map_err(|_| unreadable("commondir"))?;
        let branch = match head {
            Head::Symbolic(name) => name.strip_prefix("refs/heads/").map(str::to_owned),
            Head::Detached => None,
        };
        Ok(Self { root: root.to_owned(), repository, branch })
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
        Ok(head) => Some(
            head.target.try_name().map_or(Head::Detached, |name| Head::Symbolic(name.to_string())),
        ),
        // A reftable repository keeps a placeholder in this file, which gix refuses.
        Err(_) => reftable::read_head(&git_dir.join("reftable")),
    }
}
