//! One call's view of its workspace.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use sightline_lsp_client::{Client, Text};
use sightline_observation_core::{FileError, FileErrorKind, Files, Snapshot, SnapshotCache, Target};

use super::pool::{Pool, Workspace};
use super::tree::SharedTree;
use super::{LspConfig, disk};
use crate::listing::one_line;
use crate::paths;
use crate::{Call, ToolError};

/// How many files are read at once.
pub(super) const PARALLEL_READS: usize = 64;

pub(super) struct Context {
    pub(super) call: Call,
    pub(super) pool: Arc<Pool>,
    pub(super) workspace: Arc<Workspace>,
    pub(super) tree: Arc<SharedTree>,
    /// For listings and for searching, whose results are never shown: the disk itself where the files lie on it.
    pub(super) quick_files: Arc<dyn Files>,
    snapshots: Arc<SnapshotCache>,
    deadline: Mutex<Instant>,
}

impl Context {
    /// Also resolves `file`, which must lie in the workspace.
    pub(super) async fn open(
        pool: &Arc<Pool>,
        snapshots: &Arc<SnapshotCache>,
        call: &Call,
        file: Option<&str>,
    ) -> Result<(Self, Option<Target>), ToolError> {
        let root = async { call.resolve(&call.host.sandbox().await?.workspace_root).await };
        let file = async {
            match file {
                Some(file) => call.resolve(file).await.map(Some),
                None => Ok(None),
            }
        };
        let (root, file) = tokio::try_join!(root, file)?;
        if let Some(outside) = file.as_ref().filter(|file| paths::relative(&file.real_path, &root.real_path).is_none())
        {
            let (file, root) = (&outside.real_path, &root.real_path);
            return Err(ToolError::arguments(format!(
                "\"{file}\" is outside the workspace {root}, which is all that lsp covers"
            )));
        }
        let workspace = match pool.workspace(&call.session, &root) {
            Some(known) => known,
            None => {
                let is_local = disk::files().is_some() && call.host.is_on_local_disk(&root).await;
                pool.add_workspace(&call.session, root, is_local)
            }
        };
        let context = Self {
            call: call.clone(),
            pool: Arc::clone(pool),
            tree: workspace.tree(),
            quick_files: disk::files().filter(|_| workspace.is_local).unwrap_or_else(|| Arc::clone(&call.files)),
            workspace,
            snapshots: Arc::clone(snapshots),
            deadline: Mutex::new(Instant::now()),
        };
        context.start_clock(context.config().timeout_ms);
        Ok((context, file))
    }

    pub(super) fn config(&self) -> &LspConfig {
        &self.pool.config.lsp
    }

    pub(super) fn root(&self) -> &str {
        &self.workspace.root.real_path
    }

    pub(super) fn deadline(&self) -> Instant {
        *self.deadline.lock()
    }

    /// Time spent waiting for a person, or for another call, is not the server's.
    pub(super) fn start_clock(&self, milliseconds: u32) {
        *self.deadline.lock() = Instant::now() + Duration::from_millis(milliseconds.into());
    }

    /// Halfway to the deadline, for a step that must leave time for others.
    pub(super) fn half_time(&self) -> Instant {
        self.deadline() - self.deadline().saturating_duration_since(Instant::now()) / 2
    }

    /// Looks for changes on disk. The error is a limit reason.
    pub(super) async fn refresh(&self) -> Result<(), String> {
        self.refresh_until(self.half_time()).await
    }

    /// The same, with time of its own, since the answer may have taken all that there was.
    pub(super) async fn refresh_after_answer(&self) -> Result<(), String> {
        self.refresh_until(self.deadline().max(Instant::now() + Duration::from_secs(1))).await
    }

    async fn refresh_until(&self, deadline: Instant) -> Result<(), String> {
        let outcome = self.tree.lock().await.refresh(&*self.quick_files, deadline).await;
        outcome.map_err(|cause| format!("changes on disk could not be checked: {cause}"))
    }

    /// The whole file, or an error: a server is never given a part.
    pub(super) async fn read(&self, target: &Target) -> Result<Snapshot, FileError> {
        let snapshot = self.snapshots.get(&*self.call.files, target, self.config().max_document_bytes).await;
        snapshot.map_err(|error| match error.kind {
            FileErrorKind::TooLarge => FileError::new(error.kind, error.message + " (lsp.maxDocumentBytes)"),
            _ => error,
        })
    }

    /// Like [`read`](Self::read), for a file that is known to have changed, whatever its stamp says.
    pub(super) async fn reread(&self, path: &str) -> Result<Snapshot, FileError> {
        let target = self.resolve(path).await?;
        self.snapshots.reread(&*self.call.files, &target, self.config().max_document_bytes).await
    }

    pub(super) async fn resolve(&self, path: &str) -> Result<Target, FileError> {
        self.call.files.resolve(path, self.root()).await
    }

    /// A path as the next call can name it.
    pub(super) fn display(&self, path: &str) -> String {
        one_line(paths::relative(path, &self.call.directory).unwrap_or(path))
    }
}

/// A snapshot's text with the lines that LSP counts. The server's copy is used if it is the same.
pub(super) fn indexed(client: &Client, snapshot: &Snapshot) -> Arc<Text> {
    let open = client.text(&snapshot.target.real_path).filter(|open| open.as_str() == snapshot.text.as_str());
    open.cloned().unwrap_or_else(|| client.index(snapshot.text.as_str()))
}
