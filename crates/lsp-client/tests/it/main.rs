//! The client against scripted servers. Real servers are tested through the `lsp` tool.
#![allow(clippy::unwrap_used)]

mod faults;
mod framing;
mod freshness;
mod peer;
mod positions;
mod protocol;

fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(6);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
