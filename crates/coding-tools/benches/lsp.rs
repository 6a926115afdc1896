//! `lsp` beside a bare client that reopens the document for each query and waits for pushes, each with its own server.
#![allow(clippy::disallowed_methods)]

#[path = "../../../fixtures/bench/measure.rs"]
mod measure;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use sightline_coding_tools::lsp::{Action, LspArguments};
use sightline_coding_tools::process::{Child, LocalProcesses, Process, Processes};
use sightline_coding_tools::{Call, Config, Toolbox};
use sightline_lsp_client::{frame, uri};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};

use crate::measure::{Case, Side, Times, turns};

/// A server goes on working after a query. Neither side should be timed during the other's leftovers.
const SETTLE: Duration = Duration::from_millis(30);

struct Language {
    program: &'static str,
    id: &'static str,
    file: &'static str,
    /// Line 2 begins with a call of `target`.
    head: &'static str,
    filler: &'static str,
}

const LANGUAGES: [Language; 2] = [
    Language {
        program: "pyright-langserver",
        id: "python",
        file: "main.py",
        head: "def target(a: int) -> int: return a\ntarget(1)\n",
        filler: "def filler#(a: int) -> int:\n    b = a * #\n    return b + target(a)\n\n",
    },
    Language {
        program: "typescript-language-server",
        id: "typescript",
        file: "main.ts",
        head: "export function target(a: number) { return a }\ntarget(1)\n",
        filler: "export function filler#(a: number): number {\n  const b = a * #\n  return b + target(a)\n}\n",
    },
];

#[tokio::main]
async fn main() -> Result<()> {
    let target = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target");
    let programs = target.join("tools/lsp/node_modules/.bin").canonicalize();
    let programs = programs.context("run `cargo xtask fetch` first")?.to_string_lossy().into_owned();
    for language in &LANGUAGES {
        // Not in the temporary directory, where a server that needs scratch space is refused.
        let directory = tempfile::tempdir_in("/var/tmp")?;
        let root = directory.path().to_string_lossy();
        let mut config = Config::default();
        config.lsp.search_path.push(programs.clone());
        // A server that has not found the file at its start forgets all about it at each close.
        fs::write(format!("{root}/{}", language.file), language.head)?;
        let peer = Peer::start(&format!("{programs}/{}", language.program), &root).await?;
        let mut bench = Bench {
            language,
            tools: Toolbox::new(config)?,
            call: Call::local(&root),
            peer,
            path: format!("{root}/{}", language.file),
        };
        for functions in [250, 1250] {
            let fillers = (0..functions).map(|number| language.filler.replace('#', &number.to_string()));
            fs::write(&bench.path, language.head.to_owned() + &fillers.collect::<String>())?;
            for (action, name) in [(Action::Hover, "hover"), (Action::Definition, "definition")] {
                bench.compare(action, &format!("warm {name}"), functions * 4, 31).await?;
            }
        }
        fs::write(&bench.path, language.head)?;
        bench.compare(Action::Diagnostics, "diagnostics after a change", 3, 9).await?;
        bench.tools.shut_down().await;
    }
    Ok(())
}

struct Bench {
    language: &'static Language,
    tools: Toolbox,
    call: Call,
    peer: Peer,
    path: String,
}

impl Bench {
    async fn compare(&mut self, action: Action, name: &str, lines: usize, rounds: usize) -> Result<()> {
        let mut times = Times::default();
        for (round, side) in turns(2 * rounds) {
            let unknown = format!("unknown_{}_{round}_", side as u8);
            if action == Action::Diagnostics {
                fs::write(&self.path, format!("{}{unknown}\n", self.language.head))?;
            }
            tokio::time::sleep(SETTLE).await;
            let started = Instant::now();
            match side {
                Side::Ours => self.ours(action).await?,
                Side::Peer => self.theirs(action, &unknown).await?,
            }
            times.add(side, started);
        }
        let (peer_name, goal) =
            if action == Action::Diagnostics { ("waiting for the push", 5.0) } else { ("reopening the document", 2.0) };
        let name = &format!("{name}, {}, {lines} lines", self.language.program);
        times.report(Case { feature: "lsp", name, peer_name, goal: Some(goal), warm_up: rounds });
        Ok(())
    }

    async fn ours(&self, action: Action) -> Result<()> {
        let arguments = LspArguments {
            action,
            file: Some(self.path.clone()),
            line: Some(2),
            column: Some(1),
            ..LspArguments::default()
        };
        let reply = self.tools.lsp(&self.call, arguments).await?;
        ensure!(reply.value.complete && reply.value.total > 0, "{}", reply.text);
        Ok(())
    }

    async fn theirs(&mut self, action: Action, unknown: &str) -> Result<()> {
        let (peer, uri, text) = (&mut self.peer, uri::from_path(&self.path), fs::read_to_string(&self.path)?);
        peer.serial += 1;
        let document = json!({ "uri": uri, "version": peer.serial, "languageId": self.language.id, "text": text });
        if peer.keeps_open {
            let params =
                json!({ "textDocument": { "uri": uri, "version": peer.serial }, "contentChanges": [{ "text": text }] });
            peer.send(json!({ "method": "textDocument/didChange", "params": params })).await?;
        } else {
            peer.send(json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } })).await?;
        }
        if action == Action::Diagnostics {
            peer.keeps_open = true;
            while !peer.receive().await?["params"]["diagnostics"].to_string().contains(unknown) {}
            return Ok(());
        }
        let method = if action == Action::Hover { "textDocument/hover" } else { "textDocument/definition" };
        let result = peer
            .request(method, json!({ "textDocument": { "uri": uri }, "position": { "line": 1, "character": 0 } }))
            .await?;
        ensure!(!result.is_null(), "the peer found nothing");
        peer.send(json!({ "method": "textDocument/didClose", "params": { "textDocument": { "uri": uri } } })).await
    }
}

struct Peer {
    input: BufReader<Box<dyn AsyncRead + Send + Unpin>>,
    output: Box<dyn AsyncWrite + Send + Unpin>,
    serial: u64,
    keeps_open: bool,
    _child: Child,
}

impl Peer {
    async fn start(program: &str, root: &str) -> Result<Self> {
        let argv = [program.to_owned(), "--stdio".to_owned()];
        let Process { stdin, stdout, child } =
            LocalProcesses::unconfined().spawn(&argv, root, &BTreeMap::new()).await?;
        let mut peer =
            Self { input: BufReader::new(stdout), output: stdin, serial: 0, keeps_open: false, _child: child };
        let params = json!({
            "processId": null,
            "rootUri": uri::from_path(root),
            "workspaceFolders": [{ "uri": uri::from_path(root), "name": "root" }],
            "capabilities": { "textDocument": { "publishDiagnostics": {} } },
            "initializationOptions": { "disableAutomaticTypingAcquisition": true, "tsserver": { "useSyntaxServer": "never" } },
        });
        peer.request("initialize", params).await?;
        peer.send(json!({ "method": "initialized", "params": {} })).await?;
        Ok(peer)
    }

    async fn request(&mut self, method: &str, params: Value) -> Result<Value> {
        self.send(json!({ "id": self.serial, "method": method, "params": params })).await?;
        loop {
            let mut message = self.receive().await?;
            if message["method"].is_null() {
                return Ok(message["result"].take());
            }
        }
    }

    async fn send(&mut self, mut message: Value) -> Result<()> {
        message["jsonrpc"] = "2.0".into();
        Ok(self.output.write_all(&frame::encode(message.to_string().as_bytes())).await?)
    }

    async fn receive(&mut self) -> Result<Value> {
        Ok(serde_json::from_slice(&frame::read(&mut self.input, usize::MAX).await?)?)
    }
}
