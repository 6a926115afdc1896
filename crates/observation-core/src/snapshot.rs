//! A file's content at one version, and a bounded cache of such.

use std::sync::Arc;

use lru::LruCache;
use parking_lot::Mutex;

use crate::{FileError, FileErrorKind, Files, Stamp, Stat, Target, Text, offload};

/// What a cache entry costs besides its text, so that many empty files cannot pile up.
const ENTRY_BYTES: usize = 512;

/// A text file as it was at one stamp. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// The file.
    pub target: Target,
    /// Its version while it was read.
    pub stamp: Stamp,
    /// Its content.
    pub text: Arc<Text>,
}

/// The most recently used snapshots, within a number of bytes.
#[derive(Debug)]
pub struct SnapshotCache {
    max_bytes: usize,
    held: Mutex<Held>,
}

#[derive(Debug)]
struct Held {
    snapshots: LruCache<String, (Stamp, Arc<Text>)>,
    bytes: usize,
}

impl SnapshotCache {
    /// A cache that holds at most `max_bytes`. With 0 it holds nothing, and only reads.
    pub fn new(max_bytes: usize) -> Self {
        Self { max_bytes, held: Mutex::new(Held { snapshots: LruCache::unbounded(), bytes: 0 }) }
    }

    /// The file as it is now. If its stamp has not changed, that costs one `stat`.
    pub async fn get(&self, files: &dyn Files, target: &Target, max_bytes: u64) -> Result<Snapshot, FileError> {
        let stat = Stat::readable(files.stat(target).await?, target, max_bytes)?;
        self.get_listed(files, target, stat, max_bytes, |_| true).await
    }

    /// Like [`get`](Self::get), for a file that a listing has just described.
    ///
    /// A text that `matters` rejects is not checked for a change during its read, so it must only be passed over.
    /// It can still be cached: whoever finds the file at that stamp later has made the check.
    pub async fn get_listed(
        &self,
        files: &dyn Files,
        target: &Target,
        stat: Stat,
        max_bytes: u64,
        matters: impl FnOnce(&Text) -> bool,
    ) -> Result<Snapshot, FileError> {
        let stat = Stat::readable(Some(stat), target, max_bytes)?;
        match self.at(target, &stat.stamp) {
            Some(snapshot) => Ok(snapshot),
            None => self.read(files, target, stat, max_bytes, matters).await,
        }
    }

    /// The file as it is now, from its bytes. Use this to authorise a write: a stamp can miss a change.
    pub async fn reread(&self, files: &dyn Files, target: &Target, max_bytes: u64) -> Result<Snapshot, FileError> {
        let stat = Stat::readable(files.stat(target).await?, target, max_bytes)?;
        self.read(files, target, stat, max_bytes, |_| true).await
    }

    /// The file at `stamp`, if the cache holds it. Does no I/O.
    pub fn at(&self, target: &Target, stamp: &Stamp) -> Option<Snapshot> {
        let (stamp, text) = self.latest(target).filter(|(held, _)| held == stamp)?;
        Some(Snapshot { target: target.clone(), stamp, text })
    }

    /// Keeps `snapshot` in place of any other of its file.
    pub fn insert(&self, snapshot: &Snapshot) {
        let weight = |text: &Text| text.weight() + ENTRY_BYTES;
        let mut held = self.held.lock();
        if let Some((_, old)) = held.snapshots.pop(&snapshot.target.key) {
            held.bytes -= weight(&old);
        }
        if weight(&snapshot.text) > self.max_bytes {
            return;
        }
        held.bytes += weight(&snapshot.text);
        held.snapshots.put(snapshot.target.key.clone(), (snapshot.stamp.clone(), snapshot.text.clone()));
        while held.bytes > self.max_bytes
            && let Some((_, (_, evicted))) = held.snapshots.pop_lru()
        {
            held.bytes -= weight(&evicted);
        }
    }

    /// How many bytes the cache holds.
    pub fn held_bytes(&self) -> usize {
        self.held.lock().bytes
    }

    fn latest(&self, target: &Target) -> Option<(Stamp, Arc<Text>)> {
        self.held.lock().snapshots.get(&target.key).cloned()
    }

    async fn read(
        &self,
        files: &dyn Files,
        target: &Target,
        stat: Stat,
        max_bytes: u64,
        matters: impl FnOnce(&Text) -> bool,
    ) -> Result<Snapshot, FileError> {
        let bytes = files.read_described(target, &stat, max_bytes).await?;
        let known = self.latest(target).map(|(_, text)| text);
        let text = offload(bytes.len(), move || match known {
            Some(text) if *text.bytes() == bytes => Ok(text),
            _ => Text::new(bytes).map(Arc::new),
        })
        .await;
        // Bytes that are no text may be those of a write under way.
        let is_checked = text.as_ref().map_or(true, |text| matters(text));
        if is_checked && files.stat(target).await?.is_none_or(|after| after.stamp != stat.stamp) {
            let message = format!("\"{}\" changed while it was being read; try again", target.path);
            return Err(FileError::new(FileErrorKind::Stale, message));
        }
        let text =
            text.map_err(|problem| FileError::new(FileErrorKind::NotText, format!("\"{}\" {problem}", target.path)))?;
        let snapshot = Snapshot { target: target.clone(), stamp: stat.stamp, text };
        self.insert(&snapshot);
        Ok(snapshot)
    }
}
