//! What a server says unasked: its requests, which are answered and never executed, and its notifications.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::sync::watch;

use crate::error::excerpt;
use crate::{Answer, Diagnostic, DiagnosticsRule, Encoding, Error, Options, Readiness, decode, uri};

const MAX_TRACKED_WORK: usize = 1024;
/// A flood is this many times the diagnostics that may be kept, within one window. Small pushes count as 1 KiB.
const FLOOD_FACTOR: usize = 16;
const FLOOD_WINDOW: Duration = Duration::from_secs(10);

pub(crate) struct Inbox {
    pub(crate) options: Options,
    pub(crate) state: watch::Sender<State>,
}

pub(crate) struct State {
    pub(crate) failure: Option<Error>,
    pub(crate) encoding: Encoding,
    /// The progress tokens that have begun and not ended.
    work: HashSet<String>,
    /// How often the server has gone to work.
    pub(crate) busy_spells: u64,
    pub(crate) quiescent: Option<bool>,
    pub(crate) unhealthy: Option<String>,
    pub(crate) is_degraded: bool,
    pub(crate) logged_ready: bool,
    pub(crate) offers_pull: bool,
    /// The last push for each open document, by URI. Pushes for other files are not kept.
    pub(crate) pushes: HashMap<String, Option<Push>>,
    window: (Instant, usize),
}

#[derive(Clone)]
pub(crate) struct Push {
    pub(crate) version: Option<i64>,
    pub(crate) at: Instant,
    pub(crate) answer: Answer<Diagnostic>,
    bytes: usize,
}

impl State {
    pub(crate) fn is_working(&self) -> bool {
        !self.work.is_empty() || self.quiescent == Some(false)
    }
}

impl Inbox {
    pub(crate) fn new(options: Options) -> Self {
        let state = State {
            failure: None,
            encoding: Encoding::Utf16,
            work: HashSet::new(),
            busy_spells: 0,
            quiescent: None,
            unhealthy: None,
            is_degraded: false,
            logged_ready: false,
            offers_pull: options.profile.diagnostics == DiagnosticsRule::Pull,
            pushes: HashMap::new(),
            window: (Instant::now(), 0),
        };
        Self { options, state: watch::Sender::new(state) }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.state.borrow().failure.clone().map_or(Ok(()), Err)
    }

    pub(crate) fn fail(&self, cause: Error) {
        self.state.send_modify(|state| state.failure = state.failure.take().or(Some(cause)));
    }

    /// Whether `condition` came true before `deadline`.
    pub(crate) async fn wait(&self, deadline: Instant, condition: impl Fn(&State) -> bool) -> Result<bool, Error> {
        let mut states = self.state.subscribe();
        let settled = states.wait_for(|state| state.failure.is_some() || condition(state));
        let in_time = tokio::time::timeout_at(deadline.into(), settled).await.is_ok();
        self.check().map(|()| in_time)
    }

    /// The result for a request from the server, or `None` for a method that this client does not have.
    pub(crate) fn answer(&self, method: &str, params: &Value) -> Option<Value> {
        let each = |key: &str| params[key].as_array().into_iter().flatten();
        Some(match method {
            "workspace/configuration" => each("items").map(|item| self.setting(item["section"].as_str())).collect(),
            "workspace/workspaceFolders" => self.options.folders(),
            "workspace/applyEdit" => {
                json!({ "applied": false, "failureReason": "this client is read-only" })
            }
            "window/showDocument" => json!({ "success": false }),
            "client/registerCapability" => {
                if each("registrations").any(|registration| registration["method"] == "textDocument/diagnostic") {
                    self.state.send_modify(|state| state.offers_pull = true);
                }
                Value::Null
            }
            "client/unregisterCapability" | "window/workDoneProgress/create" | "window/showMessageRequest" => {
                Value::Null
            }
            _ if method.starts_with("workspace/") && method.ends_with("/refresh") => Value::Null,
            _ => return None,
        })
    }

    fn setting(&self, section: Option<&str>) -> Value {
        let keys = section.unwrap_or_default().split('.').filter(|key| !key.is_empty());
        keys.fold(&self.options.profile.settings, |tree, key| &tree[key]).clone()
    }

    pub(crate) fn notice(&self, method: &str, params: Value, bytes: usize) -> Result<(), Error> {
        match (method, &self.options.profile.readiness) {
            ("textDocument/publishDiagnostics", _) => return self.keep_push(params, bytes),
            ("$/progress", _) => self.track_work(excerpt(&params["token"].to_string()), &params["value"]["kind"]),
            ("experimental/serverStatus", _) => self.state.send_modify(|state| {
                state.quiescent = params["quiescent"].as_bool();
                state.busy_spells += u64::from(state.quiescent == Some(false));
                let message = params["message"].as_str().unwrap_or_default();
                state.is_degraded =
                    self.options.profile.degraded_by.as_ref().is_some_and(|sign| message.contains(sign));
                state.unhealthy = (params["health"] == "error").then(|| excerpt(message));
            }),
            ("window/logMessage", Readiness::Log(signs)) => {
                let line = params["message"].as_str().unwrap_or_default();
                if signs.iter().any(|sign| line.starts_with(sign)) {
                    self.state.send_modify(|state| state.logged_ready = true);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn track_work(&self, token: String, kind: &Value) {
        self.state.send_if_modified(|state| match kind.as_str() {
            Some("begin") if state.work.len() < MAX_TRACKED_WORK => {
                state.busy_spells += 1;
                state.work.insert(token)
            }
            Some("end") => state.work.remove(&token),
            _ => false,
        });
    }

    fn keep_push(&self, mut params: Value, bytes: usize) -> Result<(), Error> {
        let limit = self.options.limits.max_diagnostic_bytes;
        let uri = params["uri"].as_str().and_then(uri::to_path).map(|path| uri::from_path(&path)).unwrap_or_default();
        let version = params["version"].as_i64();
        let mut flooded = false;
        self.state.send_if_modified(|state| {
            if state.window.0.elapsed() > FLOOD_WINDOW {
                state.window = (Instant::now(), 0);
            }
            state.window.1 += bytes.max(1024);
            flooded = state.window.1 > limit.max(1 << 20).saturating_mul(FLOOD_FACTOR);

            let Some(last) = state.pushes.get(&uri) else { return false };
            // An older version, or the versionless clear that follows a close, must not displace a newer list.
            let displaces = last.as_ref().is_none_or(|last| last.version <= version);
            if !displaces || !params["diagnostics"].is_array() {
                return false;
            }
            let others = state.pushes.iter().filter(|(other, _)| **other != uri).filter_map(|(_, push)| push.as_ref());
            let room = limit.saturating_sub(others.map(|push| push.bytes).sum());
            let mut answer = decode::diagnostics(params["diagnostics"].take(), state.encoding);
            let bytes = decode::keep_within(&mut answer, room, limit);
            state.pushes.insert(uri, Some(Push { version, at: Instant::now(), answer, bytes }));
            true
        });
        if flooded { Err(Error::Flood) } else { Ok(()) }
    }
}
