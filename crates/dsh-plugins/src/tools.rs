//! The coding tools under one configuration.

pub mod cards;
mod host;
mod processes;

use std::sync::Arc;

use napi_derive::napi;
use serde::{Deserialize, Serialize};
use sightline_coding_tools::{Call, Card, ErrorCode, Reply, Tool, ToolError, Toolbox};

use self::{host::DshHost, processes::DshProcesses};
use crate::{
    config, files,
    ledger::{Credit, SessionLedger},
    link::{Link, from_json, json, runtime},
    observer::Observer,
};

pub(crate) const ROW: &str = "dsh-coding-tools";
/// Longer arguments are parsed off the event loop.
const INLINE_ARGUMENT_BYTES: usize = 256 << 10;

/// A toolbox. A change of settings makes a new one.
#[napi]
pub struct CodingTools(Arc<Toolbox>);

#[derive(Deserialize)]
struct Caller {
    id: String,
    session: String,
    directory: String,
    /// Whether a program in code mode makes the call.
    nested: bool,
}

/// A finished call. With `code`, it failed and `text` is the message.
#[derive(Serialize)]
struct Outcome {
    text: String,
    code: Option<&'static str>,
    value: serde_json::Value,
    card: Option<Card>,
    credit: Credit,
}

#[napi]
impl CodingTools {
    /// Checks the configuration. `package` is the directory that holds the worker.
    #[napi(constructor, catch_unwind)]
    pub fn new(config: String, package: String) -> napi::Result<Self> {
        let toolbox = Toolbox::new(config::parse(ROW, &config)?).map_err(|error| config::invalid(ROW, error))?;
        runtime()?;
        let worker =
            camino::Utf8Path::new(&package).join(format!("sightline-ast-worker{}", std::env::consts::EXE_SUFFIX));
        Ok(Self(Arc::new(toolbox.with_ast_worker(worker))))
    }

    /// The enabled tools' definitions, as JSON.
    #[napi(catch_unwind)]
    pub fn definitions(&self, can_escalate: bool) -> String {
        json(&self.0.definitions(can_escalate))
    }

    /// What credits the stock `read` and `grep` while the bridge is not installed.
    #[napi(catch_unwind)]
    pub fn observer(&self) -> napi::Result<Observer> {
        let config = sightline_source::Config::only_native(self.0.config().code_read.max_file_bytes);
        Observer::new(config, self.0.snapshots().clone())
    }

    /// Starts the job that runs `tool`.
    #[napi(catch_unwind)]
    pub fn run(
        &self,
        link: &Link,
        job: u32,
        session: &SessionLedger,
        caller: String,
        tool: String,
        arguments: String,
    ) -> napi::Result<()> {
        let tool = Tool::named(&tool).ok_or_else(|| napi::Error::from_reason(format!("no tool is named {tool}")))?;
        let (toolbox, port) = (self.0.clone(), link.port(job));
        let caller: Caller = from_json(&caller)?;
        // A program's results may never reach the model. As in DSH itself, only its reads count.
        let is_seen = !caller.nested || tool == Tool::CodeRead;
        let call = call(link, job, session, caller);
        let is_quick = matches!(tool, Tool::CodeRead | Tool::EditRanges) && arguments.len() <= INLINE_ARGUMENT_BYTES;
        let work = async move {
            let outcome = toolbox.run(tool, &call, &arguments).await.map_or_else(Outcome::failed, Outcome::of);
            if is_seen { outcome } else { Outcome { credit: Credit::new(Vec::new(), None), ..outcome } }
        };
        if is_quick {
            port.start(work)
        } else {
            port.start_apart(runtime()?, work)
        }
        Ok(())
    }

    /// Whether [`new_problems`](Self::new_problems) is worth calling after a call of `tool`.
    #[napi(catch_unwind)]
    pub fn reports_after(&self, tool: String, session: String) -> bool {
        matches!(tool.as_str(), "edit" | "write") && self.0.has_language_server(&session)
    }

    /// Starts the job that gives the text to add to a stock edit's result, if any.
    #[napi(catch_unwind)]
    pub fn new_problems(
        &self,
        link: &Link,
        job: u32,
        session: &SessionLedger,
        caller: String,
        file: String,
        before: Option<String>,
    ) -> napi::Result<()> {
        let (toolbox, call) = (self.0.clone(), call(link, job, session, from_json(&caller)?));
        link.port(job).start_apart(runtime()?, async move { toolbox.new_problems(&call, &file, before).await });
        Ok(())
    }

    /// Starts the job that stops what a session started.
    #[napi(catch_unwind)]
    pub fn end_session(&self, link: &Link, job: u32, session: String) -> napi::Result<()> {
        let toolbox = self.0.clone();
        link.port(job).start_apart(runtime()?, async move { toolbox.end_session(&session).await });
        Ok(())
    }

    /// Starts the job that cancels reads, drains edits and stops processes.
    #[napi(catch_unwind)]
    pub fn shut_down(&self, link: &Link, job: u32) -> napi::Result<()> {
        let toolbox = self.0.clone();
        link.port(job).start_apart(runtime()?, async move { toolbox.shut_down().await });
        Ok(())
    }
}

fn call(link: &Link, job: u32, session: &SessionLedger, caller: Caller) -> Call {
    let Caller { id, session: session_id, directory, .. } = caller;
    let port = link.port(job);
    let processes = DshProcesses { port: port.clone(), session: session_id.clone(), directory: directory.clone() };
    Call {
        id,
        session: session_id,
        ledger: session.ledger.clone(),
        directory,
        cancel: port.cancellation(),
        files: Arc::new(port.clone()),
        processes: Arc::new(processes),
        host: Arc::new(DshHost(port)),
    }
}

impl Outcome {
    fn of(reply: Reply) -> Self {
        let credit = Credit::new(reply.seen, None).observing_if_whole(reply.completes.as_ref());
        Self { text: reply.text, code: None, value: reply.value, card: reply.card, credit }
    }

    fn failed(error: ToolError) -> Self {
        let code = match error.code {
            ErrorCode::InvalidArguments => "INVALID_ARGS",
            ErrorCode::File(kind) => files::code_of(kind),
            ErrorCode::NotObserved => files::NOT_OBSERVED,
            ErrorCode::UncertainLine => "UNCERTAIN_LINE",
            ErrorCode::NotApproved => "NOT_APPROVED",
            ErrorCode::Cancelled => "ABORTED",
            ErrorCode::Timeout => "TIMEOUT",
            _ => "UNAVAILABLE",
        };
        let credit = Credit::new(error.seen, None);
        Self { text: error.message, code: Some(code), value: serde_json::Value::Null, card: None, credit }
    }
}
