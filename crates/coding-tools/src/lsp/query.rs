//! Puts one question to the right server, about the workspace as it is now.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use sightline_lsp_client::{Answer, Error, Freshness, Gap, Preset, Relation};
use sightline_observation_core::{Snapshot, Target};

use super::aim::{Aim, column_of};
use super::context::Context;
use super::coverage::{self, Search};
use super::items::{self, Counts, Hit, Item};
use super::plan::{language_id, unavailable};
use super::pool::Slot;
use super::server::Server;
use super::{Action, LspArguments};
use super::{index, text_search};
use crate::listing::prefix;
use crate::paths;
use crate::reply::json_bytes;
use crate::{ErrorCode, ToolError};

/// How often a question is put when files keep changing under it.
const MAX_ATTEMPTS: usize = 3;
/// What a hover's reply takes besides the contents and the file's name.
const HOVER_FRAME_BYTES: usize = 512;

pub(super) struct Query {
    action: Action,
    file: Option<Target>,
    aim: Option<Aim>,
    name: Option<String>,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub(super) items: Vec<Item>,
    /// Why the items may not be all.
    pub(super) reasons: Vec<String>,
    pub(super) freshness: Option<Freshness>,
    pub(super) counts: Counts,
}

impl Outcome {
    pub(super) fn add_gaps(&mut self, gaps: Vec<Gap>) {
        self.reasons.extend(gaps.iter().map(|gap| match gap {
            Gap::DiagnosticBytes(_) => format!("{gap} (lsp.maxDiagnosticBytes)"),
            _ => gap.to_string(),
        }));
    }

    /// Withdraws the claims to be whole and fresh.
    pub(super) fn doubt(&mut self, reason: String, freshness: Freshness) {
        self.reasons.push(reason);
        self.freshness = self.freshness.map(|claimed| if claimed == Freshness::Fresh { freshness } else { claimed });
    }

    fn take<T>(&mut self, answer: Answer<T>) -> Vec<T> {
        self.counts.invalid += answer.invalid;
        self.add_gaps(answer.gaps);
        answer.items
    }

    /// Puts the items in their final order, and gives the reasons that follow from the counts.
    pub(super) fn finish(mut self, context: &Context) -> Self {
        items::arrange(&mut self.items, context.config().max_total_items, &mut self.counts);
        let Counts { invalid, omitted, .. } = self.counts;
        self.reasons
            .extend((invalid > 0).then(|| format!("{invalid} entries were malformed or name no existing place")));
        self.reasons.extend((omitted > 0).then(|| format!("{omitted} entries were left out (lsp.maxTotalItems)")));
        self.reasons.sort();
        self.reasons.dedup();
        self
    }
}

impl Query {
    pub(super) fn new(arguments: LspArguments, file: Option<Target>) -> Self {
        let LspArguments { action, line, column, symbol, query, .. } = arguments;
        let aim = action.takes_position().then_some(Aim { line, column, symbol });
        Self { action, file, aim, name: query.map(|query| query.trim().to_owned()) }
    }

    pub(super) async fn answer(&self, context: &Context) -> Result<Outcome, ToolError> {
        let outcome = match &self.file {
            Some(file) => self.ask_server_of(context, file).await?,
            None => self.ask_every_server(context).await?,
        };
        Ok(outcome.finish(context))
    }

    /// Workspace symbols, from the server of each language whose files have the name.
    async fn ask_every_server(&self, context: &Context) -> Result<Outcome, ToolError> {
        let mut all = Outcome::default();
        all.reasons.extend(context.refresh().await.err());
        let config = context.config();
        let language_of = |file: &str| {
            let configured = config.server_for(file).map(|(name, _)| name);
            configured.or_else(|| {
                Preset::all().iter().find(|preset| language_id(preset, file).is_some()).map(|preset| &preset.name)
            })
        };
        let sources = text_search::sources(context, |name| language_of(name).is_some()).await;
        let (mut files, unchecked) =
            text_search::mentions(context, sources.clone(), self.name.as_deref().unwrap_or_default(), true).await;
        if files.is_empty() || unchecked > 0 {
            files.extend(sources);
        }
        let anchors: BTreeMap<_, _> = files.iter().rev().map(|file| (language_of(file), file)).collect();
        let mut failure = Some(unavailable(
            "no file in the workspace is of a kind that a language server takes; use a text search".into(),
        ));
        for anchor in anchors.into_values() {
            match self.ask_server_of(context, &context.resolve(anchor).await?).await {
                Ok(Outcome { items, reasons, counts, .. }) => {
                    all.items.extend(items);
                    all.reasons.extend(reasons);
                    all.counts.add(counts);
                    failure = None;
                }
                Err(error) if error.code == ErrorCode::Cancelled => return Err(error),
                Err(error) => {
                    all.reasons.push(format!("files like {} were not searched: {error}", paths::name(anchor)));
                    failure = failure.and(Some(error));
                }
            }
        }
        failure.map_or(Ok(all), Err)
    }

    async fn ask_server_of(&self, context: &Context, file: &Target) -> Result<Outcome, ToolError> {
        let slot: Arc<Slot> = context.workspace.slot(context, &file.real_path).await?;
        let mut seat = slot.seat.lock().await;
        context.start_clock(context.config().timeout_ms);
        if seat.server.is_none() {
            // Nobody should be asked to approve a start for a question that cannot be put.
            self.offset(&context.read(file).await?)?;
        }
        let mut checked = context.refresh().await;
        let mut attempts = 1;
        loop {
            let server = seat.ready(&slot, context).await?;
            let last_chance = context.half_time();
            let document = context.read(file).await?;
            let mut outcome = match self.ask(context, server, &document, self.offset(&document)?).await {
                Ok(outcome) => outcome,
                Err(cause) if matches!(cause, Error::Timeout(_)) || server.failure().is_some() => {
                    return Err(seat.fail(&cause).await);
                }
                Err(cause) => return Err(unavailable(format!("{} {cause}", slot.plan.rules.name))),
            };
            // Listing everything a second time is not worth it for a question that takes a millisecond.
            let is_quick = matches!(self.action, Action::Hover | Action::Definition);
            if checked.is_ok() && (!is_quick || context.tree.lock().await.is_watched()) {
                checked = context.refresh_after_answer().await;
            }
            (seat.failures, seat.last_used) = (0, Instant::now());
            let is_behind = seat.server.as_ref().is_some_and(|server| server.is_behind(context));
            match checked {
                Err(reason) => outcome.doubt(reason, Freshness::Unknown),
                Ok(()) if !is_behind => {}
                Ok(()) if attempts < MAX_ATTEMPTS && Instant::now() < last_chance => {
                    attempts += 1;
                    continue;
                }
                Ok(()) => {
                    outcome.doubt("files changed while the server was answering; ask again".into(), Freshness::Stale)
                }
            }
            return Ok(outcome);
        }
    }

    fn offset(&self, document: &Snapshot) -> Result<usize, ToolError> {
        self.aim.as_ref().map_or(Ok(0), |aim| aim.offset(&document.text))
    }

    async fn ask(
        &self,
        context: &Context,
        server: &mut Server,
        document: &Snapshot,
        offset: usize,
    ) -> Result<Outcome, Error> {
        let (path, deadline) = (&document.target.real_path, context.deadline());
        let mut outcome = Outcome::default();
        outcome.counts.source_bytes = document.text.as_str().len();
        let search = match (self.action, &self.name) {
            (Action::References, _) => Some(Search::Related(Relation::References, offset)),
            (Action::Implementation, _) => Some(Search::Related(Relation::Implementation, offset)),
            (Action::Symbols, Some(name)) => Some(Search::Symbols(name)),
            _ => None,
        };
        if search.is_some() || self.action == Action::Definition {
            index::update(context, server, &mut outcome).await?;
        }
        server.show(document);
        let client = &server.client;
        let hits = match (search, self.action) {
            (Some(search), _) => coverage::search(context, server, document, search, &mut outcome).await?,
            (_, Action::Definition) => {
                outcome.take(client.locations(Relation::Definition, path, offset, deadline).await?.map(Hit::from))
            }
            (_, Action::Symbols) => {
                outcome.take(client.document_symbols(path, deadline).await?.map(|symbol| Hit::symbol(symbol, None)))
            }
            (_, Action::Diagnostics) => {
                let outcome = diagnose(context, server, document).await?;
                server.baselines.remember(document, &outcome);
                return Ok(outcome);
            }
            _ => {
                let contents = outcome.take(client.hover(path, offset, deadline).await?).pop();
                outcome.items.extend(
                    contents.map(|contents| hover_item(context, document, offset, contents, &mut outcome.reasons)),
                );
                return Ok(outcome);
            }
        };
        outcome.items = items::place(context, server, document, hits, &mut outcome.counts).await;
        Ok(outcome)
    }
}

/// The problems of a document that the server has been shown.
pub(super) async fn diagnose(context: &Context, server: &Server, document: &Snapshot) -> Result<Outcome, Error> {
    let path = &document.target.real_path;
    let found = server.client.diagnostics(path, context.deadline()).await?;
    let mut outcome = Outcome { freshness: Some(found.freshness), ..Outcome::default() };
    outcome.counts.source_bytes = document.text.as_str().len();
    let hits = outcome.take(found.answer.map(|problem| Hit::problem(path, problem)));
    outcome.items = items::place(context, server, document, hits, &mut outcome.counts).await;
    if outcome.items.is_empty() && outcome.counts.invalid > 0 {
        outcome.freshness = Some(Freshness::Unknown);
    }
    Ok(outcome)
}

fn hover_item(
    context: &Context,
    document: &Snapshot,
    offset: usize,
    mut contents: String,
    reasons: &mut Vec<String>,
) -> Item {
    let file = context.display(&document.target.real_path);
    let room = context.pool.config.inline_max_bytes.min(context.call.host.max_reply_bytes());
    let room = room.saturating_sub(HOVER_FRAME_BYTES + file.len());
    if json_bytes(&contents) > room {
        reasons.push(format!("the text has {} bytes and was cut (inlineMaxBytes)", contents.len()));
    }
    while let bytes = json_bytes(&contents)
        && bytes > room
        && !contents.is_empty()
    {
        contents.truncate(prefix(&contents, contents.len() * room / bytes).len());
    }
    let line = document.text.line_at(offset).min(document.text.line_count());
    let column = column_of(document.text.line(line).unwrap_or_default(), offset - document.text.line_start(line));
    Item { file, line, column, contents: Some(contents), ..Item::default() }
}
