//! The operations of one call, checked as far as they can be without the file.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;
use sightline_observation_core::LineRange;

use super::{EditArguments, EditConfig};
use crate::{ToolError, arguments::Arguments};

/// One change. Lines count from 1, and refer to the file before the call.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Operation {
    /// What to do.
    #[schemars(description = "")]
    pub op: Op,
    /// First line; none for append
    pub start: Option<u32>,
    /// Last line, inclusive; default start
    pub end: Option<u32>,
    /// Whole new lines, with indentation; none for delete
    pub text: Option<String>,
    /// Line start's present text, or its beginning
    pub expect: Option<String>,
    /// The same for line end
    pub expect_end: Option<String>,
}

/// The kinds of [`Operation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(description = "")]
pub enum Op {
    /// Replace whole lines, keeping the last one's ending.
    Replace,
    /// Remove whole lines.
    Delete,
    /// Insert lines before line `start`.
    InsertBefore,
    /// Insert lines after line `start`.
    InsertAfter,
    /// Add text at the end, on a line of its own.
    Append,
}

/// Operations that do not overlap, in the order of the file.
pub(super) struct Plan(pub(super) Vec<Step>);

pub(super) struct Step {
    pub(super) op: Op,
    /// The lines that the operation names. Empty for `append`.
    pub(super) lines: LineRange,
    pub(super) text: String,
    expect: Option<String>,
    expect_end: Option<String>,
}

/// A line number that an operation relies on, and what it expects there.
#[derive(Clone, Copy)]
pub(super) struct Anchor<'a> {
    pub(super) line: u32,
    pub(super) expect: Option<&'a str>,
    pub(super) field: &'static str,
}

impl Plan {
    pub(super) fn new(operations: Vec<Operation>, limits: &EditConfig) -> Result<Self, ToolError> {
        let mistake = |problem| ToolError::arguments(format!("{problem}. The form is {}", EditArguments::FORM));
        if operations.is_empty() {
            return Err(mistake("operations is empty".into()));
        }
        if operations.len() > limits.max_operations {
            let (count, max) = (operations.len(), limits.max_operations);
            let problem = format!("{count} operations are over the limit of {max} (versionedEdit.maxOperations)");
            return Err(ToolError::arguments(problem + "; split them over several calls"));
        }
        let steps = operations.into_iter().enumerate().map(|(index, operation)| {
            Step::new(operation).map_err(|problem| mistake(format!("operations[{index}]: {problem}")))
        });
        let mut steps = steps.collect::<Result<Vec<_>, _>>()?;
        steps.sort_by_key(Step::order);
        match steps.windows(2).find(|pair| pair[1].removed().start <= pair[0].removed().end) {
            Some([first, second]) => {
                Err(ToolError::arguments(format!("{first} and {second} overlap; merge them into one operation")))
            }
            _ => Ok(Self(steps)),
        }
    }
}

impl Step {
    fn new(operation: Operation) -> Result<Self, &'static str> {
        let Operation { op, start, end, text, expect, expect_end } = operation;
        let lines = match (op, start, end.or(start)) {
            (Op::Append, None, None) if expect.is_none() && expect_end.is_none() => LineRange::new(1, 0),
            (Op::Append, ..) => {
                return Err("append takes only text; use insert_after for a given line");
            }
            (_, Some(start @ 1..), Some(end)) if end >= start => LineRange::new(start, end),
            (_, None, _) => return Err("start is missing"),
            (_, Some(0), _) => return Err("lines count from 1"),
            _ => return Err("end is before start"),
        };
        if matches!(op, Op::InsertBefore | Op::InsertAfter) && lines.len() > 1 {
            return Err("an insert takes one line, start, and no end");
        }
        let text = match (op, text) {
            (Op::Delete, Some(text)) if !text.is_empty() => {
                return Err("delete takes no text; use replace");
            }
            (Op::Delete, _) => String::new(),
            (_, None) => return Err("text is missing"),
            (_, Some(text)) if text.contains('\0') => {
                return Err("text holds a NUL, which text files cannot have");
            }
            (_, Some(text)) => text,
        };
        if [&expect, &expect_end].into_iter().flatten().any(|expect| expect.trim_end().contains('\n')) {
            return Err("expect and expectEnd hold one line each");
        }
        Ok(Self { op, lines, text, expect, expect_end })
    }

    /// The old lines that go. For an insertion it is empty, and starts at the line that comes to follow it.
    pub(super) fn removed(&self) -> LineRange {
        match self.op {
            Op::Replace | Op::Delete => self.lines,
            Op::InsertBefore => LineRange::counted(self.lines.start, 0),
            Op::InsertAfter => LineRange::new(self.lines.start.saturating_add(1), self.lines.start),
            Op::Append => LineRange::new(u32::MAX, u32::MAX - 1),
        }
    }

    pub(super) fn anchors(&self) -> impl Iterator<Item = Anchor<'_>> {
        let start = Anchor { line: self.lines.start, expect: self.expect.as_deref(), field: "expect" };
        let end = Anchor { line: self.lines.end, expect: self.expect_end.as_deref(), field: "expectEnd" };
        let has_end = self.lines.len() > 1 || end.expect.is_some();
        (self.op != Op::Append).then_some(start).into_iter().chain(has_end.then_some(end))
    }

    /// At one place, what follows the line before comes first, and what replaces the line after comes last.
    fn order(&self) -> (u32, bool, bool) {
        (self.removed().start, !self.removed().is_empty(), self.op != Op::InsertAfter)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.op {
            Op::Replace => write!(f, "replace {}", self.lines),
            Op::Delete => write!(f, "delete {}", self.lines),
            Op::InsertBefore => write!(f, "insert_before {}", self.lines),
            Op::InsertAfter => write!(f, "insert_after {}", self.lines),
            Op::Append => write!(f, "append"),
        }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LISTED: usize = 10;
        let listed: Vec<_> = self.0.iter().take(LISTED).map(Step::to_string).collect();
        f.write_str(&listed.join(", "))?;
        if self.0.len() > LISTED { write!(f, " and {} more", self.0.len() - LISTED) } else { Ok(()) }
    }
}
