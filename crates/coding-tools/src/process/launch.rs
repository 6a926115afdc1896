//! The conditions under which a tool may start a program.

use std::collections::BTreeMap;

use super::{Confined, Confinement, Enforcement, Process};
use crate::approval::{self, Prompt};
use crate::{Call, Config, ErrorCode, ToolError};

const WINDOWS_SETTING: &str = "processPolicy.allowWindowsPartialReadOnlyProcessConfinement";

/// A program that a tool wants to start.
#[derive(Clone, Debug)]
pub struct Launch {
    /// What it is, to follow "start" in a prompt or an error: "the ast_grep worker".
    pub purpose: String,
    /// Its absolute path and its arguments, which only the operator or a preset may choose.
    pub argv: Vec<String>,
    /// Its working directory.
    pub cwd: String,
    /// Its variables, besides the inherited ones.
    pub env: BTreeMap<String, String>,
    /// Where it may write, whatever the session itself may.
    pub confinement: Confinement,
}

/// A [`Launch`] that is confined and approved.
pub(crate) struct Cleared {
    program: Launch,
    confined: Confined,
}

/// Starts a program if its confinement is fully enforced and a person agrees.
///
/// Every start asks. The approval is for `call`'s session, so the program must serve no other.
pub async fn launch(call: &Call, config: &Config, program: Launch) -> Result<Process, ToolError> {
    let cleared = clear(call, config, program).await?;
    cleared.spawn(call, &cleared.confined.argv).await
}

/// The checks of [`launch`], for a program that runs once for each file of one call.
pub(crate) async fn clear(call: &Call, config: &Config, program: Launch) -> Result<Cleared, ToolError> {
    let confined = call.processes.confine(&program.argv, &program.confinement).await;
    let confined = confined.map_err(|error| cannot_start(&program, error))?;
    let read_only = program.confinement == Confinement::ReadOnly;
    let may_opt_in = confined.enforcement == Enforcement::Partial && read_only && call.processes.is_windows();
    let access = match (confined.enforcement, &program.confinement) {
        (Enforcement::Full, Confinement::ReadOnly) => "read-only".to_owned(),
        (Enforcement::Full, Confinement::Scratch(directory)) => {
            format!("writing only to {directory} and temporary files")
        }
        (Enforcement::Waived, _) => "unconfined".to_owned(),
        _ if may_opt_in && config.process_policy.allow_windows_partial_read_only_process_confinement => {
            "read-only, only partly enforced".to_owned()
        }
        (enforcement, _) => {
            let found = if enforcement == Enforcement::Partial { "partial" } else { "unknown" };
            let remedy = if may_opt_in {
                format!("; for trusted code, the operator can set {WINDOWS_SETTING}")
            } else {
                String::new()
            };
            let problem = format!("it needs full sandbox enforcement, and this host's is {found}{remedy}");
            return Err(cannot_start(&program, problem));
        }
    };
    let action = format!("start {} ({}; {access})", program.purpose, program.argv.first().map_or("", String::as_str));
    approval::require(call, &config.approvals, Prompt::ProcessStart, &call.host.sandbox().await?, &action).await?;
    Ok(Cleared { program, confined })
}

impl Cleared {
    /// Starts the program with further `arguments`.
    pub(crate) async fn spawn_with(&self, call: &Call, arguments: &[String]) -> Result<Process, ToolError> {
        let argv = [&self.program.argv, arguments].concat();
        let confined = call.processes.confine(&argv, &self.program.confinement).await;
        let confined = confined.map_err(|error| cannot_start(&self.program, error))?;
        if confined.enforcement != self.confined.enforcement {
            return Err(cannot_start(&self.program, "the sandbox's enforcement has changed"));
        }
        self.spawn(call, &confined.argv).await
    }

    async fn spawn(&self, call: &Call, argv: &[String]) -> Result<Process, ToolError> {
        let started = call.processes.spawn(argv, &self.program.cwd, &self.program.env).await;
        started.map_err(|error| cannot_start(&self.program, error))
    }
}

fn cannot_start(program: &Launch, problem: impl std::fmt::Display) -> ToolError {
    ToolError::new(ErrorCode::Unavailable, format!("cannot start {}: {problem}", program.purpose))
}
