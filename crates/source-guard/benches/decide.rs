//! One decision, beside the two usual ways of asking which worktree and branch a path is in.
#![allow(clippy::disallowed_methods)]

use std::{fs, process::Command, time::Instant};

use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::json;
use sightline_source_guard::{Call, Config, Decision, Guard};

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

type Side<'a> = &'a dyn Fn() -> Result<()>;

fn compare(case: &str, ours: Side<'_>, peer_name: &str, peer: Side<'_>) -> Result<()> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (side, times) in [ours, peer].into_iter().zip(&mut times) {
            let started = Instant::now();
            side()?;
            times.push(started.elapsed());
        }
    }
    let [ours, peer] = times.map(|mut times| times.select_nth_unstable(ROUNDS / 2).1.as_secs_f64() * 1e3);
    let line = json!({
        "feature": "guard (Rust API)", "case": case, "ours": ours, "peer": peer, "unit": "ms", "peerName": peer_name, "goal": 2,
    });
    println!("{line}");
    Ok(())
}

fn git(directory: &Utf8Path, line: &str) -> Result<()> {
    let output = Command::new("git").current_dir(directory).args(line.split(' ')).output()?;
    ensure!(output.status.success(), "git {line}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}
