//! What has been seen of one file.

use std::{collections::HashSet, sync::Arc};

use super::{Seen, history::History};
use crate::{ContentHash, LineRange, LineSet, Splice, Stamp, lines::Renumbering};

/// Past this many results for one file, the oldest quarter is forgotten.
const MAX_GRANTS: usize = 2048;

/// What has been seen of one content of one file. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Coverage(Arc<Summary>);

#[derive(Clone, Debug)]
struct Summary {
    stamp: Stamp,
    total_lines: u32,
    seen: LineSet,
    numbered: LineSet,
    history: History,
}

#[derive(Debug)]
pub(super) struct Record {
    hash: ContentHash,
    grants: Vec<Grant>,
    grant_ranges: usize,
    summary: Arc<Summary>,
}

/// The lines credited to one result.
#[derive(Debug)]
struct Grant {
    call: String,
    lines: LineSet,
    numbered: LineSet,
}

impl Coverage {
    /// The lines that were seen.
    pub fn seen(&self) -> &LineSet {
        &self.0.seen
    }

    /// Those that a read or search showed under their present number.
    pub fn numbered(&self) -> &LineSet {
        &self.0.numbered
    }

    /// Whether every line was seen.
    pub fn is_whole(&self) -> bool {
        self.0.seen.covers(LineRange::new(1, self.0.total_lines))
    }

    /// The file's stamp when it was last seen.
    pub fn stamp(&self) -> &Stamp {
        &self.0.stamp
    }

    /// The other lines that the model may mean by `number`, because they had that number earlier.
    pub fn formerly(&self, number: u32) -> LineSet {
        let whole = LineRange::new(1, self.0.total_lines);
        let mut lines: LineSet = self.0.history.whereabouts(number).map(|lines| lines.within(whole)).collect();
        lines.subtract(&LineRange::single(number).into());
        lines
    }

    /// Whether `number` once meant a line that may now be anywhere, as after a change from outside.
    pub fn is_untraceable(&self, number: u32) -> bool {
        self.0.history.is_untraceable(number)
    }
}

impl Record {
    pub(super) fn new(first: &Seen, numbers_unknown: bool) -> Self {
        let summary = Summary {
            stamp: first.stamp.clone(),
            total_lines: first.total_lines,
            seen: LineSet::default(),
            numbered: LineSet::default(),
            history: if numbers_unknown { History::unknown() } else { History::default() },
        };
        Self { hash: first.hash, grants: Vec::new(), grant_ranges: 0, summary: Arc::new(summary) }
    }

    pub(super) fn enter(&mut self, seen: &Seen) {
        match &seen.edit {
            Some(edit) if edit.from == self.hash => self.carry(&edit.splices),
            _ if seen.hash != self.hash => self.void(),
            _ => {}
        }
        if self.grants.len() >= MAX_GRANTS {
            self.grants.drain(..MAX_GRANTS / 4);
            self.summarise();
        }
        self.hash = seen.hash;
        let grant = Grant { call: seen.call.clone(), lines: seen.lines.clone(), numbered: seen.numbered.clone() };
        let summary = Arc::make_mut(&mut self.summary);
        summary.stamp = seen.stamp.clone();
        summary.total_lines = seen.total_lines;
        summary.history.renew(&grant.numbered);
        summary.add(&grant);
        self.grant_ranges += grant.range_count();
        self.grants.push(grant);
    }

    pub(super) fn forget(&mut self, calls: &HashSet<&str>) {
        let count = self.grants.len();
        self.grants.retain(|grant| !calls.contains(grant.call.as_str()));
        if self.grants.len() < count {
            self.summarise();
        }
    }

    pub(super) fn coverage(&self, hash: ContentHash) -> Option<Coverage> {
        (hash == self.hash && self.is_credited()).then(|| Coverage(self.summary.clone()))
    }

    pub(super) fn is_credited(&self) -> bool {
        !self.grants.is_empty()
    }

    pub(super) fn is_whole(&self) -> bool {
        self.coverage(self.hash).is_some_and(|coverage| coverage.is_whole())
    }

    pub(super) fn range_count(&self) -> usize {
        self.grant_ranges + self.summary.history.range_count()
    }

    fn carry(&mut self, splices: &[Splice]) {
        let moves = Renumbering::new(splices);
        for grant in self.grants.iter_mut().filter(|grant| moves.affects(&grant.lines)) {
            (grant.lines, grant.numbered) = (moves.carried(&grant.lines), moves.unmoved(&grant.numbered));
        }
        self.grants.retain(|grant| !grant.lines.is_empty());
        self.grant_ranges = self.grants.iter().map(Grant::range_count).sum();
        let summary = Arc::make_mut(&mut self.summary);
        summary.history.push(&summary.seen, splices);
        (summary.seen, summary.numbered) = (moves.carried(&summary.seen), moves.unmoved(&summary.numbered));
    }

    fn void(&mut self) {
        let summary = Arc::make_mut(&mut self.summary);
        summary.history.lose_track(&summary.numbered);
        self.grants.clear();
        self.summarise();
    }

    fn summarise(&mut self) {
        let summary = Arc::make_mut(&mut self.summary);
        (summary.seen, summary.numbered) = Default::default();
        self.grants.iter().for_each(|grant| summary.add(grant));
        self.grant_ranges = self.grants.iter().map(Grant::range_count).sum();
    }
}

impl Summary {
    fn add(&mut self, grant: &Grant) {
        self.seen.extend(grant.lines.ranges());
        self.numbered.extend(grant.numbered.ranges());
    }
}

impl Grant {
    /// What the grant counts against the ledger's bound.
    fn range_count(&self) -> usize {
        self.lines.range_count().max(1)
    }
}
