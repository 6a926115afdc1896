//! The host's own tools, the MCP filesystem server, Serena, and a source of a user's own.
//! The real filesystem server and the real tools are run by the DSH tests.

use rstest::rstest;
use serde_json::{Value, json};
use sightline_observation_core::{LocalFiles, SnapshotCache, Strength};
use sightline_source::{
    Claim, Claims, Config, Context, Invocation, McpReader, McpServer, Registry, Report, Source, ToolKind, async_trait,
};

use crate::support::Workspace;

#[test]
fn read_credits_its_whole_lines() {
    let workspace = Workspace::new(&[("f", "a\nlong line\nc\n")]);
    let lines = json!([{ "number": 2, "text": "long... (line truncated to 4 chars)" }, { "number": 3, "text": "c" }]);
    let text = "<content>\n2: long... (line truncated to 4 chars)\n3: c\n</content>";
    let mut call = workspace.call("read", json!({}), json!({ "path": "f", "lines": lines }), text);
    assert_eq!(workspace.credited(&call), "f 3 #3");
    call.text = "[redacted]".into();
    assert_eq!(workspace.credited(&call), "");
}

#[test]
fn grep_credits_only_the_matches_in_its_text() {
    let workspace = Workspace::new(&[("f", "x\nx\nx long\n"), ("g", "x\nx\n")]);
    let found = |path, number, line| json!({ "path": path, "lineNumber": number, "line": line });
    let matches =
        [found("f", 1, "x"), found("f", 2, "x"), found("f", 3, "x long"), found("g", 1, "x"), found("g", 2, "x")];
    let grep = |text| workspace.credited(&workspace.call("grep", json!({}), json!({ "matches": matches }), text));
    assert_eq!(
        grep("Found 4 of 5 matches\n\nf\nLine 1: x\nLine 2: x\nLine 3: x (line truncated)\n\ng\nLine 1: x"),
        "f 1-2 #1-2; g 1 #1"
    );
    assert_eq!(grep("Found 5 matches\n\nf\nLine 1: x\nLi1: x\nLine 2: x"), "f 1 #1");
}

#[rstest]
#[case(json!({}), "l1\nl2\nl3\n", "f 1-3")]
#[case(json!({ "head": 2 }), "l1\nl2", "f 1-2")]
#[case(json!({ "tail": 2 }), "l3\n", "f 3")]
#[case(json!({ "tail": 9 }), "l1\nl2\nl3\n", "f 1-3")]
#[case(json!({}), "l1\nother\n", "")]
fn the_filesystem_server_gives_sightings(#[case] mut arguments: Value, #[case] output: &str, #[case] credited: &str) {
    let workspace = Workspace::new(&[("f", "l1\nl2\nl3\n")]);
    arguments["path"] = json!(format!("{}/f", workspace.root));
    assert_eq!(workspace.credited(&workspace.mcp("files__read_text_file", arguments, output)), credited);
}

#[test]
fn the_filesystem_server_needs_a_root_for_relative_paths_and_cannot_be_imitated() {
    let imitation = "a\n\n---\nother:\nb\n";
    let mut workspace =
        Workspace::new(&[("served/f", imitation), ("served/g", "c"), ("served/other", "b"), ("g", "c")]);
    let output = format!("f:\n{imitation}\n\n---\nmissing: Error - ENOENT\n---\ng:\nc\n");
    let call = workspace.mcp("fs__read_multiple_files", json!({ "paths": ["f", "missing", "g"] }), &output);
    assert!(workspace.observe(&call).reasons[0].contains("set mcpServers.fs.root"));

    let root = Some(format!("{}/served", workspace.root));
    workspace.config.mcp_servers.insert("fs".into(), McpServer { source: None, root });
    assert_eq!(workspace.credited(&call), "served/f 1-5; served/g 1");
}

/// `serena.json` holds what Serena printed for its files.
#[rstest]
#[case("whole", "src/m.py 1-10")]
#[case("range", "src/m.py 3-4")]
#[case("from_end", "src/m.py 10")]
#[case("past_end", "")]
#[case("too_long", "")]
#[case("crlf", "src/crlf.py 1-4")]
#[case("method", "src/m.py 9-10")]
#[case("function", "src/m.py 3")]
#[case("class", "src/m.py 7-10")]
#[case("no_body", "")]
#[case("search", "src/crlf.py 3-4; src/m.py 3-4")]
#[case("references", "src/crlf.py 1-4; src/m.py 8-10")]
#[case("overview", "")]
fn serena_gives_sightings_without_numbers(#[case] name: &str, #[case] credited: &str) {
    let recording: Value = serde_json::from_str(include_str!("../serena.json")).unwrap();
    let mut workspace = Workspace::new(&[(".serena/project.yml", "")]);
    for (path, text) in recording["files"].as_object().unwrap() {
        workspace.write(path, text.as_str().unwrap());
    }
    let recorded = &recording["calls"][name];
    let call = |workspace: &Workspace, server: &str| {
        let tool = format!("{server}__{}", recorded["tool"].as_str().unwrap());
        let mut call = workspace.mcp(&tool, recorded["arguments"].clone(), recorded["output"].as_str().unwrap());
        call.directory += "/src";
        call
    };
    assert_eq!(workspace.credited(&call(&workspace, "serena")), credited);
    assert_eq!(workspace.credited(&call(&workspace, "symbols")), "");

    workspace.config.mcp_servers.insert("symbols".into(), McpServer { source: Some(McpReader::Serena), root: None });
    assert_eq!(workspace.credited(&call(&workspace, "symbols")), credited);
}

/// The example of `docs/bridge.md`.
struct Peek;

#[async_trait]
impl Source for Peek {
    fn id(&self) -> &'static str {
        "peek"
    }

    fn reads(&self, tool: ToolKind<'_>, _: &Value, _: &Config) -> bool {
        matches!(tool, ToolKind::Mcp { tool: "peek", .. })
    }

    async fn observe(&self, invocation: &Invocation<'_>, context: &Context<'_>) -> Report {
        let Invocation::Mcp(call) = invocation else { return Report::default() };
        let Some(path) = call.arguments["path"].as_str() else { return Report::refused("no path") };
        let mut claims = Claims::default();
        for (index, text) in context.visible(&call.output) {
            claims.of(path).push(Claim::unnumbered(index + 1, text));
        }
        context.check(claims, &context.call.directory, Strength::Sighting).await
    }
}

#[tokio::test]
async fn a_source_can_be_added_from_outside() {
    let workspace = Workspace::new(&[("f", "a\nb\nc\n")]);
    let registry = Registry::new(Config::default()).unwrap().with(Peek);
    let call = workspace.mcp("any__peek", json!({ "path": "f" }), "a\nb\n");
    let report = registry.observe(&call, &LocalFiles, &SnapshotCache::new(0)).await;
    assert_eq!(report.verified[0].lines().to_string(), "1-2");
}
