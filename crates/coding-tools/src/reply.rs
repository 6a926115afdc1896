//! What a tool gives back.

use serde::{Deserialize, Serialize};
use sightline_observation_core::{Ledger, Seen, Snapshot};

/// A tool's answer: text for the model, and a value for programs.
///
/// The lines that it shows count as seen only once it is [delivered](Self::deliver).
#[derive(Clone, Debug)]
pub struct Reply<T = serde_json::Value> {
    /// The structured result.
    pub value: T,
    /// What the model reads.
    pub text: String,
    /// How a user interface can show it.
    pub card: Option<Card>,
    /// The lines that `text` shows.
    pub seen: Vec<Seen>,
    /// A file that the host may count as observed if, after delivery, all its lines have been seen.
    pub completes: Option<Snapshot>,
}

/// A result as a user interface shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "card", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Card {
    /// A window of a file. Its lines are the [`rows`](crate::code_read::rows) of the reply's text.
    Read {
        /// The file.
        path: String,
        /// The first line.
        offset: u32,
        /// How many lines the file has.
        total_lines: u32,
    },
    /// Changed places.
    Diff {
        /// One entry a place.
        diffs: Vec<FileDiff>,
    },
    /// Matches, by file.
    Search {
        /// The files on this page.
        files: Vec<SearchFile>,
        /// Whether there is more than this page.
        truncated: bool,
        /// How many matches there are in all.
        total: usize,
    },
}

/// One changed place, with the lines around it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FileDiff {
    /// The file.
    pub path: String,
    /// The text before.
    pub old_text: String,
    /// The text after.
    pub new_text: String,
}

/// The matches in one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchFile {
    /// The file.
    pub path: String,
    /// Its matching lines.
    pub matches: Vec<SearchLine>,
}

/// One matching line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SearchLine {
    /// Its number.
    pub line_number: u32,
    /// Its text.
    pub line: String,
}

impl<T> Reply<T> {
    /// A reply with no card that shows no lines.
    pub fn new(value: T, text: String) -> Self {
        Self { value, text, card: None, seen: Vec::new(), completes: None }
    }

    /// Credits the lines shown. The model must then receive the whole `text`.
    pub fn deliver(self, ledger: &Ledger) -> Self {
        self.seen.iter().for_each(|seen| ledger.record(seen));
        self
    }
}

impl<T: Serialize> Reply<T> {
    pub(crate) fn into_json(self) -> Reply {
        let value = serde_json::to_value(self.value).expect("tool values are plain data");
        Reply { value, text: self.text, card: self.card, seen: self.seen, completes: self.completes }
    }
}

/// How many bytes `value` takes as JSON.
pub(crate) fn json_bytes(value: &impl Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |json| json.len())
}
