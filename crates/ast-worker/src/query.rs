//! What to look for, and how it was understood.

use serde::{Deserialize, Serialize};

use crate::Language;

/// The longest pattern, in bytes.
pub const MAX_PATTERN_BYTES: usize = 16 * 1024;

/// The deepest syntax tree of a pattern. Matching recurses once for each level.
pub const MAX_PATTERN_DEPTH: u32 = 4000;

/// A pattern, and how closely code must follow it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Query {
    /// Code in which `$A` stands for one node and `$$$A` for any number of them.
    pub pattern: String,
    /// Which differences between pattern and code are overlooked.
    pub strictness: Strictness,
}

impl Query {
    /// A query of the default strictness.
    pub fn new(pattern: impl Into<String>) -> Self {
        Self { pattern: pattern.into(), strictness: Strictness::default() }
    }

    /// Refuses a pattern that no language could accept.
    pub fn check(&self) -> Result<(), PatternError> {
        match self.pattern.len() {
            bytes if bytes > MAX_PATTERN_BYTES => Err(PatternError::TooLong(bytes)),
            _ if self.pattern.trim().is_empty() => Err(PatternError::Empty),
            _ => Ok(()),
        }
    }
}

/// ast-grep's levels of strictness.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strictness {
    /// Every node must match, punctuation and comments too.
    Cst,
    /// The code may have comments, punctuation and trailing nodes that the pattern lacks.
    #[default]
    Smart,
    /// Only named nodes count.
    Ast,
    /// Only named nodes count, and comments do not.
    Relaxed,
    /// Only the kinds of named nodes count, not their text.
    Signature,
    /// Only text counts, not the kinds of nodes.
    Template,
}

impl Strictness {
    /// Every level.
    pub const ALL: [Self; 6] = [Self::Cst, Self::Smart, Self::Ast, Self::Relaxed, Self::Signature, Self::Template];

    /// The name, as the ast-grep CLI spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cst => "cst",
            Self::Smart => "smart",
            Self::Ast => "ast",
            Self::Relaxed => "relaxed",
            Self::Signature => "signature",
            Self::Template => "template",
        }
    }
}

/// How a pattern was understood in one language. Code matches if it fits any of the readings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// At least one reading.
    pub readings: Vec<Reading>,
    /// Set if the pattern parses only with errors. It may still match, but finding nothing then proves nothing.
    pub flaw: Option<PatternError>,
}

impl Plan {
    /// False only if `text` cannot hold a match, which is known without parsing it.
    pub fn may_match(&self, text: &str) -> bool {
        let holds = |literal: &String| memchr::memmem::find(text.as_bytes(), literal.as_bytes()).is_some();
        self.readings.iter().any(|reading| reading.literals.iter().all(holds))
    }

    /// Whether the language took the pattern for prose, as YAML and HTML will with nearly anything.
    pub fn is_prose(&self) -> bool {
        self.readings.iter().all(|reading| matches!(reading.kind.as_str(), "string_scalar" | "text"))
    }
}

/// One way to parse a pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    /// The grammar's name for the node that is looked for, such as `call_expression`.
    pub kind: String,
    /// The code that the pattern was parsed in, with `…` in its place. `None` if it was parsed alone.
    pub context: Option<String>,
    /// Text that every match of this reading contains.
    pub literals: Vec<String>,
}

/// Why a pattern cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "camelCase")]
pub enum PatternError {
    /// There is nothing but white space.
    #[error("the pattern is empty")]
    Empty,
    /// It has this many bytes, more than [`MAX_PATTERN_BYTES`].
    #[error("the pattern has {0} bytes, over the limit of {MAX_PATTERN_BYTES}")]
    TooLong(usize),
    /// It is nested deeper than [`MAX_PATTERN_DEPTH`].
    #[error("the pattern is nested more than {MAX_PATTERN_DEPTH} levels deep")]
    TooDeep,
    /// The parser did not finish in time.
    #[error("the pattern takes too long to parse")]
    TooSlow,
    /// It is nothing but `$$$`.
    #[error("`$$$` stands for a list, so it needs code around it, as in `f($$$A)`; `$A` matches any one node")]
    OnlyList,
    /// It is a sequence, such as two statements.
    #[error("the pattern is several nodes in a row; search for one of them, or for the block around them")]
    SeveralNodes,
    /// A bracket has no partner.
    #[error("`{0}` has no matching bracket")]
    Unbalanced(String),
    /// The parser needed a token of this kind.
    #[error("`{0}` is missing")]
    Missing(String),
    /// The parser could not place this text.
    #[error("syntax error at `{0}`")]
    Syntax(String),
    /// Another program that read the pattern said this.
    #[error("{0}")]
    Rejected(String),
    /// The crate was built without the language's feature.
    #[error("this build has no grammar for {0}")]
    NoGrammar(Language),
}
