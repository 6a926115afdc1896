//! What a tool is given besides its arguments.

use std::sync::Arc;

use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sightline_observation_core::{FileError, Files, Ledger, Seen, Snapshot, Stamp, Target};
use tokio_util::sync::CancellationToken;

use crate::{ToolError, process::Processes};

/// One call of a tool, by one agent session. Cheap to clone.
#[derive(Clone)]
pub struct Call {
    /// Names the result. Lines that it shows are credited to this id.
    pub id: String,
    /// Names the session, which owns cursors, approvals and processes.
    pub session: String,
    /// What the session has seen.
    pub ledger: Arc<Ledger>,
    /// The directory that relative paths start from.
    pub directory: String,
    /// The files.
    pub files: Arc<dyn Files>,
    /// The sandbox and the processes in it.
    pub processes: Arc<dyn Processes>,
    /// Everything else that the tools need from the agent's host.
    pub host: Arc<dyn Host>,
    /// Cancels the call. A write that has begun is seen through.
    pub cancel: CancellationToken,
}

/// The agent's host, for the length of one call.
#[async_trait]
pub trait Host: Send + Sync {
    /// The sandbox that the session runs under.
    async fn sandbox(&self) -> Result<Sandbox, ToolError>;

    /// Asks a person to allow what `reason` describes, once.
    async fn approve(&self, reason: &str) -> Approval;

    /// Makes this call's writes run under `mode`. It is called only after a person agreed.
    async fn escalate(&self, _mode: SandboxMode) -> Result<(), ToolError> {
        Ok(())
    }

    /// Lets the host veto an edit. Gives the stamp at which the host counts the whole file as observed, if it does.
    async fn edit_intent(&self, _target: &Target) -> Result<Option<Stamp>, FileError> {
        Ok(None)
    }

    /// Tells the host of an edit that is on disk and in the ledger. `whole` is set if the file now counts as observed.
    fn edited(&self, _seen: &Seen, _whole: Option<&Snapshot>) {}

    /// Stores text that is too long for a reply, and says where it is.
    async fn spill(&self, _name: &str, _content: &str) -> Option<String> {
        None
    }

    /// Whether `directory` is that same directory of this machine's disk. If so, `lsp` watches and searches it
    /// directly, which is much quicker. What a server or the model is shown still comes through [`Files`].
    async fn is_on_local_disk(&self, _directory: &Target) -> bool {
        false
    }

    /// The longest reply that reaches the model whole.
    fn max_reply_bytes(&self) -> usize {
        usize::MAX
    }
}

/// A session's sandbox.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sandbox {
    /// What may be written.
    pub mode: SandboxMode,
    /// The workspace's root directory.
    pub workspace_root: String,
    /// Whether the files enforce the mode, and so can be given a wider one for a call.
    pub can_escalate: bool,
}

/// What a session may write, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SandboxMode {
    /// Nothing.
    #[schemars(skip)]
    ReadOnly,
    /// The workspace and the temporary directory.
    WorkspaceWrite,
    /// Anything. The user has allowed everything, so no ordinary approval is asked.
    DangerFullAccess,
}

/// The answer to a request for approval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approval {
    /// A person said yes.
    Allowed,
    /// A person said no.
    Rejected,
    /// The request was withdrawn.
    Cancelled,
    /// Nobody could be asked.
    Unavailable,
}

impl Call {
    /// Resolves a path argument.
    pub(crate) async fn resolve(&self, path: &str) -> Result<Target, ToolError> {
        if path.trim().is_empty() || path.contains('\0') {
            return Err(ToolError::arguments("a path must not be blank or hold a NUL"));
        }
        Ok(self.files.resolve(path, &self.directory).await?)
    }
}

impl SandboxMode {
    /// The mode as users write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::ReadOnly => "read-only",
            Self::WorkspaceWrite => "workspace-write",
            Self::DangerFullAccess => "danger-full-access",
        }
    }
}
