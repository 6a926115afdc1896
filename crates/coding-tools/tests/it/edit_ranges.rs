use rstest::rstest;
use serde_json::{Value, json};
use sightline_coding_tools::{Call, ErrorCode, Tool, observation::FileErrorKind};

use crate::scene::{Scene, numbered_lines, retry_version};

const NO_VERSION: &Value = &Value::Null;

#[rstest]
#[case::new_lines_take_the_file_s_ending("a\r\nb\r\n", json!([{"op": "replace", "start": 1, "text": "x\ny"}]), "x\r\ny\r\nb\r\n")]
#[case::the_bom_stays("\u{feff}a\nb\n", json!([{"op": "replace", "start": 1, "text": "x"}]), "\u{feff}x\nb\n")]
#[case::the_bom_stays_first("\u{feff}a\n", json!([{"op": "insert_before", "start": 1, "text": "\u{feff}x\n"}]), "\u{feff}x\na\n")]
#[case::a_line_keeps_its_own_ending("a\nb\r\nc\n", json!([{"op": "replace", "start": 2, "text": "x\r\ny\n"}]), "a\nx\ny\r\nc\n")]
#[case::no_final_newline_appears("a\nb", json!([{"op": "replace", "start": 2, "text": "x"}]), "a\nx")]
#[case::nor_after_an_insertion("a", json!([{"op": "insert_after", "start": 1, "text": "x"}]), "a\nx")]
#[case::empty_text_is_a_blank_line("a\nb\n", json!([{"op": "replace", "start": 1, "text": ""}]), "\nb\n")]
#[case::delete_keeps_the_line_before("a\nb", json!([{"op": "delete", "start": 2}]), "a\n")]
#[case::append_starts_a_line("a\r\nb", json!([{"op": "append", "text": "x\n"}]), "a\r\nb\r\nx\r\n")]
#[case::append_to_nothing("", json!([{"op": "append", "text": "x"}]), "x")]
#[case::all_at_the_end(
    "a\nb",
    json!([{"op": "append", "text": "z"}, {"op": "insert_after", "start": 2, "text": "y"}, {"op": "delete", "start": 2}]),
    "a\ny\nz"
)]
#[case::all_at_one_place(
    "a\nb\n",
    json!([{"op": "replace", "start": 2, "text": "3"}, {"op": "insert_before", "start": 2, "text": "2"}, {"op": "insert_after", "start": 1, "text": "1"}]),
    "a\n1\n2\n3\n"
)]
#[tokio::test]
async fn operations_give_exactly(#[case] before: &str, #[case] operations: Value, #[case] after: &str) {
    let scene = Scene::new(before);
    let value = scene.edit(&scene.read(1, 9).await, operations).await.unwrap().value;
    assert_eq!(scene.content(), after);
    assert_eq!((&value["applied"], &value["landedExact"]), (&json!(true), &json!(true)));
    assert_eq!((&value["newVersion"], &value["intendedVersion"]), (&scene.read(1, 9).await, &value["newVersion"]));
}

#[rstest]
#[case(json!([]), "operations is empty")]
#[case(json!([{"op": "swap", "start": 1}]), "operations[0].op: unknown variant `swap`")]
#[case(json!([{"op": "replace", "start": 1}]), "text is missing. The form is")]
#[case(json!([{"op": "delete"}]), "start is missing")]
#[case(json!([{"op": "delete", "start": 0}]), "count from 1")]
#[case(json!([{"op": "delete", "start": 2, "end": 1}]), "end is before start")]
#[case(json!([{"op": "delete", "start": 4}]), "Line 4 is past the end, which is line 3")]
#[case(json!([{"op": "insert_after", "start": 4294967295u32, "text": "x", "expect": "a"}]), "that text is at line 1")]
#[case(json!([{"op": "delete", "start": 1, "text": "x"}]), "delete takes no text")]
#[case(json!([{"op": "append", "start": 1, "text": "x"}]), "append takes only text")]
#[case(json!([{"op": "append", "text": "\0"}]), "NUL")]
#[case(json!([{"op": "delete", "start": 1, "expect": ""}]), "Line 1 does not match expect")]
#[case(json!([{"op": "delete", "start": 1, "end": 2, "expectEnd": "c"}]), "does not match expectEnd; that text is at line 3")]
#[case(json!([{"op": "delete", "start": 2, "end": 3}, {"op": "delete", "start": 1, "end": 2}]), "delete 1-2 and delete 2-3 overlap")]
#[case(json!([{"op": "delete", "start": 1, "end": 2}, {"op": "insert_after", "start": 1, "text": "x"}]), "overlap")]
#[case(json!([{"op": "append", "text": ""}, {"op": "append", "text": ""}, {"op": "append", "text": ""}]), "maxOperations")]
#[case(json!([{"op": "replace", "start": 1, "text": "123456789"}]), "maxChangedBytes")]
#[case(json!([{"op": "append", "text": "1234567"}]), "maxFileBytes")]
#[tokio::test]
async fn a_bad_call_changes_nothing_and_names_its_cause(#[case] operations: Value, #[case] cause: &str) {
    let limits =
        json!({"versionedEdit": {"maxOperations": 2, "maxChangedBytes": 10}, "codeRead": {"maxFileBytes": 12}});
    let scene = Scene::configured("a\nb\nc\n", limits);
    let error = scene.refusal(&scene.read(1, 9).await, operations).await;
    assert!(error.message.contains(cause), "{error}");
}

#[tokio::test]
async fn distant_latin_1_is_refused_by_name() {
    let scene = Scene::new(b"n=1\n#\xE9\n");
    let error = scene.refusal(NO_VERSION, json!([{"op": "delete", "start": 1, "expect": "n=1"}])).await;
    assert!(error.message.contains("not valid UTF-8 (line 2); convert its encoding"), "{error}");
}

#[tokio::test]
async fn an_unseen_line_is_shown_and_the_retry_lands() {
    let scene = Scene::new(numbered_lines(100));
    let version = scene.read(1, 5).await;
    let edit = json!([{"op": "replace", "start": 80, "text": "x", "expect": "line 80"}]);
    let refusal = scene.refusal(&version, edit.clone()).await;
    assert_eq!(refusal.code, ErrorCode::NotObserved);
    assert!(refusal.message.contains("\n80:line 80;\n"), "{refusal}");
    let unconfirmed = scene.refusal(&version, json!([{"op": "delete", "start": 80}])).await;
    assert!(unconfirmed.message.contains("Add expect"), "{unconfirmed}");
    scene.edit(&version, edit).await.unwrap();
}

#[tokio::test]
async fn lines_of_earlier_windows_stay_seen() {
    let scene = Scene::new(numbered_lines(100));
    scene.read(1, 3).await;
    scene.read(50, 3).await;
    scene.edit(&scene.read(10, 3).await, json!([{"op": "insert_after", "start": 51, "text": "x"}])).await.unwrap();
}

#[tokio::test]
async fn a_new_token_with_old_numbers_is_refused() {
    let scene = Scene::new("a\nb\nc\nd\n");
    let old = scene.read(1, 9).await;
    let new = &scene.edit(&old, json!([{"op": "insert_before", "start": 1, "text": "x\ny"}])).await.unwrap().value["newVersion"];
    let replace = |start, expect| json!([{"op": "replace", "start": start, "text": "z", "expect": expect}]);
    assert!(scene.refusal(new, replace(3, json!("c"))).await.message.contains("that text is at line 5"));
    assert_eq!(scene.refusal(new, replace(3, json!(null))).await.code, ErrorCode::UncertainLine);
    assert_eq!(scene.refusal(&old, replace(5, json!("c"))).await.code, ErrorCode::File(FileErrorKind::Stale));
    scene.edit(new, replace(5, json!("c"))).await.unwrap();
    assert_eq!(scene.content(), "x\ny\na\nb\nz\nd\n");
}

#[tokio::test]
async fn lines_that_did_not_move_need_no_expect() {
    let scene = Scene::new("a\nb\nc\n");
    let edited = scene.edit(&scene.read(1, 9).await, json!([{"op": "delete", "start": 2}])).await.unwrap();
    let first = json!([{"op": "delete", "start": 1}]);
    assert_eq!(scene.refusal(NO_VERSION, first.clone()).await.code, ErrorCode::UncertainLine);
    scene.edit(&edited.value["newVersion"], first).await.unwrap();
}

#[rstest]
#[case(2, "x\ny\na\n}\nb\n}\n")]
#[case(4, "x\n}\na\ny\nb\n}\n")]
#[tokio::test]
async fn twins_are_both_shown_and_one_retry_picks_either(#[case] pick: u32, #[case] after: &str) {
    let scene = Scene::new("a\n}\nb\n}\n");
    let shift = json!([{"op": "insert_before", "start": 1, "text": "x\n}"}]);
    let version = &scene.edit(&scene.read(1, 9).await, shift).await.unwrap().value["newVersion"];
    let replace = |start| json!([{"op": "replace", "start": start, "text": "y", "expect": "}"}]);
    scene.refusal(version, replace(2)).await;
    let refusal = scene.refusal(version, replace(2)).await;
    assert!(refusal.message.contains("\n2:}\n3:a\n4:}\n"), "{refusal}");
    scene.edit(&retry_version(&refusal), replace(pick)).await.unwrap();
    assert_eq!(scene.content(), after);
}

#[tokio::test]
async fn after_an_outside_change_the_refusal_carries_the_moved_range() {
    let scene = Scene::new(numbered_lines(60));
    let old = scene.read(1, 60).await;
    scene.write("new\n".repeat(20) + &numbered_lines(60));
    let delete = |start: u32| json!([{"op": "delete", "start": start, "end": start + 9, "expect": "line 3;", "expectEnd": "line 12"}]);
    let refusal = scene.refusal(&old, delete(3)).await;
    assert_eq!(refusal.code, ErrorCode::File(FileErrorKind::Stale));
    assert!(refusal.message.contains("at line 23"), "{refusal}");
    scene.edit(&retry_version(&refusal), delete(23)).await.unwrap();
}

#[tokio::test]
async fn a_token_is_no_use_to_another_session_or_toolbox() {
    let mut scene = Scene::new("a\n");
    let (version, append) = (scene.read(1, 1).await, json!([{"op": "append", "text": "x"}]));
    let owner = std::mem::replace(&mut scene.call, Call::local(scene.directory.path().to_str().unwrap()));
    assert_eq!(scene.refusal(&version, append.clone()).await.code, ErrorCode::NotObserved);
    (scene.call, scene.tools) = (owner, Scene::new("").tools);
    assert_eq!(scene.refusal(&version, append).await.code, ErrorCode::File(FileErrorKind::Stale));
}

#[tokio::test]
async fn an_operator_can_waive_seen_lines_but_not_the_version() {
    let scene = Scene::configured(numbered_lines(9), json!({"versionedEdit": {"requireObservedRanges": false}}));
    let version = scene.read(1, 1).await;
    scene.edit(&version, json!([{"op": "delete", "start": 8}])).await.unwrap();
    scene.refusal(&version, json!([{"op": "delete", "start": 1}])).await;
}

#[tokio::test]
async fn the_reply_shows_a_stray_brace() {
    let scene = Scene::new("fn f() {\n a();\n}\n");
    let edit = json!([{"op": "replace", "start": 1, "end": 2, "text": "fn f() {\n b();\n}"}]);
    let reply = scene.edit(&scene.read(1, 9).await, edit).await.unwrap();
    assert!(reply.text.ends_with("\n3:}\n4:}"), "{}", reply.text);
    assert_eq!(reply.value["diff"], "@@ -1,3 +1,4 @@\n-fn f() {\n- a();\n+fn f() {\n+ b();\n+}\n }\n");
}

#[tokio::test]
async fn replies_and_refusals_stay_within_the_inline_limit() {
    let scene = Scene::configured("\"quoted\"\t\u{1}é\n".repeat(2000), json!({"inlineMaxBytes": 1024}));
    let operations: Value =
        (0..100).map(|at| json!({"op": "delete", "start": at * 20 + 1, "end": at * 20 + 9})).collect();
    assert!(scene.refusal(NO_VERSION, operations.clone()).await.message.len() <= 1024);
    let version = scene.run(Tool::CodeRead, json!({"file": "f", "limit": 2000})).await.unwrap().value["version"].take();
    let reply = scene.edit(&version, operations).await.unwrap();
    assert!(reply.text.len() <= 1024 && reply.value.to_string().len() <= 1024);
    assert!(reply.value["diff"].as_str().unwrap().len() > 300);
    assert_eq!(reply.value["diffTruncatedBy"], "inlineMaxBytes");
}

#[tokio::test]
async fn of_many_edits_on_one_version_exactly_one_lands() {
    let scene = Scene::new(numbered_lines(20));
    let version = scene.read(1, 20).await;
    let edits = (1..=20).map(|start| scene.edit(&version, json!([{"op": "delete", "start": start}])));
    let landed = futures_util::future::join_all(edits).await.iter().filter(|outcome| outcome.is_ok()).count();
    assert_eq!((landed, scene.content().lines().count()), (1, 19));
}

#[tokio::test]
async fn a_cancelled_call_writes_nothing() {
    let scene = Scene::new("a\n");
    let version = scene.read(1, 1).await;
    scene.call.cancel.cancel();
    assert_eq!(scene.refusal(&version, json!([{"op": "delete", "start": 1}])).await.code, ErrorCode::Cancelled);
}

#[tokio::test]
async fn a_long_run_of_edits_below_a_line_casts_no_doubt_on_it() {
    let scene = Scene::new("}\n}\nend\n");
    scene.read(1, 3).await;
    for _ in 0..100 {
        let brace = json!({"op": "replace", "start": 2, "text": "}", "expect": "}"});
        scene.edit(NO_VERSION, json!([brace, {"op": "append", "text": "more\n"}])).await.unwrap();
    }
}

#[tokio::test]
async fn a_file_whose_lines_end_in_cr_alone_is_not_replaced_for_its_first_line() {
    let scene = Scene::new("import a\rimport b\r");
    let read = scene.run(Tool::CodeRead, json!({"file": "f"})).await.unwrap();
    assert!(read.text.contains("1 lines, as CR alone ends no line"), "{}", read.text);
    let first = json!([{"op": "replace", "start": 1, "expect": "import a", "text": "x"}]);
    assert!(scene.refusal(&Value::Null, first.clone()).await.message.contains("whole file, as CR alone"));
    scene.edit(&read.value["version"], first).await.unwrap();
}
