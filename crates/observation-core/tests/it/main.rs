//! Tests of the public API.
#![allow(clippy::disallowed_methods, clippy::unwrap_used)]

mod gate;
mod ledger;
mod local;
mod text;

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use sightline_observation_core::{Snapshot, Stamp, Target, Text};

fn seeded() -> Config {
    Config { cases: 1000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

fn snapshot(name: &str, content: &str) -> Snapshot {
    Snapshot {
        target: Target { key: name.into(), path: name.into(), real_path: name.into() },
        stamp: Stamp(content.into()),
        text: Arc::new(Text::new(content.to_owned()).unwrap()),
    }
}
