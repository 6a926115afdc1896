//! `ast_grep` through the Rust API beside the ast-grep CLI, on Go's standard library.
//!
//! Run it with `cargo xtask bench ast_grep`, which builds the worker and fetches both of those.

#![allow(clippy::disallowed_methods)]

#[path = "../../../fixtures/bench/measure.rs"]
mod measure;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use sightline_coding_tools::ast_grep::SearchArguments;
use sightline_coding_tools::{Call, Config, Toolbox};

use crate::measure::{Case, Side, Times, turns};

const CONFINED: &str = "--ro-bind / / --dev /dev --proc /proc --die-with-parent --";
const PANICS: &str = "panic($A)";
const NO_LITERAL: &str = "$A = $A[$B:]";

struct Bench {
    cli: PathBuf,
    worker: String,
    workspace: tempfile::TempDir,
    call: Call,
}

#[tokio::main]
async fn main() -> Result<()> {
    let tools = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/tools");
    let packages = fs::read_dir(tools.join("ast-grep/node_modules/@ast-grep"))?.flatten();
    let platform = packages.map(|entry| entry.path()).find(|path| path.file_name().is_some_and(|name| name != "cli"));
    let worker = env::current_exe()?.parent().context("no folder")?.with_file_name("sightline-ast-worker");
    let workspace = tempfile::tempdir()?;
    let call = Call::local(workspace.path().to_str().context("the folder's name is not UTF-8")?);
    let bench = Bench {
        cli: platform.context("no ast-grep")?.join("ast-grep"),
        worker: worker.to_string_lossy().into(),
        workspace,
        call,
    };

    let sources = go_sources()?;
    let sized = |least, most| sources.iter().filter(move |(_, text)| (least..=most).contains(&text.len()));
    let panicking = |least, most| sized(least, most).map(|(_, text)| text).filter(|text| text.contains("panic("));
    let warm = bench.toolbox()?;

    let mut files = Vec::new();
    for (index, text) in panicking(9000, 11_000).take(41).enumerate() {
        files.push((PANICS, bench.write(&format!("{index}.go"), text)?));
    }
    bench.compare("first search of 10 KB", 4.0, Some(&warm), &files).await?;
    let large = bench.write("large.go", panicking(170_000, 230_000).next().context("no large file")?)?;
    bench.compare("repeated search of 200 KB", 5.0, Some(&warm), &vec![(PANICS, large); 15]).await?;

    let pool: Vec<_> = sized(2000, 60_000).collect();
    for (name, text) in (0..2000).map(|index| pool[index * pool.len() / 2000]) {
        bench.write(&format!("tree/{name}"), text)?;
    }
    let on_tree =
        |patterns: &[&'static str]| Vec::from_iter(patterns.iter().map(|&pattern| (pattern, "tree".to_owned())));
    bench.compare("2,000 files, first search for a rare name", 3.0, None, &on_tree(&["recover()"; 3])).await?;
    bench.compare("2,000 files, first search for no literal", 0.8, None, &on_tree(&[NO_LITERAL; 3])).await?;
    bench.ours(&warm, NO_LITERAL, "tree").await?;
    let seconds = [PANICS, "append($A, $B)", "defer $A", "$A != nil", "$A <- $B"];
    bench.compare("2,000 files, a second pattern", 5.0, Some(&warm), &on_tree(&seconds)).await
}

impl Bench {
    fn toolbox(&self) -> Result<Toolbox> {
        Ok(Toolbox::new(Config::default())?.with_ast_worker(&self.worker))
    }

    fn write(&self, name: &str, text: &str) -> Result<String> {
        let path = self.workspace.path().join(name);
        fs::create_dir_all(path.parent().context("no folder")?)?;
        fs::write(path, text)?;
        Ok(name.to_owned())
    }

    /// Without a `warm` toolbox, each round has a new one, and pays for the start of its worker.
    async fn compare(&self, name: &str, goal: f64, warm: Option<&Toolbox>, rounds: &[(&str, String)]) -> Result<()> {
        let (mut times, mut counts) = (Times::default(), [Vec::new(), Vec::new()]);
        for (round, side) in turns(rounds.len()) {
            let ((pattern, path), cold) = (&rounds[round], self.toolbox()?);
            let started = Instant::now();
            counts[side as usize].push(match side {
                Side::Ours => self.ours(warm.unwrap_or(&cold), pattern, path).await?,
                Side::Peer => self.peer(pattern, path)?,
            });
            times.add(side, started);
            cold.shut_down().await;
        }
        ensure!(counts[0] == counts[1], "{name}: our counts and the CLI's differ: {counts:?}");
        let peer_name = if rounds[0].1 == "tree" { "ast-grep CLI" } else { "ast-grep CLI, confined" };
        times.report(Case { feature: "ast_grep", name, peer_name, goal: Some(goal), warm_up: 0 });
        Ok(())
    }

    async fn ours(&self, tools: &Toolbox, pattern: &str, path: &str) -> Result<usize> {
        let arguments = SearchArguments { pattern: pattern.into(), paths: vec![path.into()], ..Default::default() };
        let found = tools.ast_grep(&self.call, arguments).await?.value;
        Ok(found.total + found.omitted)
    }

    fn peer(&self, pattern: &str, path: &str) -> Result<usize> {
        let search = ["run", "--json=stream", "--lang=go", "--pattern", pattern];
        let output = if path == "tree" {
            Command::new(&self.cli).args(search).arg(path).current_dir(&self.workspace).output()?
        } else {
            let input = fs::File::open(self.workspace.path().join(path))?;
            Command::new("bwrap")
                .args(CONFINED.split(' '))
                .arg(&self.cli)
                .args(search)
                .arg("--stdin")
                .stdin(input)
                .output()?
        };
        Ok(memchr::memchr_iter(b'\n', &output.stdout).count())
    }
}

/// Names and texts, in order of name.
fn go_sources() -> Result<Vec<(String, String)>> {
    let root = Command::new("go").args(["env", "GOROOT"]).env("GOTOOLCHAIN", "local").output().context("running go")?;
    let root = Path::new(String::from_utf8(root.stdout)?.trim()).join("src");
    let walk = ignore::WalkBuilder::new(&root).standard_filters(false).sort_by_file_path(Path::cmp).build();
    let source = |entry: ignore::DirEntry| {
        let name = entry.path().strip_prefix(&root).ok()?.to_str().filter(|name| name.ends_with(".go"))?;
        Some((name.to_owned(), fs::read_to_string(entry.path()).ok()?))
    };
    Ok(walk.flatten().filter_map(source).collect())
}
