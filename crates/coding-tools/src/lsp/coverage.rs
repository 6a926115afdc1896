//! Makes a search across files whole.
//!
//! Several servers know only the files of a project that they have loaded, and say nothing of the rest. So the
//! workspace is searched for the name as text, and the server is shown each such file that it may not know.

use std::collections::{BTreeSet, HashSet};
use std::time::Instant;

use futures_util::future::join_all;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;
use sightline_lsp_client::{Answer, DiskChanges, Error, FileChange, Gap, Relation};
use sightline_observation_core::{FileErrorKind, Snapshot};

use super::aim;
use super::context::Context;
use super::items::Hit;
use super::plan::Plan;
use super::query::Outcome;
use super::server::Server;
use crate::paths;

const PARALLEL_READS: usize = 64;
const MAX_FILES_TO_SHOW: usize = 2000;
const MAX_DATABASE_BYTES: u64 = 256 << 20;
const HEADERS: [&str; 9] = [".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tcc", ".def"];

/// A question whose answer can lie in any file.
#[derive(Clone, Copy)]
pub(super) enum Search<'a> {
    Related(Relation, usize),
    Symbols(&'a str),
}

/// What is out of date in the index of a server that builds it once ([`DiskChanges::IndexedOnce`]).
#[derive(Default)]
pub(super) struct Index {
    changed: BTreeSet<String>,
    /// A changed header can alter what any other file refers to.
    header_changed: bool,
    /// The files that were parsed after they, and any header, last changed.
    parsed: HashSet<String>,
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
pub(super) async fn update_index(context: &Context, server: &mut Server, outcome: &mut Outcome) -> Result<(), Error> {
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

pub(super) async fn search(
    context: &Context,
    server: &mut Server,
    document: &Snapshot,
    search: Search<'_>,
    outcome: &mut Outcome,
) -> Result<Vec<Hit>, Error> {
    let (path, plan) = (&document.target.real_path, server.plan.clone());
    server.client.wait_until_analysed(path, context.half_time()).await?;
    let Answer { items: mut hits, invalid, mut gaps } = ask(context, server, path, search).await?;
    outcome.counts.invalid += invalid;
    let projects = context.tree.lock().await.files(|name| plan.rules.project_files.iter().any(|each| each == name));
    if let Some(wanted) = plan.rules.project_files.first().filter(|_| project_of(&projects, path).is_none())
        && !lies_in_outer_project(context, &plan).await
    {
        outcome.reasons.push(format!("no {wanted} lies above this file, so the server searches little else"));
    }
    let name = match search {
        Search::Related(_, offset) => aim::name_at(document.text.as_str(), offset),
        Search::Symbols(query) => query,
    };
    // A server that knows a symbol finds at least the place that was asked about.
    if hits.is_empty() && !projects.is_empty() && matches!(search, Search::Related(Relation::References, _)) {
        outcome
            .reasons
            .push("the server knows no symbol here; the file may be in no package that it has loaded".into());
    }
    let is_doubt = |gap: &Gap| matches!(gap, Gap::Unconfirmed | Gap::Degraded);
    let must_check = plan.rules.needs_files_opened || gaps.iter().any(is_doubt);
    if !must_check || name.is_empty() || gaps.contains(&Gap::Indexing) {
        outcome.add_gaps(gaps);
        return Ok(hits);
    }

    let members = members(context, server, path).await?;
    let (index, own_project) = (&server.index, project_of(&projects, path));
    let is_member = |file: &str| match plan.rules.disk_changes {
        DiskChanges::IndexedOnce => members.contains(file) || (!members.is_empty() && is_header(file)),
        _ => {
            members.contains(file)
                || (plan.rules.needs_files_opened
                    && own_project.is_some()
                    && project_of(&projects, file) == own_project)
        }
    };
    let answered: HashSet<_> = hits.iter().map(|hit| hit.location.path.as_str()).collect();
    let is_known = |file: &str| {
        file == path
            || index.parsed.contains(file)
            || (!index.header_changed && (answered.contains(file) || is_member(file)))
    };
    let mut unknown = sources(context, |name| plan.language_id(name).is_some()).await;
    unknown.retain(|file| !is_known(file));
    let (doubtful, mut unchecked) = mentions(context, unknown, name, matches!(search, Search::Symbols(_))).await;

    let mut identities: BTreeSet<_> = hits.iter().map(Hit::identity).collect();
    let last_start = context.half_time();
    let to_show = if plan.rules.needs_files_opened { &doubtful[..] } else { &[] };
    for (number, batch) in to_show.chunks(batch_size(context)).enumerate() {
        if Instant::now() >= last_start || number * batch_size(context) >= MAX_FILES_TO_SHOW {
            unchecked += batch.len();
            continue;
        }
        let shown = show(context, server, batch, last_start).await?;
        let found = ask_again(context, server, document, search, &shown).await?;
        // With room for only one document, asking has closed the other.
        let is_kept = |file: &&String| matches!(search, Search::Symbols(_)) || server.client.text(file).is_some();
        unchecked += batch.len() - shown.iter().filter(is_kept).count();
        if server.index.header_changed {
            let outdated = hits.extract_if(.., |hit| shown.contains(&hit.location.path));
            outdated.for_each(|hit| _ = identities.remove(&hit.identity()));
        }
        hits.extend(found.items.into_iter().filter(|hit| identities.insert(hit.identity())));
        gaps.extend(found.gaps);
    }

    // A server that may not have indexed everything is believed if it accounts for every file that has the name.
    let answered: HashSet<_> = hits.iter().map(|hit| &hit.location.path).collect();
    if unchecked == 0 && doubtful.iter().all(|file| answered.contains(file)) {
        gaps.retain(|gap| !is_doubt(gap));
    }
    if unchecked > 0 {
        outcome
            .reasons
            .push(format!("{unchecked} files that may mention it were not searched; ask again, or use a text search"));
    }
    outcome.add_gaps(gaps);
    Ok(hits)
}

/// The workspace's own files whose names pass `wanted`, without those in hidden or ignored folders.
pub(super) async fn sources(context: &Context, wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let mut rules = GitignoreBuilder::new("");
    let text = read(context, &paths::join(context.root(), ".gitignore"), 1 << 20).await.unwrap_or_default();
    text.lines().chain([".*/"]).for_each(|line| _ = rules.add_line(None, line));
    let ignored = rules.build().unwrap_or_else(|_| Gitignore::empty());
    let mut files = context.tree.lock().await.files(wanted);
    files.retain(|file| {
        paths::relative(file, context.root())
            .is_some_and(|relative| !ignored.matched_path_or_any_parents(relative, false).is_ignore())
    });
    files
}

/// Those of `files` that have `name`, as a whole word or as any part, and how many could not be checked.
pub(super) async fn mentions(context: &Context, files: Vec<String>, name: &str, as_part: bool) -> (Vec<String>, usize) {
    let (mut found, mut unchecked) = (Vec::new(), 0);
    let (folded, deadline) = (name.to_ascii_lowercase(), context.half_time());
    for batch in files.chunks(PARALLEL_READS) {
        let checks = join_all(batch.iter().map(|file| async {
            let mut text = read(context, file, context.config().max_document_bytes).await?;
            if as_part {
                text.make_ascii_lowercase();
            }
            Some(if as_part { text.contains(&folded) } else { aim::words(&text, name).next().is_some() })
        }));
        let checks = if Instant::now() < deadline { checks.await } else { vec![None; batch.len()] };
        unchecked += checks.iter().filter(|check| check.is_none()).count();
        found.extend(batch.iter().zip(checks).filter(|(_, check)| *check == Some(true)).map(|(file, _)| file.clone()));
        tokio::task::yield_now().await;
    }
    (found, unchecked)
}

async fn ask(context: &Context, server: &Server, path: &str, search: Search<'_>) -> Result<Answer<Hit>, Error> {
    Ok(match search {
        Search::Related(relation, offset) => {
            server.client.locations(relation, path, offset, context.deadline()).await?.map(Hit::from)
        }
        Search::Symbols(query) => server
            .client
            .workspace_symbols(query, context.deadline())
            .await?
            .map(|symbol| Hit::symbol(symbol, Some(query))),
    })
}

/// Symbols are taken from each file's outline, since tsserver searches only one project for them.
async fn ask_again(
    context: &Context,
    server: &mut Server,
    document: &Snapshot,
    search: Search<'_>,
    shown: &[String],
) -> Result<Answer<Hit>, Error> {
    let Search::Symbols(query) = search else {
        server.show(document);
        return ask(context, server, &document.target.real_path, search).await;
    };
    let (mut all, folded) = (Answer::default(), query.to_lowercase());
    for outline in join_all(shown.iter().map(|file| server.client.document_symbols(file, context.deadline()))).await {
        let outline = match outline {
            Err(Error::Unsupported(_)) => {
                return ask(context, server, &document.target.real_path, search).await;
            }
            other => other?,
        };
        let matching = outline.items.into_iter().filter(|symbol| symbol.name.to_lowercase().contains(&folded));
        all.items.extend(matching.map(|symbol| Hit::symbol(symbol, Some(query))));
        all.gaps.extend(outline.gaps);
    }
    Ok(all)
}

/// Opens `files`, and gives those that the server has taken in by `deadline`.
async fn show(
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
fn batch_size(context: &Context) -> usize {
    (context.config().max_open_documents - 1).clamp(1, PARALLEL_READS)
}

/// The files that the server is known to search along with `path`.
async fn members(context: &Context, server: &Server, path: &str) -> Result<HashSet<String>, Error> {
    #[derive(Deserialize)]
    struct Compilation {
        directory: String,
        file: String,
    }
    if server.plan.rules.disk_changes != DiskChanges::IndexedOnce {
        return Ok(server.client.project_files(path, context.deadline()).await?.into_iter().collect());
    }
    // clangd uses the nearest database in a directory above the file, or in the `build` folder of one.
    let folders = paths::ancestors(path)
        .filter(|folder| paths::relative(folder, context.root()).is_some() && server.client.has_indexed());
    let databases: Vec<_> = folders
        .flat_map(|folder| {
            ["compile_commands.json", "build/compile_commands.json"].map(|name| paths::join(folder, name))
        })
        .collect();
    for database in databases {
        let text = read(context, &database, MAX_DATABASE_BYTES).await.unwrap_or_default();
        if let Ok(entries) = serde_json::from_str::<Vec<Compilation>>(&text) {
            return Ok(entries.iter().map(|entry| paths::join(&entry.directory, &entry.file)).collect());
        }
    }
    Ok(HashSet::new())
}

/// The directory of the nearest of `projects` above `path`.
fn project_of<'a>(projects: &[String], path: &'a str) -> Option<&'a str> {
    paths::ancestors(path)
        .find(|&folder| projects.iter().any(|project| paths::ancestors(project).next() == Some(folder)))
}

async fn lies_in_outer_project(context: &Context, plan: &Plan) -> bool {
    let names = &plan.rules.project_files;
    let candidates: Vec<_> = paths::ancestors(context.root())
        .flat_map(|folder| names.iter().map(move |name| paths::join(folder, name)))
        .collect();
    let found = join_all(candidates.iter().map(|path| context.quick_files.lstat(path, context.root()))).await;
    found.iter().any(|stat| matches!(stat, Ok(Some(_))))
}

/// A file's text, which is empty if there is no such file. It is only searched, never shown.
async fn read(context: &Context, path: &str, max_bytes: u64) -> Option<String> {
    let target = context.quick_files.resolve(path, context.root()).await.ok()?;
    match context.quick_files.read(&target, max_bytes).await {
        Ok(bytes) => Some(String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) => matches!(error.kind, FileErrorKind::NotFound | FileErrorKind::NotRegular).then(String::new),
    }
}

fn is_header(path: &str) -> bool {
    HEADERS.iter().any(|extension| paths::has_extension(path, extension))
}
