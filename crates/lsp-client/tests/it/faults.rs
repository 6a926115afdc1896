use rstest::rstest;
use serde_json::json;
use sightline_lsp_client::Error;

use crate::peer::{FILE, opened, options, soon, within};

#[tokio::test]
async fn silence_hits_the_deadline_cancels_the_request_and_ignores_the_late_answer() {
    let (client, mut peer) = opened(options()).await;
    assert_eq!(client.hover(FILE, 0, within(30)).await, Err(Error::Timeout("textDocument/hover")));
    let id = peer.expect("textDocument/hover").await["id"].take();
    assert_eq!(peer.expect("$/cancelRequest").await["params"]["id"], id);

    peer.send(json!({ "id": id, "result": { "contents": "late" } })).await;
    let (found, _) =
        tokio::join!(client.hover(FILE, 0, soon()), peer.reply("textDocument/hover", json!({ "contents": "now" })));
    assert_eq!(found.unwrap().items, ["now"]);
}

#[tokio::test]
async fn dropping_a_query_cancels_its_request() {
    let (client, mut peer) = opened(options()).await;
    let request = tokio::select! {
        request = peer.expect("textDocument/hover") => request,
        _ = client.hover(FILE, 0, soon()) => unreachable!("nothing answers"),
    };
    assert_eq!(peer.expect("$/cancelRequest").await["params"]["id"], request["id"]);
}

#[rstest]
#[case("Segmentation fault\n", "sent something that is not LSP: \"Segmentation fault\"")]
#[case("Content-Length: 3\r\n\r\n{{{", "sent something that is not LSP: key must be a string at line 1 column 2")]
#[case("Content-Length: 16777217\r\n\r\n", "sent a message of 16777217 bytes, over the limit of 16777216")]
#[tokio::test]
async fn a_broken_stream_fails_this_request_and_the_later_ones(#[case] bytes: &str, #[case] message: &str) {
    let (client, mut peer) = opened(options()).await;
    let (found, _) = tokio::join!(client.hover(FILE, 0, soon()), peer.write(bytes.as_bytes()));
    assert_eq!(found.unwrap_err().to_string(), message);
    assert_eq!(client.diagnostics(FILE, soon()).await.err(), client.failure());
}

#[tokio::test]
async fn death_in_mid_request_is_reported_at_once() {
    let (client, mut peer) = opened(options()).await;
    let (found, _) = tokio::join!(client.hover(FILE, 0, soon()), async move { peer.next().await });
    assert_eq!(found, Err(Error::Closed));
}

#[tokio::test]
async fn a_flood_of_diagnostics_ends_the_connection() {
    let mut options = options();
    options.limits.max_diagnostic_bytes = 1 << 20;
    let (client, mut peer) = opened(options).await;
    let noise = "x".repeat(1 << 18);
    let (found, ()) =
        tokio::join!(client.hover(FILE, 0, soon()), async { while peer.push(Some(1), &[&noise]).await {} });
    assert_eq!(found, Err(Error::Flood));
}

#[tokio::test]
async fn an_ignored_shutdown_ends_at_the_deadline() {
    let (client, _peer) = opened(options()).await;
    assert_eq!(client.shutdown(within(30)).await, Err(Error::Timeout("shutdown")));
}
