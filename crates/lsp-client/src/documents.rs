//! Keeping the server's view of the files current.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Instant;

use lru::LruCache;
use lsp_types::FileChangeType;
use serde_json::json;

use crate::{Client, DiagnosticsRule, Error, Text, uri};

/// What happened to a file on disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileChange {
    /// It is new.
    Created,
    /// Its content may differ.
    Changed,
    /// It is gone.
    Deleted,
}

pub(crate) struct Documents {
    /// By URI, which has one spelling for each file.
    open: LruCache<String, Document>,
    /// Versions rise across documents and reopenings, so a late push never matches a newer text.
    last_version: i64,
    /// Rises with every change to any file.
    epoch: u64,
    pub(crate) first_opened: Option<Instant>,
}

pub(crate) struct Document {
    pub(crate) text: Arc<Text>,
    pub(crate) version: i64,
    pub(crate) sent: Instant,
    epoch: u64,
}

impl Documents {
    pub(crate) fn new(capacity: NonZeroUsize) -> Self {
        Self { open: LruCache::sparse(capacity), last_version: 0, epoch: 0, first_opened: None }
    }

    pub(crate) fn get(&self, path: &str) -> Result<(String, &Document), Error> {
        let uri = uri::from_path(path);
        let document = self.open.peek(&uri).ok_or_else(|| Error::NotOpen(path.to_owned()))?;
        Ok((uri, document))
    }

    /// Whether no file has changed since the server was sent this document.
    pub(crate) fn is_current(&self, document: &Document) -> bool {
        document.epoch == self.epoch
    }
}

impl Client {
    /// A file's text, with its lines as this server counts them.
    pub fn index(&self, text: impl Into<String>) -> Arc<Text> {
        let text = Text::new(text);
        Arc::new(if self.profile().ends_lines_at_separators { text.also_ending_at_separators() } else { text })
    }

    /// Makes `text` the server's version of the file at `path`, and keeps it open. Call it before each query on that
    /// file, after [`files_changed`](Self::files_changed); when nothing has changed it sends nothing.
    pub fn sync(&mut self, path: &str, language_id: &str, text: Arc<Text>) {
        let uri = uri::from_path(path);
        let rule = self.profile().diagnostics;
        let relies_on_pushes = match rule {
            DiagnosticsRule::Standard => !self.inbox.state.borrow().offers_pull,
            other => other == DiagnosticsRule::Reopen,
        };
        let epoch = self.documents.epoch;
        let known = self.documents.open.get(&uri);
        let edited =
            known.is_some_and(|known| !Arc::ptr_eq(&known.text, &text) && known.text.as_str() != text.as_str());
        let was_open = known.is_some();
        // Such a server counts both ways, and would replace only part of the old text.
        let can_change = rule != DiagnosticsRule::Reopen && known.is_some_and(|known| !known.text.has_separators);
        if known.is_some_and(|known| !edited && (known.epoch == epoch || !relies_on_pushes)) {
            return;
        }

        self.documents.epoch += u64::from(edited);
        self.documents.last_version += 1;
        let version = self.documents.last_version;
        if edited && can_change {
            let (document, changes) =
                (json!({ "uri": uri, "version": version }), json!([{ "text": text.without_mark() }]));
            self.connection
                .notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
        } else {
            if was_open {
                self.send_close(&uri);
            } else {
                self.make_room();
            }
            if relies_on_pushes {
                self.inbox.state.send_modify(|state| _ = state.pushes.entry(uri.clone()).or_default());
            }
            let document =
                json!({ "uri": uri, "languageId": language_id, "version": version, "text": text.without_mark() });
            self.connection.notify("textDocument/didOpen", json!({ "textDocument": document }));
        }
        let sent = Instant::now();
        self.documents.first_opened.get_or_insert(sent);
        self.documents.open.put(uri, Document { text, version, sent, epoch: self.documents.epoch });
    }

    /// Tells the server what changed on disk, and closes deleted documents.
    /// A changed file that is open also needs [`sync`](Self::sync), since the server ignores the disk for it.
    pub fn files_changed<'a>(&mut self, changes: impl IntoIterator<Item = (&'a str, FileChange)>) {
        let mut events = Vec::new();
        for (path, change) in changes {
            let kind = match change {
                FileChange::Created => FileChangeType::CREATED,
                FileChange::Changed => FileChangeType::CHANGED,
                FileChange::Deleted => {
                    self.close(path);
                    FileChangeType::DELETED
                }
            };
            events.push(json!({ "uri": uri::from_path(path), "type": kind }));
        }
        if !events.is_empty() {
            self.documents.epoch += 1;
            self.connection.notify("workspace/didChangeWatchedFiles", json!({ "changes": events }));
        }
    }

    /// Closes the document at `path`, if it is open.
    pub fn close(&mut self, path: &str) {
        let uri = uri::from_path(path);
        if self.documents.open.pop(&uri).is_some() {
            self.forget(&uri);
        }
    }

    /// The text that the server has for `path`, if that document is open.
    pub fn text(&self, path: &str) -> Option<&Arc<Text>> {
        self.documents.get(path).ok().map(|(_, document)| &document.text)
    }

    fn make_room(&mut self) {
        let open = &mut self.documents.open;
        if open.len() == open.cap().get()
            && let Some((oldest, _)) = open.pop_lru()
        {
            self.forget(&oldest);
        }
    }

    fn forget(&self, uri: &str) {
        self.inbox.state.send_if_modified(|state| state.pushes.remove(uri).is_some());
        self.send_close(uri);
    }

    fn send_close(&self, uri: &str) {
        self.connection.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    }
}
