//! Runs a Bash command here, and says which lines of which files it showed:
//! `cargo run --example shown -- 'grep -n name Cargo.toml'`.
#![allow(clippy::disallowed_methods)]

use serde_json::json;
use sightline_observation_core::{LocalFiles, SnapshotCache};
use sightline_source::{Config, FinishedCall, Registry};

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let command = std::env::args().nth(1).unwrap_or_else(|| "grep -n name Cargo.toml".to_owned());
    let output = std::process::Command::new("bash").args(["-c", &command]).output()?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    let call = FinishedCall {
        tool: "bash".to_owned(),
        arguments: json!({ "command": command }),
        value: json!({
            "kind": "foreground",
            "exitCode": output.status.code(),
            "stdout": { "text": stdout },
            "stderr": { "text": String::from_utf8_lossy(&output.stderr) },
        }),
        text: stdout.into_owned(),
        nested: false,
        directory: std::env::current_dir()?.display().to_string(),
        home: std::env::var("HOME").ok(),
    };

    let report = Registry::new(Config::default())?.observe(&call, &LocalFiles, &SnapshotCache::new(0)).await;
    for file in &report.verified {
        println!("{:?} of {}: lines {}", file.strength(), file.snapshot().target.path, file.lines());
    }
    for reason in &report.reasons {
        println!("not credited by {reason}");
    }
    Ok(())
}
