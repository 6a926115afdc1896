//! [`Files`] over DSH's `ctx.fs`.

use async_trait::async_trait;
use bytes::Bytes;
use sightline_observation_core::{DirEntry, FileError, FileErrorKind, Files, Stamp, Stat, Target, Text};

use crate::link::{Payload, Port, Thrown};

/// DSH's code for each kind of failure.
const CODES: [(FileErrorKind, &str); 9] = [
    (FileErrorKind::NotFound, "FS_NOT_FOUND"),
    (FileErrorKind::NotRegular, "FS_NOT_REGULAR_FILE"),
    (FileErrorKind::NotText, "FS_NOT_TEXT"),
    (FileErrorKind::TooLarge, "FS_TOO_LARGE"),
    (FileErrorKind::Stale, "FS_STALE_VERSION"),
    (FileErrorKind::PermissionDenied, "FS_PERMISSION_DENIED"),
    (FileErrorKind::SandboxDenied, "FS_SANDBOX_DENIED"),
    (FileErrorKind::Cancelled, "FS_ABORTED"),
    (FileErrorKind::Io, "FS_IO_ERROR"),
];

/// Decoding a larger file, and encoding it again, would hold up the event loop.
const SMALL_FILE_BYTES: u64 = 256 << 10;

pub(crate) const NOT_OBSERVED: &str = "FS_NOT_OBSERVED";

pub(crate) fn code_of(kind: FileErrorKind) -> &'static str {
    CODES.iter().find(|(known, _)| *known == kind).map_or("FS_IO_ERROR", |(_, code)| code)
}

#[async_trait]
impl Files for Port {
    async fn resolve(&self, path: &str, directory: &str) -> Result<Target, FileError> {
        Ok(self.ask("resolve", (path, directory), Payload::None).await?)
    }

    async fn stat(&self, target: &Target) -> Result<Option<Stat>, FileError> {
        Ok(self.ask("stat", [target], Payload::None).await?)
    }

    async fn lstat(&self, path: &str, directory: &str) -> Result<Option<Stat>, FileError> {
        Ok(self.ask("lstat", (path, directory), Payload::None).await?)
    }

    async fn read(&self, target: &Target, max_bytes: u64) -> Result<Bytes, FileError> {
        Ok(self.ask_bytes("read", (target, max_bytes)).await?)
    }

    /// `readText` takes a third of the time for a small file. It drops a BOM, so only the full length is exact.
    async fn read_described(&self, target: &Target, stat: &Stat, max_bytes: u64) -> Result<Bytes, FileError> {
        if let Some(size @ ..=SMALL_FILE_BYTES) = stat.size
            && let Ok(bytes) = self.ask_bytes("readText", [target]).await
            && bytes.len() as u64 == size
        {
            return Ok(bytes);
        }
        self.read(target, max_bytes).await
    }

    async fn list(&self, directory: &Target) -> Result<Vec<DirEntry>, FileError> {
        Ok(self.ask("list", [directory], Payload::None).await?)
    }

    async fn replace(&self, target: &Target, text: &Text, expected: &Stamp) -> Result<Stamp, FileError> {
        Ok(self.ask("replace", (target, expected), Payload::text(text.shared().clone()).await).await?)
    }
}

impl From<Thrown> for FileError {
    fn from(thrown: Thrown) -> Self {
        let kind = CODES.iter().find(|(_, code)| *code == thrown.code).map_or(FileErrorKind::Io, |(kind, _)| *kind);
        Self::new(kind, thrown.message)
    }
}
