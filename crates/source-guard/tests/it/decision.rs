use std::fs;

use rstest::rstest;
use serde_json::{Value, json};
use sightline_source_guard::{Call, Config, Decision, Guard, Unarmed};

use crate::fixture::{Fixture, TASK, write};

fn denies_call(fixture: &Fixture, config: &Config, tool: &str, arguments: Value) -> bool {
    let directory = fixture.path("staging");
    let call = Call { tool, arguments: &arguments, directory: Some(&directory), skill_loaded: false };
    let guard = Guard::new(config).unwrap();
    assert_eq!(guard.decide(&Call { skill_loaded: true, ..call }), Decision::Allow);
    guard.decide(&call) != Decision::Allow
}

#[rstest]
fn the_denial_names_the_absolute_path_the_branch_and_the_skill(
    #[values("src/a.txt", "./src//a.txt", "../staging/src/a.txt")] written: &str,
) {
    let fixture = Fixture::new();
    let guard = Guard::new(&Config { required_skill: "house-rules".into(), ..fixture.config("staging") }).unwrap();
    let Decision::Deny(denial) = write(&guard, written, Some(&fixture.path("staging"))) else { panic!("allowed") };
    let expected = format!(
        "Editing \"{}\" directly is not allowed: it is inside the dsh checkout this session is running from, on branch live/one. Load the house-rules skill first and follow it — implement in a task worktree, then integrate under the staging lock.",
        fixture.path("staging/src/a.txt")
    );
    assert_eq!(denial.to_string(), expected);
}

#[test]
fn only_the_same_repository_on_the_same_branch_is_denied() {
    let fixture = Fixture::new();
    fixture.git("main", "worktree add -b live/old ../stale");
    fixture.git("main", "worktree add --force ../twin live/one");
    fixture.git("", "clone -b live/one main clone");
    fixture.init("foreign", "-b live/one");
    fixture.write("copy/.git", fs::read(fixture.path("staging/.git")).unwrap());
    fixture.write("staging-notes/a.txt", "");

    for checkout in ["staging", "staging/", "staging/src", "staging/src/a.txt", "staging/not/yet"] {
        let guard = fixture.guard(checkout);
        for directory in ["staging", "staging/src", "staging/new/deeper", "staging/.worktrees", "twin", "copy"] {
            assert!(fixture.denies(&guard, &format!("{directory}/a.txt")), "{checkout}: {directory}");
        }
        for directory in [TASK, "main", "stale", "clone", "foreign", "staging-notes", "."] {
            assert!(!fixture.denies(&guard, &format!("{directory}/a.txt")), "{checkout}: {directory}");
        }
    }
}

#[test]
fn a_nested_worktree_can_be_the_protected_one() {
    let fixture = Fixture::new();
    let guard = fixture.guard(&format!("{TASK}/src"));
    assert!(fixture.denies(&guard, &format!("{TASK}/a.txt")));
    assert!(!fixture.denies(&guard, "staging/a.txt"));
}

#[test]
fn a_branch_switch_counts_at_the_next_call() {
    let fixture = Fixture::new();
    let guard = fixture.guard("staging");
    let denied = || ["staging/a.txt", "main/a.txt"].map(|name| fixture.denies(&guard, name));
    assert_eq!(denied(), [true, false]);

    fixture.git("staging", "switch -c live/two");
    fixture.git("main", "switch live/one");
    assert_eq!(denied(), [true, false]);
    assert_eq!(guard.denial(&fixture.path("staging/a.txt"), None).unwrap().branch, "live/two");

    fixture.git("main", "switch --ignore-other-worktrees live/two");
    assert_eq!(denied(), [true, true]);
    fixture.git("main", "switch --detach");
    assert_eq!(denied(), [true, false]);
    fixture.git("staging", "switch --detach");
    assert_eq!(denied(), [false, false]);
    assert_eq!(guard.protected(), Err(Unarmed::Detached(fixture.path("staging").into())));
}

#[rstest]
fn unreadable_metadata_fails_open(#[values("HEAD", "commondir")] file: &str) {
    let fixture = Fixture::new();
    let guard = fixture.guard("staging");
    let name = format!("main/.git/worktrees/staging/{file}");
    fixture.write(&name, "nonsense\n");
    assert!(!fixture.denies(&guard, "staging/a.txt"));

    // Unlike a permission, a directory in the file's place also stops root.
    fs::remove_file(fixture.path(&name)).unwrap();
    fs::create_dir(fixture.path(&name)).unwrap();
    assert!(!fixture.denies(&guard, "staging/a.txt"));
    assert!(guard.protected().unwrap_err().to_string().contains(file));
}

#[test]
fn a_worktree_without_head_fails_open() {
    let fixture = Fixture::new();
    fs::remove_file(fixture.path("main/.git/worktrees/staging/HEAD")).unwrap();
    assert!(!fixture.denies(&fixture.guard("staging"), "staging/a.txt"));
}

#[cfg(unix)]
#[test]
fn symlinks_count_on_either_side() {
    let fixture = Fixture::new();
    let links = [
        ("alias", "staging"),
        ("to-directory", "staging/src"),
        ("to-file", "staging/src/a.txt"),
        ("to-new-file", "staging/src/new.txt"),
        ("staging/to-outside", "main/src/a.txt"),
        ("staging/to-nothing", "nothing"),
        ("loop", "loop"),
    ];
    links.into_iter().for_each(|(name, destination)| fixture.link(name, destination));
    for guard in [fixture.guard("staging"), fixture.guard("alias")] {
        let denied = [
            "staging/a",
            "alias/a",
            "to-directory/new/a",
            "to-directory/../a",
            "to-file",
            "to-new-file",
            "staging/to-nothing",
        ];
        for name in denied {
            assert!(fixture.denies(&guard, name), "{name}");
        }
        for name in ["staging/to-outside", "alias/.worktrees/task/a", "loop"] {
            assert!(!fixture.denies(&guard, name), "{name}");
        }
    }
}

#[test]
fn relative_paths_start_in_the_sessions_directory() {
    let fixture = Fixture::new();
    let guard = fixture.guard("staging");
    let denied = |path, directory| write(&guard, path, Some(&fixture.path(directory))) != Decision::Allow;
    assert!(denied("../../a.txt", TASK));
    assert!(denied("new/../../staging/a.txt", "main"));
    assert!(!denied("a.txt", TASK));
    assert!(!denied("../main/a.txt", "staging"));
    assert_eq!(write(&guard, "a.txt", None), Decision::Allow);
}

#[test]
fn a_path_longer_than_any_system_takes_is_not_judged() {
    let fixture = Fixture::new();
    let guard = fixture.guard("staging");
    let start = fixture.path("staging/").into_string();
    let of_length = |bytes: usize| format!("{start}{}", "x".repeat(bytes - start.len()));
    assert_ne!(write(&guard, &of_length(32 * 1024), None), Decision::Allow);
    assert_eq!(write(&guard, &of_length(32 * 1024 + 1), None), Decision::Allow);
}

#[test]
fn each_tool_is_judged_by_its_own_argument() {
    let fixture = Fixture::new();
    let config = fixture.config("staging");
    let cases = [
        ("write", json!({ "file_path": "a" }), true),
        ("edit", json!({ "file_path": "a", "command": "view" }), true),
        ("edit_ranges", json!({ "file": "a" }), true),
        ("edit_ranges", json!({ "file": "../a", "file_path": "a" }), false),
        ("str_replace_editor", json!({ "command": "create", "path": "a" }), true),
        ("str_replace_editor", json!({ "command": "str_replace", "path": "a" }), true),
        ("str_replace_editor", json!({ "command": "insert", "path": "a" }), true),
        ("str_replace_editor", json!({ "command": "view", "path": "a" }), false),
        ("read", json!({ "file_path": "a" }), false),
        ("bash", json!({ "command": "touch a" }), false),
        ("write", json!({}), false),
        ("write", json!({ "file_path": "" }), false),
        ("write", json!({ "file_path": " " }), false),
        ("write", json!({ "file_path": 7 }), false),
        ("write", json!("{not json"), false),
        ("write", Value::Null, false),
    ];
    for (tool, arguments, expected) in cases {
        assert_eq!(denies_call(&fixture, &config, tool, arguments.clone()), expected, "{tool} {arguments}");
    }
}

#[test]
fn a_list_of_tools_replaces_the_default_one() {
    let fixture = Fixture::new();
    let config = Config {
        tools: vec!["edit".into(), "save".into()],
        path_arguments: [("save".into(), "to".into())].into(),
        ..fixture.config("staging")
    };
    let denied = ["write", "edit"].map(|tool| denies_call(&fixture, &config, tool, json!({ "file_path": "a" })));
    assert_eq!(denied, [false, true]);
    assert!(denies_call(&fixture, &config, "save", json!({ "to": "a" })));
}
