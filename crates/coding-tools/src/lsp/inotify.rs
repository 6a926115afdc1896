//! A [`Watcher`] on inotify. The kernel queues an event before the change's system call returns, so reading the queue
//! to its end misses nothing. A watcher with a thread and a channel could not promise that.

use std::collections::HashMap;

use nix::errno::Errno;
use nix::sys::inotify::{self, AddWatchFlags as Flags, InitFlags, WatchDescriptor};
use nix::sys::statfs::statfs;

use super::disk::{Event, Watcher};
use crate::paths;

/// File systems that only this kernel writes to: ext, XFS, Btrfs, tmpfs, overlayfs, F2FS, ZFS and bcachefs.
/// On NFS, 9P, FUSE and the like, another machine's changes raise no event.
const LOCAL_FILE_SYSTEMS: [u32; 8] =
    [0xef53, 0x5846_5342, 0x9123_683e, 0x0102_1994, 0x794c_7630, 0xf2f5_2010, 0x2fc1_2fc1, 0xca45_1a4e];
/// Twice the kernel's usual queue. A writer that outpaces the reading must not hold it for ever.
const MAX_EVENTS: usize = 32_768;

pub(super) struct Inotify {
    queue: inotify::Inotify,
    folders: HashMap<WatchDescriptor, String>,
    watches: HashMap<String, WatchDescriptor>,
}

impl Inotify {
    pub(super) fn new() -> Option<Self> {
        let queue = inotify::Inotify::init(InitFlags::IN_NONBLOCK | InitFlags::IN_CLOEXEC).ok()?;
        Some(Self { queue, folders: HashMap::new(), watches: HashMap::new() })
    }

    /// A folder that has moved keeps its descriptor, which may by now stand for the new path.
    fn release(&mut self, watch: WatchDescriptor, folder: &str) {
        if self.folders.get(&watch).is_some_and(|known| known == folder) {
            self.folders.remove(&watch);
            let _ = self.queue.rm_watch(watch);
        }
    }
}

impl Watcher for Inotify {
    fn watch(&mut self, folder: &str) -> bool {
        let is_local =
            statfs(folder).is_ok_and(|found| LOCAL_FILE_SYSTEMS.contains(&(found.filesystem_type().0 as u32)));
        let changes = Flags::IN_ALL_EVENTS - Flags::IN_ACCESS - Flags::IN_OPEN - Flags::IN_CLOSE_NOWRITE;
        let Some(watch) = is_local.then(|| self.queue.add_watch(folder, changes | Flags::IN_ONLYDIR).ok()).flatten()
        else {
            return false;
        };
        if let Some(old) = self.watches.insert(folder.to_owned(), watch).filter(|&old| old != watch) {
            self.release(old, folder);
        }
        self.folders.insert(watch, folder.to_owned());
        true
    }

    fn forget(&mut self, folder: &str) {
        if let Some(watch) = self.watches.remove(folder) {
            self.release(watch, folder);
        }
    }

    fn drain(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        loop {
            let batch = match self.queue.read_events() {
                Err(Errno::EAGAIN) => return events,
                Ok(batch) if events.len() < MAX_EVENTS => batch,
                _ => return vec![Event::Overflow],
            };
            for raw in batch {
                if raw.mask.contains(Flags::IN_Q_OVERFLOW) {
                    events.push(Event::Overflow);
                }
                let Some(folder) = self.folders.get(&raw.wd) else { continue };
                let Some(name) = &raw.name else {
                    events.push(Event::Subtree(folder.clone()));
                    continue;
                };
                let path = paths::join(folder, &name.to_string_lossy());
                events.push(Event::Folder(folder.clone()));
                if raw.mask.contains(Flags::IN_ISDIR) {
                    events.push(Event::Subtree(path));
                } else if raw.mask.contains(Flags::IN_MODIFY) {
                    events.push(Event::Written(path));
                }
            }
        }
    }
}
