//! `cargo xtask test`: every check and test, the quick ones first.

use std::{env, time::Instant};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use xshell::cmd;

use crate::{
    audit, e2e,
    fetch::{self, Tool},
    project::{Project, announce},
    standalone,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The steps to run [default: all]
    steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Step {
    /// rustfmt
    Format,
    /// The linter and the type checker, on all JavaScript and TypeScript
    Scripts,
    /// The dependencies' licences, bans and sources
    Licences,
    /// Clippy, with warnings denied
    Clippy,
    /// The API docs, with warnings denied
    Docs,
    /// Every Rust test, doc tests included
    Rust,
    /// The tests inside the real DSH, on both generations
    E2e,
    /// Each library's example in a new project, from `cargo package` output and from a git URL
    Standalone,
}

/// A failed step does not stop the later ones, so that one run shows everything that is wrong.
pub(crate) fn run(project: &Project, args: &Args) -> Result<()> {
    let steps = if args.steps.is_empty() { Step::value_variants() } else { &args.steps };
    let mut outcomes = Vec::new();
    for &step in steps {
        announce(&format!("{step:?}"));
        let started = Instant::now();
        let outcome = run_step(project, step).inspect_err(|error| eprintln!("error: {error:#}"));
        outcomes.push((step, started.elapsed().as_secs(), outcome));
    }
    println!();
    for (step, seconds, outcome) in &outcomes {
        println!("{:<12}{seconds:>5} s  {}", format!("{step:?}"), outcome.as_deref().unwrap_or("FAILED"));
    }
    ensure!(outcomes.iter().all(|(.., outcome)| outcome.is_ok()), "not every step passed");
    Ok(())
}

/// Gives the word for the summary.
fn run_step(project: &Project, step: Step) -> Result<&'static str> {
    let sh = &project.sh;
    // The same selection in every command, so that each dependency is built with one set of features.
    let everything = ["--locked", "--workspace", "--all-features"];
    match step {
        Step::Format => cmd!(sh, "cargo fmt --all --check").run()?,
        Step::Scripts => {
            fetch::ensure(project, &[Tool::Js, Tool::OldHost])?;
            cmd!(sh, "oxlint --deny-warnings").run()?;
            cmd!(sh, "tsc --project crates/dsh-plugins").run()?;
        }
        Step::Licences => {
            fetch::ensure(project, &[Tool::CargoDeny])?;
            if !project.has("cargo-deny") && env::var_os("CI").is_none() {
                return Ok("skipped: needs cargo-deny");
            }
            audit::check_policy(project)?;
        }
        Step::Clippy => cmd!(sh, "cargo clippy {everything...} --all-targets -- --deny warnings").run()?,
        Step::Docs => {
            cmd!(sh, "cargo doc {everything...} --lib --no-deps").env("RUSTDOCFLAGS", "--deny warnings").run()?
        }
        Step::Rust => {
            fetch::ensure(project, &Tool::PEERS)?;
            cmd!(sh, "cargo test {everything...} --no-fail-fast").run()?;
        }
        Step::E2e => e2e::run(project, &e2e::Args::default())?,
        Step::Standalone => standalone::run(project)?,
    }
    Ok("ok")
}
