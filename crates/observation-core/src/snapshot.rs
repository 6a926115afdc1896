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
        let stamp = readable_stamp(files, target, max_bytes).await?;
        self.get_at(files, target, stamp, max_bytes).await
    }

    /// Like [`get`](Self::get), for a regular file of at most `max_bytes` whose `stamp` a listing has just given.
    pub async fn get_at(
        &self,
        files: &dyn Files,
        target: &Target,
        stamp: Stamp,
        max_bytes: u64,
    ) -> Result<Snapshot, FileError> {
        match self.at(target, &stamp) {
            Some(snapshot) => Ok(snapshot),
            None => self.read(files, target, stamp, max_bytes).await,
        }
    }

    /// The file as it is now, from its bytes. Use this to authorise a write: a stamp can miss a change.
    pub async fn reread(&self, files: &dyn Files, target: &Target, max_bytes: u64) -> Result<Snapshot, FileError> {
        let stamp = readable_stamp(files, target, max_bytes).await?;
        self.read(files, target, stamp, max_bytes).await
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
        stamp: Stamp,
        max_bytes: u64,
    ) -> Result<Snapshot, FileError> {
        let bytes = files.read(target, max_bytes).await?;
        if files.stat(target).await?.is_none_or(|after| after.stamp != stamp) {
            let message = format!("\"{}\" changed while it was being read; try again", target.path);
            return Err(FileError::new(FileErrorKind::Stale, message));
        }
        let known = self.latest(target).map(|(_, text)| text);
        let text = offload(bytes.len(), move || match known {
            Some(text) if *text.bytes() == bytes => Ok(text),
            _ => Text::new(bytes).map(Arc::new),
        })
        .await
        .map_err(|problem| FileError::new(FileErrorKind::NotText, format!("\"{}\" {problem}", target.path)))?;
        let snapshot = Snapshot { target: target.clone(), stamp, text };
        self.insert(&snapshot);
        Ok(snapshot)
    }
}

async fn readable_stamp(files: &dyn Files, target: &Target, max_bytes: u64) -> Result<Stamp, FileError> {
    Ok(Stat::readable(files.stat(target).await?, target, max_bytes)?.stamp)
}
