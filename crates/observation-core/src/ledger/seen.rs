//! The ledger's entries, which are also what ledgers exchange.

use serde::{Deserialize, Serialize};

use crate::{ContentHash, LineSet, Snapshot, Splice, Stamp};

/// Some lines of one content of one file, credited to one tool result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Seen {
    /// The file's [`key`](crate::Target::key).
    pub file: String,
    /// The content that the lines belong to.
    pub hash: ContentHash,
    /// The file's stamp at that content.
    pub stamp: Stamp,
    /// How many lines that content has.
    pub total_lines: u32,
    /// The call whose result showed the lines, or whose arguments spelled them.
    pub call: String,
    /// The lines.
    pub lines: LineSet,
    /// Those of them that a read or search showed with their true number.
    pub numbered: LineSet,
    /// Set if the agent itself made this content from an earlier one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edit: Option<Edit>,
}

/// How the agent changed a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    /// The content before.
    pub from: ContentHash,
    /// The changed places.
    pub splices: Vec<Splice>,
}

impl Seen {
    /// Credits lines that the caller itself printed from `snapshot`. For other output, use [`verify`](crate::verify).
    pub fn new(snapshot: &Snapshot, call: &str, lines: LineSet, numbered: LineSet) -> Self {
        Self {
            file: snapshot.target.key.clone(),
            hash: snapshot.text.hash(),
            stamp: snapshot.stamp.clone(),
            total_lines: snapshot.text.line_count(),
            call: call.to_owned(),
            lines,
            numbered,
            edit: None,
        }
    }

    /// Notes the agent's own edit, in which it spelled out the lines `written` of `after`.
    pub fn edited(after: &Snapshot, call: &str, written: LineSet, edit: Edit) -> Self {
        Self { edit: Some(edit), ..Self::new(after, call, written, LineSet::default()) }
    }
}
