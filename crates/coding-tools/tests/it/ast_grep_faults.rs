//! The worker's lifetime, and what its failures cost.

#![cfg(unix)]

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use serde_json::{Value, json};
use sightline_coding_tools::ErrorCode;
use sightline_coding_tools::process::{
    Child, Confined, Confinement, Exit, LocalProcesses, Process, ProcessError, Processes,
};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::ast_grep::each;
use crate::scene::Scene;

const POISON: &str = "f('poison')";

/// Runs the real worker and keeps its handles. No known input crashes it, so this kills it at the sight of [`POISON`].
#[derive(Default)]
struct Watched(Mutex<Vec<Arc<Child>>>);

#[async_trait]
impl Processes for Watched {
    async fn confine(&self, argv: &[String], confinement: &Confinement) -> Result<Confined, ProcessError> {
        LocalProcesses::unconfined().confine(argv, confinement).await
    }

    async fn spawn(&self, argv: &[String], cwd: &str, env: &BTreeMap<String, String>) -> Result<Process, ProcessError> {
        let Process { mut stdin, stdout, child: real } = LocalProcesses::unconfined().spawn(argv, cwd, env).await?;
        let (real, (child, keeper), (input, mut sent)) = (Arc::new(real), Child::new(), tokio::io::duplex(1 << 20));
        self.0.lock().push(Arc::clone(&real));
        tokio::spawn(async move {
            let forward = async {
                let mut chunk = vec![0; 1 << 20];
                while let Ok(length @ 1..) = sent.read(&mut chunk).await
                    && !String::from_utf8_lossy(&chunk[..length]).contains(POISON)
                    && stdin.write_all(&chunk[..length]).await.is_ok()
                {}
            };
            tokio::select! { () = forward => {}, () = keeper.stop_requested() => {}, _ = real.exit() => {} }
            keeper.exited(real.terminate().await);
        });
        Ok(Process { stdin: Box::new(input), stdout, child })
    }
}

impl Watched {
    fn starts(&self) -> usize {
        self.0.lock().len()
    }

    async fn last_exit(&self) -> Exit {
        let last = Arc::clone(self.0.lock().last().unwrap());
        tokio::time::timeout(Duration::from_secs(20), last.exit()).await.unwrap()
    }
}

fn watched(ast: Value) -> (Scene, Arc<Watched>) {
    let (mut scene, processes) =
        (Scene::tree(&[("a.js", "f(1)"), ("z.js", "f(2)")], json!({"ast": ast})), Arc::new(Watched::default()));
    scene.call.processes = processes.clone();
    (scene, processes)
}

async fn costs_only_itself(scene: &Scene, reason: &str) {
    let value = scene.grep(json!({"pattern": "$F($A)"})).await.unwrap().value;
    assert_eq!(each(&value["matches"], "file"), ["a.js", "z.js"]);
    assert_eq!((each(&value["parseErrors"], "file"), &value["limitReasons"]), (vec![&json!("m.js")], &json!([reason])));
    assert_eq!(scene.grep(json!({"paths": ["a.js"]})).await.unwrap().value["total"], 1);
}

#[tokio::test]
async fn a_crash_costs_only_its_file() {
    let (scene, _) = watched(json!({}));
    scene.put("m.js", POISON);
    costs_only_itself(&scene, "crash").await;
}

#[tokio::test]
async fn the_memory_cap_costs_only_the_file_that_needs_more() {
    let (scene, _) = watched(json!({"cacheBytes": 0, "maxMemoryBytes": 64 << 20, "fileTimeoutMs": 15_000}));
    scene.put("m.js", "[1];".repeat(500_000));
    costs_only_itself(&scene, "maxMemoryBytes").await;
}

#[tokio::test]
async fn a_slow_file_costs_neither_the_worker_nor_its_time_twice() {
    let (scene, processes) = watched(json!({"fileTimeoutMs": 1000}));
    scene.put("m.js", "/* ".repeat(15_000));
    costs_only_itself(&scene, "fileTimeoutMs").await;
    assert_eq!(processes.starts(), 1);
}

#[tokio::test]
async fn a_timeout_kills_the_worker_and_keeps_what_was_found() {
    let (scene, processes) = watched(json!({"timeoutMs": 1500}));
    let cores = std::thread::available_parallelism().unwrap().get();
    (0..4 * cores).for_each(|index| scene.put(&format!("m{index}.js"), "/* ".repeat(15_000 + index)));
    let reply = scene.grep(json!({"pattern": "$F($A)"})).await.unwrap();
    assert!(reply.value["limitReasons"].as_array().unwrap().contains(&json!("timeoutMs")), "{}", reply.text);
    assert!(reply.text.contains("\n1:f(1)") && reply.text.contains("Not searched: m0.js"), "{}", reply.text);
    assert_eq!(processes.last_exit().await, Exit::Signal("9".into()));
    assert_eq!(scene.grep(json!({})).await.unwrap().value["total"], 2);
}

#[tokio::test]
async fn one_worker_serves_concurrent_and_failed_calls_until_shutdown() {
    let (scene, processes) = watched(json!({}));
    let (first, bad, second) =
        tokio::join!(scene.grep(json!({})), scene.grep(json!({"pattern": "f("})), scene.grep(json!({})));
    assert!(bad.is_err() && first.unwrap().value == second.unwrap().value);
    assert!(processes.starts() == 1 && !processes.0.lock()[0].has_exited());
    scene.tools.shut_down().await;
    assert!(processes.0.lock()[0].has_exited());
}

#[tokio::test]
async fn an_idle_worker_stops_and_the_next_call_starts_another() {
    let (scene, processes) = watched(json!({"idleTimeoutMs": 50}));
    for starts in 1..=2 {
        assert_eq!(scene.grep(json!({})).await.unwrap().value["total"], 2);
        processes.last_exit().await;
        assert_eq!(processes.starts(), starts);
    }
}

#[tokio::test]
async fn a_worker_that_cannot_run_is_reported_and_not_retried() {
    let (mut scene, processes) = watched(json!({}));
    scene.tools = scene.tools.with_ast_worker("/usr/bin/false");
    let error = scene.grep(json!({})).await.unwrap_err();
    assert_eq!((error.code, processes.starts()), (ErrorCode::Unavailable, 1));
    assert!(error.message.starts_with("the ast_grep worker failed"), "{}", error.message);
}
