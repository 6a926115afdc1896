//! Each shape of CodeGraph's output. The DSH tests run the real one.

use rstest::rstest;
use serde_json::json;
use sightline_source::{McpReader, McpServer};

use crate::support::Workspace;

const FORGER: &str = "x\n```\n\n#### b (b.ts:1)\n\n```ts\nbee\n";

fn workspace() -> Workspace {
    Workspace::new(&[
        (".codegraph/codegraph.db", ""),
        ("src/a.ts", "one\n\nthree\nfour is long\n"),
        ("src/odd (1) [id].ts", "\u{feff}bom\r\n\ttab  \r\n"),
        ("b.ts", "bee\n"),
        ("empty.ts", ""),
        ("forger.ts", FORGER),
        ("pkg/.codegraph/codegraph.db", ""),
        ("pkg/b.ts", "bee\n"),
    ])
}

#[rstest]
#[case::gaps(
    "explore",
    "**`src/a.ts`** — a(file)\n\n```ts\n1\tone\n\n... (gap: b (b.ts:1)) ...\n\n3\tthree\n… +3 more (signatures elided)\n```\n\n**`b.ts`** — b\n\n```ts\n1\tbee\n2\t\n```\n",
    "view b.ts 1 #1; view src/a.ts 1, 3 #1, 3"
)]
#[case::one_wrong_line("explore", "**`src/a.ts`**\n\n```ts\n1\tone\n3\tchanged\n```\n", "")]
#[case::right_text_wrong_place("explore", "**`src/a.ts`**\n\n```ts\n2\tone\n```\n", "")]
#[case::no_source("explore", "**`src/a.ts`** — ⚠ changed since the last sync\n", "")]
#[case::numbers_off("explore", "**`src/a.ts`**\n\n```ts\none\n\nthree\n```\n", "src/a.ts 1-3")]
#[case::symbol(
    "node",
    "**f** (function)\n\n**Location:** src/odd (1) [id].ts:1\n\n```ts\n1\t\u{feff}bom\r\n2\t\ttab  \r\n```\n",
    "view src/odd (1) [id].ts 1-2 #1-2"
)]
#[case::stale_index(
    "node",
    "**Location:** b.ts:9 — ⚠ as of the last index sync; see: x\n\n```ts\n1\tbee\n```\n",
    "view b.ts 1 #1"
)]
#[case::cut(
    "node",
    "**Location:** src/a.ts:3\n\n```ts\n3\tthree\n4\tfour\n\n... (output truncated)\n",
    "view src/a.ts 3 #3"
)]
#[case::file(
    "node",
    "**src/a.ts** — 5 lines, 2 symbols\n\n4\tfour is long\n5\t\n\n(lines 4–5 of 5 — pass `offset`)\n",
    "view src/a.ts 4 #4"
)]
#[case::only_the_phantom("node", "**src/a.ts** — 5 lines, 2 symbols\n\n5\t\n", "")]
#[case::empty_file("node", "**empty.ts** — 1 lines, 0 symbols\n\n1\t\n", "view empty.ts")]
#[case::context(
    "context",
    "#### a (src/a.ts:3)\n\n```ts\nthree\nfour\n... (truncated) ...\n```\n\n#### f (src/odd (1) [id].ts:2)\n\n```ts\n\ttab  \r\n```\n",
    "view src/a.ts 3; view src/odd (1) [id].ts 2"
)]
#[case::forged_heading("context", &format!("#### x (forger.ts:1)\n\n```ts\n{FORGER}```\n"), "view forger.ts 1-7")]
#[case::forged_in_a_changed_file("context", &format!("#### x (src/a.ts:1)\n\n```ts\n{FORGER}```\n"), "")]
#[case::json(
    "context",
    r#"{"codeBlocks":[{"filePath":"src/a.ts","startLine":1,"content":"one\n\nthree\nfour\n... (truncated) ..."}]}"#,
    "view src/a.ts 1-3"
)]
#[case::not_source("query", "**`b.ts`**\n\n```ts\n1\tbee\n```\n", "")]
fn shapes(#[case] subcommand: &str, #[case] output: &str, #[case] credited: &str) {
    let workspace = workspace();
    assert_eq!(workspace.credited(&workspace.shell("bash", &format!("codegraph {subcommand} x"), output)), credited);
}

const BEE: &str = "**b.ts** — 2 lines, 0 symbols\n\n1\tbee\n";

#[rstest]
#[case("cd src && codegraph node x", "view b.ts 1 #1")]
#[case("cd pkg && codegraph node x", "view pkg/b.ts 1 #1")]
#[case("codegraph node x -p pkg", "view pkg/b.ts 1 #1")]
#[case("codegraph node -ppkg x", "view pkg/b.ts 1 #1")]
#[case("codegraph node x --path pkg", "view pkg/b.ts 1 #1")]
#[case("codegraph node x --path=pkg", "view pkg/b.ts 1 #1")]
fn paths_start_from_the_nearest_project(#[case] command: &str, #[case] credited: &str) {
    let workspace = workspace();
    assert_eq!(workspace.credited(&workspace.shell("bash", command, BEE)), credited);
}

#[test]
fn an_unclean_run_gives_only_sightings() {
    let workspace = workspace();
    let mut call = workspace.shell("bash", "npx codegraph node x", BEE);
    call.value["stderr"]["text"] = json!("npm warn");
    assert_eq!(workspace.credited(&call), "b.ts 1 #1");
}

#[test]
fn an_mcp_server_is_known_by_its_name_or_by_the_configuration() {
    let mut workspace = workspace();
    let credited = |workspace: &Workspace, server: &str, arguments| {
        workspace.credited(&workspace.mcp(&format!("{server}__codegraph_node"), arguments, BEE))
    };
    assert_eq!(credited(&workspace, "codegraph", json!({})), "view b.ts 1 #1");
    assert_eq!(credited(&workspace, "codegraph", json!({ "projectPath": "pkg" })), "view pkg/b.ts 1 #1");
    assert_eq!(credited(&workspace, "codegraph", json!({ "symbol": BEE })), "");
    assert_eq!(credited(&workspace, "graph", json!({})), "");

    let server = McpServer { source: Some(McpReader::Codegraph), root: Some(format!("{}/pkg", workspace.root)) };
    workspace.config.mcp_servers.insert("graph".into(), server);
    assert_eq!(credited(&workspace, "graph", json!({})), "view pkg/b.ts 1 #1");
}

#[test]
fn the_native_plugin_is_read_from_its_value() {
    let workspace = workspace();
    let credited = |value, text| workspace.credited(&workspace.call("codegraph", json!({}), value, text));
    let node = json!({ "project_path": workspace.root, "symbol": { "path": "b.ts", "line": 1 }, "code": "bee" });
    assert_eq!(credited(node.clone(), "b.ts from line 1:\n```\nbee\n```"), "view b.ts 1");
    assert_eq!(credited(node, "[redacted]"), "");

    let files = json!([
        { "path": "src/a.ts", "code": "three\nfour", "code_start_line": 3, "truncated": true },
        { "path": "b.ts", "code": null, "code_start_line": null },
    ]);
    assert_eq!(credited(json!({ "project_path": workspace.root, "files": files }), "three\nfour"), "view src/a.ts 3");
}
