//! Short tokens that stand for a content hash.

use std::{
    hash::{BuildHasher, RandomState},
    num::NonZeroUsize,
};

use lru::LruCache;
use parking_lot::Mutex;
use sightline_observation_core::{ContentHash, LineSet};

const TOKEN_LENGTH: usize = 8;
const REMEMBERED_SETTLEMENTS: NonZeroUsize = NonZeroUsize::new(256).unwrap();

/// Gives out version tokens. Those of another `Versions` mean nothing here.
///
/// A token only names a content. What authorises an edit is the full hash in the ledger.
pub(crate) struct Versions {
    salt: u64,
    settled: Mutex<LruCache<String, LineSet>>,
}

impl Versions {
    pub(crate) fn new() -> Self {
        Self { salt: RandomState::new().hash_one(()), settled: Mutex::new(LruCache::new(REMEMBERED_SETTLEMENTS)) }
    }

    pub(crate) fn token(&self, hash: ContentHash) -> String {
        self.derive(hash, &LineSet::default())
    }

    /// A token that also proves that its holder was shown which of several like lines has which number now.
    pub(crate) fn settling_token(&self, hash: ContentHash, lines: LineSet) -> String {
        let token = self.derive(hash, &lines);
        self.settled.lock().put(token.clone(), lines);
        token
    }

    /// If `token` stands for this content: the line numbers that it settles.
    pub(crate) fn check(&self, token: &str, hash: ContentHash) -> Option<LineSet> {
        let lines = self.settled.lock().get(token).cloned().unwrap_or_default();
        (self.derive(hash, &lines) == token).then_some(lines)
    }

    fn derive(&self, hash: ContentHash, lines: &LineSet) -> String {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&self.salt.to_le_bytes()).update(hash.as_bytes());
        for range in lines.ranges() {
            hasher.update(&range.start.to_le_bytes()).update(&range.end.to_le_bytes());
        }
        hasher.finalize().to_hex()[..TOKEN_LENGTH].to_owned()
    }
}
