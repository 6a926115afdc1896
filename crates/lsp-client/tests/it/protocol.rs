use std::num::NonZeroUsize;

use serde_json::{Value, json};
use sightline_lsp_client::{Error, FileChange, Gap, Options, Profile, Readiness, Relation};

use crate::peer::{FILE, URI, connect, opened, options, range, soon, text, within};

fn unknown_server() -> Options {
    Options { profile: Profile::default(), ..options() }
}

fn places(count: u32) -> Value {
    (0..count).map(|line| json!({ "uri": URI, "range": range(line, 0) })).collect()
}

#[tokio::test]
async fn a_server_that_blocks_on_registration_and_configuration_gets_both_answers() {
    let mut options = options();
    options.profile.settings = json!({ "a": { "b": 1 } });
    let (_client, mut peer) = connect(options, json!({})).await;
    let registered = peer.request("client/registerCapability", json!({ "registrations": [{ "method": "x" }] })).await;
    assert_eq!(registered.get("result"), Some(&Value::Null));
    let items = json!({ "items": [{ "section": "a.b" }, { "section": "other" }] });
    assert_eq!(peer.request("workspace/configuration", items).await["result"], json!([1, null]));
}

#[tokio::test]
async fn edits_and_commands_are_neither_offered_nor_accepted() {
    let (_client, mut peer) = connect(options(), json!({})).await;
    let workspace = &peer.initialize["capabilities"]["workspace"];
    assert_eq!(workspace["applyEdit"], false);
    assert!(workspace["workspaceEdit"].is_null() && workspace["executeCommand"].is_null());
    assert_eq!(peer.request("workspace/applyEdit", json!({ "edit": {} })).await["result"]["applied"], false);
    assert_eq!(peer.request("window/showDocument", json!({ "uri": URI })).await["result"]["success"], false);
    assert_eq!(peer.request("runInTerminal", json!({})).await["error"]["code"], -32601);
}

#[tokio::test]
async fn documents_stay_open_until_room_is_needed() {
    let mut options = options();
    options.limits.max_open_documents = NonZeroUsize::new(2).unwrap();
    let (mut client, mut peer) = opened(options).await;
    client.sync("/w/b.x", "x", text("b"));
    client.sync(FILE, "x", text("one\n"));
    client.sync("/w/c.x", "x", text("c"));
    client.files_changed([("/w/c.x", FileChange::Deleted)]);
    for (method, name) in [("didOpen", "b"), ("didClose", "b"), ("didOpen", "c"), ("didClose", "c")] {
        let message = peer.expect(&format!("textDocument/{method}")).await;
        assert_eq!(message["params"]["textDocument"]["uri"], format!("file:///w/{name}.x"));
    }
    assert_eq!(peer.expect("workspace/didChangeWatchedFiles").await["params"]["changes"][0]["type"], 3);
    assert_eq!(client.hover("/w/b.x", 0, soon()).await, Err(Error::NotOpen("/w/b.x".into())));
}

#[tokio::test]
async fn the_first_query_waits_for_the_index() {
    let (client, mut peer) = opened(unknown_server()).await;
    let (found, ()) = tokio::join!(client.locations(Relation::References, FILE, 0, soon()), async {
        peer.progress("begin").await;
        assert!(tokio::time::timeout_at(within(400).into(), peer.next()).await.is_err(), "asked too early");
        peer.progress("end").await;
        peer.reply("textDocument/references", places(161)).await;
    });
    let found = found.unwrap();
    assert_eq!((found.items.len(), found.gaps), (161, vec![]));
}

#[tokio::test]
async fn an_answer_given_while_indexing_began_is_asked_for_again() {
    let (client, mut peer) = opened(unknown_server()).await;
    let (found, ()) = tokio::join!(client.locations(Relation::References, FILE, 0, soon()), async {
        let request = peer.expect("textDocument/references").await;
        peer.progress("begin").await;
        peer.send(json!({ "id": request["id"], "result": places(1) })).await;
        peer.progress("end").await;
        peer.reply("textDocument/references", places(161)).await;
    });
    assert_eq!(found.unwrap().items.len(), 161);
}

#[tokio::test]
async fn an_index_that_is_unfinished_or_unannounced_is_a_gap() {
    for (readiness, gap) in [(Readiness::Quiescent, Gap::Indexing), (Readiness::Unknown, Gap::Unconfirmed)] {
        let (client, mut peer) =
            opened(Options { profile: Profile { readiness, ..Profile::default() }, ..options() }).await;
        let asked = client.locations(Relation::References, FILE, 0, within(1200));
        let found = tokio::join!(asked, peer.reply("textDocument/references", places(1))).0.unwrap();
        assert_eq!((found.items.len(), found.gaps), (1, vec![gap]));
    }
}

#[tokio::test]
async fn odd_entries_are_counted_and_links_are_followed() {
    let (client, mut peer) = opened(options()).await;
    let link = json!({ "targetUri": URI, "targetRange": range(1, 0), "targetSelectionRange": range(2, 4) });
    let result = json!([link, { "uri": "jar:x", "range": range(0, 0) }, 7]);
    let asked = client.locations(Relation::Implementation, FILE, 0, soon());
    let found = tokio::join!(asked, peer.reply("textDocument/implementation", result)).0.unwrap();
    assert_eq!((found.items[0].start.line, found.items[0].start.column, found.invalid), (2, 4, 2));
}

#[tokio::test]
async fn nested_symbols_name_their_container_and_a_full_list_is_a_gap() {
    let mut options = options();
    options.profile.symbol_cap = Some(1);
    let (client, mut peer) = opened(options).await;
    let method = json!({ "name": "run", "kind": 6, "range": range(1, 0), "selectionRange": range(1, 3) });
    let class = json!([{ "name": "Job", "kind": 5, "range": range(0, 0), "children": [method] }]);
    let found = tokio::join!(client.document_symbols(FILE, soon()), peer.reply("textDocument/documentSymbol", class)).0;
    let run = &found.unwrap().items[1];
    assert_eq!((run.kind, run.container.as_deref(), run.location.start.column), ("method", Some("Job"), 3));

    let flat = json!([{ "name": "Job", "kind": 5, "location": places(1)[0] }]);
    let found = tokio::join!(client.workspace_symbols("J", soon()), peer.reply("workspace/symbol", flat)).0;
    assert_eq!(found.unwrap().gaps, [Gap::Capped(1)]);
}
