use std::fmt;

use crate::Position;

/// What a server found, and what it may have missed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer<T> {
    /// The entries, in the server's order.
    pub items: Vec<T>,
    /// How many entries were left out because they were malformed or named no file.
    pub invalid: usize,
    /// Why entries may be missing. Empty when the answer is whole.
    pub gaps: Vec<Gap>,
}

impl<T> Default for Answer<T> {
    fn default() -> Self {
        Self { items: Vec::new(), invalid: 0, gaps: Vec::new() }
    }
}

impl<T> Answer<T> {
    /// The same answer with each entry converted.
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Answer<U> {
        Answer { items: self.items.into_iter().map(convert).collect(), invalid: self.invalid, gaps: self.gaps }
    }
}

/// A reason why an [`Answer`] may not be whole.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gap {
    /// The server was still indexing at the deadline.
    Indexing,
    /// The server is of an unknown kind, and has never reported any indexing, begun or finished.
    Unconfirmed,
    /// The server could not load the project's dependencies.
    Degraded,
    /// The server reports that it cannot work properly.
    Unhealthy(String),
    /// The server never returns more than this many entries.
    Capped(usize),
    /// The server's diagnostics leave out what is described here.
    Partial(String),
    /// Diagnostics were dropped to stay within [`Limits::max_diagnostic_bytes`](crate::Limits::max_diagnostic_bytes).
    DiagnosticBytes(usize),
    /// Nothing proves that the diagnostics describe the current text.
    Unproven,
}

impl fmt::Display for Gap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Indexing => write!(out, "the server is still indexing; ask again"),
            Self::Unconfirmed => write!(out, "the server has not said that it finished indexing"),
            Self::Degraded => {
                write!(out, "the server could not load the dependencies; build the project once")
            }
            Self::Unhealthy(message) => write!(out, "the server reports: {message}"),
            Self::Capped(cap) => write!(out, "the server stops at {cap} results; narrow the query"),
            Self::Partial(what) => write!(out, "{what}"),
            Self::DiagnosticBytes(limit) => {
                write!(out, "diagnostics beyond {limit} bytes were dropped")
            }
            Self::Unproven => {
                write!(out, "the server has not confirmed diagnostics for the current text")
            }
        }
    }
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// The absolute path, as [`uri::to_path`](crate::uri::to_path) spells it.
    pub path: String,
    /// Where the name begins, or the whole construct if the server tells no more.
    pub start: Position,
}

/// A named declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// The name as the server shows it.
    pub name: String,
    /// The kind in lower case, such as `function` or `class`.
    pub kind: &'static str,
    /// The name of the enclosing symbol.
    pub container: Option<String>,
    /// Where it is declared.
    pub location: Location,
    /// Where the whole declaration ends.
    pub end: Position,
}

/// How serious a [`Diagnostic`] is. The most serious sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// An error. Also assumed when the server does not say.
    Error,
    /// A warning.
    Warning,
    /// A remark.
    Information,
    /// A suggestion.
    Hint,
}

impl Severity {
    /// The name in lower case.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Information => "information",
            Self::Hint => "hint",
        }
    }
}

/// A problem in a document. The order is by severity, then by position.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Diagnostic {
    /// How serious it is.
    pub severity: Severity,
    /// Where it begins.
    pub start: Position,
    /// The server's explanation.
    pub message: String,
    /// The rule or error number.
    pub code: Option<String>,
}

/// Whether diagnostics describe the text that was last synchronised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    /// They do, by the server's [`DiagnosticsRule`](crate::DiagnosticsRule).
    Fresh,
    /// They are the server's last word, which may be about an earlier text.
    Stale,
    /// The server has said nothing usable. An empty list does not mean a clean file.
    Unknown,
}

impl Freshness {
    /// The name in lower case.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Fresh => "fresh",
            Self::Stale => "stale",
            Self::Unknown => "unknown",
        }
    }
}

/// The problems of one document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostics {
    /// The problems, sorted. It has a gap unless it is fresh.
    pub answer: Answer<Diagnostic>,
    /// How far they can be trusted.
    pub freshness: Freshness,
}
