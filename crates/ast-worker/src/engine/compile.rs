//! Prepares the readings of a pattern for matching, and works out what each requires of a text.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use ast_grep_core::matcher::PatternNode;
use ast_grep_core::meta_var::MetaVariable;
use ast_grep_core::{MatchStrictness, Pattern};

use super::choose::candidates;
use super::reading::Candidate;
use crate::{Language, MAX_CAPTURES, PatternError, Plan, Query, Reading, Strictness};

/// Further literals rule out few further files.
const MAX_LITERALS: usize = 4;

pub(super) struct Compiled {
    pub(super) plan: Plan,
    pub(super) patterns: Vec<Pattern>,
    /// The names to report, sorted.
    pub(super) variables: Vec<String>,
    /// Whether matching compares one part of the text with another.
    pub(super) repeats_variable: bool,
}

pub(super) fn compile(query: &Query, language: Language) -> Result<Compiled, PatternError> {
    query.check()?;
    let candidates = candidates(&query.pattern, language)?;

    let mut variables = BTreeSet::new();
    let mut repeats_variable = false;
    for candidate in &candidates {
        let mut own = BTreeSet::new();
        for name in leaves(&candidate.pattern.node).filter_map(variable_name) {
            repeats_variable |= !own.insert(name);
        }
        variables.append(&mut own);
    }
    let variables = variables.into_iter().take(MAX_CAPTURES).collect();

    let flaw = if candidates.len() == 1 { candidates[0].flaw.clone() } else { None };
    let (readings, patterns) = candidates
        .into_iter()
        .map(|Candidate { pattern, kind, context, .. }| {
            let reading = Reading { kind, context, literals: literals(&pattern.node, query.strictness) };
            (reading, pattern.with_strictness(ast_grep_strictness(query.strictness)))
        })
        .unzip();
    Ok(Compiled { plan: Plan { readings, flaw }, patterns, variables, repeats_variable })
}

/// Text that every match must contain. ast-grep compares unnamed tokens by kind alone, may skip them, and accepts one
/// that the parser made up, so only named ones are certain; under `signature` it compares no text at all.
fn literals(pattern: &PatternNode, strictness: Strictness) -> Vec<String> {
    if strictness == Strictness::Signature {
        return Vec::new();
    }
    let named = leaves(pattern).filter_map(|leaf| match leaf {
        PatternNode::Terminal { text, is_named: true, .. } => Some(text),
        _ => None,
    });
    let mut texts: Vec<_> = named.collect();
    texts.sort_by_key(|text| (Reverse(text.len()), *text));
    texts.dedup();
    texts.into_iter().take(MAX_LITERALS).cloned().collect()
}

fn leaves(pattern: &PatternNode) -> impl Iterator<Item = &PatternNode> {
    let mut pending = vec![pattern];
    std::iter::from_fn(move || {
        loop {
            match pending.pop()? {
                PatternNode::Internal { children, .. } => pending.extend(children),
                leaf => return Some(leaf),
            }
        }
    })
}

fn variable_name(leaf: &PatternNode) -> Option<String> {
    match leaf {
        PatternNode::MetaVar { meta_var: MetaVariable::Capture(name, _) | MetaVariable::MultiCapture(name) } => {
            Some(name.clone())
        }
        _ => None,
    }
}

fn ast_grep_strictness(strictness: Strictness) -> MatchStrictness {
    strictness.name().parse().expect("the levels have ast-grep's names")
}
