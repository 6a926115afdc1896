//! The tools on this machine, with no agent host.

use std::sync::Arc;

use async_trait::async_trait;
use sightline_observation_core::{LocalFiles, Target};

use crate::{Approval, Call, CancellationToken, Host, Sandbox, SandboxMode, ToolError, process::LocalProcesses};

/// A host with one workspace and nobody to ask.
///
/// It allows every request, since the program that makes the calls is in charge. It does not fence writes: to confine
/// edits or to ask a person, implement [`Host`].
#[derive(Clone, Debug)]
pub struct LocalHost {
    /// The workspace's root directory.
    pub workspace: String,
}

#[async_trait]
impl Host for LocalHost {
    async fn sandbox(&self) -> Result<Sandbox, ToolError> {
        Ok(Sandbox { mode: SandboxMode::WorkspaceWrite, workspace_root: self.workspace.clone(), can_escalate: false })
    }

    async fn approve(&self, _reason: &str) -> Approval {
        Approval::Allowed
    }

    async fn is_on_local_disk(&self, _directory: &Target) -> bool {
        true
    }
}

impl Call {
    /// A new session on local files, in the directory `workspace`. Reuse the value for each of its calls.
    ///
    /// Programs run under bubblewrap. Where there is none, set `processes` to [`LocalProcesses::unconfined`].
    pub fn local(workspace: &str) -> Self {
        use std::sync::atomic::{AtomicU64, Ordering};
        static SESSIONS: AtomicU64 = AtomicU64::new(0);
        Self {
            id: "call".into(),
            session: format!("local-{}", SESSIONS.fetch_add(1, Ordering::Relaxed)),
            ledger: Arc::default(),
            directory: workspace.into(),
            files: Arc::new(LocalFiles),
            processes: Arc::new(LocalProcesses::sandboxed()),
            host: Arc::new(LocalHost { workspace: workspace.into() }),
            cancel: CancellationToken::new(),
        }
    }
}
