//! What an edit broke, from a server that is already running. Nothing here starts one, or fails.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lru::LruCache;
use schemars::JsonSchema;
use serde::Serialize;
use sightline_lsp_client::{FileChange, Freshness};
use sightline_observation_core::{ContentHash, LineSet, Seen, Snapshot, Text};
use tokio::task::JoinSet;

use super::context::Context;
use super::hashed;
use super::items::Item;
use super::query::{Outcome, diagnose};
use super::render::rows;
use super::server::Server;
use crate::listing::counted;
use crate::reply::json_bytes;
use crate::{Call, Tool, Toolbox};

const MAX_NEW_SHOWN: usize = 10;
/// Problems that were there before fill the list only up to this length.
const MAX_WITH_OLD: usize = 3;
/// Lets a step that ends at the deadline report what it has.
const WRAP_UP: Duration = Duration::from_millis(100);

/// The errors and warnings in a file after an edit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EditDiagnostics {
    /// `fresh`, or else `unknown`, with no items.
    pub freshness: &'static str,
    /// Whether `total` is all that there are.
    pub complete: bool,
    /// How many there are.
    pub total: usize,
    /// How many of them came with the edit, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new: Option<usize>,
    /// The first few, new ones first.
    pub items: Vec<Item>,
}

pub(crate) struct Summary {
    pub(crate) value: EditDiagnostics,
    pub(crate) text: String,
    /// The lines that `text` shows. They do not count as numbered.
    pub(crate) seen: Vec<Seen>,
}

/// For each file, the problems that were last reported, and the content that they belong to.
pub(super) struct Baselines(LruCache<String, (ContentHash, Vec<Likeness>)>);

/// What recognises a problem after its line has moved: what it says, and the text of its line.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Likeness {
    problem: u64,
    line: u64,
}

impl Baselines {
    pub(super) fn new(capacity: NonZeroUsize) -> Self {
        Self(LruCache::sparse(capacity))
    }

    pub(super) fn remember(&mut self, document: &Snapshot, outcome: &Outcome) {
        if outcome.freshness == Some(Freshness::Fresh) {
            let problems = outcome.items.iter().map(Likeness::of).collect();
            self.0.put(document.target.real_path.clone(), (document.text.hash(), problems));
        }
    }

    fn at(&self, path: &str, content: &Text) -> Option<Vec<Likeness>> {
        self.0.peek(path).filter(|(hash, _)| *hash == content.hash()).map(|(_, problems)| problems.clone())
    }
}

impl Likeness {
    fn of(item: &Item) -> Self {
        Self {
            problem: hashed((item.severity, &item.code, &item.message)),
            line: hashed(item.text.as_deref().map(str::trim)),
        }
    }
}

/// The summary for `file`, in at most `max_bytes` as text and as a value. `before` is `None` for a new file.
/// It can be awaited on any executor.
pub(crate) async fn after_edit(
    tools: &Toolbox,
    call: &Call,
    file: &str,
    before: Option<Arc<Text>>,
    max_bytes: usize,
) -> Option<Summary> {
    let pool = Arc::clone(&tools.languages.pool);
    let runtime = pool.runtime_of(&call.session).filter(|_| tools.config.versioned_edit.diagnostics_on_write)?;
    let (snapshots, owned_call, file) = (Arc::clone(&tools.snapshots), call.clone(), file.to_owned());
    let work = async move {
        let milliseconds = pool.config.lsp.edit_timeout_ms;
        let limit = Instant::now() + Duration::from_millis(milliseconds.into()) + WRAP_UP;
        let opened = tokio::time::timeout_at(limit.into(), Context::open(&pool, &snapshots, &owned_call, Some(&file)));
        let (context, file) = opened.await.ok()?.ok()?;
        let path = file?.real_path;
        let slot = context.workspace.known_slot(&path)?;
        context.start_clock(milliseconds);
        let work = async {
            let mut seat = slot.seat.lock().await;
            let server = seat.server.as_mut().filter(|server| server.failure().is_none())?;
            let outcome = compare(&context, server, &path, before).await;
            seat.last_used = Instant::now();
            Some(outcome)
        };
        let in_time = context.workspace.ended.run_until_cancelled(tokio::time::timeout_at(limit.into(), work)).await?;
        Some(summarise(in_time.unwrap_or(Some(None))?, &owned_call.id, max_bytes))
    };
    // A set aborts its task when it is dropped.
    let mut task = JoinSet::new();
    task.spawn_on(work, &runtime);
    tools.interruptible(Tool::Lsp, call, async { Ok(task.join_next().await) }).await.ok()??.ok()?
}

/// Text for the result of another tool's edit, only if the edit brought a new problem.
pub(crate) async fn after_foreign_edit(
    tools: &Toolbox,
    call: &Call,
    file: &str,
    before: Option<String>,
) -> Option<String> {
    let before = before.map(|text| Text::new(text).map(Arc::new)).transpose().ok()?;
    let summary = after_edit(tools, call, file, before, tools.config.inline_max_bytes / 2).await?;
    (summary.value.new? > 0).then_some(summary.text)
}

/// The fresh errors and warnings, each marked as new or old if there is time to tell.
async fn compare(context: &Context, server: &mut Server, path: &str, before: Option<Arc<Text>>) -> Option<Outcome> {
    context.refresh().await.ok()?;
    server.catch_up(context).await.then_some(())?;
    let document = context.read(&context.resolve(path).await.ok()?).await.ok()?;
    server.show(&document);
    let mut outcome = diagnose(context, server, &document).await.ok()?.finish(context);
    context.refresh_after_answer().await.ok()?;
    if outcome.freshness != Some(Freshness::Fresh) || server.is_behind(context) {
        return None;
    }

    let mut baseline = before.as_ref().map_or(Some(Vec::new()), |before| server.baselines.at(path, before));
    server.baselines.remember(&document, &outcome);
    outcome.items.retain(Item::is_serious);
    if let Some(text) = before.filter(|_| baseline.is_none() && !outcome.items.is_empty()) {
        // The server is shown the old text for a moment. The next catch-up puts the new one back, whatever happens here.
        server.unsent.add(path.to_owned(), FileChange::Changed);
        let earlier = Snapshot { text, ..document };
        server.show(&earlier);
        let found =
            diagnose(context, server, &earlier).await.ok().filter(|found| found.freshness == Some(Freshness::Fresh));
        baseline = found.map(|found| found.items.iter().map(Likeness::of).collect());
    }
    if let Some(baseline) = baseline {
        mark_new(&mut outcome.items, &baseline);
    }
    Some(outcome)
}

/// Each old problem accounts for one present problem: on a line with the same text if there is one, else anywhere.
fn mark_new(items: &mut [Item], baseline: &[Likeness]) {
    let mut left: std::collections::HashMap<u64, Vec<u64>> = std::collections::HashMap::new();
    baseline.iter().for_each(|old| left.entry(old.problem).or_default().push(old.line));
    for same_line_only in [true, false] {
        for item in items.iter_mut().filter(|item| item.new != Some(false)) {
            let likeness = Likeness::of(item);
            let lines = left.entry(likeness.problem).or_default();
            let old = lines.iter().position(|&line| !same_line_only || line == likeness.line);
            item.new = Some(old.map(|at| lines.swap_remove(at)).is_none());
        }
    }
}

fn summarise(outcome: Option<Outcome>, call: &str, max_bytes: usize) -> Summary {
    let Some(Outcome { mut items, reasons, .. }) = outcome else {
        let value = EditDiagnostics {
            freshness: Freshness::Unknown.as_str(),
            complete: false,
            total: 0,
            new: None,
            items: Vec::new(),
        };
        return Summary { value, text: "Diagnostics are not known yet; ask lsp for them".into(), seen: Vec::new() };
    };
    let total = items.len();
    let new = items.iter().map(|item| item.new.map(usize::from)).sum::<Option<usize>>();
    items.sort_by_key(|item| item.new != Some(true));
    items.truncate(new.unwrap_or(total).clamp(MAX_WITH_OLD, MAX_NEW_SHOWN));
    let mut heading = format!("Diagnostics (fresh): {}", counted(total, "problem"));
    heading.extend(new.filter(|_| total > 0).map(|new| format!(", {new} new")));
    heading.extend(reasons.first().map(|reason| format!("; {reason}")));
    let mut value =
        EditDiagnostics { freshness: Freshness::Fresh.as_str(), complete: reasons.is_empty(), total, new, items };
    loop {
        let mut text = format!("{heading}\n");
        let shown = rows(&mut text, &value.items, call);
        let seen = shown.into_iter().map(|(_, seen)| Seen { numbered: LineSet::default(), ..seen }).collect();
        text.pop();
        if text.len().max(json_bytes(&value)) <= max_bytes || value.items.pop().is_none() {
            return Summary { value, text, seen };
        }
    }
}
