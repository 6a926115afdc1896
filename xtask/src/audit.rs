//! `cargo xtask audit`: `cargo deny` over every dependency, by the rules in `deny.toml`.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::{
    fetch::{self, Tool},
    project::{Project, announce},
};

pub(crate) fn run(project: &Project) -> Result<()> {
    check_policy(project)?;
    let sh = &project.sh;
    if cmd!(sh, "cargo-deny fetch db").output().is_err() {
        announce("Skipped the advisories: `cargo-deny fetch db` cannot get RustSec's database from here");
        return Ok(());
    }
    Ok(cmd!(sh, "cargo-deny check --disable-fetch advisories").run()?)
}

/// The checks whose outcome depends on this checkout alone.
pub(crate) fn check_policy(project: &Project) -> Result<()> {
    fetch::ensure(project, &[Tool::CargoDeny])?;
    ensure!(project.has("cargo-deny"), "cargo-deny is missing: install micromamba, or `cargo install cargo-deny`");
    cmd!(project.sh, "cargo fetch --locked").run()?;
    Ok(cmd!(project.sh, "cargo-deny --offline check licenses bans sources").run()?)
}
