//! The strict Bash grammar.

use crate::plan::{numbers, parse_command, unquoted};
use crate::{ReadPlan, Rejection, Selection, Step};
use grammar::{Grammar, Rule};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "bash_words.pest"]
    #[grammar = "bash.pest"]
    pub(super) struct Grammar;
}

/// What `head` and `tail` print when given no count.
const DEFAULT_LINES: usize = 10;

/// Parses `cat`, `head`, `tail`, `sed -n` or `nl -ba` of one literal file, with at most two more stages.
pub fn parse(command: &str) -> Result<ReadPlan, Rejection> {
    let mut plan = ReadPlan { path: String::new(), steps: Vec::new() };
    for pair in parse_command::<Grammar, _>(Rule::read, command)? {
        match pair.as_rule() {
            Rule::word => plan.path = unquoted(pair),
            Rule::cat_all => plan.steps.push(Step::NumberAll),
            Rule::cat_non_empty => plan.steps.push(Step::NumberNonEmpty),
            Rule::nl => plan.steps.push(Step::NumberWithNl),
            Rule::EOI => {}
            rule => plan.steps.push(Step::Select(selection(rule, &numbers(pair)))),
        }
    }
    if plan.steps.iter().filter(|step| **step == Step::NumberWithNl).count() > 1 {
        return Err(Rejection::Combination("nl may appear only once"));
    }
    if matches!(plan.path.as_str(), "" | "-") {
        return Err(Rejection::Path("names no file"));
    }
    Ok(plan)
}

fn selection(rule: Rule, numbers: &[usize]) -> Selection {
    let first = numbers.first().copied().unwrap_or(DEFAULT_LINES);
    match rule {
        Rule::head => Selection::Between(1, first),
        Rule::tail_last => Selection::Last(first),
        Rule::tail_from | Rule::sed_rest => Selection::Between(first, usize::MAX),
        // sed prints the first line of a range that ends before it starts.
        _ => Selection::Between(first, numbers.iter().copied().max().unwrap_or(first)),
    }
}
