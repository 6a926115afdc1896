//! One decision, beside the two usual ways of asking which worktree and branch a path is in.
#![allow(clippy::disallowed_methods)]

#[path = "../../../fixtures/bench/measure.rs"]
mod measure;

use std::{fs, process::Command, time::Instant};

use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::json;
use sightline_source_guard::{Call, Config, Decision, Guard};

use crate::measure::{Case, Side, Times, turns};

const ROUNDS: usize = 101;

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let checkout = Utf8PathBuf::try_from(scratch.path().to_owned())?;
    git(&checkout, "init -b live")?;
    git(&checkout, "-c user.name=Bench -c user.email=bench@example.com commit --allow-empty -m first")?;
    git(&checkout, "worktree add .worktrees/task")?;
    let guard = Guard::new(&Config { protected_checkout: Some(checkout.clone()), ..Config::default() })?;

    let cases = [
        ("protected file", "src", true),
        ("task worktree, 12 folders deep", ".worktrees/task/a/b/c/d/e/f/g/h/i/j/k/l", false),
    ];
    for (case, folder, denied) in cases {
        let directory = checkout.join(folder);
        fs::create_dir_all(&directory)?;
        let arguments = json!({ "file_path": "new.txt" });
        let call = Call { tool: "write", arguments: &arguments, directory: Some(&directory), skill_loaded: false };
        let ours = || {
            ensure!((guard.decide(&call) != Decision::Allow) == denied);
            Ok(())
        };
        compare(case, &ours, "git rev-parse", &|| {
            git(&directory, "rev-parse --git-common-dir --symbolic-full-name HEAD")
        })?;
        compare(case, &ours, "gix::discover", &|| {
            ensure!(gix::discover(&directory)?.head_name()?.is_some());
            Ok(())
        })?;
    }
    Ok(())
}

fn compare(name: &str, ours: &dyn Fn() -> Result<()>, peer_name: &str, peer: &dyn Fn() -> Result<()>) -> Result<()> {
    let mut times = Times::default();
    for (_, side) in turns(ROUNDS) {
        let started = Instant::now();
        if side == Side::Ours { ours() } else { peer() }?;
        times.add(side, started);
    }
    times.report(Case { feature: "guard", name, peer_name, goal: Some(2.0), warm_up: 0 });
    Ok(())
}

fn git(directory: &Utf8Path, line: &str) -> Result<()> {
    let output = Command::new("git").current_dir(directory).args(line.split(' ')).output()?;
    ensure!(output.status.success(), "git {line}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}
