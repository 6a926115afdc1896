//! A read that can be replayed exactly, and why a command is not one.

use std::ops::Range;

use pest::iterators::Pair;
use pest::{Parser, RuleType};

/// A longer command is passed over unread.
pub const MAX_COMMAND_BYTES: usize = 32 * 1024;

/// One file, and what a command did to its lines on the way to the output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadPlan {
    /// The file, absolute or relative to the command's directory.
    pub path: String,
    /// What was done, in order. With no step, the whole file was printed.
    pub steps: Vec<Step>,
}

/// One thing that a command does to a stream of lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Keeps some of the lines.
    Select(Selection),
    /// `cat -n`: numbers every line.
    NumberAll,
    /// `cat -b`: numbers the lines that are not empty.
    NumberNonEmpty,
    /// `nl -ba`: numbers every line, and ends an unfinished last one.
    NumberWithNl,
    /// `Get-Content -Raw`: the file is one string, and not a list of lines.
    Raw,
}

/// Some consecutive lines of a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    /// From one line to another, inclusive and counted from 1.
    Between(usize, usize),
    /// The last so many.
    Last(usize),
}

/// Why a command was not understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    /// It is over [`MAX_COMMAND_BYTES`].
    #[error("the command is longer than {MAX_COMMAND_BYTES} bytes")]
    TooLong,
    /// It nests, loops or expands beyond what the survey follows.
    #[error("the command nests or repeats too much to follow")]
    TooComplex,
    /// It is outside the grammar.
    #[error("the command is not a plain read of one file")]
    NotInGrammar,
    /// Its parts are in the grammar, but cannot go together.
    #[error("{0}")]
    Combination(&'static str),
    /// Its path may mean something other than one ordinary file.
    #[error("the path {0}")]
    Path(&'static str),
}

impl Selection {
    /// The indices that this keeps of a stream of `count` lines.
    pub fn of(self, count: usize) -> Range<usize> {
        match self {
            Self::Between(first, last) => {
                let end = last.min(count);
                first.saturating_sub(1).min(end)..end
            }
            Self::Last(wanted) => count.saturating_sub(wanted)..count,
        }
    }
}

/// Parses a whole command with a grammar's top rule, and gives that rule's parts.
pub(crate) fn parse_command<P: Parser<R>, R: RuleType>(
    rule: R,
    command: &str,
) -> Result<impl Iterator<Item = Pair<'_, R>>, Rejection> {
    if command.len() > MAX_COMMAND_BYTES {
        return Err(Rejection::TooLong);
    }
    P::parse(rule, command.trim_matches([' ', '\t', '\n'])).map_err(|_| Rejection::NotInGrammar)
}

/// The numbers directly inside a rule. One too large to hold is past the end of any file.
pub(crate) fn numbers<R: RuleType>(pair: Pair<'_, R>) -> Vec<usize> {
    pair.into_inner().map(|number| number.as_str().parse().unwrap_or(usize::MAX)).collect()
}

/// The text of a word whose inner rules are its unquoted pieces.
pub(crate) fn unquoted<R: RuleType>(word: Pair<'_, R>) -> String {
    word.into_inner().map(|piece| piece.as_str()).collect()
}
