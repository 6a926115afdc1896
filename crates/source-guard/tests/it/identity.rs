use std::fs;

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};
use rstest::rstest;
use sightline_source_guard::{Worktree, WorktreeError};

use crate::fixture::{Fixture, TASK};

const EVERYWHERE: [&str; 6] = ["", "main", "main/src", "staging", "staging/.worktrees", TASK];

#[rstest]
fn linked_and_nested_worktrees(#[values("", "--object-format=sha256")] options: &str) {
    let fixture = Fixture::with(options);
    EVERYWHERE.into_iter().for_each(|directory| fixture.assert_agrees_with_git(directory));
    assert_eq!(Worktree::around(fixture.path(TASK)).unwrap().branch.unwrap(), "task/x");
}

#[rstest]
fn a_relative_pointer_however_its_line_ends(#[values("\n", "\r\n", "")] ending: &str) {
    let fixture = Fixture::new();
    fixture.write("staging/.git", format!("gitdir: ../main/.git/worktrees/staging{ending}"));
    fixture.write("main/.git/worktrees/staging/HEAD", format!("ref: refs/heads/live/one{ending}"));
    fixture.assert_agrees_with_git("staging/src");
    assert!(fixture.denies(&fixture.guard("staging"), "staging/src/a.txt"));
}

#[test]
fn commondir_is_read_rather_than_assumed() {
    let fixture = Fixture::new();
    fs::rename(fixture.path("main/.git/worktrees/staging"), fixture.path("moved")).unwrap();
    fixture.write("moved/commondir", format!("{}\n", fixture.path("main/.git")));
    fixture.write("staging/.git", "gitdir: ../moved\n");
    fixture.assert_agrees_with_git("staging");
    assert_eq!(Worktree::around(fixture.path("staging")).unwrap().repository, fixture.path("main/.git"));
}

#[test]
fn submodules_are_repositories_of_their_own() {
    let fixture = Fixture::new();
    fixture.init("library", "-b main");
    for name in ["one", "two"] {
        fixture.git("main", &format!("submodule add ../library {name}"));
        fixture.assert_agrees_with_git(&format!("main/{name}/src"));
    }
    assert!(!fixture.denies(&fixture.guard("main"), "main/one/src/a.txt"));
    let guard = fixture.guard("main/one");
    let denied = ["main/one/new", "main/two/new", "main/new"].map(|name| fixture.denies(&guard, name));
    assert_eq!(denied, [true, false, false]);
}

#[test]
fn separate_git_directories_side_by_side_are_told_apart() {
    let fixture = Fixture::new();
    for name in ["one", "two"] {
        fixture.init(name, &format!("-b main --separate-git-dir {name}.git"));
        fixture.assert_agrees_with_git(name);
    }
    fixture.git("one", "worktree add ../linked");
    fixture.assert_agrees_with_git("linked");
    let guard = fixture.guard("one");
    assert_eq!(["one/new", "two/new", "linked/new"].map(|name| fixture.denies(&guard, name)), [true, false, false]);
}

#[test]
fn a_git_directory_without_head_is_only_a_directory() {
    let fixture = Fixture::new();
    fs::create_dir(fixture.path("staging/src/.git")).unwrap();
    fixture.assert_agrees_with_git("staging/src");
}

#[rstest]
#[case::no_prefix("../main/.git/worktrees/staging\n")]
#[case::empty_pointer("gitdir: \n")]
#[case::empty_file("")]
#[case::pointer_to_nowhere("gitdir: ../nowhere\n")]
#[case::byte_order_mark("\u{feff}gitdir: ../../../main/.git/worktrees/task\n")]
fn a_malformed_pointer_ends_the_search(#[case] pointer: &str) {
    let fixture = Fixture::new();
    fixture.write(&format!("{TASK}/.git"), pointer);
    fixture.assert_agrees_with_git(TASK);
    assert!(matches!(Worktree::around(fixture.path(TASK)), Err(WorktreeError::Unreadable(_))));
    assert!(!fixture.denies(&fixture.guard("staging"), &format!("{TASK}/src/a.txt")));
}

#[cfg(unix)]
#[test]
fn symlinks_lead_to_the_real_worktree() {
    let fixture = Fixture::new();
    fixture.link("into", "staging/src");
    fixture.link("staging/out", "main/src");
    fixture.link("alias", "main");
    fixture.write("staging/.git", "gitdir: ../alias/.git/worktrees/staging\n");
    ["into", "staging/out", "alias", "staging"].into_iter().for_each(|name| fixture.assert_agrees_with_git(name));
}

#[rstest]
fn reftable_heads_through_a_history(#[values("", "--object-format=sha256")] options: &str) {
    let Some(fixture) = Fixture::reftable(options) else { return };
    EVERYWHERE.into_iter().for_each(|directory| fixture.assert_agrees_with_git(directory));
    let guard = fixture.guard("staging");
    assert!(fixture.denies(&guard, "staging/src/a.txt"));
    assert!(!fixture.denies(&guard, &format!("{TASK}/src/a.txt")));

    let history = [
        "update-ref AUTO_MERGE HEAD",
        "update-ref CHERRY_PICK_HEAD HEAD",
        "pack-refs",
        "update-ref -d CHERRY_PICK_HEAD",
        "commit --allow-empty -m second",
        "switch --detach",
        "switch -c {}/分支",
        "reflog expire --expire=now --all",
        "pack-refs",
    ];
    for directory in ["main", "staging"] {
        for step in history {
            fixture.git(directory, &step.replace("{}", &format!("of-{directory}")));
            fixture.assert_agrees_with_git(directory);
        }
    }
}

#[test]
fn a_reftable_larger_than_what_is_read_of_it() {
    let Some(fixture) = Fixture::reftable("") else { return };
    for number in 0..120 {
        fixture.git("main", &format!("tag {number}{}", "x".repeat(200)));
    }
    fixture.git("main", "-c reftable.blockSize=65536 pack-refs");
    fixture.assert_agrees_with_git("main");
}

#[test]
fn a_damaged_reftable_never_panics() {
    let Some(fixture) = Fixture::reftable("") else { return };
    fixture.git("main", "pack-refs");
    let name = fs::read_to_string(fixture.path("main/.git/reftable/tables.list")).unwrap();
    let path = fixture.path("main/.git/reftable").join(name.trim());
    let table = fs::read(&path).unwrap();

    let damage = (proptest::collection::vec((0..64usize, any::<u8>()), 0..4), 0..table.len());
    let config = Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::with_cases(500) };
    let outcome = TestRunner::new(config).run(&damage, |(changes, length)| {
        let mut table = table.clone();
        changes.into_iter().for_each(|(position, byte)| table[position] = byte);
        fs::write(&path, &table[..length]).unwrap();
        let found = Worktree::around(fixture.path("main"));
        prop_assert!(!matches!(found, Err(WorktreeError::Outside(_))));
        Ok(())
    });
    outcome.unwrap();
}
