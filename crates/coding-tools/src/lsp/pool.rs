//! Which servers run for which session and workspace, and when they start and stop.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use parking_lot::Mutex;
use sightline_observation_core::Target;
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;

use super::context::Context;
use super::disk;
use super::plan::{Plan, unavailable};
use super::server::{Permit, Server};
use super::tree::{SharedTree, Tree};
use crate::{Config, ToolError};

/// How long a server that keeps failing is left alone.
const REST: Duration = Duration::from_secs(60);

pub(super) struct Pool {
    pub(super) config: Config,
    /// By session and canonical root.
    workspaces: Mutex<HashMap<(String, String), Arc<Workspace>>>,
}

pub(super) struct Workspace {
    pub(super) root: Target,
    pub(super) is_local: bool,
    pub(super) ended: CancellationToken,
    runtime: Handle,
    /// Held by running servers and by calls, so that an idle workspace costs nothing.
    tree: Mutex<Weak<SharedTree>>,
    slots: Mutex<Vec<Arc<Slot>>>,
}

/// The place of one server. A call holds its lock while it uses the server.
pub(super) struct Slot {
    pub(super) plan: Arc<Plan>,
    pub(super) seat: tokio::sync::Mutex<Seat>,
}

pub(super) struct Seat {
    pub(super) server: Option<Server>,
    pub(super) last_used: Instant,
    /// The failures since the last answer, and the latest one.
    pub(super) failures: u32,
    last_failure: String,
    has_reaper: bool,
}

impl Pool {
    pub(super) fn new(config: Config) -> Self {
        Self { config, workspaces: Mutex::default() }
    }

    pub(super) fn workspace(&self, session: &str, root: &Target) -> Option<Arc<Workspace>> {
        self.workspaces.lock().get(&(session.to_owned(), root.real_path.clone())).cloned()
    }

    pub(super) fn add_workspace(&self, session: &str, root: Target, is_local: bool) -> Arc<Workspace> {
        let mut workspaces = self.workspaces.lock();
        let workspace = workspaces.entry((session.to_owned(), root.real_path.clone())).or_insert_with(|| {
            let (ended, runtime) = (CancellationToken::new(), Handle::current());
            Arc::new(Workspace { root, is_local, ended, runtime, tree: Mutex::default(), slots: Mutex::default() })
        });
        Arc::clone(workspace)
    }

    /// The runtime on which a session's servers run, if any may be running.
    pub(super) fn runtime_of(&self, session: &str) -> Option<Handle> {
        let workspaces = self.workspaces.lock();
        let mut own = workspaces.iter().filter(|((owner, _), _)| owner == session).map(|(_, workspace)| workspace);
        own.find(|workspace| workspace.tree.lock().strong_count() > 0).map(|workspace| workspace.runtime.clone())
    }

    /// Stops the servers of one session, or of all. It can be awaited on any executor.
    pub(super) async fn close(&self, session: Option<&str>) {
        let is_ending = |(owner, _): &(String, String), _: &mut _| session.is_none_or(|session| session == owner);
        let ending: Vec<_> = self.workspaces.lock().extract_if(is_ending).map(|(_, workspace)| workspace).collect();
        let stops = ending.iter().flat_map(|workspace| {
            workspace.ended.cancel();
            let slots = workspace.slots.lock().clone();
            slots.into_iter().map(|slot| workspace.runtime.spawn(async move { slot.seat.lock().await.stop().await }))
        });
        join_all(stops).await;
    }

    /// Stops idle servers, the longest idle first, until one more fits. Servers at work count, and are left alone.
    async fn make_room(&self) {
        let slots: Vec<_> =
            self.workspaces.lock().values().flat_map(|workspace| workspace.slots.lock().clone()).collect();
        let mut idle: Vec<_> = slots.iter().filter_map(|slot| slot.seat.try_lock().ok()).collect();
        let busy = slots.len() - idle.len();
        idle.retain(|seat| seat.server.is_some());
        idle.sort_by_key(|seat| seat.last_used);
        idle.truncate((busy + idle.len()).saturating_sub(self.config.lsp.max_servers));
        join_all(idle.iter_mut().map(|seat| seat.stop())).await;
    }
}

impl Workspace {
    pub(super) fn tree(&self) -> Arc<SharedTree> {
        let mut held = self.tree.lock();
        held.upgrade().unwrap_or_else(|| {
            let tree = Arc::new(SharedTree::new(Tree::new(&self.root, self.is_local.then(disk::watcher).flatten())));
            *held = Arc::downgrade(&tree);
            tree
        })
    }

    pub(super) fn known_slot(&self, path: &str) -> Option<Arc<Slot>> {
        self.slots.lock().iter().find(|slot| slot.plan.language_id(path).is_some()).cloned()
    }

    pub(super) async fn slot(&self, context: &Context, path: &str) -> Result<Arc<Slot>, ToolError> {
        if let Some(known) = self.known_slot(path) {
            return Ok(known);
        }
        let plan = Arc::new(Plan::find(context, path).await?);
        let mut slots = self.slots.lock();
        if let Some(raced) = slots.iter().find(|slot| slot.plan.language_id(path).is_some()) {
            return Ok(Arc::clone(raced));
        }
        let seat = Seat {
            server: None,
            last_used: Instant::now(),
            failures: 0,
            last_failure: String::new(),
            has_reaper: false,
        };
        let slot = Arc::new(Slot { plan, seat: seat.into() });
        slots.push(Arc::clone(&slot));
        Ok(slot)
    }
}

impl Seat {
    /// A live server that has been told of every change that the last refresh found. Starts one if need be.
    pub(super) async fn ready(&mut self, slot: &Arc<Slot>, context: &Context) -> Result<&mut Server, ToolError> {
        if let Some(cause) = self.server.as_ref().and_then(Server::failure) {
            self.fail(&cause).await;
        }
        let mut permit = None;
        if let Some(server) = &mut self.server
            && !server.catch_up(context).await
        {
            // The same program under the same confinement: the approval still covers it.
            permit = Some(Arc::clone(&server.permit));
            self.stop().await;
        }
        let server = match self.server.take() {
            Some(server) => server,
            None => self.start(slot, context, permit).await?,
        };
        self.last_used = Instant::now();
        Ok(self.server.insert(server))
    }

    /// Ends a server that has failed, and says what happened.
    pub(super) async fn fail(&mut self, cause: &sightline_lsp_client::Error) -> ToolError {
        match self.server.take() {
            Some(server) => self.count(server.autopsy(cause).await),
            None => unavailable(cause.to_string()),
        }
    }

    fn count(&mut self, mut error: ToolError) -> ToolError {
        (self.failures, self.last_used) = (self.failures + 1, Instant::now());
        self.last_failure.clone_from(&error.message);
        error.message += ". It was stopped; the next call starts it again";
        error
    }

    async fn start(
        &mut self,
        slot: &Arc<Slot>,
        context: &Context,
        permit: Option<Arc<Permit>>,
    ) -> Result<Server, ToolError> {
        let config = context.config();
        if self.failures > config.max_restarts && self.last_used.elapsed() < REST {
            return Err(unavailable(format!(
                "{}. That makes {} failures in a row (lsp.maxRestarts), so it is not started for a minute; use a text search",
                self.last_failure, self.failures
            )));
        }
        slot.plan.check_hazards(context).await?;
        let changes = context.tree.lock().await.subscribe();
        let permit = match permit {
            Some(permit) => permit,
            None => {
                let permit = Permit::obtain(&slot.plan, context).await?;
                context.start_clock(config.timeout_ms);
                Arc::new(permit)
            }
        };
        context.pool.make_room().await;
        if !std::mem::replace(&mut self.has_reaper, true) {
            tokio::spawn(stop_when_idle(
                Arc::downgrade(slot),
                Duration::from_millis(config.idle_timeout_ms.into()),
                context.workspace.ended.clone(),
            ));
        }
        Server::start(Arc::clone(&slot.plan), permit, changes, context).await.map_err(|error| self.count(error))
    }

    async fn stop(&mut self) {
        if let Some(server) = self.server.take() {
            server.stop().await;
        }
    }
}

async fn stop_when_idle(slot: Weak<Slot>, idle: Duration, ended: CancellationToken) {
    let mut wake = Instant::now() + idle;
    while ended.run_until_cancelled(tokio::time::sleep_until(wake.into())).await.is_some()
        && let Some(slot) = slot.upgrade()
    {
        let mut seat = slot.seat.lock().await;
        wake = seat.last_used + idle;
        if wake <= Instant::now() {
            seat.has_reaper = false;
            return seat.stop().await;
        }
    }
}
