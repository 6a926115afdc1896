//! Has a server take in files that it does not know, or knows only as they once were.

use std::collections::{BTreeSet, HashSet};
use std::time::Instant;

use futures_util::future::join_all;
use sightline_lsp_client::{DiskChanges, Error, FileChange};
use sightline_observation_core::FileErrorKind;

use super::context::{Context, PARALLEL_READS};
use super::plan::Plan;
use super::query::Outcome;
use super::server::Server;
use crate::paths;

const HEADERS: [&str; 9] = [".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tcc", ".def"];

/// What is out of date in the index of a server that builds it once ([`DiskChanges::IndexedOnce`]).
#[derive(Default)]
pub(super) struct Index {
    changed: BTreeSet<String>,
    /// A changed header can alter what any other file refers to.
    pub(super) header_changed: bool,
    /// The files that were parsed after they, and any header, last changed.
    pub(super) parsed: HashSet<String>,
}

impl Index {
    pub(super) fn note(&mut self, plan: &Plan, path: String, change: FileChange) {
        if is_header(&path) {
            self.header_changed = true;
            self.parsed.clear();
        }
        if plan.language_id(&path).is_some() && change != FileChange::Deleted {
            self.parsed.remove(&path);
            self.changed.insert(path);
        }
    }
}

/// Has the server parse the files that changed after it indexed them.
pub(super) async fn update(context: &Context, server: &mut Server, outcome: &mut Outcome) -> Result<(), Error> {
    let changed: Vec<_> = server.index.changed.iter().cloned().collect();
    let deadline = context.half_time();
    for batch in changed.chunks(batch_size(context)) {
        if Instant::now() < deadline {
            show(context, server, batch, deadline).await?;
        }
    }
    if !server.index.changed.is_empty() {
        outcome
            .reasons
            .push(format!("the server has yet to parse {} changed files; ask again", server.index.changed.len()));
    }
    Ok(())
}

/// Opens `files`, and gives those that the server has taken in by `deadline`.
pub(super) async fn show(
    context: &Context,
    server: &mut Server,
    files: &[String],
    deadline: Instant,
) -> Result<Vec<String>, Error> {
    let mut opened = Vec::new();
    for (file, snapshot) in files.iter().zip(join_all(files.iter().map(|file| context.reread(file))).await) {
        match snapshot {
            Ok(snapshot) if server.plan.language_id(&snapshot.target.real_path).is_some() => {
                server.show(&snapshot);
                opened.push((file, snapshot.target.real_path));
            }
            Err(error) if error.kind == FileErrorKind::NotFound => _ = server.index.changed.remove(file),
            _ => {}
        }
    }
    let mut shown = Vec::new();
    for (file, real_path) in opened {
        if server.client.wait_until_analysed(&real_path, deadline).await? {
            if server.plan.rules.disk_changes == DiskChanges::IndexedOnce {
                server.index.changed.remove(file);
                server.index.parsed.insert(file.clone());
            }
            shown.push(real_path);
        }
    }
    Ok(shown)
}

/// One place stays free for the file that was asked about.
pub(super) fn batch_size(context: &Context) -> usize {
    (context.config().max_open_documents - 1).clamp(1, PARALLEL_READS)
}

pub(super) fn is_header(path: &str) -> bool {
    HEADERS.iter().any(|extension| paths::has_extension(path, extension))
}
