//! `ast_grep`: structural search over files and directories, in a confined process that is given only their bytes.

mod cli;
mod config;
mod engine;
mod hit;
mod ignore_rules;
mod kept_texts;
mod page;
mod search;
mod sessions;
mod summary;
mod supervisor;
mod value;
mod walk;
mod worker;

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::future::join_all;
use sightline_ast_worker::Query;
pub use sightline_ast_worker::{Language, Strictness};
use tokio::time::Instant;

pub use self::config::AstConfig;
pub use self::value::{LimitReason, Match, Matches, ParseError, SearchArguments};
use self::{cli::Cli, hit::Hit, search::Findings, sessions::Sessions, summary::Summary};
use self::{supervisor::Supervisor, walk::Walked};
use crate::paging::{Cursors, Listing, PageLimits};
use crate::paths::separators;
use crate::process::{self, Confinement, Launch};
use crate::{Call, Config, Definition, ErrorCode, Reply, ToolError, Toolbox};

const MAX_PATHS: usize = 256;
const CHANGED_NOTE: &str = "\nSome of these files have changed since the search; search again before editing.";

/// The workers and the cursors.
#[derive(Default)]
pub(crate) struct AstGrep {
    /// The worker binary. If unset, it is looked for beside the running program.
    pub(crate) worker: Option<String>,
    sessions: Sessions,
    cursors: Cursors<Summary, Hit>,
}

impl AstGrep {
    pub(crate) async fn end_session(&self, session: &str) {
        self.sessions.end(session).await;
        self.cursors.end_session(session);
    }

    pub(crate) async fn shut_down(&self) {
        self.sessions.end_all().await;
    }

    fn worker_path(&self) -> Result<String, ToolError> {
        let name = format!("sightline-ast-worker{}", std::env::consts::EXE_SUFFIX);
        let beside = || std::env::current_exe().ok()?.with_file_name(name).into_os_string().into_string().ok();
        self.worker.clone().or_else(beside).ok_or_else(|| {
            ToolError::new(
                ErrorCode::Unavailable,
                "the worker's place is unknown; set it with `Toolbox::with_ast_worker`",
            )
        })
    }
}

pub(crate) fn definition() -> Definition {
    Definition::new::<SearchArguments, Matches>(
        "ast_grep",
        "Search code by syntax with an ast-grep pattern, such as `foo($A, $$$REST)`. Honours .gitignore.",
    )
}

pub(crate) async fn run(tools: &Toolbox, call: &Call, arguments: SearchArguments) -> Result<Reply<Matches>, ToolError> {
    let SearchArguments { pattern, paths, language, strictness, limit, cursor } = arguments;
    let config = &tools.config;
    let query = Query { pattern, strictness: strictness.unwrap_or_default() };
    query.check().map_err(|fault| summary::unparsable(None, &fault))?;
    let language = language.filter(|name| !name.is_empty()).map(|name| name.parse::<Language>()).transpose();
    let language = language.map_err(|error| ToolError::arguments(error.to_string()))?;
    if paths.is_empty() || paths.len() > MAX_PATHS {
        return Err(ToolError::arguments(format!(
            "`paths` needs 1 to {MAX_PATHS} files or directories; [\".\"] is everything"
        )));
    }
    let items = limit.unwrap_or(usize::MAX).min(config.ast.max_matches_per_page);
    if items == 0 {
        return Err(ToolError::arguments("`limit` must be at least 1"));
    }
    let limits = PageLimits { items, bytes: config.inline_max_bytes };
    let question = format!("{:?}", (&query, &paths, language));
    if let Some(cursor) = cursor.filter(|cursor| !cursor.is_empty()) {
        return later_page(tools, call, &question, &cursor, limits).await;
    }

    let started = Instant::now();
    let walk = tokio::time::timeout(config.ast.timeout(), walk::walk(call, &paths, language, config.ast.max_files));
    let walked = walk.await.map_err(|_| timed_out(config))??;
    let time_left = config.ast.timeout().saturating_sub(started.elapsed());
    let mut findings = find(tools, call, &query, &walked, time_left).await?;
    if findings.unfinished > 0 && findings.unfinished == walked.files.len() {
        return Err(timed_out(config));
    }
    for (name, error) in &walked.unlisted {
        findings.note_unreadable(name, name, error);
    }
    let header = summary::summarise(&mut findings, &walked, room(config))?;
    let items: Vec<_> = findings.hits.into_values().flatten().collect();
    let listing = Listing { question, header, bytes: items.iter().map(Hit::bytes).sum(), items };
    Ok(tools.ast.cursors.first(call, listing, limits, |page| page::render(&tools.versions, call, page)))
}

/// The clock starts once the program has been approved.
async fn find(
    tools: &Toolbox,
    call: &Call,
    query: &Query,
    walked: &Walked,
    time: Duration,
) -> Result<Findings, ToolError> {
    let (config, Walked { files, is_one_file, .. }) = (&tools.config, walked);
    if files.is_empty() {
        return Ok(Findings::default());
    }
    if !config.ast.executable.is_empty() {
        let program = process::clear(call, config, program(call, "ast-grep", config.ast.executable.clone())).await?;
        return search::search(tools, call, &Cli { call, query, program }, files, *is_one_file, Instant::now() + time)
            .await;
    }
    let session = tools.ast.sessions.of(&call.session);
    let search = async {
        let program = program(call, "the ast_grep worker", tools.ast.worker_path()?);
        let mut lease = session.lease().await;
        let supervisor = Supervisor::start(call, config, query, program, lease.worker()).await?;
        let findings = search::search(tools, call, &supervisor, files, *is_one_file, Instant::now() + time).await;
        if !findings.as_ref().is_ok_and(|findings| findings.unfinished > 0) {
            lease.give_back(Duration::from_millis(config.ast.idle_timeout_ms.into()));
        }
        findings
    };
    let findings = session.ended.run_until_cancelled(search).await;
    findings.unwrap_or_else(|| Err(ToolError::new(ErrorCode::Cancelled, "the session has ended")))
}

/// It runs in the file system's root, where the CLI finds no repository's `sgconfig.yml` and the libraries named there.
fn program(call: &Call, purpose: &str, executable: String) -> Launch {
    let root = call.directory.split_inclusive(separators(&call.directory)).next().unwrap_or("/");
    Launch {
        purpose: purpose.to_owned(),
        argv: vec![executable],
        cwd: root.to_owned(),
        env: BTreeMap::new(),
        confinement: Confinement::ReadOnly,
    }
}

/// A later page shows the files as they were searched, so only those that are still the same count as seen.
async fn later_page(
    tools: &Toolbox,
    call: &Call,
    question: &str,
    cursor: &str,
    limits: PageLimits,
) -> Result<Reply<Matches>, ToolError> {
    let limits = PageLimits { bytes: limits.bytes - CHANGED_NOTE.len(), ..limits };
    let mut reply =
        tools.ast.cursors.next(call, question, cursor, limits, |page| page::render(&tools.versions, call, page))?;
    let mut names: Vec<_> = reply.value.matches.iter().map(|found| found.file.as_str()).collect();
    names.dedup();
    let now = join_all(names.into_iter().map(|name| async move {
        let target = call.resolve(name).await.ok()?;
        tools.snapshots.get(&*call.files, &target, tools.config.ast.max_file_bytes).await.ok()
    }));
    let now: Vec<_> = now.await.into_iter().flatten().collect();
    let shown = reply.seen.len();
    reply.seen.retain(|seen| now.iter().any(|file| file.target.key == seen.file && file.text.hash() == seen.hash));
    if reply.seen.len() < shown {
        reply.value.limit_reasons.push(LimitReason::Changed);
        reply.text.push_str(CHANGED_NOTE);
    }
    Ok(reply)
}

/// The bytes that one match or one kind of note may take, so that any page has room for its notes and a match.
fn room(config: &Config) -> usize {
    (config.inline_max_bytes / 8).min(1024)
}

fn timed_out(config: &Config) -> ToolError {
    let message = format!("the search took over {} ms (ast.timeoutMs); name fewer paths", config.ast.timeout_ms);
    ToolError::new(ErrorCode::Timeout, message)
}
