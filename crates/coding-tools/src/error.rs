//! Why a tool refused or failed.

use sightline_observation_core::{FileError, FileErrorKind, Seen};

/// A refusal or failure. Its message is written for the model, and names the next step.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct ToolError {
    /// The cause, for programs.
    pub code: ErrorCode,
    /// The cause and the next step.
    pub message: String,
    /// Lines that the message shows. [`deliver`](Self::deliver) credits them.
    pub seen: Vec<Seen>,
}

/// The causes of a [`ToolError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorCode {
    /// The arguments are not of the right form, or are past a limit.
    InvalidArguments,
    /// A file operation failed, or a file is no longer as it was seen.
    File(FileErrorKind),
    /// The edit touches lines that were not seen.
    NotObserved,
    /// A line number may not mean the intended line.
    UncertainLine,
    /// An approval was refused, or could not be asked.
    NotApproved,
    /// The call was cancelled.
    Cancelled,
    /// The call ran out of time.
    Timeout,
    /// The tool is switched off, or what it needs is missing or has failed.
    Unavailable,
}

impl ToolError {
    /// An error that shows no lines.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), seen: Vec::new() }
    }

    pub(crate) fn arguments(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidArguments, message)
    }

    /// Credits the lines shown, and gives the text that the model must then receive whole.
    pub fn deliver(self, ledger: &sightline_observation_core::Ledger) -> String {
        self.seen.iter().for_each(|seen| ledger.record(seen));
        self.message
    }
}

impl From<FileError> for ToolError {
    fn from(error: FileError) -> Self {
        Self::new(ErrorCode::File(error.kind), error.message)
    }
}
