//! The result of a foreground shell command.

use serde_json::Value;

use crate::{FinishedCall, path, visible_lines};

/// The language of a shell command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Bash.
    Bash,
    /// PowerShell.
    PowerShell,
}

/// A shell command that ran in the foreground.
#[derive(Clone, Debug)]
pub struct ShellCall<'a> {
    /// Its language.
    pub dialect: Dialect,
    /// The command.
    pub command: &'a str,
    /// The directory in which it started.
    pub directory: String,
    /// Its standard output. The model may have got only part of this.
    pub stdout: &'a str,
    call: &'a FinishedCall,
}

/// Why a command's output cannot be taken as all that a successful read printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unclean {
    /// A signal, a timeout, an abort or a stop ended it.
    #[error("the command was interrupted")]
    Interrupted,
    /// Its exit status was not 0.
    #[error("the command did not exit with 0")]
    Failed,
    /// The sandbox denied something, or could not start.
    #[error("the sandbox got in the command's way")]
    Sandboxed,
    /// It wrote to standard error.
    #[error("the command wrote to stderr")]
    WroteErrors,
    /// The host kept only the end of a stream.
    #[error("the output was truncated")]
    Truncated,
    /// The text that the model got lacks part of the output.
    #[error("the model did not get the whole output")]
    NotVisible,
}

impl<'a> ShellCall<'a> {
    pub(crate) fn new(dialect: Dialect, call: &'a FinishedCall) -> Option<Self> {
        let FinishedCall { arguments, value, .. } = call;
        if value["kind"] != "foreground" {
            return None;
        }
        let directory = match (value["cwd"].as_str(), arguments["workdir"].as_str()) {
            (Some(reported), _) => reported.to_owned(),
            (None, Some(workdir)) if path::is_absolute(workdir) => workdir.to_owned(),
            // A host that reports no directory collapses `..` as text before it starts the shell.
            (None, Some(workdir)) => path::collapse(&path::join(&call.directory, workdir)),
            (None, None) => call.directory.clone(),
        };
        let (command, stdout) = (arguments["command"].as_str()?, value["stdout"]["text"].as_str()?);
        Some(Self { dialect, command, directory, stdout, call })
    }

    /// Checks that the command succeeded quietly, and that the model got all of its output.
    pub fn clean(&self) -> Result<(), Unclean> {
        let value = &self.call.value;
        let sandbox = &value["sandbox"];
        let faults = [
            (self.was_interrupted(), Unclean::Interrupted),
            (value["exitCode"] != 0, Unclean::Failed),
            (is_set(&sandbox["denied"]) || is_set(&sandbox["runnerFailed"]), Unclean::Sandboxed),
            (value["stderr"]["text"] != "", Unclean::WroteErrors),
            (is_truncated(&value["stdout"]) || is_truncated(&value["stderr"]), Unclean::Truncated),
            (!crate::visible::holds(&self.call.text, self.stdout), Unclean::NotVisible),
        ];
        faults.into_iter().find(|(found, _)| *found).map_or(Ok(()), |(_, fault)| Err(fault))
    }

    /// The stretches of whole lines of standard output that the model got, whatever the exit status.
    pub fn visible_stdout(&self) -> Vec<&'a str> {
        let (mut output, mut text) = (self.stdout, self.call.text.as_str());
        if is_truncated(&self.call.value["stdout"]) {
            let cut_line;
            (cut_line, output) = output.split_at(output.find('\n').map_or(output.len(), |at| at + 1));
            text = text.strip_prefix(cut_line).unwrap_or(text);
        }
        if self.was_interrupted() {
            output = &output[..output.rfind('\n').map_or(0, |at| at + 1)];
        }
        visible_lines(output, text)
    }

    fn was_interrupted(&self) -> bool {
        ["signal", "timedOut", "aborted", "stopped"].iter().any(|key| is_set(&self.call.value[key]))
    }
}

fn is_set(flag: &Value) -> bool {
    !matches!(flag, Value::Null | Value::Bool(false))
}

fn is_truncated(stream: &Value) -> bool {
    is_set(&stream["truncated"]) || is_set(&stream["spillPath"])
}
