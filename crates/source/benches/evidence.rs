//! Checking a shell result through the Rust API, beside the command that printed it, and beside a smaller job.
#![allow(clippy::disallowed_methods)]

#[path = "../../../fixtures/bench/measure.rs"]
mod measure;

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;
use sightline_observation_core::{LocalFiles, SnapshotCache};
use sightline_source::{Config, FinishedCall, Registry};

use crate::measure::{Case, Side, Times, turns};

const ROUNDS: usize = 15;
const MIB: usize = 1024 * 1024;

struct Bench {
    folder: tempfile::TempDir,
    registry: Registry,
    runtime: tokio::runtime::Runtime,
}

fn main() -> Result<()> {
    let bench = Bench {
        folder: tempfile::tempdir()?,
        registry: Registry::new(Config::default())?,
        runtime: tokio::runtime::Builder::new_current_thread().build()?,
    };
    let code = [include_str!("../src/runs.rs"), include_str!("../src/runs/automaton.rs")].concat();
    bench.write("small.rs", &code)?;
    bench.write("large.rs", &(code.repeat(MIB / code.len()) + "// needle\n"))?;
    for index in 0..200 {
        bench.write(&format!("tree/{index}.rs"), &format!("{code}// needle {index}\n"))?;
    }
    for index in 0..5000 {
        bench.write(&format!("many/{index}"), "")?;
    }
    bench.write("same-1", &"x\n".repeat(MIB / 2))?;
    bench.write("same-8", &"x\n".repeat(8 * MIB / 2))?;

    let long_command = format!("cat small.rs # {}", "x".repeat(100_000));
    let commands = [
        ("cat of 10 KB", "cat small.rs", 1),
        ("cd && cat of 10 KB", "cd . && cat small.rs", 1),
        ("last 100 lines of 1 MB", "tail -100 large.rs", 1),
        ("search of 200 files", "grep -rn needle tree", 200),
        ("pass over a 100 KB command", &long_command, 0),
        ("pass over a glob of 5000 files", "cat many/* small.rs | grep fn", 0),
    ];
    for (case, command, files) in commands {
        let call = bench.run(command)?;
        compare(case, "running the command", None, || bench.check(&call, files), || bench.run(command).map(drop))?;
    }

    let (small, large) = (bench.run("cd . && head -3000 same-1")?, bench.run("cd . && head -24000 same-8")?);
    let eight_small = || (0..8).try_for_each(|_| bench.check(&small, 0));
    compare(
        "8 MiB of identical lines",
        "8 times a job an eighth the size",
        Some(0.67),
        || bench.check(&large, 0),
        eight_small,
    )
}

impl Bench {
    fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.with_file_name(""))?;
        Ok(std::fs::write(path, text)?)
    }

    fn run(&self, command: &str) -> Result<FinishedCall> {
        let text =
            String::from_utf8(Command::new("bash").args(["-c", command]).current_dir(&self.folder).output()?.stdout)?;
        Ok(FinishedCall {
            tool: "bash".to_owned(),
            arguments: json!({ "command": command }),
            value: json!({ "kind": "foreground", "exitCode": 0, "stdout": { "text": text }, "stderr": { "text": "" } }),
            text,
            directory: self.folder.path().display().to_string(),
            ..FinishedCall::default()
        })
    }

    fn check(&self, call: &FinishedCall, files: usize) -> Result<()> {
        let report = self.runtime.block_on(self.registry.observe(call, &LocalFiles, &SnapshotCache::new(0)));
        ensure!(report.verified.len() == files, "{:?}", report.reasons);
        Ok(())
    }
}

fn compare(
    name: &str,
    peer_name: &str,
    goal: Option<f64>,
    ours: impl Fn() -> Result<()>,
    peer: impl Fn() -> Result<()>,
) -> Result<()> {
    let mut times = Times::default();
    for (_, side) in turns(ROUNDS) {
        let started = Instant::now();
        if side == Side::Ours { ours() } else { peer() }?;
        times.add(side, started);
    }
    times.report(Case { feature: "bridge", name, peer_name, goal, warm_up: 0 });
    Ok(())
}
