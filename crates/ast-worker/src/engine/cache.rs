//! Parsed trees by content, bounded by their bytes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lru::LruCache;

use super::tree::Tree;
use crate::Language;

/// A tree used this recently is not evicted. Otherwise a scan over more code than fits would push out every tree just
/// before its next use, and the cache would never be hit.
const PROTECTED_FOR: Duration = Duration::from_secs(30);

const ENTRY_OVERHEAD: usize = 160;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub(super) content: blake3::Hash,
    pub(super) language: Language,
    /// The language of the parsed part, which differs for a script in a page.
    pub(super) part: Language,
}

#[derive(Clone)]
pub(super) enum Parsed {
    Trees(Vec<Arc<Tree>>),
    /// Parsing was abandoned after this long.
    TooSlow(Duration),
}

impl Parsed {
    fn bytes(&self) -> usize {
        match self {
            Self::Trees(trees) => ENTRY_OVERHEAD + trees.iter().map(|tree| tree.bytes()).sum::<usize>(),
            Self::TooSlow(_) => ENTRY_OVERHEAD,
        }
    }
}

pub(super) struct Cache {
    entries: LruCache<Key, (Parsed, Instant)>,
    bytes: usize,
    max_bytes: usize,
}

impl Cache {
    pub(super) fn new(max_bytes: usize) -> Self {
        Self { entries: LruCache::unbounded(), bytes: 0, max_bytes }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn get(&mut self, key: &Key) -> Option<Parsed> {
        let (parsed, used) = self.entries.get_mut(key)?;
        *used = Instant::now();
        Some(parsed.clone())
    }

    pub(super) fn insert(&mut self, key: Key, parsed: Parsed) {
        self.remove(&key);
        let bytes = parsed.bytes();
        while self.bytes + bytes > self.max_bytes {
            match self.entries.peek_lru() {
                Some((&oldest, (_, used))) if bytes <= self.max_bytes && used.elapsed() > PROTECTED_FOR => {
                    self.remove(&oldest);
                }
                _ => return,
            }
        }
        self.bytes += bytes;
        self.entries.put(key, (parsed, Instant::now()));
    }

    fn remove(&mut self, key: &Key) {
        if let Some((parsed, _)) = self.entries.pop(key) {
            self.bytes -= parsed.bytes();
        }
    }
}
