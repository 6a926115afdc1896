//! `edit_ranges`: several line edits in one guarded, atomic write.

mod aim;
mod commit;
mod diff;
mod operation;
mod refusal;
mod rewrite;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sightline_observation_core::{FileErrorKind, Snapshot, offload};

pub(crate) use self::commit::commit;
pub use self::operation::{Op, Operation};
use self::{aim::Basis, operation::Plan, rewrite::Rewritten};
use crate::{
    Call, ConfigError, Definition, ErrorCode, Sandbox, SandboxMode, ToolError, Toolbox,
    approval::{self, Prompt},
    arguments::Arguments,
    code_read::with_next_step,
    config::at_least,
    listing::one_line,
    lsp::EditDiagnostics,
};

/// The `versionedEdit` section of the configuration.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct EditConfig {
    /// Offer `edit_ranges`.
    pub enabled: bool,
    /// Refuse to change lines that were not seen. If false, having seen any part of the present content is enough.
    pub require_observed_ranges: bool,
    /// The most operations in one call.
    pub max_operations: usize,
    /// The most bytes that one call removes and adds, together.
    pub max_changed_bytes: usize,
    /// After an edit, report fresh diagnostics from a language server that is already running.
    pub diagnostics_on_write: bool,
}

/// The arguments of `edit_ranges`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EditArguments {
    /// The file's path.
    #[schemars(description = "")]
    pub file: String,
    /// The file's latest version token, if you have one
    pub version: Option<String>,
    /// What to change.
    #[schemars(description = "")]
    pub operations: Vec<Operation>,
    /// Only to retry an edit that the sandbox denied; asks the user
    pub sandbox_permissions: Option<SandboxMode>,
    /// One sentence, with sandbox_permissions
    pub justification: Option<String>,
}

/// The value of `edit_ranges`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Edited {
    /// Always true: the write is committed, and must not be retried.
    pub applied: bool,
    /// The token for the content that was written.
    pub intended_version: String,
    /// The same token, once the file has been read back and holds that content.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_version: Option<String>,
    /// Whether the file was read back and holds exactly that content.
    pub landed_exact: bool,
    /// What went wrong after the write.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub post_write_warning: Option<String>,
    /// How many lines the file now has.
    pub total_lines: u32,
    /// The unified diff, or its beginning.
    pub diff: String,
    /// The length of the whole diff.
    pub diff_bytes: usize,
    /// The limit that cut `diff` short, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff_truncated_by: Option<&'static str>,
    /// Where the whole diff is stored, if it was cut short and the host can store it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff_spill: Option<String>,
    /// The file's problems now, if its language server is running.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagnostics: Option<EditDiagnostics>,
}

/// An edit that has passed every check and approval.
pub(crate) struct Prepared {
    name: String,
    before: Snapshot,
    after: Rewritten,
    sandbox: Sandbox,
    /// Whether the host counted the whole of `before` as observed.
    was_observed: bool,
}

impl Default for EditConfig {
    fn default() -> Self {
        Self {
            enabled: true,
            require_observed_ranges: true,
            max_operations: 100,
            max_changed_bytes: 1 << 20,
            diagnostics_on_write: true,
        }
    }
}

impl EditConfig {
    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        at_least("versionedEdit.maxOperations", self.max_operations, 1)?;
        at_least("versionedEdit.maxChangedBytes", self.max_changed_bytes, 1)
    }
}

impl Arguments for EditArguments {
    const FORM: &'static str = concat!(
        r#"{"file": path, "version"?: token, "operations": [{"op": "replace"|"delete"|"insert_before"|"#,
        r#""insert_after"|"append", "start": line, "end"?: line, "text": new lines, "expect"?: text of start, "#,
        r#""expectEnd"?: text of end}]}"#,
    );
}

pub(crate) fn definition(can_escalate: bool) -> Definition {
    let mut definition = Definition::new::<EditArguments, Edited>(
        "edit_ranges",
        "Edit a file by line number: many changes in one atomic call, on lines that any read, search or shell command \
         has shown. All numbers refer to the file before the call. Give expect (and expectEnd) unless you pass \
         version and a read or search showed that line under its present number.",
    );
    if let Some(fields) = definition.parameters["properties"].as_object_mut().filter(|_| !can_escalate) {
        fields.retain(|name, _| name != "sandbox_permissions" && name != "justification");
    }
    Definition { read_only: false, ..definition }
}

/// Does everything short of the write, so it may be dropped at any point.
pub(crate) async fn prepare(tools: &Toolbox, call: &Call, arguments: EditArguments) -> Result<Prepared, ToolError> {
    let config = &tools.config;
    let EditArguments { file, version, operations, sandbox_permissions, justification } = arguments;
    let plan = Arc::new(Plan::new(operations, &config.versioned_edit)?);
    let mut sandbox = call.host.sandbox().await?;
    let escalation = escalation(&sandbox, sandbox_permissions, justification)?;
    if escalation.is_none() && sandbox.mode == SandboxMode::ReadOnly {
        return Err(sandbox_denial(&sandbox));
    }

    let target = call.resolve(&file).await?;
    let max_bytes = config.code_read.max_file_bytes;
    let before = tools.snapshots.reread(&*call.files, &target, max_bytes).await.map_err(with_next_step)?;
    let name = one_line(&file);
    let basis = Basis::new(tools, call, &before, version.as_deref());
    let seen_at = basis.coverage.as_ref().map(|coverage| coverage.stamp().clone());

    let (text, checked_plan, limits) = (before.text.clone(), plan.clone(), config.versioned_edit.clone());
    let after = offload(text.as_str().len(), move || {
        aim::check(&text, &checked_plan, &basis).map(|()| rewrite::apply(&text, &checked_plan, &limits, max_bytes))
    })
    .await
    .map_err(|doubts| refusal::explain(tools, call, &name, &before, &doubts))??;

    // A `touch` changes the stamp, but not what was observed.
    let observed_at = call.host.edit_intent(&target).await?;
    let was_observed = observed_at.is_some_and(|stamp| stamp == before.stamp || Some(stamp) == seen_at);
    let action = format!("edit {}: {plan}", one_line(&target.path));
    match escalation {
        Some((mode, why)) => {
            approval::escalate(call, mode, &action, &why).await?;
            sandbox.mode = mode;
        }
        None => approval::require(call, &config.approvals, Prompt::Edit, &sandbox, &action).await?,
    }
    Ok(Prepared { name, before, after, sandbox, was_observed })
}

/// The wider mode that the call asks for, and why.
fn escalation(
    sandbox: &Sandbox,
    mode: Option<SandboxMode>,
    justification: Option<String>,
) -> Result<Option<(SandboxMode, String)>, ToolError> {
    let problem = match (mode, justification.filter(|why| !why.trim().is_empty())) {
        (None, None) => return Ok(None),
        (Some(_), None) | (None, Some(_)) => "sandbox_permissions and justification go together".into(),
        _ if !sandbox.can_escalate => {
            "this file system has no sandbox to escalate; leave out sandbox_permissions".into()
        }
        (Some(mode), Some(why)) if mode > sandbox.mode => return Ok(Some((mode, why))),
        _ => format!("sandbox_permissions must be wider than this session's {}; leave it out", sandbox.mode.name()),
    };
    Err(ToolError::arguments(problem))
}

fn sandbox_denial(sandbox: &Sandbox) -> ToolError {
    let wider = match sandbox.mode {
        SandboxMode::ReadOnly => SandboxMode::WorkspaceWrite,
        _ => SandboxMode::DangerFullAccess,
    };
    let step = if sandbox.can_escalate && wider > sandbox.mode {
        format!("retry once with sandbox_permissions \"{}\" and a justification, which asks the user", wider.name())
    } else {
        "ask the user for write access".into()
    };
    let message =
        format!("[sandbox: file access denied under {} mode] Nothing was changed; {step}", sandbox.mode.name());
    ToolError::new(ErrorCode::File(FileErrorKind::SandboxDenied), message)
}
