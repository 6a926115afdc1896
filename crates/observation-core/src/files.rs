//! The one way in which Sightline reaches files.

use async_trait::async_trait;
use bytes::Bytes;
use serde::{Deserialize, Serialize};

/// A file system: this machine's disk, a sandbox, or a remote provider.
#[async_trait]
pub trait Files: Send + Sync {
    /// Names the file at `path`, taken relative to `directory`. The file need not exist.
    ///
    /// Symlinks are followed, but `..` is collapsed as text first, so `link/../f` may name another file than it
    /// does for a process.
    async fn resolve(&self, path: &str, directory: &str) -> Result<Target, FileError>;

    /// Describes a target, or gives `None` if there is nothing there.
    async fn stat(&self, target: &Target) -> Result<Option<Stat>, FileError>;

    /// Like [`stat`](Self::stat), but does not follow a symlink in the last component.
    async fn lstat(&self, path: &str, directory: &str) -> Result<Option<Stat>, FileError>;

    /// The exact bytes of a regular file of at most `max_bytes`.
    async fn read(&self, target: &Target, max_bytes: u64) -> Result<Bytes, FileError>;

    /// Like [`read`](Self::read), for a file that `stat` has just described. A provider may know a quicker way then.
    async fn read_described(&self, target: &Target, _stat: &Stat, max_bytes: u64) -> Result<Bytes, FileError> {
        self.read(target, max_bytes).await
    }

    /// A directory's entries. Each describes what the name leads to, so a symlink shows only in
    /// its target's [`real_path`](Target::real_path).
    async fn list(&self, directory: &Target) -> Result<Vec<DirEntry>, FileError>;

    /// Atomically replaces a file that still has the stamp `expected`, and gives its new stamp.
    async fn replace(&self, target: &Target, text: &crate::Text, expected: &Stamp) -> Result<Stamp, FileError>;
}

/// A resolved file or directory.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Target {
    /// Opaque identity: equal for every route to one file.
    pub key: String,
    /// The absolute path as it was asked for, for messages.
    pub path: String,
    /// The absolute path with every symlink resolved, as a process would open it.
    pub real_path: String,
}

/// The provider's opaque version of a file. It changes with the content, and also on `touch` or `chmod`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stamp(pub String);

/// What is at a path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stat {
    /// Its version.
    pub stamp: Stamp,
    /// Its kind.
    pub kind: FileKind,
    /// Its length in bytes, if the provider knows.
    pub size: Option<u64>,
}

/// The kinds of thing that a path can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FileKind {
    /// A regular file.
    File,
    /// A directory.
    Directory,
    /// A symlink. Only [`Files::lstat`] reports it.
    Symlink,
    /// A FIFO, socket, device or dangling link.
    Other,
}

/// One name in a directory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DirEntry {
    /// The name within the directory.
    pub name: String,
    /// What the name leads to.
    pub kind: FileKind,
    /// The resolved entry.
    pub target: Target,
    /// Its version, if the provider lists versions.
    pub stamp: Option<Stamp>,
    /// A file's length in bytes, if the provider lists lengths.
    pub size: Option<u64>,
}

/// A file operation that failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct FileError {
    /// The cause, for programs.
    pub kind: FileErrorKind,
    /// The cause, for people. It names the file.
    pub message: String,
}

/// Why a file operation failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileErrorKind {
    /// There is no such file.
    NotFound,
    /// It is a directory, a FIFO or the like.
    NotRegular,
    /// It is not UTF-8 text.
    NotText,
    /// It is over the size limit.
    TooLarge,
    /// It is no longer at the expected version.
    Stale,
    /// The operating system refused.
    PermissionDenied,
    /// The sandbox refused.
    SandboxDenied,
    /// The operation was cancelled.
    Cancelled,
    /// Anything else.
    Io,
}

impl FileError {
    /// An error of `kind` that reads `message`.
    pub fn new(kind: FileErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }
}

impl Stat {
    /// Passes a regular file of at most `max_bytes`, and says what is wrong with anything else.
    pub fn readable(found: Option<Self>, target: &Target, max_bytes: u64) -> Result<Self, FileError> {
        let refuse = |kind, problem: &str| Err(FileError::new(kind, format!("\"{}\" {problem}", target.path)));
        match found {
            None => refuse(FileErrorKind::NotFound, "does not exist"),
            Some(Self { kind: FileKind::Directory, .. }) => {
                refuse(FileErrorKind::NotRegular, "is a directory, not a regular file")
            }
            Some(stat) if stat.kind != FileKind::File => refuse(FileErrorKind::NotRegular, "is not a regular file"),
            Some(Self { size: Some(size), .. }) if size > max_bytes => {
                refuse(FileErrorKind::TooLarge, &format!("is too large: {size} bytes, over the limit of {max_bytes}"))
            }
            Some(stat) => Ok(stat),
        }
    }
}
