//! Makes a search across files whole.
//!
//! Several servers know only the files of a project that they have loaded, and say nothing of the rest. So the
//! workspace is searched for the name as text, and the server is shown each such file that it may not know.

use std::collections::{BTreeSet, HashSet};
use std::time::Instant;

use futures_util::future::join_all;
use sightline_lsp_client::{Answer, DiskChanges, Error, Gap, Relation};
use sightline_observation_core::Snapshot;

use super::aim;
use super::context::Context;
use super::index::{batch_size, is_header, show};
use super::items::Hit;
use super::projects::{lies_in_outer_project, members, project_of};
use super::query::Outcome;
use super::server::Server;
use super::text_search::{mentions, sources};

const MAX_FILES_TO_SHOW: usize = 2000;

/// A question whose answer can lie in any file.
#[derive(Clone, Copy)]
pub(super) enum Search<'a> {
    Related(Relation, usize),
    Symbols(&'a str),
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
