//! `lsp`: questions to a language server, with answers that say whether they are whole and fresh.

mod after_edit;
mod aim;
mod arguments;
mod config;
mod context;
mod coverage;
mod disk;
mod index;
#[cfg(all(feature = "local", target_os = "linux"))]
mod inotify;
mod items;
mod plan;
mod pool;
mod projects;
mod query;
mod render;
mod server;
mod text_search;
mod tree;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::{Arc, Weak};

use schemars::JsonSchema;
use serde::Serialize;

pub use self::after_edit::EditDiagnostics;
pub(crate) use self::after_edit::{after_edit, after_foreign_edit};
pub use self::arguments::{Action, LspArguments};
pub use self::config::{LspConfig, ServerConfig};
pub use self::items::{Counts, Item};

use self::context::Context;
use self::pool::Pool;
use self::query::{Outcome, Query};
use self::tree::{SharedTree, Subscription};
use crate::paging::{Cursors, Listing, PageLimits};
use crate::{Call, Config, Definition, ErrorCode, Reply, ToolError, Toolbox};

/// The value of `lsp`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    /// This page of the answer.
    pub items: Vec<Item>,
    /// How many items all the pages have.
    pub total: usize,
    /// Leads to the next page, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursor: Option<String>,
    /// Whether the pages together hold all that there is in the workspace.
    pub complete: bool,
    /// Why they may not. Empty if `complete`.
    pub limit_reasons: Vec<String>,
    /// For diagnostics: `fresh`, `stale` or `unknown`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub freshness: Option<&'static str>,
    /// What was left out.
    pub counts: Counts,
}

/// The servers and cursors of all sessions.
pub(crate) struct Languages {
    pool: Arc<Pool>,
    cursors: Cursors<Header, Item>,
}

/// What every page says about the whole answer.
struct Header {
    action: Action,
    /// The answer without its items.
    outcome: Outcome,
    /// Tells later pages what has changed since the answer was given.
    changes: Subscription,
    tree: Weak<SharedTree>,
}

impl Languages {
    pub(crate) fn new(config: &Config) -> Self {
        Self { pool: Arc::new(Pool::new(config.clone())), cursors: Cursors::default() }
    }

    pub(crate) fn is_serving(&self, session: &str) -> bool {
        self.pool.runtime_of(session).is_some()
    }

    pub(crate) async fn end_session(&self, session: &str) {
        self.cursors.end_session(session);
        self.pool.close(Some(session)).await;
    }

    pub(crate) async fn shut_down(&self) {
        self.pool.close(None).await;
    }
}

pub(crate) fn definition() -> Definition {
    Definition::new::<LspArguments, Found>(
        "lsp",
        "Ask a language server. hover, definition, references and implementation take file, line and symbol (or \
         column). symbols takes file for its outline, or query to search the workspace. diagnostics takes file. \
         The source lines shown can be edited at once.",
    )
}

pub(crate) async fn run(tools: &Toolbox, call: &Call, arguments: LspArguments) -> Result<Reply<Found>, ToolError> {
    arguments.check()?;
    let (context, file) =
        Context::open(&tools.languages.pool, &tools.snapshots, call, arguments.file.as_deref()).await?;
    let config = &tools.config;
    let page_items = config.lsp.max_items_per_page;
    let limits =
        PageLimits { items: arguments.limit.unwrap_or(page_items).min(page_items), bytes: config.inline_max_bytes };
    let cursors = &tools.languages.cursors;
    if let Some(cursor) = &arguments.cursor {
        let (question, checked) = (arguments.question(), context.refresh().await.is_ok());
        return cursors.next(call, &question, cursor, limits, |page| {
            let is_tracked = checked && page.header.tree.ptr_eq(&Arc::downgrade(&context.tree));
            render::page(&context, page, is_tracked)
        });
    }

    let (action, question) = (arguments.action, arguments.question());
    let query = Query::new(arguments, file);
    let answered = context.workspace.ended.run_until_cancelled(query.answer(&context)).await;
    let mut outcome = answered.ok_or_else(|| ToolError::new(ErrorCode::Cancelled, "the session ended"))??;
    let items = std::mem::take(&mut outcome.items);
    let changes = context.tree.lock().await.subscribe();
    let header = Header { action, outcome, changes, tree: Arc::downgrade(&context.tree) };
    let listing = Listing { question, header, bytes: items.iter().map(Item::weight).sum(), items };
    Ok(cursors.first(call, listing, limits, |page| render::page(&context, page, true)))
}

fn hashed(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
