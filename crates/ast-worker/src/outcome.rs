//! What the search of one text gives, and its limits.

use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::PatternError;

/// The most captures that one match reports. The first by name are kept.
pub const MAX_CAPTURES: usize = 16;

/// Limits on the search of one text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// How many matches are returned. The rest are only counted.
    pub matches: usize,
    /// How long parsing and matching may take.
    pub time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self { matches: 5000, time: Duration::from_secs(5) }
    }
}

/// The matches in one text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Found {
    /// The first matches, by position and with the outer before the inner. No two have the same range.
    pub matches: Vec<Match>,
    /// How many matches there are, those past [`Limits::matches`] included.
    pub count: usize,
    /// The byte offset of the first syntax error, near which matches may have been missed.
    /// A text that was ruled out without parsing reports none.
    pub syntax_error: Option<usize>,
}

/// A node that fits the pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match {
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// What the named variables stood for, in order of name.
    pub captures: Vec<Capture>,
}

/// What one variable stood for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Capture {
    /// The name, without `$`.
    pub name: String,
    /// Its bytes in the text: from the first node to the last for `$$$A`, and empty if there were none.
    pub range: Range<usize>,
}

/// Why a text was not searched.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "camelCase")]
pub enum SearchError {
    /// The pattern cannot be used in this language.
    #[error(transparent)]
    Pattern(#[from] PatternError),
    /// The search ran into [`Limits::time`].
    #[error("took over {} ms to search", .0.as_millis())]
    TooSlow(Duration),
    /// The pattern repeats a variable, and the text is nested deeper than this, too deep to compare its parts.
    #[error("nested more than {0} levels deep, too deep for a pattern that repeats a variable")]
    TooDeep(u32),
    /// The bytes are not UTF-8, or there are 4 GiB or more of them.
    #[error("not UTF-8 text under 4 GiB")]
    NotText,
}
