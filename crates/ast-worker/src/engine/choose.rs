//! Decides which readings of a pattern are searched for.

use std::time::{Duration, Instant};

use ast_grep_core::matcher::PatternNode;

use super::contexts::{Contexts, DEPENDENT_WORDS, HOLE, TIGHT_PAIRS, contexts};
use super::disguise::Disguise;
use super::grammar::grammar;
use super::reading::{Candidate, Fragment};
use crate::{Language, PatternError};

const TIME_LIMIT: Duration = Duration::from_secs(2);

/// At least one reading. The CLI's own comes first, and stands alone unless it is flawed or a known misreading.
pub(super) fn candidates(pattern: &str, language: Language) -> Result<Vec<Candidate>, PatternError> {
    let grammar = grammar(language).ok_or(PatternError::NoGrammar(language))?;
    // Python would take the heading `def f():` for a function with an empty body.
    let pattern = if language == Language::Python { pattern.trim_end().trim_end_matches(':') } else { pattern };
    let deadline = Instant::now() + TIME_LIMIT;
    let plain = Fragment::new(grammar, pattern, Disguise::NONE, deadline);
    let disguised =
        Disguise::apply(language, pattern).map(|(disguise, text)| Fragment::new(grammar, &text, disguise, deadline));
    let contexts = contexts(language);
    let framed =
        |wanted: &dyn Fn(&Candidate) -> bool| in_context(disguised.as_ref().unwrap_or(&plain), &contexts, wanted);

    let first_word = pattern.trim_start().split(|char: char| !char.is_alphanumeric() && char != '_').next();
    let dependent = first_word.is_some_and(|word| DEPENDENT_WORDS.contains(&word));
    let alone = plain.alone();
    if let Err(error @ (PatternError::OnlyList | PatternError::TooDeep | PatternError::Unbalanced(_))) = alone {
        return Err(error);
    }
    let mut others = if dependent { framed(&|other| other.starts_with_keyword) } else { Vec::new() };
    if others.is_empty() {
        others = match &alone {
            Ok(Candidate { flaw: None, kind, pattern: own, .. }) => match meant_instead(kind, pattern, &contexts) {
                [] => Vec::new(),
                meant => framed(&|other| meant.contains(&other.kind.as_str()) && !same(&own.node, &other.pattern.node)),
            },
            _ => framed(&|_| true),
        };
    }
    let mut distinct = match alone {
        Err(error) if others.is_empty() => return Err(error),
        // A clause would be found twice, once more as its bare keyword.
        Ok(own) if own.pattern.node.is_trivial() && !others.is_empty() => Vec::new(),
        alone => Vec::from_iter(alone),
    };
    for candidate in others {
        if !distinct.iter().any(|known| same(&known.pattern.node, &candidate.pattern.node)) {
            distinct.push(candidate);
        }
    }
    Ok(distinct)
}

fn meant_instead(kind: &str, pattern: &str, contexts: &Contexts) -> &'static [&'static str] {
    let is_name = |text: &str| text.chars().all(|char| char.is_alphanumeric() || "$_-".contains(char));
    if pattern.split_once('=').is_some_and(|(name, value)| is_name(name) && !value.starts_with(['=', '>', ' '])) {
        return TIGHT_PAIRS;
    }
    match contexts.misread.iter().find(|(misread, _)| *misread == kind) {
        // The same kind can only be meant by a heading that lacks its body.
        Some((_, meant)) if *meant == [kind] && pattern.trim_end().ends_with([';', '}']) => &[],
        Some((_, meant)) => meant,
        None => &[],
    }
}

/// The wanted readings of the fragment as a whole node, or else as a heading.
fn in_context(fragment: &Fragment, contexts: &Contexts, wanted: &dyn Fn(&Candidate) -> bool) -> Vec<Candidate> {
    let endings = if fragment.is_cut_short() { &[] } else { contexts.endings };
    let mut found = Vec::new();
    for ending in std::iter::once(&"").chain(endings) {
        let bare = (!ending.is_empty()).then_some(&HOLE);
        let frames = bare.into_iter().chain(contexts.frames);
        found.extend(frames.filter_map(|frame| fragment.within(frame, ending)).filter(wanted));
        if !found.is_empty() {
            break;
        }
    }
    // In a class, `catch (e) {}` is also a method named `catch`, which is hardly what was meant.
    if found.iter().any(|candidate| candidate.starts_with_keyword) {
        found.retain(|candidate| candidate.starts_with_keyword);
    }
    found
}

fn same(left: &PatternNode, right: &PatternNode) -> bool {
    use PatternNode::{Internal, MetaVar, Terminal};
    match (left, right) {
        (MetaVar { meta_var: left }, MetaVar { meta_var: right }) => left == right,
        (Terminal { kind_id: left, text, .. }, Terminal { kind_id: right, text: other, .. }) => {
            left == right && text == other
        }
        (Internal { kind_id: left, children }, Internal { kind_id: right, children: others }) => {
            left == right && children.len() == others.len() && children.iter().zip(others).all(|(a, b)| same(a, b))
        }
        _ => false,
    }
}
