//! Searches through the worker, and makes a crash cost only the file that causes it.

use std::sync::Arc;

use async_trait::async_trait;
use sightline_ast_worker::wire::{Reply, Request, Settings, StopCause, Task};
use sightline_ast_worker::{Language, Limits, PatternError, Plan, Query, SearchError};
use sightline_observation_core::Text;
use tokio::sync::{Mutex, RwLock};

use super::LimitReason;
use super::engine::{Engine, Searched};
use super::worker::{Lost, Worker};
use crate::process::{Launch, launch};
use crate::{Call, Config, ErrorCode, ToolError};

/// Enough to keep every core busy while other files are being read.
const CONCURRENT_FILES: usize = 96;

pub(super) struct Supervisor<'a> {
    call: &'a Call,
    config: &'a Config,
    query: &'a Query,
    program: Launch,
    worker: Mutex<&'a mut Option<Arc<Worker>>>,
    /// Held for writing by a request that is tried alone.
    company: RwLock<()>,
}

impl<'a> Supervisor<'a> {
    /// Starts `program` unless `worker` is running.
    pub(super) async fn start(
        call: &'a Call,
        config: &'a Config,
        query: &'a Query,
        program: Launch,
        worker: &'a mut Option<Arc<Worker>>,
    ) -> Result<Self, ToolError> {
        let supervisor = Self { call, config, query, program, worker: Mutex::new(worker), company: RwLock::new(()) };
        supervisor.running().await?;
        Ok(supervisor)
    }

    async fn running(&self) -> Result<Arc<Worker>, ToolError> {
        let mut current = self.worker.lock().await;
        if let Some(worker) = current.as_ref().filter(|worker| worker.is_alive()) {
            return Ok(Arc::clone(worker));
        }
        let settings =
            Settings { cache_bytes: self.config.ast.cache_bytes, memory_bytes: self.config.ast.max_memory_bytes };
        let process = launch(self.call, self.config, self.program.clone()).await?;
        Ok(Arc::clone(current.insert(Arc::new(Worker::new(process, settings)))))
    }

    /// A request that is lost among others is tried again alone, so an `Err` inside is this request's own fault.
    async fn ask(&self, language: Language, task: Task, text: Option<&Text>) -> Result<Result<Reply, Lost>, ToolError> {
        let request = Request { id: 0, query: self.query.clone(), language, task, slot: None };
        let among_others = self.company.read().await;
        match self.running().await?.ask(&request, text).await {
            // A plan is the first thing asked of a worker, so this one never came up.
            Err(lost) if request.task == Task::Plan && !lost.had_answered => return Ok(Err(lost)),
            Err(lost) if !lost.is_culprit => drop(among_others),
            outcome => return Ok(outcome),
        }
        let _alone = self.company.write().await;
        Ok(self.running().await?.ask(&request, text).await)
    }
}

#[async_trait]
impl Engine for Supervisor<'_> {
    async fn plan(&self, language: Language) -> Result<Result<Plan, PatternError>, ToolError> {
        match self.ask(language, Task::Plan, None).await? {
            Ok(Reply::Planned(_, plan)) => Ok(plan),
            Ok(_) => Err(broken("it answered another question")),
            Err(lost) => Err(broken(&lost.exit)),
        }
    }

    async fn search(
        &self,
        text: &Text,
        language: Language,
        parts: Vec<Language>,
        limits: Limits,
    ) -> Result<Searched, ToolError> {
        let error = match self.ask(language, Task::Search { parts, limits }, Some(text)).await? {
            Ok(Reply::Searched(_, Ok(found))) => return Ok(Searched::whole(found)),
            Ok(Reply::Searched(_, Err(error))) => error,
            Ok(_) => return Err(broken("it answered another question")),
            Err(Lost { cause: Some(StopCause::Time), .. }) => SearchError::TooSlow(limits.time),
            Err(Lost { cause: Some(StopCause::Memory), .. }) => {
                let message = format!("needs over {} MiB of memory", self.config.ast.max_memory_bytes >> 20);
                return Ok(Searched::failed(LimitReason::MaxMemoryBytes, message));
            }
            Err(lost) => {
                return Ok(Searched::failed(LimitReason::Crash, format!("crashed the worker: {}", lost.exit)));
            }
        };
        let reason = match error {
            SearchError::TooSlow(_) => LimitReason::FileTimeoutMs,
            SearchError::TooDeep(_) => LimitReason::Nesting,
            SearchError::Pattern(_) | SearchError::NotText => LimitReason::Unreadable,
        };
        Ok(Searched::failed(reason, error))
    }

    fn concurrency(&self) -> usize {
        CONCURRENT_FILES
    }
}

fn broken(detail: &str) -> ToolError {
    ToolError::new(ErrorCode::Unavailable, format!("the ast_grep worker failed: {detail}. Use a text search meanwhile"))
}
