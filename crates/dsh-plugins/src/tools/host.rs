//! [`Host`] over DSH's sandbox policy, approvals, intents and spill store.

use async_trait::async_trait;
use sightline_coding_tools::{Approval, Host, Sandbox, SandboxMode, ToolError};
use sightline_observation_core::{FileError, Seen, Snapshot, Stamp, Target};

use crate::{
    files::NOT_OBSERVED,
    ledger::Credit,
    link::{Payload, Port},
};

/// Both DSH generations spill a result of about 50,000 bytes, and a spilled page is a page not seen.
const UNSPILLED_BYTES: usize = 49_000;

pub(super) struct DshHost(pub(super) Port);

#[async_trait]
impl Host for DshHost {
    async fn sandbox(&self) -> Result<Sandbox, ToolError> {
        Ok(self.0.ask("sandbox", [(); 0], Payload::None).await.map_err(FileError::from)?)
    }

    async fn approve(&self, reason: &str) -> Approval {
        let answer: Result<(String, String), _> = self.0.ask("approve", [reason], Payload::None).await;
        match answer.as_ref().map(|(outcome, policy)| (outcome.as_str(), policy.as_str())) {
            Ok(("allowed-once", _)) => Approval::Allowed,
            Ok(("cancelled", _)) => Approval::Cancelled,
            // Under the policy `never`, DSH rejects without asking anyone.
            Ok(("rejected", policy)) if policy != "never" => Approval::Rejected,
            _ => Approval::Unavailable,
        }
    }

    async fn escalate(&self, mode: SandboxMode) -> Result<(), ToolError> {
        Ok(self.0.ask("escalate", [mode], Payload::None).await.map_err(FileError::from)?)
    }

    async fn edit_intent(&self, target: &Target) -> Result<Option<Stamp>, FileError> {
        match self.0.ask("editIntent", [target], Payload::None).await {
            // The ledger has answered both already, and by line.
            Err(veto) if veto.code == NOT_OBSERVED || veto.code == "FS_NOT_FOUND" => Ok(None),
            answer => Ok(answer?),
        }
    }

    fn edited(&self, seen: &Seen, whole: Option<&Snapshot>) {
        self.0.tell("edited", [Credit::new(vec![seen.clone()], whole)]);
    }

    async fn spill(&self, name: &str, content: &str) -> Option<String> {
        self.0.ask("spill", [name], Payload::text(content.into()).await).await.ok()?
    }

    /// The versions of DSH's local provider begin with the device and the inode.
    #[cfg(unix)]
    async fn is_on_local_disk(&self, directory: &Target) -> bool {
        use std::os::unix::fs::MetadataExt;
        let (Ok(Some(theirs)), Ok(ours)) = (
            sightline_observation_core::Files::stat(&self.0, directory).await,
            std::path::Path::new(&directory.real_path).metadata(),
        ) else {
            return false;
        };
        theirs.stamp.0.starts_with(&format!("{}:{}:", ours.dev(), ours.ino()))
    }

    fn max_reply_bytes(&self) -> usize {
        UNSPILLED_BYTES
    }
}
