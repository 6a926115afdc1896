//! The server's end of an in-memory connection, driven step by step.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use sightline_lsp_client::{Client, Limits, Options, Profile, Readiness, Text, frame};
use tokio::io::{AsyncWriteExt, BufReader, DuplexStream};

pub(crate) const FILE: &str = "/w/a.x";
pub(crate) const URI: &str = "file:///w/a.x";

pub(crate) struct Peer {
    input: BufReader<DuplexStream>,
    output: DuplexStream,
    pub(crate) initialize: Value,
}

pub(crate) fn within(milliseconds: u64) -> Instant {
    Instant::now() + Duration::from_millis(milliseconds)
}

pub(crate) fn soon() -> Instant {
    within(10_000)
}

pub(crate) fn text(text: &str) -> Arc<Text> {
    Arc::new(Text::new(text))
}

pub(crate) fn range(line: u32, character: u32) -> Value {
    json!({ "start": { "line": line, "character": character }, "end": { "line": line, "character": character + 1 } })
}

pub(crate) fn problems(messages: &[&str]) -> Value {
    messages.iter().map(|message| json!({ "range": range(0, 0), "message": message })).collect()
}

/// Options for a server that needs no waiting for.
pub(crate) fn options() -> Options {
    let profile = Profile { readiness: Readiness::Blocks, ..Profile::default() };
    Options { root: "/w".into(), profile, limits: Limits::default() }
}

pub(crate) async fn connect(options: Options, capabilities: Value) -> (Client, Peer) {
    let ((client_input, output), (client_output, input)) = (tokio::io::duplex(1 << 16), tokio::io::duplex(1 << 16));
    let mut peer = Peer { input: BufReader::new(input), output, initialize: Value::Null };
    let (client, ()) = tokio::join!(Client::start(client_input, client_output, options, soon()), async {
        peer.initialize = peer.reply("initialize", json!({ "capabilities": capabilities })).await;
        peer.expect("initialized").await;
    });
    (client.unwrap(), peer)
}

/// Connects, and opens [`FILE`] as version 1.
pub(crate) async fn opened(options: Options) -> (Client, Peer) {
    let (mut client, mut peer) = connect(options, json!({})).await;
    client.sync(FILE, "x", text("one\n"));
    peer.expect("textDocument/didOpen").await;
    (client, peer)
}

impl Peer {
    pub(crate) async fn next(&mut self) -> Value {
        let body = tokio::time::timeout_at(soon().into(), frame::read(&mut self.input, usize::MAX)).await;
        serde_json::from_slice(&body.unwrap().unwrap()).unwrap()
    }

    pub(crate) async fn expect(&mut self, method: &str) -> Value {
        let message = self.next().await;
        assert_eq!(message["method"], method, "{message}");
        message
    }

    /// Whether the client still listens.
    pub(crate) async fn write(&mut self, bytes: &[u8]) -> bool {
        self.output.write_all(bytes).await.is_ok()
    }

    pub(crate) async fn send(&mut self, message: Value) -> bool {
        self.write(&frame::encode(message.to_string().as_bytes())).await
    }

    /// Answers the next message, and returns its parameters.
    pub(crate) async fn reply(&mut self, method: &str, result: Value) -> Value {
        let mut request = self.expect(method).await;
        self.send(json!({ "id": request["id"], "result": result })).await;
        request["params"].take()
    }

    /// Sends a request and returns the whole response.
    pub(crate) async fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "id": "s", "method": method, "params": params })).await;
        let response = self.next().await;
        assert_eq!(response["id"], "s", "{response}");
        response
    }

    pub(crate) async fn push(&mut self, version: Option<i64>, messages: &[&str]) -> bool {
        let params = json!({ "uri": URI, "version": version, "diagnostics": problems(messages) });
        self.send(json!({ "method": "textDocument/publishDiagnostics", "params": params })).await
    }

    pub(crate) async fn progress(&mut self, kind: &str) {
        self.send(json!({ "method": "$/progress", "params": { "token": 1, "value": { "kind": kind } } })).await;
    }
}
