//! What every page says about the search as a whole.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use sightline_ast_worker::{Language, PatternError, Plan};

use super::hit::shortened;
use super::search::{Findings, Planned};
use super::walk::Walked;
use super::{LimitReason, ParseError};
use crate::ToolError;
use crate::listing::{counted, one_line};
use crate::reply::json_bytes;

/// Syntax errors are common and mostly harmless, so few are worth the model's tokens.
const NAMED_SYNTAX_ERRORS: usize = 3;

pub(super) struct Summary {
    pub(super) count: usize,
    pub(super) files_searched: usize,
    pub(super) files_matched: usize,
    pub(super) read_as: String,
    pub(super) limit_reasons: BTreeSet<LimitReason>,
    pub(super) parse_errors: Vec<ParseError>,
    pub(super) parse_error_count: usize,
    /// The lines that close the first page.
    pub(super) notes: String,
}

/// Each part takes about `room` bytes at most. Fails if nothing was found because the pattern made no sense.
pub(super) fn summarise(findings: &mut Findings, walked: &Walked, room: usize) -> Result<Summary, ToolError> {
    let mut files: BTreeMap<Language, usize> = BTreeMap::new();
    for file in &walked.files {
        *files.entry(file.parts[0]).or_default() += 1;
    }
    let faults = || findings.plans.iter().filter_map(|(language, plan)| Some((*language, fault(plan)?)));
    let is_understood = |plan: &Planned| plan.as_ref().is_ok_and(|plan| plan.flaw.is_none() && !plan.is_prose());
    if findings.count == 0
        && !findings.plans.values().any(is_understood)
        && let Some((language, fault)) = faults().max_by_key(|(language, _)| files.get(language))
    {
        return Err(unparsable(Some(language), fault));
    }

    let is_relevant = |language: &Language| findings.count == 0 || findings.matched_in.contains(language);
    let relevant: Vec<_> = findings
        .plans
        .iter()
        .filter(|(language, _)| is_relevant(language))
        .filter_map(|(language, plan)| Some((*language, plan.as_ref().ok()?)))
        .collect();
    let read_as = shortened(&describe(&relevant), room / 2);
    let mut notes = String::new();
    let is_unusual = |plan: &Plan| plan.flaw.is_some() || plan.readings.iter().any(|reading| reading.context.is_some());
    if !relevant.is_empty() && (findings.count == 0 || relevant.iter().any(|(_, plan)| is_unusual(plan))) {
        let _ = writeln!(notes, "The pattern was read as {read_as}.");
    }
    let rejections = findings.plans.iter().filter_map(|(language, plan)| {
        Some(format!("{} ({})", counted(*files.get(language)?, &format!("{language} file")), plan.as_ref().err()?))
    });
    let rejections = rejections.collect::<Vec<_>>().join(", ");
    if !rejections.is_empty() {
        let _ = writeln!(
            notes,
            "Skipped, as the pattern does not parse there: {}.",
            shortened(&one_line(&rejections), room / 3)
        );
    }
    if findings.count == 0 && walked.skipped.excluded + walked.skipped.other_languages > 0 {
        let (other, excluded) = (counted(walked.skipped.other_languages, "file"), walked.skipped.excluded);
        let _ = writeln!(notes, "Left out: {other} of other types, and {excluded} hidden, ignored or linked.");
    }

    let mut problems = std::mem::take(&mut findings.problems);
    problems.sort_by(|left, right| (left.line.is_some(), &left.file).cmp(&(right.line.is_some(), &right.file)));
    let parse_error_count = problems.len();
    let unsearched = problems.iter().filter(|problem| problem.line.is_none()).count();
    let parse_errors = bounded(problems, room * 3 / 2);
    note_problems(&mut notes, &parse_errors, unsearched, parse_error_count - unsearched);
    let mut limit_reasons = std::mem::take(&mut findings.limit_reasons);
    limit_reasons.extend((findings.count > findings.kept).then_some(LimitReason::MaxTotalMatches));
    let Findings { count, files_searched, files_matched, .. } = *findings;
    Ok(Summary { count, files_searched, files_matched, read_as, limit_reasons, parse_errors, parse_error_count, notes })
}

pub(super) fn unparsable(language: Option<Language>, fault: &PatternError) -> ToolError {
    let place = language.map(|language| format!(" as {language}")).unwrap_or_default();
    ToolError::arguments(format!(
        "cannot parse the pattern{place}: {}. Write one whole expression, statement or declaration, with $A for one node and $$$A for several",
        shortened(&fault.to_string(), 300)
    ))
}

fn fault(plan: &Planned) -> Option<&PatternError> {
    plan.as_ref().map_or_else(Some, |plan| plan.flaw.as_ref())
}

/// "call_expression (javascript, typescript); pair in `x = { … }` (python)"
fn describe(plans: &[(Language, &Plan)]) -> String {
    let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
    for (language, plan) in plans {
        let readings = readings(plan);
        match groups.iter_mut().find(|(known, _)| *known == readings) {
            Some((_, languages)) => languages.push(language.name()),
            None => groups.push((readings, vec![language.name()])),
        }
    }
    groups
        .iter()
        .map(|(readings, languages)| format!("{readings} ({})", languages.join(", ")))
        .collect::<Vec<_>>()
        .join("; ")
}

fn readings(plan: &Plan) -> String {
    if let Some(flaw) = &plan.flaw {
        return format!("code with a {}", one_line(&flaw.to_string()));
    }
    let mut kinds = BTreeSet::from(["ERROR"]);
    let (framed, alone): (Vec<_>, Vec<_>) = plan.readings.iter().partition(|reading| reading.context.is_some());
    let distinct = framed.into_iter().chain(alone).filter(|reading| kinds.insert(&reading.kind));
    let described = distinct.map(|reading| match &reading.context {
        Some(context) => format!("{} in the context `{context}`", reading.kind),
        None => reading.kind.clone(),
    });
    described.collect::<Vec<_>>().join(" or ")
}

/// The first `problems` that fit in `room` bytes, and at least one.
fn bounded(problems: Vec<ParseError>, room: usize) -> Vec<ParseError> {
    let mut used = 0;
    let short = problems
        .into_iter()
        .map(|problem| ParseError { message: shortened(&problem.message, room / 8 + 32), ..problem });
    let fitting = short.take_while(|problem| {
        let is_first = used == 0;
        used += json_bytes(problem);
        is_first || used <= room
    });
    fitting.collect()
}

fn note_problems(notes: &mut String, listed: &[ParseError], unsearched: usize, with_errors: usize) {
    let (failures, errors) = listed.split_at(unsearched.min(listed.len()));
    for ParseError { file, message, .. } in failures {
        let _ = writeln!(notes, "Not searched: {}: {}", one_line(file), one_line(message));
    }
    if unsearched > failures.len() {
        let _ = writeln!(notes, "Not searched: {} more; name fewer paths.", unsearched - failures.len());
    }
    if with_errors > 0 {
        let places = errors.iter().take(NAMED_SYNTAX_ERRORS);
        let places: Vec<_> =
            places.map(|error| format!("{} line {}", one_line(&error.file), error.line.unwrap_or(1))).collect();
        let more = (with_errors > places.len()).then(|| "…".to_owned());
        let places = places.into_iter().chain(more).collect::<Vec<_>>().join(", ");
        let _ = writeln!(notes, "Syntax errors may hide matches in {}: {places}", counted(with_errors, "file"));
    }
}
