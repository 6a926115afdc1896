//! Learns what has changed in a workspace, whoever changed it, by comparing listings.
//!
//! With a [`Watcher`] only the folders that it names are listed again. Without one, all are.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::{Arc, Weak};
use std::time::Instant;

use futures_util::future::{join_all, try_join_all};
use parking_lot::Mutex;
use sightline_lsp_client::FileChange;
use sightline_observation_core::{DirEntry, FileError, FileErrorKind, FileKind, Files, Target};

use super::disk::{Event, Watcher};
use super::hashed;
use crate::paths;

/// Folders that no server reads.
const SKIPPED: [&str; 8] = [".git", ".hg", ".jj", ".svn", ".cache", ".vite", ".vite-temp", "__pycache__"];
const PACKAGE_FOLDERS: [&str; 2] = ["node_modules", "site-packages"];
const MAX_ENTRIES: usize = 400_000;
/// Installed packages are followed inwards, level by level, only until the workspace has this many folders.
/// Deeper down, a package counts as changed when its folder does.
const MAX_FOLDERS_WITH_PACKAGES: usize = 4000;
const MAX_CHANGES: usize = 10_000;
const PARALLEL_LISTINGS: usize = 32;

pub(super) type SharedTree = tokio::sync::Mutex<Tree>;
pub(super) type Subscription = Arc<Mutex<Changes>>;

pub(super) struct Tree {
    root: String,
    folders: BTreeMap<String, Folder>,
    entry_count: usize,
    /// The folders to list: the workspace's own before packages, and outer before inner.
    due: BTreeSet<(bool, usize, String)>,
    /// Folders whose changes the watcher does not report.
    unwatched: HashSet<String>,
    written: HashSet<String>,
    watcher: Option<Box<dyn Watcher>>,
    subscribers: Vec<Weak<Mutex<Changes>>>,
}

struct Folder {
    target: Target,
    entries: HashMap<String, Entry>,
}

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    /// A file, or a folder that is not entered, with the hash of its stamp.
    Leaf(u64),
    Entered,
}

/// Changes by path.
#[derive(Default)]
pub(super) struct Changes {
    pub(super) files: BTreeMap<String, FileChange>,
    /// There were more than could be kept.
    pub(super) overflowed: bool,
}

impl Changes {
    pub(super) fn add(&mut self, path: String, change: FileChange) {
        let change = match (self.files.get(&path), change) {
            (Some(FileChange::Created), FileChange::Changed) => FileChange::Created,
            (Some(FileChange::Deleted), FileChange::Created) => FileChange::Changed,
            (None, _) if self.files.len() >= MAX_CHANGES => return self.overflowed = true,
            _ => change,
        };
        self.files.insert(path, change);
    }
}

/// The name of the folder of installed packages that `path` is, or lies in.
pub(super) fn packages_of(root: &str, path: &str) -> Option<&'static str> {
    let mut names = paths::relative(path, root)?.split(paths::separators(root));
    names.find_map(|name| PACKAGE_FOLDERS.into_iter().find(|packages| *packages == name))
}

impl Tree {
    pub(super) fn new(root: &Target, watcher: Option<Box<dyn Watcher>>) -> Self {
        let folder = Folder { target: root.clone(), entries: HashMap::new() };
        Self {
            root: root.real_path.clone(),
            folders: BTreeMap::from([(root.real_path.clone(), folder)]),
            entry_count: 0,
            due: BTreeSet::new(),
            unwatched: HashSet::from([root.real_path.clone()]),
            written: HashSet::new(),
            watcher,
            subscribers: Vec::new(),
        }
    }

    /// Whether a refresh costs next to nothing when nothing has changed.
    pub(super) fn is_watched(&self) -> bool {
        self.unwatched.len() < self.folders.len()
    }

    /// Collects the changes that later refreshes find.
    pub(super) fn subscribe(&mut self) -> Subscription {
        let subscription = Subscription::default();
        self.subscribers.retain(|subscriber| subscriber.strong_count() > 0);
        self.subscribers.push(Arc::downgrade(&subscription));
        subscription
    }

    /// The files whose names pass `wanted`, without installed packages, in order.
    pub(super) fn files(&self, wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let own = self.folders.iter().filter(|(path, _)| packages_of(&self.root, path).is_none());
        let mut found = Vec::new();
        for (path, folder) in own {
            let names = folder.entries.iter().filter(|(name, entry)| **entry != Entry::Entered && wanted(name));
            found.extend(names.map(|(name, _)| paths::join(path, name)));
        }
        found.sort_unstable();
        found
    }

    pub(super) fn folders_named(&self, name: &str) -> Vec<String> {
        self.folders.keys().filter(|path| paths::name(path) == name).cloned().collect()
    }

    /// Tells the subscribers of every change made before this call, or says why some may be missing.
    /// It may be dropped at any point; the next one carries on.
    pub(super) async fn refresh(&mut self, files: &dyn Files, deadline: Instant) -> Result<(), String> {
        self.mark_due();
        let mut outcome = Ok(());
        while !self.due.is_empty() {
            if self.entry_count > MAX_ENTRIES {
                return Err(format!("the workspace has over {MAX_ENTRIES} files"));
            }
            let batch: Vec<_> = self.due.iter().take(PARALLEL_LISTINGS).cloned().collect();
            // Watching begins first, so that a change during the listing is reported.
            let targets: Vec<_> = batch.iter().filter_map(|(.., path)| self.watch(path)).collect();
            let listings = join_all(targets.iter().map(|target| list_with_stamps(files, target)));
            let listings = tokio::time::timeout_at(deadline.into(), listings).await;
            let listings = listings.map_err(|_| "listing the workspace took too long")?;
            batch.iter().for_each(|folder| _ = self.due.remove(folder));
            for (target, listing) in targets.into_iter().zip(listings) {
                match listing {
                    Ok(entries) => self.compare(&target.real_path, entries),
                    Err(error) => match error.kind {
                        FileErrorKind::NotFound | FileErrorKind::PermissionDenied => {
                            self.compare(&target.real_path, Vec::new())
                        }
                        _ => {
                            self.unwatched.insert(target.real_path);
                            outcome = Err(error.message);
                        }
                    },
                }
            }
            if batch.len() == PARALLEL_LISTINGS {
                tokio::task::yield_now().await;
            }
        }
        self.written.clear();
        outcome
    }

    fn mark_due(&mut self) {
        let mut due = self.unwatched.clone();
        for event in self.watcher.as_mut().map(|watcher| watcher.drain()).unwrap_or_default() {
            match event {
                Event::Folder(path) => _ = due.insert(path),
                Event::Written(path) => _ = self.written.insert(path),
                Event::Subtree(path) => due.extend(self.subtree(&path)),
                Event::Overflow => due.extend(self.folders.keys().cloned()),
            }
        }
        due.into_iter().for_each(|path| self.make_due(path));
    }

    fn make_due(&mut self, path: String) {
        let depth = paths::ancestors(&path).count();
        self.due.insert((packages_of(&self.root, &path).is_some(), depth, path));
    }

    fn subtree(&self, top: &str) -> Vec<String> {
        let near = self.folders.range(top.to_owned()..).map(|(path, _)| path).take_while(|path| path.starts_with(top));
        near.filter(|path| paths::relative(path, top).is_some()).cloned().collect()
    }

    fn watch(&mut self, path: &str) -> Option<Target> {
        let target = self.folders.get(path)?.target.clone();
        if self.watcher.as_mut().is_some_and(|watcher| watcher.watch(path)) {
            self.unwatched.remove(path);
        } else {
            self.unwatched.insert(path.to_owned());
        }
        Some(target)
    }

    fn compare(&mut self, path: &str, mut listing: Vec<DirEntry>) {
        let Some(mut old) = self.folders.get_mut(path).map(|folder| std::mem::take(&mut folder.entries)) else {
            return;
        };
        let has = |name| listing.iter().any(|entry| entry.name == name);
        if has("CACHEDIR.TAG") && !has("pyvenv.cfg") && path != self.root {
            listing.clear();
        }
        self.entry_count -= old.len();
        let in_packages = packages_of(&self.root, path).is_some();
        let mut entries = HashMap::with_capacity(listing.len());
        for found in listing {
            let child = paths::join(path, &found.name);
            let (is_link, is_folder) = (found.target.real_path != child, found.kind == FileKind::Directory);
            if is_folder && SKIPPED.contains(&found.name.as_str()) {
                continue;
            }
            // A write to where a link leads raises no event here.
            if is_link && !is_folder && !in_packages {
                self.unwatched.insert(path.to_owned());
            }
            let before = old.remove(&found.name);
            let has_room = !self.unwatched.contains(path) && self.folders.len() < MAX_FOLDERS_WITH_PACKAGES;
            let enters = is_folder && !is_link && (!in_packages || has_room || before == Some(Entry::Entered));
            let now = if enters { Entry::Entered } else { Entry::Leaf(fingerprint(&found, is_link && is_folder)) };
            let is_uncertain = self.written.contains(&child);
            match (before, now) {
                (Some(Entry::Entered), Entry::Entered) => {}
                (Some(before), Entry::Leaf(_)) if before != now || is_uncertain => {
                    self.drop_subtree(&child);
                    self.publish(&child, FileChange::Changed);
                }
                (Some(_), Entry::Leaf(_)) => {}
                (None, Entry::Leaf(_)) => self.publish(&child, FileChange::Created),
                (_, Entry::Entered) => {
                    self.publish(&child, FileChange::Created);
                    self.folders.insert(child.clone(), Folder { target: found.target, entries: HashMap::new() });
                    self.make_due(child);
                }
            }
            entries.insert(found.name, now);
        }
        for name in old.into_keys() {
            let child = paths::join(path, &name);
            self.drop_subtree(&child);
            self.publish(&child, FileChange::Deleted);
        }
        self.entry_count += entries.len();
        self.folders.entry(path.to_owned()).and_modify(|folder| folder.entries = entries);
    }

    fn drop_subtree(&mut self, top: &str) {
        for path in self.subtree(top) {
            let entries = self.folders.remove(&path).map(|folder| folder.entries).unwrap_or_default();
            self.entry_count -= entries.len();
            entries.keys().for_each(|name| self.publish(&paths::join(&path, name), FileChange::Deleted));
            self.unwatched.remove(&path);
            if let Some(watcher) = &mut self.watcher {
                watcher.forget(&path);
            }
        }
    }

    fn publish(&self, path: &str, change: FileChange) {
        for subscriber in self.subscribers.iter().filter_map(Weak::upgrade) {
            subscriber.lock().add(path.to_owned(), change);
        }
    }
}

/// A linked folder is known by where it leads, since its files are tracked there or lie outside the workspace.
fn fingerprint(entry: &DirEntry, is_linked_folder: bool) -> u64 {
    hashed((&entry.target.real_path, entry.stamp.as_ref().filter(|_| !is_linked_folder)))
}

async fn list_with_stamps(files: &dyn Files, folder: &Target) -> Result<Vec<DirEntry>, FileError> {
    let mut listing = files.list(folder).await?;
    let unstamped = listing.iter_mut().filter(|entry| entry.kind == FileKind::File && entry.stamp.is_none());
    try_join_all(unstamped.map(|entry| async {
        entry.stamp = files.stat(&entry.target).await?.map(|stat| stat.stamp);
        Ok::<_, FileError>(())
    }))
    .await?;
    Ok(listing)
}
