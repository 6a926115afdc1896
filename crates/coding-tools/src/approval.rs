//! When a person is asked, and what the model is told of the answer.

use crate::{Approval, Approvals, Call, ErrorCode, Sandbox, SandboxMode, ToolError};

/// The prompts that an operator can switch off.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Prompt {
    Edit,
    ProcessStart,
}

/// Asks for `action`, such as "edit a.rs", unless the prompt is off or the user has allowed everything.
pub(crate) async fn require(
    call: &Call,
    approvals: &Approvals,
    prompt: Prompt,
    sandbox: &Sandbox,
    action: &str,
) -> Result<(), ToolError> {
    let (is_on, setting) = match prompt {
        Prompt::Edit => (approvals.edit_ranges, "approvals.editRanges"),
        Prompt::ProcessStart => (approvals.process_start, "approvals.processStart"),
    };
    if !is_on || sandbox.mode == SandboxMode::DangerFullAccess {
        return Ok(());
    }
    ask(call, action, &format!("; the operator can set {setting} to false for the coding tools")).await
}

/// Asks for one call under a wider sandbox. No setting switches this prompt off.
pub(crate) async fn escalate(call: &Call, mode: SandboxMode, action: &str, why: &str) -> Result<(), ToolError> {
    ask(call, &format!("escalate sandbox to {}: {why} ({action})", mode.name()), "").await?;
    call.host.escalate(mode).await
}

async fn ask(call: &Call, action: &str, remedy: &str) -> Result<(), ToolError> {
    let (code, message) = match call.host.approve(action).await {
        Approval::Allowed => return Ok(()),
        Approval::Rejected => (ErrorCode::NotApproved, format!("the user rejected the request to {action}")),
        Approval::Cancelled => (ErrorCode::Cancelled, format!("the approval to {action} was cancelled")),
        Approval::Unavailable => {
            (ErrorCode::NotApproved, format!("approval is needed to {action}, and nobody can be asked here{remedy}"))
        }
    };
    Err(ToolError::new(code, message))
}
