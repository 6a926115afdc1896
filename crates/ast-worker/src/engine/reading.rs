//! Parses a pattern, alone or in a context, and judges the result.

use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use ast_grep_core::matcher::PatternNode;
use ast_grep_core::meta_var::MetaVariable;
use ast_grep_core::{AstGrep, Language as _, Pattern};
use ast_grep_language::SupportLang;

use super::contexts::HOLE;
use super::disguise::Disguise;
use super::document::{Document, Node};
use super::tree::Tree;
use crate::{MAX_PATTERN_DEPTH, PatternError};

/// One way to read the pattern.
pub(super) struct Candidate {
    pub(super) pattern: Pattern,
    pub(super) kind: String,
    pub(super) context: Option<String>,
    /// Whether the first word was taken for a keyword.
    pub(super) starts_with_keyword: bool,
    /// A syntax error that ast-grep would overlook.
    pub(super) flaw: Option<PatternError>,
}

/// A pattern whose variables are spelled so that its grammar takes them for names.
pub(super) struct Fragment {
    grammar: SupportLang,
    text: String,
    disguise: Disguise,
    deadline: Instant,
}

impl Fragment {
    pub(super) fn new(grammar: SupportLang, pattern: &str, disguise: Disguise, deadline: Instant) -> Self {
        Self { grammar, text: grammar.pre_process_pattern(pattern).into_owned(), disguise, deadline }
    }

    /// Whether it stops at an operator. ast-grep would match `a +` against the start of every sum.
    pub(super) fn is_cut_short(&self) -> bool {
        self.text.trim_end().ends_with(|last| "+-*/%=<&|^!?.,:".contains(last))
    }

    /// The reading that the ast-grep CLI would use.
    pub(super) fn alone(&self) -> Result<Candidate, PatternError> {
        let document = self.parse(self.text.clone())?;
        let root = document.root();
        if let Some(error) = unbalanced(&root).filter(|_| self.flaw(&root).is_some()) {
            return Err(error);
        }
        if root.is_leaf() && !root.is_error() {
            return Err(PatternError::Empty);
        }
        if only_child(&root).is_none() && !root.is_error() {
            return Err(self.flaw(&root).unwrap_or(PatternError::SeveralNodes));
        }
        let node = innermost(root);
        match self.flaw(&node) {
            Some(error) if matches!(error, PatternError::Missing(_)) || self.is_cut_short() => Err(error),
            flaw => Ok(Candidate { flaw, ..self.candidate(&node, Pattern::from(node.clone()).node)? }),
        }
    }

    /// The reading inside `frame`, if that parses without errors and the pattern is one node of it.
    /// With an `ending`, the pattern is only the start of that node, and anything may follow it.
    pub(super) fn within(&self, frame: &str, ending: &str) -> Option<Candidate> {
        let (before, after) = frame.split_once(HOLE)?;
        let text = self.text.trim().trim_end_matches(',');
        let document = self.parse(format!("{before}{text}{ending}{after}")).ok()?;
        let root = document.root();
        if self.flaw(&root).is_some() {
            return None;
        }
        let end = before.len() + text.len();
        let node = spanning(&root, before.len()..end + ending.len())?;
        let context = format!("{before}{HOLE}{ending}{after}").split_whitespace().collect::<Vec<_>>().join(" ");
        let written = self.written(&node, if ending.is_empty() { usize::MAX } else { end });
        Some(Candidate { context: (context != HOLE).then_some(context), ..self.candidate(&node, written).ok()? })
    }

    fn parse(&self, text: String) -> Result<AstGrep<Document>, PatternError> {
        let tree = Tree::parse(self.grammar, &text, self.deadline).ok_or(PatternError::TooSlow)?;
        if tree.depth > MAX_PATTERN_DEPTH {
            return Err(PatternError::TooDeep);
        }
        Ok(Document::open(Arc::new(text), Arc::new(tree)))
    }

    fn candidate(&self, node: &Node<'_>, shape: PatternNode) -> Result<Candidate, PatternError> {
        let kind = match &shape {
            PatternNode::MetaVar { meta_var: MetaVariable::Multiple | MetaVariable::MultiCapture(_) } => {
                return Err(PatternError::OnlyList);
            }
            PatternNode::MetaVar { .. } => "any node".to_owned(),
            _ => node.kind().into_owned(),
        };
        let is_keyword = |first: Node<'_>| {
            first.text().starts_with(char::is_alphabetic)
                && (!first.is_named() || first.kind().ends_with("modifier") || first.kind().ends_with("keyword"))
        };
        let starts_with_keyword = node.dfs().find(Node::is_leaf).is_some_and(is_keyword);
        let mut pattern = Pattern::from(node.clone());
        pattern.node = shape;
        Ok(Candidate { pattern, kind, context: None, starts_with_keyword, flaw: None })
    }

    /// The part of `node` before `end`. Whatever lies past that is replaced by `$$$`.
    fn written(&self, node: &Node<'_>, end: usize) -> PatternNode {
        if let Some(meta_var) = self.variable(node) {
            return PatternNode::MetaVar { meta_var };
        }
        if node.is_leaf() {
            return node.clone().into();
        }
        let (inside, past): (Vec<_>, Vec<_>) =
            node.children().filter(|child| !child.is_missing()).partition(|child| child.range().start < end);
        let rest = past.first().map(|_| PatternNode::MetaVar { meta_var: MetaVariable::Multiple });
        let children = inside.iter().map(|child| self.written(child, end)).chain(rest).collect();
        PatternNode::Internal { kind_id: node.kind_id(), children }
    }

    fn variable(&self, node: &Node<'_>) -> Option<MetaVariable> {
        self.grammar.extract_meta_var(self.disguise.remove(&node.text()))
    }

    /// The first syntax error. A variable may stand where the grammar allows no name, and a `;` may be left out.
    fn flaw(&self, node: &Node<'_>) -> Option<PatternError> {
        if node.is_missing() {
            let kind = node.kind();
            return (!matches!(kind.trim(), ";" | "")).then(|| PatternError::Missing(kind.into_owned()));
        }
        if self.variable(node).is_some() {
            return None;
        }
        if node.is_error() {
            return Some(PatternError::Syntax(as_written(node.lang(), &node.text())));
        }
        node.children().find_map(|child| self.flaw(&child))
    }
}

/// The innermost node that covers exactly `range`, apart from trailing white space.
fn spanning<'a>(root: &Node<'a>, range: Range<usize>) -> Option<Node<'a>> {
    let fits = |node: &Node<'_>| node.range().start == range.start && node.text().trim_end().len() == range.len();
    root.dfs().skip(1).filter(fits).last()
}

fn innermost(mut node: Node<'_>) -> Node<'_> {
    while let Some(child) = only_child(&node) {
        node = child;
    }
    node
}

/// As in ast-grep, a terminator that the parser had to make up does not count as a child.
fn only_child<'a>(node: &Node<'a>) -> Option<Node<'a>> {
    let made_up = |last: Node<'_>| last.is_missing() || last.kind().is_empty();
    match node.children().len() {
        1 => node.child(0),
        2 if node.child(1).is_some_and(made_up) => node.child(0),
        _ => None,
    }
}

fn as_written(grammar: &SupportLang, text: &str) -> String {
    let start = text.lines().next().unwrap_or_default().chars().take(40);
    // CSS and HTML stand in an ordinary character for `$`, which cannot be told from the user's own.
    start.map(|char| if char == grammar.expando_char() && !char.is_ascii() { '$' } else { char }).collect()
}

fn unbalanced(root: &Node<'_>) -> Option<PatternError> {
    let mut open = Vec::new();
    for token in root.dfs().filter(|node| node.is_leaf() && !node.is_named()) {
        for char in token.text().chars() {
            match char {
                '(' | '[' | '{' => open.push(char),
                ')' | ']' | '}'
                    if !matches!((open.pop(), char), (Some('('), ')') | (Some('['), ']') | (Some('{'), '}')) =>
                {
                    return Some(PatternError::Unbalanced(char.to_string()));
                }
                _ => {}
            }
        }
    }
    open.pop().map(|char| PatternError::Unbalanced(char.to_string()))
}
