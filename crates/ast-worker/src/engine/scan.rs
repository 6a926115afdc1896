//! Runs a compiled pattern over one tree.

use std::time::Instant;

use ast_grep_core::matcher::MatcherExt;
use ast_grep_core::{Matcher, NodeMatch};

use super::compile::Compiled;
use super::document::{Document, Node};
use crate::{Capture, Found, Match};

/// Reading the clock costs about as much as one failed attempt.
const ATTEMPTS_PER_CLOCK_READ: usize = 32;

/// Adds the matches under `root` to `found`, listing at most `limit` of them. Gives `None` at the deadline.
pub(super) fn scan(
    compiled: &Compiled,
    root: &Node<'_>,
    limit: usize,
    deadline: Instant,
    found: &mut Found,
) -> Option<()> {
    let kinds: Option<Vec<_>> = compiled.patterns.iter().map(Matcher::potential_kinds).collect();
    let possible = |node: &Node<'_>| {
        kinds.as_ref().is_none_or(|kinds| kinds.iter().any(|set| set.contains(node.kind_id().into())))
    };
    let limit = limit.saturating_add(found.matches.len());
    let mut previous = None;
    for (attempt, node) in root.dfs().filter(possible).enumerate() {
        if attempt % ATTEMPTS_PER_CLOCK_READ == 0 && Instant::now() > deadline {
            return None;
        }
        let range = node.range();
        // Nodes of one range follow each other, and a node that the parser made up has no text to show.
        if range.is_empty() || previous.as_ref() == Some(&range) {
            continue;
        }
        let Some(matched) = compiled.patterns.iter().find_map(|pattern| pattern.match_node(node.clone())) else {
            continue;
        };
        found.count += 1;
        if found.matches.len() < limit {
            let captures = compiled.variables.iter().map(|name| capture(&matched, name)).collect();
            found.matches.push(Match { range: range.clone(), captures });
        }
        previous = Some(range);
    }
    Some(())
}

fn capture(matched: &NodeMatch<'_, Document>, name: &str) -> Capture {
    let variables = matched.get_env();
    let range = variables.get_match(name).map(Node::range).or_else(|| {
        let nodes = variables.get_multiple_matches(name);
        Some(nodes.first()?.range().start..nodes.last()?.range().end)
    });
    Capture { name: name.to_owned(), range: range.unwrap_or_default() }
}
