//! What only this machine's disk offers: quick listings, word of changes, and a scratch directory.

use std::sync::Arc;

use sightline_observation_core::Files;

/// Tells which folders need to be listed again.
pub(super) trait Watcher: Send + Sync {
    /// Reports on `folder` from now on, if every change in it can be reported.
    fn watch(&mut self, folder: &str) -> bool;

    fn forget(&mut self, folder: &str);

    /// Every change that was made before this call.
    fn drain(&mut self) -> Vec<Event>;
}

#[cfg_attr(not(all(feature = "local", target_os = "linux")), allow(dead_code))]
pub(super) enum Event {
    /// Something in this folder changed.
    Folder(String),
    /// This file was written to, perhaps too soon after the last time for its stamp to differ.
    Written(String),
    /// Anything at or below this path may have changed.
    Subtree(String),
    /// Events were lost.
    Overflow,
}

/// A private directory, which is deleted on drop.
pub(super) struct Scratch {
    pub(super) path: String,
    _guard: Box<dyn Send + Sync>,
}

/// The local disk, read directly.
pub(super) fn files() -> Option<Arc<dyn Files>> {
    cfg_select! {
        feature = "local" => Some(Arc::new(sightline_observation_core::LocalFiles)),
        _ => None,
    }
}

pub(super) fn watcher() -> Option<Box<dyn Watcher>> {
    cfg_select! {
        all(feature = "local", target_os = "linux") => Some(Box::new(super::inotify::Inotify::new()?)),
        _ => None,
    }
}

pub(super) fn scratch() -> std::io::Result<Scratch> {
    cfg_select! {
        feature = "local" => {
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let directory = builder.prefix("sightline-lsp-").tempdir()?;
            let path = directory.path().to_string_lossy().into_owned();
            Ok(Scratch { path, _guard: Box::new(directory) })
        }
        _ => Err(std::io::Error::other("this build has no `local` feature")),
    }
}
