use rstest::rstest;
use serde_json::{Value, json};
use sightline_coding_tools::{Config, ErrorCode, Tool, Toolbox, observation::FileErrorKind};

use crate::scene::{Scene, numbered_lines};

#[rstest]
#[case("é\nb\n")]
#[case("\u{feff}é\r\nb\r\n")]
#[case("é\r\nb")]
#[tokio::test]
async fn a_file_reads_alike_however_it_was_saved(#[case] content: &str) {
    let reply = Scene::new(content).run(Tool::CodeRead, json!({"file": "f"})).await.unwrap();
    let version = reply.value["version"].as_str().unwrap();
    assert_eq!(reply.text, format!("f version {version}, 2 lines\n1:é\n2:b"));
    assert_eq!(reply.value, json!({"file": "f", "version": version, "totalLines": 2, "lines": "1:é\n2:b\n"}));
}

#[tokio::test]
async fn the_token_follows_the_exact_bytes() {
    let scene = Scene::new("a\n");
    let first = scene.read(1, 1).await;
    scene.write("a\n");
    assert_eq!(scene.read(1, 1).await, first);
    scene.write("a\r\n");
    assert_ne!(scene.read(1, 1).await, first);
}

#[rstest]
#[case(json!({"defaultLines": 7}), 15)]
#[case(json!({"maxLines": 50}), 2)]
#[case(json!({"maxBytes": 600}), 2)]
#[case(json!({"snapshotMaxBytes": 0}), 1)]
#[tokio::test]
async fn following_next_offset_shows_every_line_once(#[case] limits: Value, #[case] pages: usize) {
    let scene = Scene::configured(numbered_lines(100), json!({"codeRead": limits}));
    let (mut offset, mut seen) = (json!(1), Vec::new());
    while !offset.is_null() {
        let mut window = scene.run(Tool::CodeRead, json!({"file": "f", "offset": offset})).await.unwrap().value;
        seen.push(window["lines"].as_str().unwrap().to_owned());
        offset = window["nextOffset"].take();
    }
    assert_eq!(seen.len(), pages);
    assert_eq!(seen.concat(), (1..=100).map(|number| format!("{number}:line {number};\n")).collect::<String>());
}

#[tokio::test]
async fn an_oversized_line_is_previewed_and_stays_locked() {
    let scene = Scene::configured(format!("a\n{}\nc\n", "é".repeat(9000)), json!({"codeRead": {"maxBytes": 1001}}));
    let reply = scene.run(Tool::CodeRead, json!({"file": "f"})).await.unwrap();
    assert_eq!((&reply.value["lines"], &reply.value["nextOffset"]), (&json!("1:a\n"), &json!(3)));
    assert_eq!(reply.value["unobservedPreview"]["bytes"], 18_000);
    for _ in 0..2 {
        let refusal =
            scene.refusal(&reply.value["version"], json!([{"op": "delete", "start": 2, "expect": "é"}])).await;
        assert_eq!(refusal.code, ErrorCode::NotObserved);
    }
}

#[rstest]
#[case(json!({"file": "f", "offset": 3}), "has 2 lines")]
#[case(json!({"file": "f", "offset": 0}), "count from 1")]
#[case(json!({"file": "f", "limit": -1}), "limit: invalid value: integer `-1`, expected a whole number")]
#[case(json!({"file_path": "f"}), "The form is {\"file\"")]
#[case(json!({}), "missing field `file`")]
#[case(json!(["f"]), "must be a JSON object")]
#[case(json!({"file": " "}), "blank")]
#[case(json!({"file": "."}), "is a directory")]
#[case(json!({"file": "g"}), "does not exist")]
#[tokio::test]
async fn a_bad_call_names_its_cause(#[case] arguments: Value, #[case] cause: &str) {
    let error = Scene::new("a\nb\n").run(Tool::CodeRead, arguments).await.unwrap_err();
    assert!(error.message.contains(cause), "{error}");
}

#[tokio::test]
async fn a_file_just_over_the_limit_is_refused() {
    let scene = Scene::configured("12345", json!({"codeRead": {"maxFileBytes": 5}}));
    scene.read(1, 1).await;
    scene.write("123456");
    let error = scene.run(Tool::CodeRead, json!({"file": "f"})).await.unwrap_err();
    assert_eq!(error.code, ErrorCode::File(FileErrorKind::TooLarge));
    assert!(error.message.contains("codeRead.maxFileBytes"));
}

#[rstest]
#[case(json!({"debug": {"enabled": true}}), "debug.enabled")]
#[case(json!({"inlineMaxBytes": 10}), "inlineMaxBytes")]
#[case(json!({"codeRead": {"maxLines": 0}}), "codeRead.maxLines")]
#[case(json!({"versionedEdit": {"maxOperations": 0}}), "versionedEdit.maxOperations")]
fn a_bad_configuration_names_its_key(#[case] config: Value, #[case] key: &str) {
    assert_eq!(Toolbox::new(serde_json::from_value::<Config>(config).unwrap()).err().unwrap().key, key);
}
