//! A server's entries as items: placed in the files as they are, deduplicated, sorted and capped.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::future::join_all;
use schemars::JsonSchema;
use serde::Serialize;
use sightline_lsp_client::{Diagnostic, DiskChanges, Encoding, Location, Position, Severity, Symbol, Text};
use sightline_observation_core::{FileErrorKind, LineSet, Seen, Snapshot};

use super::aim::column_of;
use super::context::{Context, PARALLEL_READS, indexed};
use super::server::Server;
use crate::listing::prefix;
use crate::paths;

/// One place in the workspace.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Item {
    /// The file, relative to the session's directory if it lies there.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1, in UTF-16 units.
    pub column: u32,
    /// The whole source line. Absent for a hover, and for a line that is too long or cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// A hover's Markdown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contents: Option<String>,
    /// A symbol's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// A symbol's kind, such as `function`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<&'static str>,
    /// The symbol that encloses it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub container: Option<String>,
    /// The last line of a symbol that has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_line: Option<u32>,
    /// A problem's severity: `error`, `warning`, `information` or `hint`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub severity: Option<&'static str>,
    /// A problem's rule or number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// A problem's explanation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// After an edit: whether the problem came with it, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new: Option<bool>,
    #[serde(skip)]
    pub(super) origin: Option<Arc<Origin>>,
    /// Sorts before the place does: a problem's severity, or how well a symbol matches.
    #[serde(skip)]
    pub(super) rank: u8,
}

/// The content that an item's line was taken from.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Origin {
    pub(super) path: String,
    /// With no lines yet.
    pub(super) seen: Seen,
}

/// What an answer leaves out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    /// Entries that the server repeated.
    pub duplicates: usize,
    /// Entries that were malformed, or name a place that does not exist.
    pub invalid: usize,
    /// Entries in files outside the workspace.
    pub outside_workspace: usize,
    /// Entries beyond `lsp.maxTotalItems`.
    pub omitted: usize,
    /// The size of the file that was asked about, all of which the server has.
    pub source_bytes: usize,
}

impl Counts {
    pub(super) fn add(&mut self, other: Self) {
        self.duplicates += other.duplicates;
        self.invalid += other.invalid;
        self.outside_workspace += other.outside_workspace;
        self.omitted += other.omitted;
    }
}

/// An entry as the server placed it.
pub(super) struct Hit {
    pub(super) location: Location,
    end: Option<Position>,
    detail: Item,
}

impl From<Location> for Hit {
    fn from(location: Location) -> Self {
        Self { location, end: None, detail: Item::default() }
    }
}

impl Hit {
    /// A symbol that is named exactly `query` comes first.
    pub(super) fn symbol(symbol: Symbol, query: Option<&str>) -> Self {
        let Symbol { name, kind, container, location, end } = symbol;
        let rank = u8::from(query.is_some_and(|query| query != name));
        Self {
            location,
            end: Some(end),
            detail: Item { name: Some(name), kind: Some(kind), container, rank, ..Item::default() },
        }
    }

    pub(super) fn problem(path: &str, problem: Diagnostic) -> Self {
        let Diagnostic { severity, start, message, code } = problem;
        let detail = Item {
            severity: Some(severity.as_str()),
            message: Some(message),
            code,
            rank: severity as u8,
            ..Item::default()
        };
        Self { location: Location { path: path.to_owned(), start }, end: None, detail }
    }

    /// Equal for two entries that say the same.
    pub(super) fn identity(&self) -> impl Ord + use<> {
        let Item { rank, name, message, code, .. } = &self.detail;
        let mut location = self.location.clone();
        // A symbol is placed at its name by one request, and at the start of its declaration by another.
        location.start.column *= u32::from(name.is_none());
        (*rank, location, name.clone(), message.clone(), code.clone())
    }
}

impl Item {
    pub(super) fn weight(&self) -> usize {
        let texts = [&self.text, &self.contents, &self.name, &self.container, &self.code, &self.message];
        size_of::<Self>() + self.file.len() + texts.into_iter().flatten().map(String::len).sum::<usize>()
    }

    pub(super) fn is_serious(&self) -> bool {
        self.rank <= Severity::Warning as u8
    }
}

/// `document` is the file that was asked about, as the server has it.
pub(super) async fn place(
    context: &Context,
    server: &Server,
    document: &Snapshot,
    hits: Vec<Hit>,
    counts: &mut Counts,
) -> Vec<Item> {
    let reported = hits.len();
    let unique: BTreeMap<_, _> = hits.into_iter().rev().map(|hit| (hit.identity(), hit)).collect();
    counts.duplicates += reported - unique.len();
    let mut hits = unique.into_values().peekable();
    let mut items = Vec::new();
    let max_items = context.config().max_total_items;
    while hits.peek().is_some() && items.len() < max_items {
        let mut files: Vec<(String, Vec<Hit>)> = Vec::new();
        for _ in items.len()..max_items {
            let last = files.last().map(|(path, _)| path.as_str());
            let Some(hit) = hits.next_if(|hit| files.len() < PARALLEL_READS || last == Some(&hit.location.path)) else {
                break;
            };
            match files.last_mut().filter(|(path, _)| *path == hit.location.path) {
                Some((_, same_file)) => same_file.push(hit),
                None => files.push((hit.location.path.clone(), vec![hit])),
            }
        }
        let sources = join_all(files.iter().map(|(path, _)| Source::load(context, server, document, path))).await;
        for ((_, hits), source) in files.into_iter().zip(sources) {
            let (before, count) = (items.len(), hits.len());
            match source {
                Source::Outside => counts.outside_workspace += count,
                // What such an index remembers of a deleted file is simply no longer true.
                Source::Missing if server.plan.rules.disk_changes == DiskChanges::IndexedOnce => {}
                source => {
                    items.extend(hits.into_iter().filter_map(|hit| source.item(context, hit)));
                    counts.invalid += count - (items.len() - before);
                }
            }
        }
    }
    counts.omitted += hits.count();
    items
}

/// Sorts the items of one or more servers, and drops those that reached one file by two paths.
pub(super) fn arrange(items: &mut Vec<Item>, max_items: usize, counts: &mut Counts) {
    items.sort_by(|a, b| {
        (a.rank, &a.file, a.line, a.column, &a.name, &a.message)
            .cmp(&(b.rank, &b.file, b.line, b.column, &b.name, &b.message))
    });
    let all = items.len();
    items.dedup();
    counts.duplicates += all - items.len();
    counts.omitted += items.len().saturating_sub(max_items);
    items.truncate(max_items);
}

enum Source {
    Text { snapshot: Snapshot, text: Arc<Text>, origin: Arc<Origin>, counts_mark: bool },
    Unreadable(String),
    Missing,
    Outside,
}

impl Source {
    async fn load(context: &Context, server: &Server, document: &Snapshot, path: &str) -> Self {
        let snapshot = if path == document.target.real_path {
            document.clone()
        } else {
            let Ok(target) = context.resolve(path).await else { return Self::Missing };
            if paths::relative(&target.real_path, context.root()).is_none() {
                return Self::Outside;
            }
            match context.read(&target).await {
                Ok(snapshot) => snapshot,
                Err(error) if matches!(error.kind, FileErrorKind::NotFound | FileErrorKind::NotRegular) => {
                    return Self::Missing;
                }
                Err(_) => return Self::Unreadable(target.real_path),
            }
        };
        let has_mark = snapshot.text.body().len() < snapshot.text.as_str().len();
        let counts_mark = has_mark && server.plan.rules.counts_byte_order_mark && server.client.text(path).is_none();
        let seen = Seen::new(&snapshot, "", LineSet::default(), LineSet::default());
        let origin = Arc::new(Origin { path: snapshot.target.real_path.clone(), seen });
        Self::Text { text: indexed(&server.client, &snapshot), snapshot, origin, counts_mark }
    }

    fn item(&self, context: &Context, hit: Hit) -> Option<Item> {
        let Hit { location: Location { mut start, .. }, end, detail } = hit;
        // One item must fit on a page beside its header, even if JSON has to escape much of it.
        let room = context.pool.config.inline_max_bytes / 16;
        let short = |text: Option<String>, room| {
            text.map(|text| if text.len() > room { format!("{}…", prefix(&text, room)) } else { text })
        };
        let detail = Item {
            name: short(detail.name, room / 2),
            container: short(detail.container, room / 2),
            code: short(detail.code, room / 2),
            message: short(detail.message, room * 2),
            ..detail
        };
        match self {
            Self::Missing | Self::Outside => None,
            Self::Unreadable(path) => Some(Item {
                file: context.display(path),
                line: start.line.checked_add(1)?,
                column: start.column.checked_add(1)?,
                ..detail
            }),
            Self::Text { snapshot, text, origin, counts_mark } => {
                if *counts_mark && start.line == 0 {
                    start.column = start.column.saturating_sub(if start.encoding == Encoding::Utf8 { 3 } else { 1 });
                }
                let lines = &snapshot.text;
                let line_of = |offset| lines.line_at(offset).min(lines.line_count()).max(1);
                let offset = text.offset(start)?;
                let (line, source) = (line_of(offset), lines.line(line_of(offset)));
                Some(Item {
                    file: context.display(&origin.path),
                    line,
                    column: column_of(source.unwrap_or_default(), offset.saturating_sub(lines.line_start(line))),
                    end_line: end
                        .and_then(|end| text.offset(end))
                        .map(|end| line_of(end.saturating_sub(1)))
                        .filter(|&end| end > line),
                    text: source.filter(|source| source.len() <= room).map(str::to_owned),
                    origin: Some(Arc::clone(origin)),
                    ..detail
                })
            }
        }
    }
}
