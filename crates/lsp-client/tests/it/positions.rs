use proptest::prelude::*;
use rstest::rstest;
use serde_json::json;
use sightline_lsp_client::{Encoding, Position, Preset, Relation, Text, uri};

use crate::peer::{FILE, URI, connect, options, problems, range, soon, text};

#[tokio::test]
async fn one_windows_file_is_one_document_under_both_its_uris() {
    let path = r"C:\a b\x#.ts";
    let (mut client, mut peer) = connect(options(), json!({})).await;
    client.sync(path, "typescript", text("x"));
    assert_eq!(peer.expect("textDocument/didOpen").await["params"]["textDocument"]["uri"], "file:///C:/a%20b/x%23.ts");

    let params = json!({ "uri": "file:///c%3A/a%20b/x%23.ts", "version": 1, "diagnostics": problems(&["bad"]) });
    peer.send(json!({ "method": "textDocument/publishDiagnostics", "params": params })).await;
    assert_eq!(client.diagnostics(r"c:\a b\x#.ts", soon()).await.unwrap().answer.items[0].message, "bad");
}

#[rstest]
#[case("/a/[id]/é %.ts", "file:///a/%5Bid%5D/%C3%A9%20%25.ts")]
#[case(r"/a/back\slash?", "file:///a/back%5Cslash%3F")]
#[case(r"\\server\share\a.c", "file://server/share/a.c")]
fn paths_and_uris_correspond(#[case] path: &str, #[case] expected: &str) {
    assert_eq!(uri::from_path(path), expected);
    assert_eq!(uri::to_path(expected).as_deref(), Some(path));
}

#[rstest]
#[case(json!({ "positionEncoding": "utf-8" }), 7)]
#[case(json!({}), 4)]
#[case(json!({ "positionEncoding": "utf-32" }), 3)]
#[tokio::test]
async fn columns_use_the_negotiated_encoding(#[case] capabilities: serde_json::Value, #[case] column: u32) {
    let (mut client, mut peer) = connect(options(), capabilities).await;
    let source = text("\u{feff}é😀 x\r\n");
    let offset = source.as_str().find('x').unwrap();
    client.sync(FILE, "x", source.clone());
    assert_eq!(peer.expect("textDocument/didOpen").await["params"]["textDocument"]["text"], "é😀 x\r\n");

    let (found, params) = tokio::join!(
        client.locations(Relation::Definition, FILE, offset, soon()),
        peer.reply("textDocument/definition", json!({ "uri": URI, "range": range(0, column) })),
    );
    assert_eq!(params["position"], json!({ "line": 0, "character": column }));
    assert_eq!(source.offset(found.unwrap().items[0].start), Some(offset));
}

#[test]
fn every_line_ending_counts_and_a_long_column_means_the_end() {
    let source = Text::new("a\rb\r\nc\n");
    let at = |line, column| source.offset(Position { line, column, encoding: Encoding::Utf16 });
    assert_eq!([at(1, 0), at(1, 9), at(2, 0), at(3, 0), at(4, 0)], [Some(2), Some(3), Some(5), Some(7), None]);
}

#[rstest]
#[case("/usr/bin/clangd-22", Some("clangd"))]
#[case(r"C:\go\gopls.exe", Some("gopls"))]
#[case("/opt/clangd/wrapper", None)]
#[case("tsc-watch", None)]
fn presets_are_known_by_their_executable(#[case] program: &str, #[case] name: Option<&str>) {
    assert_eq!(Preset::for_program(program).map(|preset| preset.name.as_str()), name);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn offsets_round_trip(source in "[aé😀\n\r]{0,30}") {
        let indexed = Text::new(source.as_str());
        for (offset, _) in source.char_indices().filter(|&(at, each)| each != '\n' || !source[..at].ends_with('\r')) {
            for encoding in [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32] {
                prop_assert_eq!(indexed.offset(indexed.position(offset, encoding)), Some(offset));
            }
        }
    }

    #[test]
    fn paths_round_trip(path in "(/x[^/\\x00]{0,8}){1,4}".prop_filter("not a drive", |path| !path.starts_with("/x:"))) {
        prop_assert_eq!(uri::to_path(&uri::from_path(&path)), Some(path));
    }
}
