//! What one agent session has seen.

mod history;
mod record;
mod seen;

use std::collections::HashSet;

use lru::LruCache;
use parking_lot::Mutex;

pub use self::record::Coverage;
use self::record::Record;
pub use self::seen::{Edit, Seen};
use crate::{ContentHash, Snapshot, Target};

/// The lines that one session has seen, by file and content.
///
/// It is bounded. Forgetting only ever costs a re-read; it never widens what may be edited.
#[derive(Debug)]
pub struct Ledger {
    limits: LedgerLimits,
    state: Mutex<State>,
}

/// How much a [`Ledger`] keeps before it forgets the files that were used longest ago.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LedgerLimits {
    /// Files.
    pub files: usize,
    /// Line ranges, over all files.
    pub ranges: usize,
    /// Files marked as sighted only. Marks are never forgotten, so past this no sighting admits another file.
    pub marks: usize,
}

#[derive(Debug)]
struct State {
    records: LruCache<String, Record>,
    ranges: usize,
    /// Once a record is gone, nobody knows what the numbers in a new one used to mean.
    has_evicted: bool,
    sighted_only: HashSet<String>,
}

impl Default for LedgerLimits {
    fn default() -> Self {
        Self { files: 4096, ranges: 100_000, marks: 65_536 }
    }
}

impl Default for Ledger {
    fn default() -> Self {
        Self::new(LedgerLimits::default())
    }
}

impl Ledger {
    /// An empty ledger.
    pub fn new(limits: LedgerLimits) -> Self {
        let state =
            State { records: LruCache::unbounded(), ranges: 0, has_evicted: false, sighted_only: HashSet::new() };
        Self { limits, state: Mutex::new(state) }
    }

    /// Enters some lines. If they are of other content than the file's earlier lines, those are carried over the
    /// entry's [`edit`](Seen::edit), or else voided.
    pub fn record(&self, seen: &Seen) {
        let state = &mut *self.state.lock();
        let mut record = match state.records.pop(&seen.file) {
            Some(record) => {
                state.ranges -= record.range_count();
                record
            }
            None => Record::new(seen, state.has_evicted),
        };
        record.enter(seen);
        if record.is_whole() {
            state.sighted_only.remove(&seen.file);
        }
        state.ranges += record.range_count();
        state.records.put(seen.file.clone(), record);
        while (state.records.len() > self.limits.files || state.ranges > self.limits.ranges)
            && let Some((_, evicted)) = state.records.pop_lru()
        {
            state.ranges -= evicted.range_count();
            state.has_evicted = true;
        }
    }

    /// Drops the lines credited only to these calls, whose results the model no longer has.
    pub fn forget(&self, calls: &[impl AsRef<str>]) {
        let calls: HashSet<&str> = calls.iter().map(AsRef::as_ref).collect();
        let state = &mut *self.state.lock();
        state.records.iter_mut().for_each(|(_, record)| record.forget(&calls));
        state.ranges = state.records.iter().map(|(_, record)| record.range_count()).sum();
    }

    /// Whether any content of this file has been seen.
    pub fn knows(&self, target: &Target) -> bool {
        self.state.lock().records.peek(&target.key).is_some_and(Record::is_credited)
    }

    /// What has been seen of exactly this content, if anything.
    pub fn coverage(&self, snapshot: &Snapshot) -> Option<Coverage> {
        self.state.lock().records.get(&snapshot.target.key)?.coverage(snapshot.text.hash())
    }

    /// Whether every line of this content of the file with this key has been seen.
    pub fn is_whole(&self, key: &str, hash: ContentHash) -> bool {
        self.state.lock().records.peek(key).and_then(|record| record.coverage(hash)).is_some_and(|seen| seen.is_whole())
    }

    /// Whether the host takes this file for observed only because a sighting admitted an edit of it.
    pub fn is_sighted_only(&self, target: &Target) -> bool {
        self.state.lock().sighted_only.contains(&target.key)
    }

    /// The keys of all such files.
    pub fn sighted_only_files(&self) -> Vec<String> {
        self.state.lock().sighted_only.iter().cloned().collect()
    }

    /// Notes that the host has observed the file with this key in its own right, by a view or a read.
    pub fn observed_whole(&self, key: &str) {
        self.state.lock().sighted_only.remove(key);
    }

    /// Returns false if there is no room for the mark.
    pub(crate) fn mark_sighted_only(&self, target: &Target) -> bool {
        let marks = &mut self.state.lock().sighted_only;
        marks.contains(&target.key) || (marks.len() < self.limits.marks && marks.insert(target.key.clone()))
    }
}
