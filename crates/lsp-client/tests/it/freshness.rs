use std::time::{Duration, Instant};

use serde_json::json;
use sightline_lsp_client::{Client, DiagnosticsRule, FileChange, Freshness, Gap, Options};

use crate::peer::{FILE, connect, opened, options, problems, soon, text, within};

async fn diagnosed(client: &Client, deadline: Instant) -> (Freshness, Vec<String>) {
    let found = client.diagnostics(FILE, deadline).await.unwrap();
    assert_eq!(found.answer.gaps.is_empty(), found.freshness == Freshness::Fresh);
    (found.freshness, found.answer.items.into_iter().map(|each| each.message).collect())
}

fn with_rule(rule: DiagnosticsRule) -> Options {
    let mut options = options();
    options.profile.diagnostics = rule;
    options
}

#[tokio::test]
async fn a_fixed_error_is_not_reported_as_fresh() {
    let (mut client, mut peer) = opened(options()).await;
    client.sync(FILE, "x", text("fixed\n"));
    assert_eq!(peer.expect("textDocument/didChange").await["params"]["textDocument"]["version"], 2);
    peer.push(Some(1), &["old"]).await;
    assert_eq!(diagnosed(&client, within(200)).await, (Freshness::Stale, vec!["old".into()]));
    peer.push(Some(2), &[]).await;
    peer.push(Some(1), &["old"]).await;
    assert_eq!(diagnosed(&client, soon()).await, (Freshness::Fresh, vec![]));
}

#[tokio::test]
async fn a_versionless_push_is_never_fresh_and_silence_is_unknown() {
    let (client, mut peer) = opened(options()).await;
    assert_eq!(diagnosed(&client, within(50)).await, (Freshness::Unknown, vec![]));
    peer.push(None, &["maybe"]).await;
    assert_eq!(diagnosed(&client, soon()).await, (Freshness::Stale, vec!["maybe".into()]));
}

#[tokio::test]
async fn an_empty_list_must_stand_for_a_while() {
    let (client, mut peer) = opened(options()).await;
    peer.push(Some(1), &[]).await;
    assert_eq!(diagnosed(&client, within(20)).await.0, Freshness::Stale);
    let (found, _) = tokio::join!(diagnosed(&client, soon()), async {
        tokio::time::sleep(Duration::from_millis(50)).await;
        peer.push(Some(1), &["real"]).await
    });
    assert_eq!(found, (Freshness::Fresh, vec!["real".into()]));
}

#[tokio::test]
async fn a_pull_that_is_registered_late_is_used_and_one_that_times_out_is_unknown() {
    let (client, mut peer) = opened(options()).await;
    let (found, ()) = tokio::join!(diagnosed(&client, soon()), async {
        tokio::time::sleep(Duration::from_millis(100)).await;
        let registrations = json!({ "registrations": [{ "id": "1", "method": "textDocument/diagnostic" }] });
        peer.request("client/registerCapability", registrations).await;
        peer.reply("textDocument/diagnostic", json!({ "kind": "full", "items": problems(&["broken"]) })).await;
    });
    assert_eq!(found, (Freshness::Fresh, vec!["broken".into()]));
    assert_eq!(diagnosed(&client, within(50)).await, (Freshness::Unknown, vec![]));
}

#[tokio::test]
async fn a_cancelled_pull_is_repeated_and_a_report_without_a_list_is_unknown() {
    let (mut client, mut peer) = connect(options(), json!({ "diagnosticProvider": {} })).await;
    client.sync(FILE, "x", text("one"));
    peer.expect("textDocument/didOpen").await;
    let (found, ()) = tokio::join!(diagnosed(&client, soon()), async {
        let request = peer.expect("textDocument/diagnostic").await;
        peer.send(json!({ "id": request["id"], "error": { "code": -32802, "message": "later" } })).await;
        peer.reply("textDocument/diagnostic", json!({ "kind": "unchanged" })).await;
    });
    assert_eq!(found, (Freshness::Unknown, vec![]));
}

#[tokio::test]
async fn a_changed_dependency_voids_a_push_until_the_document_is_reopened() {
    let (mut client, mut peer) = opened(with_rule(DiagnosticsRule::Reopen)).await;
    peer.push(Some(1), &[]).await;
    assert_eq!(diagnosed(&client, soon()).await, (Freshness::Fresh, vec![]));

    client.files_changed([("/w/a.h", FileChange::Changed)]);
    assert_eq!(diagnosed(&client, soon()).await.0, Freshness::Stale);
    client.sync(FILE, "x", text("one\n"));
    for method in ["workspace/didChangeWatchedFiles", "textDocument/didClose", "textDocument/didOpen"] {
        peer.expect(method).await;
    }
    peer.push(None, &[]).await;
    peer.push(Some(2), &["undeclared"]).await;
    assert_eq!(diagnosed(&client, soon()).await, (Freshness::Fresh, vec!["undeclared".into()]));
}

#[tokio::test]
async fn diagnostics_over_the_byte_limit_are_cut_in_a_fixed_order() {
    let mut options = with_rule(DiagnosticsRule::Reopen);
    options.limits.max_diagnostic_bytes = 2500;
    let (client, mut peer) = opened(options).await;
    let [a, b, c] = ["a", "b", "c"].map(|letter| letter.repeat(1000));
    peer.push(Some(1), &[&c, &a, &a, &b]).await;
    let found = client.diagnostics(FILE, soon()).await.unwrap().answer;
    assert_eq!(found.items.iter().map(|each| &each.message).collect::<Vec<_>>(), [&a, &b]);
    assert_eq!(found.gaps, [Gap::DiagnosticBytes(2500)]);
}
