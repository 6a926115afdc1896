//! Boots the profile once to see that the plugins start: DSH 0.2 only warns about one that does not.

use std::{
    fs::{self, File},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;

use super::Profile;
use crate::{
    package::Package,
    project::{Project, announce},
};

const BOOT_LIMIT: Duration = Duration::from_secs(90);

#[derive(Deserialize)]
struct Row {
    id: String,
    state: String,
}

/// No task runs, no model is called and no browser opens.
pub(super) fn check(project: &Project, profile: &Profile, packages: &[Package]) -> Result<()> {
    announce("Starting DSH once to check that the plugins activate");
    let scratch = profile.sh.create_temp_dir()?;
    let [overlay, report, log] = ["overlay.yml", "rows.json", "dsh.log"].map(|name| scratch.path().join(name));
    let probe = json!({ "id": "sightline-probe", "name": project.plugins("harness/activation.mjs"), "config": { "report": report } });
    let mut patch = vec![json!({ "insert": [probe] })];
    let mut boot = profile.sh.cmd(profile.dsh).args(["--profile", profile.name, "--patch"]).arg(&overlay);
    if profile.is_headless()? {
        patch.push(json!({ "id": "headless-runner", "disabled": true }));
        boot = boot.arg("No task runs.");
    } else if profile.has_bundle("@deepseek-ai/dsh-web-app")? {
        boot = boot.args(["--no-open", "--host", "127.0.0.1", "--port", "0"]);
    }
    fs::write(&overlay, serde_json::to_string(&patch)?)?;

    // A profile that serves its standard input stops when that closes, so it is held open.
    let mut dsh =
        Command::from(boot).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(File::create(&log)?).spawn()?;
    let deadline = Instant::now() + BOOT_LIMIT;
    while dsh.try_wait()?.is_none() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(50));
    }
    dsh.kill()?;
    dsh.wait()?;

    let log = fs::read_to_string(&log)?;
    let rows = fs::read(&report).ok().with_context(|| format!("DSH did not finish starting:\n{log}"))?;
    let rows: Vec<Row> = serde_json::from_slice(&rows)?;
    for package in packages {
        let state = rows.iter().find(|row| row.id == package.row()).map_or("absent", |row| &row.state);
        ensure!(state == "active", "the row `{}` is {state}\n{log}", package.row());
    }
    Ok(())
}
