//! Diagnostics after edits.

use serde_json::{Value, json};
use sightline_coding_tools::{Reply, Tool};

use super::{TRICKS, served};
use crate::scene::Scene;

async fn edit(scene: &Scene, operation: Value) -> Reply {
    let version = scene.run(Tool::CodeRead, json!({ "file": "a.x" })).await.unwrap().value["version"].take();
    scene.run(Tool::EditRanges, json!({ "file": "a.x", "version": version, "operations": [operation] })).await.unwrap()
}

fn append(text: &str) -> Value {
    json!({ "op": "append", "text": text })
}

#[tokio::test]
async fn new_problems_come_first_even_if_the_file_was_never_checked() {
    let Some(scene) = served(&[TRICKS, ("a.x", "one bad\n")], json!({})) else { return };
    scene.trick("uptime").await.unwrap();
    let reply = edit(&scene, append("two bad")).await;
    let summary = "Diagnostics (fresh): 2 problems, 1 new\na.x\n2:two bad\n  ^ new error at column 5: bad 1:is wrong\n\
                   1:one bad\n  ^ error at column 5: bad 1:is wrong";
    assert!(reply.text.ends_with(summary), "{}", reply.text);
    // The old text was shown to the server in between, and must be gone.
    assert_eq!(scene.lsp(json!({ "action": "diagnostics", "file": "a.x" })).await.unwrap().value["total"], 2);

    let moved = edit(&scene, json!({ "op": "insert_before", "start": 1, "text": "top", "expect": "one" })).await;
    assert_eq!((&moved.value["diagnostics"]["total"], &moved.value["diagnostics"]["new"]), (&json!(2), &json!(0)));
}

#[tokio::test]
async fn an_edit_starts_no_server_and_the_summary_can_be_switched_off() {
    let Some(scene) = served(&[TRICKS, ("a.x", "")], json!({})) else { return };
    assert_eq!(edit(&scene, append("bad")).await.value.get("diagnostics"), None);

    let Some(scene) = served(&[TRICKS, ("a.x", "")], json!({ "versionedEdit": { "diagnosticsOnWrite": false } }))
    else {
        return;
    };
    scene.trick("uptime").await.unwrap();
    assert_eq!(edit(&scene, append("bad")).await.value.get("diagnostics"), None);
}

#[tokio::test]
async fn a_slow_server_delays_an_edit_only_briefly_and_stays_up() {
    let Some(scene) = served(&[TRICKS, ("a.x", "")], json!({ "lsp": { "editTimeoutMs": 50 } })) else {
        return;
    };
    let started = scene.trick("uptime").await.unwrap();
    let reply = edit(&scene, append("slow")).await;
    assert_eq!((&reply.value["applied"], &reply.value["diagnostics"]["freshness"]), (&json!(true), &json!("unknown")));
    assert_eq!(scene.trick("uptime").await.unwrap(), started);
}

#[tokio::test]
async fn many_problems_stay_within_the_reply() {
    let Some(scene) = served(&[TRICKS, ("a.x", "")], json!({ "inlineMaxBytes": 1024 })) else {
        return;
    };
    scene.trick("uptime").await.unwrap();
    let reply = edit(&scene, append(&"bad\n".repeat(500))).await;
    assert_eq!(reply.value["diagnostics"]["new"], 500);
    assert!(reply.text.len() <= 1024 && reply.value.to_string().len() <= 1024);
}
