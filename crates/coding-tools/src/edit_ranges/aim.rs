//! Decides whether each line number surely means the line that the model has in mind.

use std::iter;

use memchr::memmem;
use sightline_observation_core::{Coverage, LineRange, LineSet, Snapshot, Text};

use super::operation::{Anchor, Plan, Step};
use crate::{Call, Toolbox};

/// How many other places a refusal names for one line.
const PLACES: usize = 3;

/// What the model's numbers rest on.
pub(super) struct Basis {
    pub(super) coverage: Option<Coverage>,
    footing: Footing,
    has_version: bool,
    /// Numbers that an earlier refusal showed beside their twins.
    settled: LineSet,
    requires_seen_lines: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    /// The model has seen this very content, and names no other.
    Current,
    /// It saw or names another content.
    Stale,
    /// It has seen nothing of the file.
    Unread,
}

/// Everything that stands in the way of a call, so that one retry is enough.
pub(super) struct Doubts {
    pub(super) footing: Footing,
    pub(super) unseen: LineSet,
    pub(super) lines: Vec<Doubt>,
    /// The lines that the retry needs to have seen, most needed first.
    pub(super) to_show: Vec<LineRange>,
}

pub(super) struct Doubt {
    pub(super) line: u32,
    pub(super) field: &'static str,
    pub(super) kind: DoubtKind,
}

pub(super) enum DoubtKind {
    /// The number needs an `expect`.
    Unconfirmed,
    /// The line is not what was expected, or does not exist. The expected text is at these lines.
    Mismatch(Vec<u32>),
    /// The line fits, but so do these, which the number used to mean.
    Twins(Vec<u32>),
    /// The line fits, but is many lines that end in CR alone, and the model may mean only the first.
    WholeFile,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    No,
    Beginning,
    Whole,
}

impl Basis {
    pub(super) fn new(tools: &Toolbox, call: &Call, file: &Snapshot, version: Option<&str>) -> Self {
        let coverage = call.ledger.coverage(file);
        let settled = version.map(|token| tools.versions.check(token.trim(), file.text.hash()));
        let footing = match (&coverage, &settled) {
            (Some(_), None | Some(Some(_))) => Footing::Current,
            (None, _) if !call.ledger.knows(&file.target) => Footing::Unread,
            _ => Footing::Stale,
        };
        Self {
            coverage,
            footing,
            has_version: version.is_some(),
            settled: settled.flatten().unwrap_or_default(),
            requires_seen_lines: tools.config.versioned_edit.require_observed_ranges,
        }
    }

    fn needs_expect(&self, line: u32) -> bool {
        let Some(coverage) = self.coverage.as_ref().filter(|_| self.has_version) else {
            return true;
        };
        let is_free = || {
            !self.requires_seen_lines
                && !coverage.seen().contains(line)
                && coverage.formerly(line).is_empty()
                && !coverage.is_untraceable(line)
        };
        !coverage.numbered().contains(line) && !is_free()
    }
}

pub(super) fn check(text: &Text, plan: &Plan, basis: &Basis) -> Result<(), Box<Doubts>> {
    let mut doubts = Doubts { footing: basis.footing, unseen: LineSet::default(), lines: vec![], to_show: vec![] };
    let mut surroundings = Vec::new();
    let nothing = LineSet::default();
    let seen = basis.coverage.as_ref().map_or(&nothing, Coverage::seen);
    for step in &plan.0 {
        let unseen = if basis.requires_seen_lines {
            seen.missing(step.lines.within(LineRange::new(1, text.line_count())))
        } else {
            LineSet::default()
        };
        let found: Vec<_> = step.anchors().filter_map(|anchor| doubt(text, anchor, basis)).collect();
        if found.is_empty() && unseen.is_empty() && basis.footing == Footing::Current {
            continue;
        }
        let anchors = step.anchors().map(|anchor| anchor.line);
        let places: Vec<_> = anchors.chain(found.iter().flat_map(Doubt::places).copied()).collect();
        doubts.to_show.extend(places.iter().copied().map(LineRange::single));
        doubts
            .to_show
            .extend(likely_ranges(step, &found).flat_map(|lines| Vec::from_iter(seen.missing(lines).ranges())));
        surroundings.extend(places.iter().map(|line| LineRange::new(line - 1, line.saturating_add(1))));
        doubts.unseen.extend(unseen.ranges());
        doubts.lines.extend(found);
    }
    if basis.footing == Footing::Current && doubts.unseen.is_empty() && doubts.lines.is_empty() {
        return Ok(());
    }
    doubts.to_show.extend(surroundings);
    Err(Box::new(doubts))
}

impl Doubt {
    pub(super) fn places(&self) -> &[u32] {
        match &self.kind {
            DoubtKind::Unconfirmed | DoubtKind::WholeFile => &[],
            DoubtKind::Mismatch(places) | DoubtKind::Twins(places) => places,
        }
    }
}

/// The step's lines, where its first line seems to have gone and where it says they are.
fn likely_ranges(step: &Step, doubts: &[Doubt]) -> impl Iterator<Item = LineRange> {
    let moved = doubts.iter().find(|doubt| doubt.line == step.lines.start).and_then(|doubt| doubt.places().first());
    moved.map(|&start| LineRange::counted(start, step.lines.len())).into_iter().chain([step.lines])
}

fn doubt(text: &Text, anchor: Anchor, basis: &Basis) -> Option<Doubt> {
    let Anchor { line, expect, field } = anchor;
    let Some(expect) = expect else {
        let kind = match text.line(line) {
            None => DoubtKind::Mismatch(Vec::new()),
            Some(_) => basis.needs_expect(line).then_some(DoubtKind::Unconfirmed)?,
        };
        return Some(Doubt { line, field, kind });
    };
    let expect = expect.trim_start_matches('\u{feff}').trim_start();
    let fit_at = |number| text.line(number).map_or(Fit::No, |line| fit(line, expect));
    let coverage = basis.coverage.as_ref();
    let formerly = coverage.map(|coverage| coverage.formerly(line)).unwrap_or_default();
    let traced = formerly.ranges().flat_map(LineRange::numbers).filter(|&number| fit_at(number) > Fit::No);
    let anywhere = |least| lines_holding(text, expect.trim_end(), line).filter(move |&number| fit_at(number) >= least);

    let kind = match fit_at(line) {
        Fit::No => {
            DoubtKind::Mismatch(first_places(traced.chain(anywhere(Fit::Whole)).chain(anywhere(Fit::Beginning))))
        }
        Fit::Beginning if text.is_one_line_by_cr() && basis.needs_expect(line) => DoubtKind::WholeFile,
        _ if basis.settled.contains(line) => return None,
        fit => {
            let is_untraceable = coverage.is_some_and(|coverage| coverage.is_untraceable(line));
            let twins = first_places(traced.chain(is_untraceable.then(|| anywhere(fit)).into_iter().flatten()));
            (!twins.is_empty()).then_some(DoubtKind::Twins(twins))?
        }
    };
    Some(Doubt { line, field, kind })
}

/// A blank `expect` would be the beginning of every line, so it fits only a blank one.
fn fit(line: &str, expect: &str) -> Fit {
    let line = line.trim_start();
    if line.trim_end() == expect.trim_end() {
        Fit::Whole
    } else if !expect.is_empty() && line.starts_with(expect) {
        Fit::Beginning
    } else {
        Fit::No
    }
}

/// The other lines that hold `part`, nearest to `line` first.
fn lines_holding<'a>(text: &'a Text, part: &'a str, line: u32) -> impl Iterator<Item = u32> + 'a {
    let (bytes, line) = (text.as_str().as_bytes(), line.min(text.line_count() + 1));
    let (forward, backward) = (memmem::Finder::new(part), memmem::FinderRev::new(part));
    let next = move |&from: &u32| {
        let start = (from < text.line_count()).then(|| text.line_start(from + 1))?;
        Some(text.line_at(start + forward.find(&bytes[start..])?))
    };
    let previous = move |&from: &u32| {
        let end = (from > 1).then(|| text.line_start(from))?;
        Some(text.line_at(backward.rfind(&bytes[..end])?).min(from - 1))
    };
    let mut below = iter::successors(Some(line), next).skip(1).peekable();
    let mut above = iter::successors(Some(line), previous).skip(1).peekable();
    iter::from_fn(move || {
        let reach = above.peek().map_or(u32::MAX, |above| line - above);
        below.next_if(|below| below - line <= reach).or_else(|| above.next())
    })
}

fn first_places(lines: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut places = Vec::new();
    for line in lines {
        if !places.contains(&line) {
            places.push(line);
        }
        if places.len() == PLACES {
            break;
        }
    }
    places
}
