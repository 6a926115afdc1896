//! The outline of a command that both dialects are read into, and the cursor that reads it.
//!
//! These readers are written by hand, unlike the strict grammars, because they must accept anything, bound their own
//! depth, and find here-documents.

use std::rc::Rc;

/// How deep brackets, blocks and calls may nest.
pub(super) const MAX_DEPTH: usize = 24;

pub(super) type Block = Vec<Pipeline>;
pub(super) type Word = Vec<Part>;

pub(super) struct Outline {
    pub(super) block: Block,
    pub(super) here_documents: Vec<String>,
}

pub(super) struct Pipeline {
    pub(super) condition: Condition,
    pub(super) stages: Vec<Stage>,
}

/// When a pipeline runs, given the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Condition {
    Always,
    OnSuccess,
    OnFailure,
}

pub(super) struct Stage {
    pub(super) form: Form,
    pub(super) redirects: Vec<Redirect>,
}

pub(super) enum Form {
    Command(Vec<Word>),
    /// A PowerShell statement that is printed, not run.
    Expression(Vec<Word>),
    /// A PowerShell assignment.
    Assignment(String, Block),
    Group(Block),
    Subshell(Block),
    /// A block that may run any number of times, or not at all.
    Branch(Block),
    Loop {
        variable: String,
        values: Vec<Word>,
        body: Block,
    },
    Function(String, Rc<Stage>),
}

pub(super) enum Redirect {
    Input(Word),
    HereString(Word),
    HereDocument(usize),
    Output { target: Option<Word>, takes_stdout: bool },
}

pub(super) enum Part {
    Bare(String),
    Quoted(String),
    Variable {
        name: String,
        is_quoted: bool,
    },
    /// A command whose output becomes part of the word, or a PowerShell script block.
    Substitution(Block),
    /// The items of a Bash array.
    List(Vec<Word>),
    Unknown,
}

pub(super) struct Cursor<'a> {
    pub(super) rest: &'a str,
    depth: usize,
    pub(super) is_too_deep: bool,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(rest: &'a str) -> Self {
        Self { rest, depth: 0, is_too_deep: false }
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub(super) fn bump(&mut self) -> Option<char> {
        let next = self.peek()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    pub(super) fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        taken
    }

    /// The text up to `end`, which is consumed too.
    pub(super) fn take_until(&mut self, end: &str) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        taken
    }

    /// Goes one level deeper. Past the limit, the input ends here.
    pub(super) fn descend(&mut self) {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            (self.rest, self.is_too_deep) = ("", true);
        }
    }

    pub(super) fn ascend(&mut self) {
        self.depth -= 1;
    }
}

pub(super) fn is_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The text of a word that has no quotes or expansions.
pub(super) fn bare(word: &Word) -> Option<&str> {
    match word.as_slice() {
        [Part::Bare(text)] => Some(text),
        _ => None,
    }
}
