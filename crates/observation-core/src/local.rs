//! [`Files`] on this machine's disk.
#![allow(clippy::disallowed_methods)]

use std::{
    fs::{self, File, Metadata},
    io::{self, ErrorKind, Read, Write},
};

use async_trait::async_trait;
use bytes::Bytes;
use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use parking_lot::Mutex;

use crate::{DirEntry, FileError, FileErrorKind, FileKind, Files, Stamp, Stat, Target, Text, offload};

/// Makes the version check and the rename one step, within this process.
static PUBLISHING: Mutex<()> = Mutex::new(());

/// The local disk, unconfined. Small reads block the calling thread; large ones and writes use a thread pool.
#[derive(Clone, Copy, Debug, Default)]
pub struct LocalFiles;

#[async_trait]
impl Files for LocalFiles {
    async fn resolve(&self, path: &str, directory: &str) -> Result<Target, FileError> {
        absolute(path, directory).and_then(|path| target(&path)).map_err(failure(path))
    }

    async fn stat(&self, target: &Target) -> Result<Option<Stat>, FileError> {
        described(fs::metadata(&target.key)).map_err(failure(&target.path))
    }

    async fn lstat(&self, path: &str, directory: &str) -> Result<Option<Stat>, FileError> {
        described(absolute(path, directory).and_then(fs::symlink_metadata)).map_err(failure(path))
    }

    async fn read(&self, target: &Target, max_bytes: u64) -> Result<Bytes, FileError> {
        let stat = Stat::readable(self.stat(target).await?, target, max_bytes)?;
        let (path, size) = (target.key.clone(), stat.size.unwrap_or_default() as usize);
        let bytes = offload(size, move || {
            let mut bytes = Vec::with_capacity(size + 1);
            File::open(path)?.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes).map(|_| bytes)
        })
        .await
        .map_err(failure(&target.path))?;
        // The file may have grown since the stat.
        Stat::readable(Some(Stat { size: Some(bytes.len() as u64), ..stat }), target, max_bytes)?;
        Ok(bytes.into())
    }

    async fn list(&self, directory: &Target) -> Result<Vec<DirEntry>, FileError> {
        let listing = fs::read_dir(&directory.key).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let mut entries: Vec<_> =
            listing.map_err(failure(&directory.path))?.iter().filter_map(|found| entry(directory, found)).collect();
        entries.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok(entries)
    }

    async fn replace(&self, target: &Target, text: &Text, expected: &Stamp) -> Result<Stamp, FileError> {
        let (path, bytes, expected) = (Utf8PathBuf::from(&target.key), text.bytes().clone(), expected.clone());
        let written = blocking::unblock(move || replace(&path, &bytes, &expected)).await;
        written.map_err(failure(&target.path))?.ok_or_else(|| {
            FileError::new(FileErrorKind::Stale, format!("\"{}\" changed since it was read", target.path))
        })
    }
}

/// Gives `None`, and writes nothing, if the file is no longer at `expected`.
fn replace(path: &Utf8Path, bytes: &[u8], expected: &Stamp) -> io::Result<Option<Stamp>> {
    let mut staged = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    staged.write_all(bytes)?;
    staged.as_file().sync_all()?;
    let _publishing = PUBLISHING.lock();
    let Some(old) = fs::metadata(path).ok().filter(|old| stamp(old) == *expected) else {
        return Ok(None);
    };
    staged.as_file().set_permissions(old.permissions())?;
    let published = staged.persist(path)?;
    // The write is committed, so a failure to describe it must not fail it.
    Ok(Some(published.metadata().map_or_else(|_| Stamp(String::new()), |new| stamp(&new))))
}

/// Names that are not UTF-8 cannot be given to a model, and are left out.
fn entry(directory: &Target, found: &fs::DirEntry) -> Option<DirEntry> {
    let name = found.file_name().into_string().ok()?;
    let mut real_path = Utf8Path::new(&directory.key).join(&name);
    let metadata = if found.file_type().ok()?.is_symlink() {
        real_path = real_path.canonicalize_utf8().unwrap_or(real_path);
        fs::metadata(&real_path)
    } else {
        found.metadata()
    };
    let stat = described(metadata).ok().flatten();
    let path = Utf8Path::new(&directory.path).join(&name).into();
    Some(DirEntry {
        name,
        kind: stat.as_ref().map_or(FileKind::Other, |stat| stat.kind),
        target: Target { key: real_path.to_string(), path, real_path: real_path.into() },
        size: stat.as_ref().and_then(|stat| stat.size),
        stamp: stat.map(|stat| stat.stamp),
    })
}

fn absolute(path: &str, directory: &str) -> io::Result<Utf8PathBuf> {
    let mut collapsed = Utf8PathBuf::new();
    for component in camino::absolute_utf8(Utf8Path::new(directory).join(path))?.components() {
        match component {
            Utf8Component::ParentDir => drop(collapsed.pop()),
            _ => collapsed.push(component),
        }
    }
    Ok(collapsed)
}

fn target(path: &Utf8Path) -> io::Result<Target> {
    let real_path = real(path)?.into_string();
    Ok(Target { key: real_path.clone(), path: path.to_string(), real_path })
}

/// Resolves symlinks in as much of the path as exists.
fn real(path: &Utf8Path) -> io::Result<Utf8PathBuf> {
    match (path.canonicalize_utf8(), path.parent().zip(path.file_name())) {
        (Err(error), Some((parent, name))) if is_absent(&error) => Ok(real(parent)?.join(name)),
        (resolved, _) => resolved,
    }
}

fn described(metadata: io::Result<Metadata>) -> io::Result<Option<Stat>> {
    let metadata = match metadata {
        Err(error) if is_absent(&error) => return Ok(None),
        other => other?,
    };
    let kind = match metadata.file_type() {
        kind if kind.is_file() => FileKind::File,
        kind if kind.is_dir() => FileKind::Directory,
        kind if kind.is_symlink() => FileKind::Symlink,
        _ => FileKind::Other,
    };
    Ok(Some(Stat { stamp: stamp(&metadata), kind, size: Some(metadata.len()) }))
}

#[cfg(unix)]
fn stamp(file: &Metadata) -> Stamp {
    use std::os::unix::fs::MetadataExt;
    let times = [file.mtime(), file.mtime_nsec(), file.ctime(), file.ctime_nsec()];
    Stamp(format!("{}:{}:{}:{times:?}", file.dev(), file.ino(), file.len()))
}

#[cfg(not(unix))]
fn stamp(file: &Metadata) -> Stamp {
    Stamp(format!("{}:{:?}:{:?}", file.len(), file.modified().ok(), file.created().ok()))
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

fn failure(path: &str) -> impl Fn(io::Error) -> FileError {
    move |error| {
        let kind = match error.kind() {
            ErrorKind::PermissionDenied => FileErrorKind::PermissionDenied,
            _ if is_absent(&error) => FileErrorKind::NotFound,
            _ => FileErrorKind::Io,
        };
        FileError::new(kind, format!("\"{path}\": {error}"))
    }
}
