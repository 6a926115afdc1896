//! Choosing, starting and stopping servers.

use std::sync::Arc;

use rstest::rstest;
use serde_json::{Value, json};
use sightline_coding_tools::process::LocalProcesses;
use sightline_coding_tools::{Call, Config, ErrorCode, Tool, Toolbox};

use super::{TRICKS, repository, served};
use crate::scene::Scene;

#[cfg(unix)]
fn put_script(path: &std::path::Path, body: &str) {
    use std::os::unix::fs::PermissionsExt;
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, format!("#!/bin/sh\n{body}\n")).unwrap();
    std::fs::set_permissions(path, std::fs::Permissions::from_mode(0o755)).unwrap();
}

fn reconfigure(scene: &mut Scene, lsp: Value) {
    scene.tools = Toolbox::new(serde_json::from_value(json!({ "lsp": lsp })).unwrap()).unwrap();
    scene.call.processes = Arc::new(LocalProcesses::unconfined());
}

#[rstest]
#[case(json!({ "servers": { "c": { "command": "clangd", "extensions": [".c"] } } }), "lsp.servers.c.command")]
#[case(json!({ "servers": { "c": { "command": "/c", "extensions": ["c"] } } }), "lsp.servers.c.extensions")]
#[case(json!({ "servers": { "a": { "command": "/a", "extensions": [".c"] }, "b": { "command": "/b", "extensions": [".C"] } } }), "lsp.servers.b.extensions")]
#[case(json!({ "searchPath": ["bin"] }), "lsp.searchPath")]
#[case(json!({ "maxOpenDocuments": 0 }), "lsp.maxOpenDocuments")]
fn a_bad_setting_is_named(#[case] lsp: Value, #[case] key: &str) {
    assert_eq!(serde_json::from_value::<Config>(json!({ "lsp": lsp })).unwrap().validate().unwrap_err().key, key);
}

#[tokio::test]
async fn a_configured_server_wins_over_a_preset_and_gets_its_options() {
    let server = json!({ "extensions": [".x", ".py"], "env": { "FAKE": "1" }, "initializationOptions": { "a": 1 } });
    let Some(scene) = served(&[("a.py", "setup\n")], json!({ "server": server })) else { return };
    let reply = scene.lsp(json!({ "action": "hover", "file": "a.py", "line": 1, "column": 1 })).await.unwrap();
    let setup: Value = serde_json::from_str(&reply.text).unwrap();
    assert_eq!((&setup["env"], &setup["options"]), (&json!("1"), &json!({ "a": 1 })));
}

#[tokio::test]
async fn a_file_without_a_server_and_a_missing_feature_are_explained() {
    let Some(scene) = served(&[TRICKS, ("a.lua", "")], json!({})) else { return };
    let error = scene.lsp(json!({ "action": "symbols", "file": "a.lua" })).await.unwrap_err();
    assert_eq!(
        error.message,
        "no language server for .lua files. The operator can name one under lsp.servers; until then, use a text search"
    );
    let error = scene.lsp(json!({ "action": "symbols", "file": TRICKS.0 })).await.unwrap_err();
    assert_eq!(error.message, "fake does not support textDocument/documentSymbol");
}

#[cfg(unix)]
#[tokio::test]
async fn a_preset_never_comes_from_the_workspace_and_a_hollow_proxy_says_what_to_install() {
    let (mut scene, outside) = (Scene::new(""), tempfile::tempdir().unwrap());
    put_script(&scene.at("bin/rust-analyzer"), "echo 'error: from the workspace' >&2");
    std::fs::create_dir(outside.path().join("links")).unwrap();
    std::os::unix::fs::symlink(scene.at("bin/rust-analyzer"), outside.path().join("links/rust-analyzer")).unwrap();
    put_script(
        &outside.path().join("rust-analyzer"),
        "echo \"error: Unknown binary, $PATH\" >&2; echo 'a backtrace' >&2; exit 1",
    );
    let search_path = json!([scene.at("bin"), outside.path().join("links"), outside.path()]);
    reconfigure(&mut scene, json!({ "searchPath": search_path }));
    scene.put("a.rs", "");

    let message = scene.lsp(json!({ "action": "symbols", "file": "a.rs" })).await.unwrap_err().message;
    assert!(
        message.starts_with("rust-analyzer closed its connection (exit status 1), saying \"error: Unknown binary"),
        "{message}"
    );
    assert!(
        message.contains("`rustup component add rust-analyzer rust-src`")
            && !message.contains(scene.at("bin").to_str().unwrap()),
        "{message}"
    );
}

#[cfg(unix)]
#[tokio::test]
async fn a_server_that_needs_scratch_is_refused_in_the_temporary_directory() {
    let Some(scene) = served(&[TRICKS], json!({ "server": { "scratch": true } })) else { return };
    let message = scene.trick("uptime").await.unwrap_err().message;
    assert!(
        message.starts_with("cannot start fake: it needs a scratch directory")
            && message.contains("move the workspace"),
        "{message}"
    );
}

/// Unconfined, so that only the preset's settings stand between the repository's code and its marks.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn rust_analyzer_runs_neither_a_build_script_nor_a_rustc_wrapper() {
    let unpacked = repository().join("target/tools/rust-analyzer/usr");
    if !unpacked.exists() {
        return eprintln!("skipped: needs rust-analyzer");
    }
    let (mut scene, outside) = (Scene::new(""), tempfile::tempdir().unwrap());
    let (unpacked, root) = (unpacked.display(), scene.at(""));
    put_script(
        &outside.path().join("rust-analyzer"),
        &format!("LD_LIBRARY_PATH=$(echo {unpacked}/lib/*-linux-gnu) exec {unpacked}/bin/rust-analyzer"),
    );
    reconfigure(&mut scene, json!({ "searchPath": [outside.path()] }));
    scene.put("Cargo.toml", "[package]\nname = \"p\"\nversion = \"0.1.0\"\nedition = \"2021\"\n");
    scene.put("build.rs", format!("fn main() {{ std::fs::write({:?}, \"\").unwrap() }}", root.join("built")));
    scene.put(".cargo/config.toml", format!("[build]\nrustc-wrapper = {0:?}\nrustc = {0:?}\n", root.join("wrapper")));
    put_script(&root.join("wrapper"), &format!("touch {:?}; exec \"$@\"", root.join("wrapped")));
    scene.put("src/lib.rs", "pub fn a() { a(1) }\n");

    let reply = scene.lsp(json!({ "action": "diagnostics", "file": "src/lib.rs" })).await.unwrap();
    assert_eq!((&reply.value["freshness"], &reply.value["total"]), (&json!("fresh"), &json!(1)), "{}", reply.text);
    scene.tools.shut_down().await;
    assert_eq!(["built", "wrapped"].map(|mark| root.join(mark).exists()), [false, false]);
}

#[tokio::test]
async fn a_server_that_keeps_dying_is_left_alone() {
    let Some(scene) = served(&[TRICKS], json!({ "lsp": { "maxRestarts": 1 } })) else { return };
    for _ in 0..2 {
        assert!(scene.trick("die").await.unwrap_err().message.ends_with("the next call starts it again"));
    }
    let error = scene.trick("uptime").await.unwrap_err();
    assert!(
        error.message.contains("out of memory") && error.message.contains("2 failures in a row (lsp.maxRestarts)"),
        "{error}"
    );
}

#[tokio::test]
async fn sessions_do_not_share_a_server_and_the_longest_idle_makes_room() {
    let Some(mut scene) = served(&[TRICKS], json!({ "lsp": { "maxServers": 2 } })) else { return };
    let mut starts = Vec::new();
    for session in ["a", "b", "a", "c", "a", "b"] {
        scene.call.session = session.into();
        starts.push(scene.trick("uptime").await.unwrap());
    }
    let first_of = |start: &String| starts.iter().position(|other| other == start).unwrap();
    assert_eq!(starts.iter().map(first_of).collect::<Vec<_>>(), [0, 1, 0, 3, 0, 5]);
}

#[tokio::test]
async fn cancelling_keeps_the_server_and_ending_the_session_does_not_wait_for_it() {
    let Some(scene) = served(&[TRICKS], json!({})) else { return };
    let started = scene.trick("uptime").await.unwrap();
    let silence = json!({ "action": "hover", "file": TRICKS.0, "line": 5, "symbol": "silence" }).to_string();
    let call = Call { cancel: scene.call.cancel.child_token(), ..scene.call.clone() };
    let pause = || tokio::time::sleep(std::time::Duration::from_millis(50));
    let (outcome, ()) = tokio::join!(scene.tools.run(Tool::Lsp, &call, &silence), async {
        pause().await;
        call.cancel.cancel();
    });
    assert_eq!((outcome.unwrap_err().code, scene.trick("uptime").await.unwrap()), (ErrorCode::Cancelled, started));

    let (outcome, ()) = tokio::join!(scene.trick("silence"), async {
        pause().await;
        scene.tools.end_session(&call.session).await;
    });
    assert_eq!(outcome.unwrap_err().code, ErrorCode::Cancelled);
}
