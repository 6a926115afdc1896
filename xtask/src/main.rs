//! The project's commands: `cargo xtask --help` lists them. Each has a file of its own.
#![allow(clippy::disallowed_methods)]

mod audit;
mod bench;
mod cargo;
mod demo;
mod dist;
mod e2e;
mod fetch;
mod host;
mod install;
#[cfg(test)]
mod layout;
mod notices;
mod package;
mod project;
mod standalone;
mod test;

use clap::Parser;

use crate::project::Project;

/// Builds, tests, measures and installs Sightline.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Have a scripted model do the same tasks in DSH without and with the plugins. Needs no API key
    Demo(demo::Args),
    /// Build the three DSH packages into target/dist
    Dist,
    /// Build the packages and enrol them in your own DSH
    Install(install::Args),
    /// Run every check and test
    Test(test::Args),
    /// Measure each feature beside its peer
    Bench(bench::Args),
    /// Check the dependencies' licences, sources and advisories
    Audit,
    /// Build the packages, then run tests inside the real DSH
    E2e(e2e::Args),
    /// Fetch pinned outside programs into target/tools (the other commands do this themselves)
    Fetch(fetch::Args),
}

fn main() -> anyhow::Result<()> {
    let command = Command::parse();
    let project = Project::open()?;
    match command {
        Command::Demo(args) => demo::run(&project, &args),
        Command::Dist => dist::run(&project),
        Command::Install(args) => install::run(&project, &args),
        Command::Test(args) => test::run(&project, &args),
        Command::Bench(args) => bench::run(&project, &args),
        Command::Audit => audit::run(&project),
        Command::E2e(args) => e2e::run(&project, &args),
        Command::Fetch(args) => fetch::run(&project, &args),
    }
}
