//! Ranges and sets of line numbers, and how an edit moves them.

use std::fmt;

use rangemap::RangeSet;
use serde::{Deserialize, Serialize};

/// Lines `start` to `end`, inclusive, counted from 1. It is empty if `end` is before `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineRange {
    /// The first line.
    pub start: u32,
    /// The last line.
    pub end: u32,
}

/// A set of line numbers. In JSON it is a list of inclusive `[start, end]` pairs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<(u32, u32)>", from = "Vec<(u32, u32)>")]
pub struct LineSet(RangeSet<u32>);

/// One changed place: at line `start` of the old text, `removed` lines gave way to `added` lines.
///
/// The splices of one edit are in order and do not overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Splice {
    /// The first removed line, or the line before which the added lines went.
    pub start: u32,
    /// How many old lines went.
    pub removed: u32,
    /// How many new lines came.
    pub added: u32,
}

impl LineRange {
    /// Lines `start` to `end`.
    pub fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    /// One line.
    pub fn single(line: u32) -> Self {
        Self::new(line, line)
    }

    /// `count` lines from `start`.
    pub fn counted(start: u32, count: u32) -> Self {
        Self::new(start, start.saturating_add(count).saturating_sub(1))
    }

    /// Whether it holds no line.
    pub fn is_empty(self) -> bool {
        self.end < self.start
    }

    /// How many lines it holds.
    pub fn len(self) -> u32 {
        self.end.saturating_add(1).saturating_sub(self.start)
    }

    /// Its line numbers.
    pub fn numbers(self) -> std::ops::RangeInclusive<u32> {
        self.start..=self.end
    }

    /// The lines that it shares with `other`.
    pub fn within(self, other: Self) -> Self {
        Self::new(self.start.max(other.start), self.end.min(other.end))
    }

    fn half_open(self) -> Option<std::ops::Range<u32>> {
        Some(self.start..self.end.saturating_add(1)).filter(|range| !range.is_empty())
    }
}

impl fmt::Display for LineRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.start == self.end { write!(f, "{}", self.start) } else { write!(f, "{}-{}", self.start, self.end) }
    }
}

impl LineSet {
    /// Adds some lines.
    pub fn insert(&mut self, lines: LineRange) {
        if let Some(range) = lines.half_open() {
            self.0.insert(range);
        }
    }

    /// Takes out every line of `other`.
    pub fn subtract(&mut self, other: &Self) {
        other.0.iter().for_each(|range| self.0.remove(range.clone()));
    }

    /// Whether `line` is in the set.
    pub fn contains(&self, line: u32) -> bool {
        self.0.contains(&line)
    }

    /// Whether every one of `lines` is in the set.
    pub fn covers(&self, lines: LineRange) -> bool {
        lines.is_empty() || self.0.get(&lines.start).is_some_and(|range| lines.end < range.end)
    }

    /// Those of `lines` that are not in the set.
    pub fn missing(&self, lines: LineRange) -> Self {
        lines.half_open().map_or_else(Self::default, |range| Self(self.0.gaps(&range).collect()))
    }

    /// Whether the set has no line.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The set as ascending ranges that do not touch.
    pub fn ranges(&self) -> impl Iterator<Item = LineRange> {
        self.0.iter().map(|range| LineRange::new(range.start, range.end - 1))
    }

    pub(crate) fn range_count(&self) -> usize {
        self.0.len()
    }
}

impl Extend<LineRange> for LineSet {
    fn extend<I: IntoIterator<Item = LineRange>>(&mut self, ranges: I) {
        // Lines mostly come in order, and joining neighbours here is far cheaper than in the tree.
        let mut run = LineRange::new(1, 0);
        for range in ranges.into_iter().filter(|range| !range.is_empty()) {
            if run.end.checked_add(1) == Some(range.start) {
                run.end = range.end;
            } else {
                self.insert(std::mem::replace(&mut run, range));
            }
        }
        self.insert(run);
    }
}

impl FromIterator<LineRange> for LineSet {
    fn from_iter<I: IntoIterator<Item = LineRange>>(ranges: I) -> Self {
        let mut set = Self::default();
        set.extend(ranges);
        set
    }
}

impl From<LineRange> for LineSet {
    fn from(lines: LineRange) -> Self {
        Self::from_iter([lines])
    }
}

impl From<Vec<(u32, u32)>> for LineSet {
    fn from(pairs: Vec<(u32, u32)>) -> Self {
        pairs.into_iter().map(|(start, end)| LineRange::new(start, end)).collect()
    }
}

impl From<LineSet> for Vec<(u32, u32)> {
    fn from(set: LineSet) -> Self {
        set.ranges().map(|range| (range.start, range.end)).collect()
    }
}

impl fmt::Display for LineSet {
    /// The first few ranges, as in `3, 7-9`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LISTED: usize = 8;
        let listed: Vec<_> = self.ranges().take(LISTED).map(|range| range.to_string()).collect();
        write!(f, "{}{}", listed.join(", "), if self.range_count() > LISTED { ", …" } else { "" })
    }
}

impl Splice {
    /// The old lines that went.
    pub fn old_lines(self) -> LineRange {
        LineRange::counted(self.start, self.removed)
    }

    /// For each splice, the lines that it added, by their new numbers.
    pub fn new_lines(splices: &[Self]) -> impl Iterator<Item = LineRange> {
        splices.iter().scan(0, |shift: &mut i64, splice| {
            let lines = LineRange::counted(shifted(splice.start, *shift), splice.added);
            *shift += i64::from(splice.added) - i64::from(splice.removed);
            Some(lines)
        })
    }
}

/// Where an edit put the old lines.
#[derive(Clone, Debug)]
pub(crate) struct Renumbering {
    /// The runs of old lines that stayed, in order, each with how far it moved. Some are empty.
    kept: Vec<(LineRange, i64)>,
}

impl Renumbering {
    pub(crate) fn new(splices: &[Splice]) -> Self {
        let (mut start, mut shift) = (1, 0);
        let mut kept = Vec::with_capacity(splices.len() + 1);
        for splice in splices {
            kept.push((LineRange::new(start, splice.start.saturating_sub(1)), shift));
            start = splice.start.saturating_add(splice.removed);
            shift += i64::from(splice.added) - i64::from(splice.removed);
        }
        kept.push((LineRange::new(start, u32::MAX), shift));
        Self { kept }
    }

    /// Whether any of `lines` went or moved.
    pub(crate) fn affects(&self, lines: &LineSet) -> bool {
        lines.ranges().any(|lines| self.kept(lines).next() != Some((lines, lines)))
    }

    /// Those of `lines` that stayed, by their new numbers.
    pub(crate) fn carried(&self, lines: &LineSet) -> LineSet {
        lines.ranges().flat_map(|lines| self.kept(lines)).map(|(_, new)| new).collect()
    }

    /// Those of `lines` that stayed, under the same numbers.
    pub(crate) fn unmoved(&self, lines: &LineSet) -> LineSet {
        lines.ranges().flat_map(|lines| self.kept(lines)).filter(|(old, new)| old == new).map(|(old, _)| old).collect()
    }

    /// The parts of `lines` that stayed, each as its old and its new numbers.
    fn kept(&self, lines: LineRange) -> impl Iterator<Item = (LineRange, LineRange)> {
        self.kept[self.first_reaching(lines.start)..]
            .iter()
            .take_while(move |(run, _)| run.start <= lines.end)
            .map(move |&(run, shift)| (run.within(lines), shift))
            .filter(|(old, _)| !old.is_empty())
            .map(|(old, shift)| (old, LineRange::new(shifted(old.start, shift), shifted(old.end, shift))))
    }

    /// Everywhere that `lines` may be now. A replaced line may be anywhere in what replaced it.
    pub(crate) fn whereabouts(&self, lines: LineRange) -> LineRange {
        if lines.is_empty() {
            return lines;
        }
        LineRange::new(self.line_whereabouts(lines.start).start, self.line_whereabouts(lines.end).end)
    }

    pub(crate) fn run_count(&self) -> usize {
        self.kept.len()
    }

    fn line_whereabouts(&self, line: u32) -> LineRange {
        let index = self.first_reaching(line);
        let (run, shift) = self.kept[index];
        match index.checked_sub(1).map(|before| self.kept[before]) {
            Some((before, earlier_shift)) if line < run.start => {
                LineRange::new(shifted(before.end, earlier_shift + 1), shifted(run.start, shift - 1))
            }
            _ => LineRange::single(shifted(line, shift)),
        }
    }

    fn first_reaching(&self, line: u32) -> usize {
        self.kept.partition_point(|(run, _)| run.end < line)
    }
}

fn shifted(line: u32, shift: i64) -> u32 {
    (i64::from(line) + shift).clamp(0, u32::MAX.into()) as u32
}
