//! What `cargo metadata` says about the workspace.

use anyhow::Result;
use serde::Deserialize;
use xshell::{Shell, cmd};

#[derive(Deserialize)]
pub(crate) struct Crate {
    pub(crate) name: String,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Crate>,
}

/// The workspace's own crates.
pub(crate) fn members(sh: &Shell) -> Result<Vec<Crate>> {
    let json = cmd!(sh, "cargo metadata --format-version 1 --no-deps").read()?;
    Ok(serde_json::from_str::<Metadata>(&json)?.packages)
}
