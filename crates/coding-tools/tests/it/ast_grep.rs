//! `ast_grep` with the real worker.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use rstest::rstest;
use serde_json::{Value, json};
use sightline_coding_tools::process::LocalProcesses;
use sightline_coding_tools::{Config, Reply, Tool, ToolError, Toolbox};

use crate::scene::Scene;

/// Cargo builds another package's binary only when the whole workspace is tested.
pub(crate) static WORKER: LazyLock<String> = LazyLock::new(|| {
    let name = format!("sightline-ast-worker{}", std::env::consts::EXE_SUFFIX);
    let path = std::env::current_exe().unwrap().parent().unwrap().with_file_name(name);
    assert!(path.exists(), "build the worker first: cargo build -p sightline-ast-worker");
    path.to_str().unwrap().to_owned()
});

impl Scene {
    pub(crate) fn tree(files: &[(&str, &str)], config: Value) -> Self {
        let mut scene = Self::configured("", config);
        scene.tools = scene.tools.with_ast_worker(&*WORKER);
        scene.call.processes = Arc::new(LocalProcesses::unconfined());
        std::fs::remove_file(scene.directory.path().join("f")).unwrap();
        files.iter().for_each(|(name, content)| scene.put(name, content));
        scene
    }

    /// Searches `.` for `f($A)`, unless `arguments` say otherwise.
    pub(crate) async fn grep(&self, mut arguments: Value) -> Result<Reply, ToolError> {
        for (key, default) in [("pattern", json!("f($A)")), ("paths", json!(["."]))] {
            arguments.as_object_mut().unwrap().entry(key).or_insert(default);
        }
        self.run(Tool::AstGrep, arguments).await
    }

    async fn replaces(&self, file: &str, line: u32, expect: &str) -> bool {
        let operations = json!([{"op": "replace", "start": line, "expect": expect, "text": "g()"}]);
        let arguments = json!({"file": file, "operations": operations}).to_string();
        self.tools.run(Tool::EditRanges, &self.call, &arguments).await.is_ok()
    }
}

pub(crate) fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|item| &item[key]).collect()
}

#[tokio::test]
async fn ignore_files_apply_as_in_git_but_not_to_what_is_named() {
    let sources = "a.js x.gen.js keep.gen.js .hidden/a.js build/a.js sub/build/a.js sub/a.js sub/local.js sub/y.gen.js excluded.js repo/z.gen.js";
    let mut files: Vec<_> = sources.split(' ').map(|name| (name, "f(1)")).collect();
    files.extend([
        (".gitignore", "\u{feff}*.gen.js\r\n!keep.gen.js\r\n/build/\r\n"),
        (".git/info/exclude", "excluded.js"),
        ("repo/.git", "gitdir: elsewhere"),
    ]);
    let scene = Scene::tree(&files, json!({}));
    scene.put("sub/.gitignore", b"# caf\xE9\nlocal.js");
    for (paths, expected) in [
        (json!(["."]), &["a.js", "keep.gen.js", "repo/z.gen.js", "sub/a.js", "sub/build/a.js"][..]),
        (json!(["sub/build", "sub/", "./sub/a.js"]), &["sub/a.js", "sub/build/a.js"]),
        (json!(["x.gen.js", "build", ".hidden"]), &[".hidden/a.js", "build/a.js", "x.gen.js"]),
    ] {
        assert_eq!(each(&scene.grep(json!({"paths": paths})).await.unwrap().value["matches"], "file"), expected);
    }
}

#[cfg(unix)]
#[tokio::test]
async fn no_symlink_leads_anywhere() {
    let (scene, outside) =
        (Scene::tree(&[("real/a.js", "f(1)")], json!({})), Scene::tree(&[("secret.js", "f(2)")], json!({})));
    let away = outside.directory.path();
    for (link, target) in [
        ("away", away),
        ("s.js", &away.join("secret.js")),
        ("cycle", Path::new(".")),
        ("gone.js", Path::new("nowhere")),
    ] {
        std::os::unix::fs::symlink(target, scene.directory.path().join(link)).unwrap();
    }
    assert_eq!(each(&scene.grep(json!({})).await.unwrap().value["matches"], "file"), ["real/a.js"]);
    for path in ["away", "s.js", "away/secret.js", away.to_str().unwrap()] {
        assert!(scene.grep(json!({"paths": [path]})).await.unwrap_err().message.contains("outside the workspace"));
    }
}

#[tokio::test]
async fn language_filters_a_directory_and_overrides_a_named_file() {
    let files = [("a.js", "f(1)"), ("b.py", "f(2)"), ("c.html", "<script>f(3)</script>"), ("script", "f(4)")];
    let scene = Scene::tree(&files, json!({}));
    for (arguments, expected) in [
        (json!({}), &["f(1)", "f(2)", "f(3)"][..]),
        (json!({"language": "JS"}), &["f(1)", "f(3)"]),
        (json!({"language": "python", "paths": ["script", "a.js"]}), &["f(1)", "f(4)"]),
    ] {
        assert_eq!(each(&scene.grep(arguments).await.unwrap().value["matches"], "text"), expected);
    }
}

#[rstest]
#[case(json!({"paths": []}), "`paths` needs 1 to 256")]
#[case(json!({"paths": vec!["."; 257]}), "`paths` needs 1 to 256")]
#[case(json!({"paths": ["missing.js"]}), "does not exist")]
#[case(json!({"paths": ["notes.txt"]}), "set `language`")]
#[case(json!({"language": "cobol"}), "unknown language `cobol`")]
#[case(json!({"strictness": "loose"}), "expected one of `cst`")]
#[case(json!({"limit": 0}), "at least 1")]
#[case(json!({"cursor": "nonsense"}), "ask again without it")]
#[case(json!({"pattern": " "}), "the pattern is empty")]
#[case(json!({"pattern": "f("}), "`(` has no matching bracket")]
#[case(json!({"pattern": "f(1 2)"}), "syntax error at `2`")]
#[case(json!({"pattern": "$$$A", "paths": "a.js"}), "needs code around it")]
#[tokio::test]
async fn bad_arguments_say_what_is_wrong(#[case] arguments: Value, #[case] expected: &str) {
    let scene = Scene::tree(&[("a.js", "f(1)"), ("notes.txt", ""), ("b.yaml", "a: 1")], json!({}));
    let message = scene.grep(arguments).await.unwrap_err().message;
    assert!(message.contains(expected), "{message}");
}

#[rstest]
#[case(json!({"executable": "ast-grep"}), "ast.executable")]
#[case(json!({"maxFileBytes": (128 << 20) + 1}), "ast.maxFileBytes")]
#[case(json!({"timeoutMs": 0}), "ast.timeoutMs")]
#[case(json!({"maxMemoryBytes": 256 << 20}), "ast.maxMemoryBytes")]
fn a_bad_setting_is_named(#[case] ast: Value, #[case] key: &str) {
    let config: Config = serde_json::from_value(json!({"ast": ast})).unwrap();
    assert_eq!(Toolbox::new(config).err().unwrap().key, key);
}

#[tokio::test]
async fn the_tool_can_be_switched_off() {
    let scene = Scene::tree(&[], json!({"ast": {"grepEnabled": false}}));
    assert!(scene.tools.definitions(false).iter().all(|tool| tool.name != "ast_grep"));
    assert_eq!(scene.grep(json!({})).await.unwrap_err().message, "ast_grep is switched off");
}

#[tokio::test]
async fn zero_matches_say_what_was_searched_and_how() {
    let files = [("a.js", "g(1)"), ("b.ts", "f(1, 2); )"), ("c.json", "{}"), ("d.md", "f(1)"), (".e.js", "f(1)")];
    let reply = Scene::tree(&files, json!({})).grep(json!({"pattern": "f($A);"})).await.unwrap();
    let expected = [
        "No matches in 3 files searched.",
        "The pattern was read as expression_statement (javascript, typescript); code with a syntax error at `f($A);` (json).",
        "Left out: 1 file of other types, and 1 hidden, ignored or linked.",
        "Syntax errors may hide matches in 1 file: b.ts line 1",
    ];
    assert_eq!(reply.text, expected.join("\n"));
    assert_eq!(reply.value["parseErrors"], json!([{"file": "b.ts", "line": 1, "message": "syntax error"}]));
}

#[rstest]
#[case::clean("é(0); f('ü'\n)\nx\n")]
#[case::bom("\u{feff}é(0); f('ü'\n)\nx\n")]
#[case::crlf("é(0); f('ü'\r\n)\r\nx\r\n")]
#[case::mixed_and_unfinished("é(0); f('ü'\r\n)\nx")]
#[tokio::test]
async fn a_file_gives_the_same_lines_however_it_was_saved(#[case] content: &str) {
    let scene = Scene::tree(&[("é 1.JS", content)], json!({}));
    let reply = scene.grep(json!({})).await.unwrap();
    let window = scene.run(Tool::CodeRead, json!({"file": "é 1.JS", "limit": 1})).await;
    let version = window.unwrap().value["version"].take();
    assert_eq!(
        reply.text,
        format!("1 match in 1 file\né 1.JS version {}\n1:é(0); f('ü'\n2:)", version.as_str().unwrap())
    );
    let found = &reply.value["matches"][0];
    assert_eq!(["line", "column", "endLine", "endColumn"].map(|key| found[key].clone()), [1, 7, 2, 1]);
    assert!(!scene.replaces("é 1.JS", 3, "x").await && scene.replaces("é 1.JS", 2, ")").await);
}

#[tokio::test]
async fn only_whole_lines_that_were_shown_count_as_seen() {
    let (wide, tall) = (format!("'{}'; f(1)\n", "é".repeat(5000)), format!("f([\n{}])\n", "1,\n".repeat(20)));
    let scene = Scene::tree(&[("tall.js", &tall), ("wide.js", &wide)], json!({}));
    let text = scene.grep(json!({})).await.unwrap().text;
    assert!(text.contains("12:1,\n… to line 22\nwide.js version "), "{text}");
    assert!(text.ends_with("\nline 1 (too long to show), column 5005: f(1)"), "{text}");
    assert!(!scene.replaces("wide.js", 1, "'é").await && !scene.replaces("tall.js", 13, "1,").await);
    assert!(scene.replaces("tall.js", 12, "1,").await);
}

#[rstest]
#[case::by_count(8192, 7)]
#[case::by_bytes(1024, 50)]
#[tokio::test]
async fn pages_are_bounded_and_hold_the_first_matches_in_order(#[case] max_bytes: usize, #[case] limit: usize) {
    let scene = Scene::tree(&[], json!({"inlineMaxBytes": max_bytes, "ast": {"maxTotalMatches": 100}}));
    for file in 0..300 {
        scene.put(&format!("{file:03}.js"), format!("f(\"{}\")\n", "é\\\"".repeat(file % 7 * 40)).repeat(3) + ")");
    }
    let (mut places, mut cursor) = (Vec::new(), Value::Null);
    loop {
        let Reply { text, value, .. } = scene.grep(json!({"limit": limit, "cursor": cursor})).await.unwrap();
        assert!(text.len() <= max_bytes && value.to_string().len() <= max_bytes, "{text}\n{value}");
        assert_eq!(
            (&value["total"], &value["omitted"], &value["parseErrorCount"]),
            (&json!(100), &json!(800), &json!(300))
        );
        let (page, reasons) = (value["matches"].as_array().unwrap(), value["limitReasons"].as_array().unwrap());
        let wanted = limit.min(100 - places.len());
        assert!(page.len() <= wanted && reasons.contains(&json!("maxTotalMatches")));
        assert_eq!(reasons.contains(&json!("inlineMaxBytes")), page.len() < wanted);
        places.extend(page.iter().map(|found| format!("{}:{}", found["file"].as_str().unwrap(), found["line"])));
        cursor = value["cursor"].clone();
        if cursor.is_null() {
            break;
        }
    }
    assert_eq!(places, Vec::from_iter((0..100).map(|index| format!("{:03}.js:{}", index / 3, index % 3 + 1))));
}

#[tokio::test]
async fn a_later_page_admits_a_change_and_a_new_search_sees_it() {
    let scene = Scene::tree(&[("a.js", "f(1)\n"), ("b.js", "f(2)\n")], json!({}));
    let cursor = scene.grep(json!({"limit": 1})).await.unwrap().value["cursor"].take();
    assert!(!scene.replaces("b.js", 1, "f(2)").await);
    assert!(
        scene.grep(json!({"pattern": "g($A)", "cursor": cursor})).await.unwrap_err().message.contains("another query")
    );
    scene.put("b.js", "f(3)\n");
    let page = scene.grep(json!({"cursor": cursor})).await.unwrap();
    assert!(page.text.contains("1:f(2)") && page.text.contains("have changed") && page.seen.is_empty());
    assert_eq!(each(&scene.grep(json!({})).await.unwrap().value["matches"], "text"), ["f(1)", "f(3)"]);

    scene.tools.end_session(&scene.call.session).await;
    assert!(scene.grep(json!({"cursor": cursor})).await.is_err());
}

#[tokio::test]
async fn a_session_keeps_its_sixteen_latest_results() {
    let scene = Scene::tree(&[("a.js", "f(1); f(2)")], json!({}));
    let mut cursors = Vec::new();
    for _ in 0..17 {
        cursors.push(scene.grep(json!({"limit": 1})).await.unwrap().value["cursor"].take());
    }
    assert!(scene.grep(json!({"cursor": cursors[0]})).await.is_err());
    assert!(scene.grep(json!({"cursor": cursors[1]})).await.is_ok());
}

#[tokio::test]
async fn a_file_that_cannot_be_searched_is_named_and_costs_nothing_else() {
    let scene = Scene::tree(
        &[("fits.js", "f(12345)"), ("large.js", "f(123456)")],
        json!({"ast": {"maxFileBytes": 8, "maxFiles": 3}}),
    );
    scene.put("latin.js", b"f('\xE9')");
    let reply = scene.grep(json!({})).await.unwrap();
    assert_eq!(
        (&reply.value["total"], &reply.value["limitReasons"]),
        (&json!(1), &json!(["maxFileBytes", "unreadable"]))
    );
    assert!(
        reply.text.contains("Not searched: large.js: is too large") && reply.text.contains("UTF-8"),
        "{}",
        reply.text
    );
    assert!(scene.grep(json!({"paths": ["large.js"]})).await.unwrap_err().message.contains("over the limit of 8"));
    scene.put("fourth.txt", "");
    assert!(scene.grep(json!({})).await.unwrap_err().message.contains("ast.maxFiles"));
}

#[rstest]
#[tokio::test]
async fn texts_that_the_worker_keeps_are_never_mixed_up(#[values(0, 3000, 1 << 20)] cache_bytes: usize) {
    let scene = Scene::tree(&[], json!({"ast": {"cacheBytes": cache_bytes}}));
    for round in 0..4 {
        // Some files stay, some change, and some are alike.
        let lines: Vec<_> = (0..12).map(|file| 1 + (file * (1 + round % 2 * (file % 3))) % 7).collect();
        for (file, line) in lines.iter().enumerate() {
            scene.put(&format!("{file:02}.js"), format!("{}f(1)\n", "\n".repeat(line - 1)));
        }
        let found = scene.grep(json!({})).await.unwrap().value;
        let found: Vec<_> = found["matches"].as_array().unwrap().iter().map(|found| found["line"].clone()).collect();
        assert_eq!(json!(found), json!(lines));
    }
}
