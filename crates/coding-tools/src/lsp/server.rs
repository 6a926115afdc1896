//! One running server, and keeping its view of the workspace current.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use sightline_lsp_client::{Client, DiskChanges, Error, FileChange, Limits, Options};
use sightline_observation_core::Snapshot;

use super::after_edit::Baselines;
use super::context::{Context, indexed};
use super::disk::{self, Scratch};
use super::index::Index;
use super::plan::{Plan, unavailable};
use super::tree::{Changes, SharedTree, Subscription, packages_of};
use crate::listing::prefix;
use crate::paths;
use crate::process::{Child, Cleared, Confinement, Launch, Process, clear};
use crate::{ErrorCode, ToolError};

/// With more changed files than this to open, a restart is the quicker way to be sure.
const MAX_FILES_TO_OPEN: usize = 64;
const SHUTDOWN_GRACE: Duration = Duration::from_millis(500);
const STDERR_BYTES: usize = 300;

pub(super) struct Server {
    pub(super) client: Client,
    pub(super) plan: Arc<Plan>,
    pub(super) index: Index,
    pub(super) baselines: Baselines,
    /// Changes that the server has yet to be told of.
    pub(super) unsent: Changes,
    changes: Subscription,
    child: Child,
    pub(super) permit: Arc<Permit>,
    _tree: Arc<SharedTree>,
}

/// An approved way to start a server, with its scratch directory.
pub(super) struct Permit {
    launch: Cleared,
    scratch: Option<Scratch>,
}

impl Permit {
    pub(super) async fn obtain(plan: &Plan, context: &Context) -> Result<Self, ToolError> {
        let name = &plan.rules.name;
        let scratch = plan.rules.needs_scratch.then(disk::scratch).transpose();
        let scratch =
            scratch.map_err(|cause| unavailable(format!("cannot make a scratch directory for {name}: {cause}")))?;
        let directory = scratch.as_ref().map(|scratch| scratch.path.clone());
        let env = plan.env(directory.as_deref().unwrap_or_default());
        let launch = Launch {
            purpose: format!("the language server {name}"),
            argv: plan.argv.clone(),
            cwd: context.root().to_owned(),
            env,
            confinement: directory.map_or(Confinement::ReadOnly, Confinement::Scratch),
        };
        Ok(Self { launch: clear(&context.call, &context.pool.config, launch).await?, scratch })
    }
}

impl Server {
    /// `changes` must have begun before this, so that whatever the server reads from disk is either current or listed.
    pub(super) async fn start(
        plan: Arc<Plan>,
        permit: Arc<Permit>,
        changes: Subscription,
        context: &Context,
    ) -> Result<Self, ToolError> {
        let config = context.config();
        let limits = Limits {
            max_message_bytes: config.max_message_bytes,
            max_open_documents: NonZeroUsize::new(config.max_open_documents).unwrap_or(NonZeroUsize::MIN),
            max_diagnostic_bytes: config.max_diagnostic_bytes,
        };
        let scratch = permit.scratch.as_ref().map_or("", |scratch| &scratch.path);
        let options =
            Options { root: context.root().to_owned(), profile: plan.profile(context, scratch).await, limits };
        let Process { stdin, stdout, child } = permit.launch.spawn_with(&context.call, &[]).await?;
        match Client::start(stdout, stdin, options, context.deadline()).await {
            Ok(client) => Ok(Self {
                client,
                plan,
                index: Index::default(),
                baselines: Baselines::new(limits.max_open_documents),
                unsent: Changes::default(),
                changes,
                child,
                permit,
                _tree: Arc::clone(&context.tree),
            }),
            Err(cause) => {
                let mut error = autopsy(&plan, &child, &cause).await;
                if !plan.is_configured {
                    error.message += &format!(". If it is not fully installed, run `{}`", plan.rules.install);
                }
                Err(error)
            }
        }
    }

    pub(super) fn failure(&self) -> Option<Error> {
        self.client.failure().or(self.child.has_exited().then_some(Error::Closed))
    }

    /// Ends the process, and explains `cause`.
    pub(super) async fn autopsy(self, cause: &Error) -> ToolError {
        autopsy(&self.plan, &self.child, cause).await
    }

    pub(super) async fn stop(self) {
        // A server that does not agree is ended all the same.
        let _ = self.client.shutdown(Instant::now() + SHUTDOWN_GRACE).await;
        self.child.terminate().await;
    }

    /// Gives the server the whole of a file.
    pub(super) fn show(&mut self, snapshot: &Snapshot) {
        let (path, text) = (&snapshot.target.real_path, indexed(&self.client, snapshot));
        self.client.sync(path, self.plan.language_id(path).unwrap_or_default(), text);
    }

    /// Whether the last refresh found a change to a file that this server certainly reads.
    pub(super) fn is_behind(&self, context: &Context) -> bool {
        let changes = self.changes.lock();
        let matters = |path: &String| self.plan.language_id(path).is_some() || self.is_setup(context, path);
        changes.overflowed || changes.files.keys().any(matters)
    }

    /// Tells the server what the last refresh found. Gives false if only a restart can bring it up to date.
    /// It may be dropped at any point and loses nothing.
    pub(super) async fn catch_up(&mut self, context: &Context) -> bool {
        let found = std::mem::take(&mut *self.changes.lock());
        self.unsent.overflowed |= found.overflowed;
        found.files.into_iter().for_each(|(path, change)| self.unsent.add(path, change));

        let (mut to_show, mut to_open) = (Vec::new(), 0);
        for (path, &change) in &self.unsent.files {
            let is_source = self.plan.language_id(path).is_some();
            let is_late = match self.plan.rules.disk_changes {
                DiskChanges::Late => is_source,
                DiskChanges::NewFilesLate => is_source && change == FileChange::Created,
                DiskChanges::Prompt | DiskChanges::IndexedOnce => false,
            };
            if self.is_setup(context, path) || (is_late && change == FileChange::Deleted) {
                return false;
            } else if change != FileChange::Deleted && (is_late || self.client.text(path).is_some()) {
                to_open += usize::from(self.client.text(path).is_none());
                to_show.push(path.clone());
            }
        }
        if self.unsent.overflowed || to_open > MAX_FILES_TO_OPEN {
            return false;
        }

        let snapshots = join_all(to_show.iter().map(|path| context.reread(path))).await;
        let sent = std::mem::take(&mut self.unsent).files;
        self.client.files_changed(sent.iter().map(|(path, &change)| (path.as_str(), change)));
        let parses_on_open = self.plan.rules.disk_changes == DiskChanges::IndexedOnce;
        for (path, snapshot) in to_show.iter().zip(snapshots) {
            match snapshot {
                Ok(snapshot) if snapshot.target.real_path == *path && !parses_on_open => self.show(&snapshot),
                _ => self.client.close(path),
            }
        }
        if parses_on_open {
            sent.into_iter().for_each(|(path, change)| self.index.note(&self.plan, path, change));
        }
        true
    }

    /// Whether `path` is part of the project's set-up or of its installed packages.
    fn is_setup(&self, context: &Context, path: &str) -> bool {
        self.plan.restart_on.is_match(packages_of(context.root(), path).unwrap_or(paths::name(path)))
    }
}

async fn autopsy(plan: &Plan, child: &Child, cause: &Error) -> ToolError {
    // A server that is dying by itself gets a moment, so that its own status is the one reported.
    let grace = if *cause == Error::Closed { SHUTDOWN_GRACE } else { Duration::ZERO };
    let exit = tokio::time::timeout(grace, child.exit()).await;
    child.terminate().await;
    let mut message = format!("{} {cause}", plan.rules.name);
    match (cause, exit) {
        (Error::Timeout(_), _) => {
            return ToolError::new(ErrorCode::Timeout, message + " (lsp.timeoutMs)");
        }
        (Error::TooLarge { .. }, _) => message += " (lsp.maxMessageBytes)",
        (Error::Closed, Ok(exit)) => message += &format!(" ({exit})"),
        _ => {}
    }
    let stderr = child.stderr_tail();
    let telling = stderr.lines().find(|line| line.to_lowercase().contains("error")).or(stderr.lines().last());
    if let Some(line) = telling {
        message += &format!(", saying {:?}", prefix(line.trim(), STDERR_BYTES));
    }
    unavailable(message)
}
