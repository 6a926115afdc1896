//! Prints the symbols and problems of one file: `inspect <file>`. The file's directory serves as the workspace.
#![allow(clippy::disallowed_methods)]

use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::Context;
use sightline_lsp_client::{Client, Limits, Options, Preset};
use tokio::process::Command;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let file = std::fs::canonicalize(std::env::args().nth(1).context("usage: inspect <file>")?)?;
    let root = file.parent().context("not a file")?.to_string_lossy().into_owned();
    let path = file.to_string_lossy();
    let (preset, language_id) = Preset::all()
        .iter()
        .filter(|preset| !preset.needs_scratch)
        .find_map(|preset| Some((preset, preset.languages.iter().find(|(end, _)| path.ends_with(*end))?.1)))
        .context("this example takes Rust, Python, TypeScript, JavaScript, C and C++")?;

    let mut server = Command::new(&preset.program)
        .args(&preset.args)
        .envs(&preset.env)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .with_context(|| format!("cannot start {}; install it with: {}", preset.program, preset.install))?;
    let (input, output) = server.stdout.take().zip(server.stdin.take()).context("the pipes are missing")?;
    let options = Options { root, profile: preset.profile.clone(), limits: Limits::default() };
    let deadline = Instant::now() + Duration::from_secs(60);
    let mut client = Client::start(input, output, options, deadline).await.context(preset.name.clone())?;

    client.sync(&path, language_id, client.index(std::fs::read_to_string(&file)?));
    for symbol in client.document_symbols(&path, deadline).await?.items {
        println!("{}: {} {}", symbol.location.start.line + 1, symbol.kind, symbol.name);
    }
    let found = client.diagnostics(&path, deadline).await?;
    println!("{} problems ({})", found.answer.items.len(), found.freshness.as_str());
    for problem in &found.answer.items {
        println!("{}: {}: {}", problem.start.line + 1, problem.severity.as_str(), problem.message);
    }
    found.answer.gaps.iter().for_each(|gap| println!("incomplete: {gap}"));
    Ok(client.shutdown(deadline).await?)
}
