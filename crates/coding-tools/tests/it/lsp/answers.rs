//! Positions, normalising, paging and limits.

use rstest::rstest;
use serde_json::{Value, json};
use sightline_coding_tools::{Call, ErrorCode, Tool};

use super::{TRICKS, served};

fn references() -> Value {
    json!({ "action": "references", "file": "a.x", "line": 1, "symbol": "name" })
}

fn with(mut arguments: Value, key: &str, value: impl Into<Value>) -> Value {
    arguments[key] = value.into();
    arguments
}

#[rstest]
#[case(json!({ "line": 1, "column": 4 }), "at name.names name b")]
#[case(json!({ "line": 1, "symbol": "names" }), "at names name b")]
#[case(json!({ "line": 1, "symbol": "name.names" }), "at names name b")]
#[case(json!({ "line": 1, "symbol": "name" }), "at name.names name b")]
#[case(json!({ "line": 1, "symbol": "name", "column": 16 }), "at name b")]
#[case(json!({ "line": 2, "symbol": "c" }), "at c")]
#[case(json!({ "line": 1, "column": 2 }), "column 2 is not at a character of line 1, which has 20 UTF-16 units")]
#[case(json!({ "line": 1, "column": 22 }), "column 22 is not at a character")]
#[case(json!({ "line": 3, "column": 1 }), "line 3 is past the end: the file has 2 lines")]
#[case(json!({ "line": 2, "symbol": "name" }), "\"name\" is not on line 2: \"b\\rc\". The symbol is on lines [1]")]
#[case(json!({ "symbol": "c" }), "at c")]
#[case(json!({ "symbol": "b" }), "line is missing. The symbol is on lines [1, 2]")]
#[case(json!({ "line": 1 }), "this action needs a line, and a symbol or a column")]
#[case(json!({ "line": 0, "column": 1 }), "line, column and limit count from 1")]
#[tokio::test]
async fn a_position_is_checked_against_the_exact_line(#[case] position: Value, #[case] expected: &str) {
    let Some(scene) = served(&[("a.x", "\u{feff}😀 name.names name b\r\nb\rc")], json!({})) else {
        return;
    };
    match scene.lsp(with(with(position, "action", "hover"), "file", "a.x")).await {
        Ok(reply) => assert_eq!(reply.text, expected),
        Err(error) => {
            assert!(error.code == ErrorCode::InvalidArguments && error.message.starts_with(expected), "{error}")
        }
    }
}

#[tokio::test]
async fn locations_are_sorted_deduplicated_and_counted() {
    let Some(scene) = served(&[("a.x", "name name\n"), ("b/é.x", "x\n😀name\n")], json!({})) else {
        return;
    };
    scene.put("latin.x", b"\xe9\n");
    let outside = json!({ "uri": "file:///elsewhere/c.x", "range": super::range(0, 0) });
    let at = |name, line, character| scene.place(name, line, character);
    scene.script(json!([
        at("b/é.x", 1, 2),
        at("a.x", 0, 5),
        at("a.x", 0, 0),
        at("a.x", 0, 5),
        at("a.x", 9, 0),
        at("gone.x", 0, 0),
        at("latin.x", 0, 0),
        outside,
        7
    ]));

    let reply = scene.lsp(references()).await.unwrap();
    let counts = json!({ "duplicates": 1, "invalid": 3, "outsideWorkspace": 1, "omitted": 0, "sourceBytes": 10 });
    assert_eq!((&reply.value["counts"], &reply.value["complete"]), (&counts, &json!(false)));
    assert_eq!(reply.value["items"][2], json!({ "file": "b/é.x", "line": 2, "column": 3, "text": "😀name" }));
    assert_eq!(
        reply.text,
        "4 references; 1 outside the workspace not shown\na.x\n1:name name\nb/é.x\n2:😀name\nlatin.x\n\
         (line 1, column 1; too long or not readable)\nIncomplete: 3 entries were malformed or name no existing place"
    );
}

#[tokio::test]
async fn only_the_lines_on_a_delivered_page_can_be_edited() {
    let long = format!("name{}\n", " ".repeat(600));
    let Some(scene) = served(&[("a.x", &format!("name 1\n{long}name 3\n"))], json!({})) else {
        return;
    };
    scene.script((0..3).map(|line| scene.place("a.x", line, 0)).collect());
    let edit = async |line: u32| {
        let operations = json!([{ "op": "replace", "start": line, "text": "x", "expect": "name" }]);
        let arguments = json!({ "file": "a.x", "operations": operations }).to_string();
        scene.tools.run(Tool::EditRanges, &scene.call, &arguments).await.map(|_| ()).map_err(|error| error.code)
    };
    scene.lsp(with(references(), "limit", 2)).await.unwrap();
    assert_eq!(
        [edit(3).await, edit(2).await, edit(1).await],
        [Err(ErrorCode::NotObserved), Err(ErrorCode::NotObserved), Ok(())]
    );
}

#[tokio::test]
async fn pages_fit_their_bytes_and_end_at_the_cap() {
    let config = json!({ "inlineMaxBytes": 1024, "lsp": { "maxTotalItems": 40 } });
    let Some(scene) = served(&[("a.x", &"name\n".repeat(41))], config) else { return };
    scene.script((0..41).map(|line| scene.place("a.x", line, 0)).collect());
    let (mut lines, mut arguments) = (Vec::new(), references());
    loop {
        let reply = scene.lsp(arguments).await.unwrap();
        assert!(reply.text.len() <= 1024 && reply.value.to_string().len() <= 1024);
        assert_eq!(reply.value["limitReasons"], json!(["1 entries were left out (lsp.maxTotalItems)"]));
        lines.extend(reply.value["items"].as_array().unwrap().iter().map(|item| item["line"].as_u64().unwrap()));
        let Some(cursor) = reply.value["cursor"].as_str() else { break };
        arguments = with(references(), "cursor", cursor);
        let stranger = Call { session: "other".into(), ..scene.call.clone() };
        assert!(scene.tools.run(Tool::Lsp, &stranger, &arguments.to_string()).await.is_err());
    }
    assert_eq!(lines, Vec::from_iter(1..=40));
}

#[tokio::test]
async fn a_later_page_is_neither_fresh_nor_seen_once_its_file_has_changed() {
    let Some(scene) = served(&[("a.x", "bad\nbad\n")], json!({})) else { return };
    let arguments = json!({ "action": "diagnostics", "file": "a.x", "limit": 1 });
    let first = scene.lsp(arguments.clone()).await.unwrap();
    let next = with(arguments, "cursor", first.value["cursor"].clone());
    assert_eq!(
        scene.lsp(next.clone()).await.unwrap().text,
        "2 problems (fresh), showing 2-2\na.x\n2:bad\n  ^ error at column 1: bad 1:is wrong"
    );
    scene.put("a.x", "good\n");
    let reply = scene.lsp(next).await.unwrap();
    assert_eq!(
        (&reply.value["freshness"], &reply.value["complete"], reply.seen.len()),
        (&json!("stale"), &json!(false), 0)
    );
}

#[tokio::test]
async fn a_silent_indexer_is_believed_only_if_every_file_with_the_name_is_in_its_answer() {
    let files =
        [("a.x", "name\n"), ("b.x", "name\n"), ("c.x", "names\n"), ("out/d.x", "name\n"), (".gitignore", "out/\n")];
    let Some(scene) = served(&files, json!({ "server": { "flag": "--mute" } })) else { return };
    scene.script(json!([scene.place("a.x", 0, 0)]));
    assert_eq!(
        scene.lsp(references()).await.unwrap().value["limitReasons"],
        json!(["the server has not said that it finished indexing"])
    );
    scene.script(json!([scene.place("a.x", 0, 0), scene.place("b.x", 0, 0)]));
    assert_eq!(scene.lsp(references()).await.unwrap().value["complete"], true);
}

#[tokio::test]
async fn workspace_symbols_put_exact_names_first_and_say_which_languages_were_left_out() {
    let Some(scene) = served(&[("a.x", "names\nname\n"), ("b.go", "name\n")], json!({ "lsp": { "presets": false } }))
    else {
        return;
    };
    let symbol = |name, line| json!({ "name": name, "kind": 12, "location": scene.place("a.x", line, 0) });
    scene.script(json!([symbol("names", 0), symbol("name", 1)]));
    let text = scene.lsp(json!({ "action": "symbols", "query": "name" })).await.unwrap().text;
    let expected =
        "2 symbols\na.x\n2:name\n  ^ function\n1:names\n  ^ function\nIncomplete: files like b.go were not searched";
    assert!(text.starts_with(expected), "{text}");
}

#[tokio::test]
async fn a_long_hover_is_cut_and_says_so() {
    let Some(scene) = served(&[TRICKS], json!({ "inlineMaxBytes": 1024 })) else { return };
    let reply = scene.lsp(json!({ "action": "hover", "file": TRICKS.0, "line": 2, "symbol": "long" })).await.unwrap();
    assert!(reply.value.to_string().len() <= 1024 && reply.text.starts_with("é\"é"));
    assert_eq!(reply.value["limitReasons"], json!(["the text has 60000 bytes and was cut (inlineMaxBytes)"]));
}

#[tokio::test]
async fn a_file_is_given_whole_or_not_at_all() {
    let config = json!({ "codeRead": { "maxFileBytes": 1 }, "lsp": { "maxDocumentBytes": 4 } });
    let Some(scene) = served(&[("fits.x", "bad\n"), ("over.x", "bad!\n")], config) else { return };
    scene.put("latin.x", b"\xe9\n");
    let check = async |file: &str| scene.lsp(json!({ "action": "diagnostics", "file": file })).await;
    assert_eq!(check("fits.x").await.unwrap().value["total"], 1);
    for (file, cause) in [
        ("over.x", "lsp.maxDocumentBytes"),
        ("latin.x", "UTF-8"),
        ("../a.x", "outside the workspace"),
        ("no.x", "does not exist"),
    ] {
        let error = check(file).await.unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}

#[tokio::test]
async fn a_pull_that_times_out_is_unknown() {
    let Some(scene) = served(&[("a.x", "slow\n")], json!({ "lsp": { "timeoutMs": 2500 } })) else {
        return;
    };
    let reply = scene.lsp(json!({ "action": "diagnostics", "file": "a.x" })).await.unwrap();
    assert_eq!((&reply.value["freshness"], &reply.value["complete"]), (&json!("unknown"), &json!(false)));
    assert!(reply.text.starts_with("Not known whether there are problems"));
}
