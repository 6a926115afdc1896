//! Follows other tools' calls.

use std::sync::Arc;

use napi_derive::napi;
use sightline_observation_core::SnapshotCache;

/// How one package follows other tools' calls.
#[napi]
#[derive(Clone)]
pub struct Observer {
    pub(crate) snapshots: Arc<SnapshotCache>,
    pub(crate) max_bytes: u64,
    /// Whether sightings admit the stock editors. That is the bridge's job alone.
    pub(crate) gates: bool,
}
