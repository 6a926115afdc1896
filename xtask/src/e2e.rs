//! `cargo xtask e2e`: the tests that run inside the real DSH.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::{
    dist,
    fetch::{self, Tool},
    host::{HOST_VARIABLE, Host},
    project::{Project, announce},
};

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Run only the files whose names contain one of these
    filters: Vec<String>,
    /// The DSH generation to run on [default: both]
    #[arg(long)]
    host: Option<Host>,
}

pub(crate) fn run(project: &Project, args: &Args) -> Result<()> {
    let files = &project.select(&project.plugins("e2e"), ".test.mjs", &args.filters)?;
    ensure!(!files.is_empty(), "no file in crates/dsh-plugins/e2e matches {:?}", args.filters);
    dist::run(project)?;
    fetch::ensure(project, &Tool::PEERS)?;
    for host in Host::selection(args.host) {
        fetch::ensure(project, &[host.tool()])?;
        announce(&format!("Testing in DSH {}", host.generation()));
        cmd!(project.sh, "node --test --test-timeout 300000 --test-force-exit --test-reporter spec {files...}")
            .env(HOST_VARIABLE, host.generation())
            .quiet()
            .run()?;
    }
    Ok(())
}
