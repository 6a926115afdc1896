//! The `lsp` tool against the fake server in `fixtures/lsp`. Real servers are tested through DSH.

mod answers;
mod changes;
mod edits;
mod setup;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use sightline_coding_tools::process::LocalProcesses;
use sightline_coding_tools::{Reply, Tool, ToolError};

use crate::scene::Scene;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

/// The first of `preferred` and the `PATH` that has `program`. A missing one is a skip, and in CI a failure.
fn installed(program: &str, preferred: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = [repository().join("target/tools").join(preferred)].into_iter().chain(std::env::split_paths(&path));
    let found = folders.map(|folder| folder.join(program)).find(|candidate| candidate.is_file());
    if found.is_none() {
        assert!(std::env::var_os("CI").is_none(), "CI must have {program}");
        eprintln!("skipped: needs {program}");
    }
    found
}

/// A workspace whose `.x` files the fake server takes. `config` is laid over that, two levels deep.
fn served(files: &[(&str, &str)], config: Value) -> Option<Scene> {
    let node = installed("node", "node/node_modules/.bin")?;
    let script = repository().join("fixtures/lsp/fake-server.mjs");
    let mut server = json!({ "command": node, "args": [script], "extensions": [".x"] });
    let mut config = config;
    for (key, value) in
        config.as_object_mut().unwrap().remove("server").iter().flat_map(|server| server.as_object().unwrap())
    {
        match (key.as_str(), value) {
            ("flag", flag) => server["args"].as_array_mut().unwrap().push(flag.clone()),
            _ => server[key] = value.clone(),
        }
    }
    config["lsp"]["servers"]["fake"] = server;
    let mut scene = Scene::configured("", config);
    scene.call.processes = Arc::new(LocalProcesses::unconfined());
    files.iter().for_each(|(name, text)| scene.put(name, text));
    Some(scene)
}

fn range(line: u32, character: u32) -> Value {
    json!({ "start": { "line": line, "character": character }, "end": { "line": line, "character": character } })
}

impl Scene {
    fn at(&self, name: &str) -> PathBuf {
        self.directory.path().canonicalize().unwrap().join(name)
    }

    /// A location as a server gives it, counted from 0.
    fn place(&self, name: &str, line: u32, character: u32) -> Value {
        json!({ "uri": format!("file://{}", self.at(name).display()), "range": range(line, character) })
    }

    fn script(&self, answer: Value) {
        self.put("answer.json", answer.to_string());
    }

    async fn lsp(&self, arguments: Value) -> Result<Reply, ToolError> {
        self.run(Tool::Lsp, arguments).await
    }

    /// Has the fake server perform a trick. The file `tricks.x` must list it.
    async fn trick(&self, word: &str) -> Result<String, ToolError> {
        let line = TRICKS.1.lines().position(|each| each == word).unwrap() + 1;
        Ok(self.lsp(json!({ "action": "hover", "file": TRICKS.0, "line": line, "column": 1 })).await?.text)
    }
}

const TRICKS: (&str, &str) = ("tricks.x", "die\nlong\nnews\nsetup\nsilence\nuptime\n");
