//! Turns other tools' results into seen lines.

use std::sync::Arc;

use napi_derive::napi;
use serde::{Deserialize, Serialize};
use sightline_observation_core::{SnapshotCache, Strength, Verified};
use sightline_source::{Config, FinishedCall, Registry};

use crate::{
    config,
    ledger::Credit,
    link::{Link, from_json},
};

const BRIDGE_ROW: &str = "fs-observation-bridge";
const BRIDGE_CACHE_BYTES: usize = 32 << 20;

/// What the bridge adds to the system prompt.
#[napi]
pub const BRIDGE_PROMPT: &str = "Lines of a file that a shell command or a search has already shown you count as read. \
    Edit them directly, without calling read first.";

/// The sources that one package listens to.
#[napi]
#[derive(Clone)]
pub struct Observer {
    registry: Arc<Registry>,
    pub(crate) snapshots: Arc<SnapshotCache>,
    pub(crate) max_bytes: u64,
    /// Whether sightings admit the stock editors. That is the bridge's job alone.
    pub(crate) gates: bool,
}

#[derive(Deserialize)]
struct Finished {
    id: String,
    tool: String,
    arguments: serde_json::Value,
    value: serde_json::Value,
    nested: bool,
    directory: String,
    home: Option<String>,
}

#[derive(Serialize)]
struct Findings {
    credit: Credit,
    reasons: Vec<String>,
}

#[napi]
impl Observer {
    /// The bridge's observer, for its row's configuration.
    #[napi(factory, catch_unwind)]
    pub fn for_bridge(config: String) -> napi::Result<Self> {
        let cache = Arc::new(SnapshotCache::new(BRIDGE_CACHE_BYTES));
        Ok(Self { gates: true, ..Self::new(config::parse(BRIDGE_ROW, &config)?, cache)? })
    }

    /// Whether this call's result could show lines. Does no I/O.
    #[napi(catch_unwind)]
    pub fn reads(&self, tool: String, arguments: String, nested: bool) -> bool {
        from_json(&arguments).is_ok_and(|arguments| self.registry.reads(&tool, &arguments, nested))
    }

    /// Starts the job that checks a finished call, of which the model gets `text`, against the files.
    #[napi(catch_unwind)]
    pub fn observe(&self, link: &Link, job: u32, call: String, text: String) -> napi::Result<()> {
        let Finished { id, tool, arguments, value, nested, directory, home } = from_json(&call)?;
        let call = FinishedCall { tool, arguments, value, text, nested, directory, home };
        let (observer, port) = (self.clone(), link.port(job));
        link.port(job).start(async move {
            let report = observer.registry.observe(&call, &port, &observer.snapshots).await;
            let views = report.verified.iter().filter(|lines| lines.strength() == Strength::View);
            let seen = report.verified.iter().map(|lines| lines.credit(&id)).collect();
            Findings { credit: Credit::new(seen, views.map(Verified::snapshot)), reasons: report.reasons }
        });
        Ok(())
    }

    pub(crate) fn new(config: Config, snapshots: Arc<SnapshotCache>) -> napi::Result<Self> {
        let max_bytes = config.max_source_bytes;
        let registry = Registry::new(config).map_err(|error| config::invalid(BRIDGE_ROW, error))?;
        Ok(Self { registry: Arc::new(registry), snapshots, max_bytes, gates: false })
    }
}
