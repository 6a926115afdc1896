//! One DSH session's ledger, and the `sightline/seen` event by which the packages' ledgers agree.

use std::sync::Arc;

use napi_derive::napi;
use serde::{Deserialize, Serialize};
use sightline_observation_core::{Ledger, Seen, Snapshot, Stamp, Target};

use crate::link::from_json;

const EVENT_VERSION: u32 = 1;

/// What a session has seen, as far as this package knows.
#[napi]
#[derive(Default)]
pub struct SessionLedger {
    pub(crate) ledger: Arc<Ledger>,
}

/// The payload of `sightline/seen`.
#[derive(Serialize, Deserialize)]
pub(crate) struct SeenEvent {
    version: u32,
    seen: Vec<Seen>,
}

/// A file to publish as `fs/observed`.
#[derive(Serialize)]
pub(crate) struct Observation {
    target: Target,
    stamp: Stamp,
}

/// What the shim publishes: after a change at once, and after a read once the model is sure to get the text.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Credit {
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<SeenEvent>,
    observed: Vec<Observation>,
    /// Observed only if, with the event, every line of this content has been seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    if_whole: Option<(Observation, String)>,
}

#[napi]
impl SessionLedger {
    /// An empty ledger.
    #[napi(constructor, catch_unwind)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Enters a `sightline/seen` event. One of another version is ignored, which at worst costs a re-read.
    #[napi(catch_unwind)]
    pub fn record(&self, event: String) {
        if let Ok(SeenEvent { version: EVENT_VERSION, seen }) = from_json(&event) {
            seen.iter().for_each(|seen| self.ledger.record(seen));
        }
    }

    /// Drops the lines credited only to these calls.
    #[napi(catch_unwind)]
    pub fn forget(&self, calls: Vec<String>) {
        self.ledger.forget(&calls);
    }

    /// Whether every line of the file's content `hash` has been seen.
    #[napi(catch_unwind)]
    pub fn is_whole(&self, key: String, hash: String) -> bool {
        hash.try_into().is_ok_and(|hash| self.ledger.is_whole(&key, hash))
    }

    /// Notes an `fs/observed` that no edit caused.
    #[napi(catch_unwind)]
    pub fn observed_whole(&self, key: String) {
        self.ledger.observed_whole(&key);
    }

    /// The files that DSH takes for observed only because a sighting admitted an edit.
    #[napi(catch_unwind)]
    pub fn sighted_only_files(&self) -> Vec<String> {
        self.ledger.sighted_only_files()
    }
}

impl Credit {
    pub(crate) fn new<'a>(seen: Vec<Seen>, observed: impl IntoIterator<Item = &'a Snapshot>) -> Self {
        Self {
            event: (!seen.is_empty()).then_some(SeenEvent { version: EVENT_VERSION, seen }),
            observed: observed.into_iter().map(Observation::of).collect(),
            if_whole: None,
        }
    }

    pub(crate) fn observing_if_whole(self, file: Option<&Snapshot>) -> Self {
        Self { if_whole: file.map(|file| (Observation::of(file), file.text.hash().into())), ..self }
    }
}

impl Observation {
    fn of(file: &Snapshot) -> Self {
        Self { target: file.target.clone(), stamp: file.stamp.clone() }
    }
}
