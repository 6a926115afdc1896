//! `cargo xtask demo`: builds the packages, fetches a DSH and runs `crates/dsh-plugins/demo` in it.

use anyhow::Result;
use xshell::cmd;

use crate::{
    dist, fetch,
    host::{HOST_VARIABLE, Host},
    project::Project,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The DSH generation to run on
    #[arg(long, default_value = "0.2")]
    host: Host,
}

pub(crate) fn run(project: &Project, args: &Args) -> Result<()> {
    fetch::ensure(project, &[args.host.tool()])?;
    dist::run(project)?;
    let demo = project.plugins("demo/index.mjs");
    Ok(cmd!(project.sh, "node {demo}").env(HOST_VARIABLE, args.host.generation()).quiet().run()?)
}
