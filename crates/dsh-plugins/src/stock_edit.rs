//! An edit by one of DSH's own tools: the ruling before it, and the carrying of seen lines after it.

use std::sync::Arc;

use napi::{JsString, bindgen_prelude::Object};
use napi_derive::napi;
use parking_lot::Mutex;
use serde::Serialize;
use sightline_coding_tools::Tool;
use sightline_observation_core::{Change, Gate, Ledger, Newlines, Ruling, Snapshot, Stamp, Standing, Target, offload};

use crate::{
    ledger::{Credit, SessionLedger},
    link::{Link, Port, contained, from_json},
    observer::Observer,
};

/// One call that has asked to change one file.
#[napi]
pub struct StockEdit(Arc<Attempt>);

struct Attempt {
    observer: Observer,
    ledger: Arc<Ledger>,
    target: Target,
    change: Change,
    /// `edit_ranges` reports its own changes, exactly.
    reports_itself: bool,
    before: Mutex<Option<Snapshot>>,
}

/// What the shim does in place of the stock policy's answer. With neither field, that answer stands.
#[derive(Default, Serialize)]
struct Verdict {
    allow: Option<Stamp>,
    refuse: Option<String>,
}

#[napi]
impl StockEdit {
    /// Describes the call of `tool` that wants to change `target`.
    #[napi(constructor, catch_unwind)]
    pub fn new(
        observer: &Observer,
        session: &SessionLedger,
        target: String,
        tool: String,
        arguments: Object,
    ) -> napi::Result<Self> {
        Ok(Self(Arc::new(Attempt {
            observer: observer.clone(),
            ledger: session.ledger.clone(),
            target: from_json(&target)?,
            change: change(&tool, &arguments).unwrap_or(Change::Other),
            reports_itself: Tool::named(&tool).is_some(),
            before: Mutex::default(),
        })))
    }

    /// Starts the job that rules on the edit. The stock policy allows it at `observed_at`, or else refuses it;
    /// with `has_policy` false, there is none.
    #[napi(catch_unwind)]
    pub fn rule(&self, link: &Link, job: u32, has_policy: bool, observed_at: Option<String>) {
        let (attempt, port) = (self.0.clone(), link.port(job));
        let standing = has_policy.then(|| observed_at.map_or(Standing::Unobserved, |at| Standing::Observed(Stamp(at))));
        link.port(job).start(async move {
            let ruling = attempt.rule(&port, standing.as_ref()).await;
            attempt.keep_content_before(&port, standing, &ruling).await;
            match ruling {
                Ruling::Keep => Verdict::default(),
                Ruling::Allow(stamp) => Verdict { allow: Some(stamp), refuse: None },
                Ruling::Refuse(reason) => Verdict { allow: None, refuse: Some(reason) },
            }
        });
    }

    /// Starts the job that carries the seen lines over the edit, which left the file at `stamp`.
    #[napi(catch_unwind)]
    pub fn carry(&self, link: &Link, job: u32, stamp: String, call: String) {
        let (attempt, port) = (self.0.clone(), link.port(job));
        link.port(job).start(async move { attempt.carry(&port, Stamp(stamp), call).await });
    }
}

impl Attempt {
    async fn rule(&self, files: &Port, standing: Option<&Standing>) -> Ruling {
        let Observer { snapshots, max_bytes, gates, .. } = &self.observer;
        let Some(standing) = standing.filter(|_| *gates) else { return Ruling::Keep };
        let gate = Gate { ledger: &self.ledger, files, snapshots, max_bytes: *max_bytes };
        let ruling = contained(gate.rule(&self.target, &self.change, standing)).await;
        ruling.unwrap_or_else(|_| gate.without_evidence(&self.target, standing))
    }

    async fn keep_content_before(&self, files: &Port, standing: Option<Standing>, ruling: &Ruling) {
        let Observer { snapshots, max_bytes, .. } = &self.observer;
        let stamp = match (ruling, &standing) {
            _ if self.reports_itself || !self.ledger.knows(&self.target) => return,
            (Ruling::Allow(stamp), _) | (Ruling::Keep, Some(Standing::Observed(stamp))) => Some(stamp),
            (Ruling::Keep, None) => None,
            _ => return,
        };
        let before = match stamp.and_then(|stamp| snapshots.at(&self.target, stamp)) {
            Some(cached) => Some(cached),
            None => snapshots.get(files, &self.target, *max_bytes).await.ok(),
        };
        *self.before.lock() = before.filter(|before| stamp.is_none_or(|stamp| *stamp == before.stamp));
    }

    async fn carry(&self, files: &Port, stamp: Stamp, call: String) -> Option<Credit> {
        let before = self.before.lock().take().and_then(|file| Some((self.ledger.coverage(&file)?, file.text)));
        if before.is_none() && self.change != Change::Overwrite {
            return None;
        }
        let Observer { snapshots, max_bytes, .. } = &self.observer;
        let after = snapshots.get(files, &self.target, *max_bytes).await.ok().filter(|after| after.stamp == stamp)?;
        let change = self.change.clone();
        let seen = offload(after.text.as_str().len(), move || {
            change.credit(before.as_ref().map(|(coverage, text)| (&**text, coverage)), &after, &call)
        });
        Some(Credit::new(vec![seen.await], None))
    }
}

/// What a stock tool will do, matching text as that tool does.
fn change(tool: &str, arguments: &Object) -> Option<Change> {
    // Half a surrogate pair matches in JavaScript where no Rust string does, so it has to fail here.
    let text = |key| arguments.get::<JsString>(key).ok()??.into_utf16().ok()?.as_str().ok();
    match tool {
        "write" => Some(Change::Overwrite),
        "edit" => {
            Some(Change::Replace { old: text("old_string")?, new: text("new_string")?, newlines: Newlines::Alike })
        }
        "str_replace_editor" if text("command")? == "str_replace" => {
            let new = text("new_str").unwrap_or_default();
            Some(Change::Replace { old: text("old_str")?, new, newlines: Newlines::Exact })
        }
        _ => None,
    }
}
