//! The configuration, and each limit just above it.

use rstest::rstest;
use serde_json::{Value, json};
use sightline_source::{Config, Registry};

use crate::support::Workspace;

#[rstest]
#[case(json!({ "maxSourceBytes": 0 }), "maxSourceBytes")]
#[case(json!({ "maxEvidenceFiles": 0 }), "maxEvidenceFiles")]
#[case(json!({ "disabledSources": ["nope"] }), "`disabledSources` has the unknown source \"nope\"; the sources are shell-read")]
#[case(json!({ "mcpServers": { "fs": { "root": "here" } } }), "mcpServers.fs.root")]
#[case(json!({ "maxBytes": 1 }), "maxBytes")]
fn a_bad_setting_is_named(#[case] config: Value, #[case] message: &str) {
    let error = match serde_json::from_value::<Config>(config) {
        Ok(config) => Registry::new(config).unwrap_err().to_string(),
        Err(error) => error.to_string(),
    };
    assert!(error.contains(message), "{error}");
}

#[test]
fn calls_that_cannot_be_reads_are_skipped() {
    let (all, native) = (Registry::new(Config::default()).unwrap(), Registry::new(Config::only_native(1)).unwrap());
    let cat = json!({ "command": "cat f" });
    assert!(all.reads("bash", &cat, false) && !all.reads("bash", &cat, true) && !native.reads("bash", &cat, false));
    assert!(!all.reads("bash", &json!({ "command": "echo hello" }), false) && !all.reads("job_output", &cat, false));
    assert!(native.reads("read", &cat, true) && native.reads("grep", &cat, false) && !native.reads("grep", &cat, true));
}

#[test]
fn a_file_over_max_source_bytes_is_not_credited() {
    let mut workspace = Workspace::new(&[("fits", "abc\n"), ("over", "abcd\n")]);
    workspace.config.max_source_bytes = 4;
    assert_eq!(workspace.credited(&workspace.bash("cat fits")), "view fits 1");
    assert_eq!(workspace.credited(&workspace.bash("grep -n a fits over")), "fits 1 #1");
    let report = workspace.observe(&workspace.bash("cat over"));
    assert!(report.verified.is_empty() && report.reasons[0].contains("too large"), "{report:?}");
}

#[rstest]
#[case("grep -n . a b", "a 1 #1; b 1 #1")]
#[case("grep -n . a b c", "a 1 #1; b 1 #1")]
#[case("cat a b c", "a 1; b 1")]
#[case("cat [ab]", "a 1; b 1")]
#[case("cat [abc]", "")]
fn files_past_max_evidence_files_are_passed_over(#[case] command: &str, #[case] credited: &str) {
    let mut workspace = Workspace::new(&[("a", "in a\n"), ("b", "in b\n"), ("c", "in c\n")]);
    workspace.config.max_evidence_files = 2;
    assert_eq!(workspace.credited(&workspace.bash(command)), credited);
}

#[rstest]
#[case(255, "top.txt 1")]
#[case(256, "")]
fn a_walk_lists_at_most_256_directories(#[case] below: usize, #[case] credited: &str) {
    let workspace = Workspace::new(&[("top.txt", "top\n")]);
    workspace.bash(&format!("mkdir $(seq {below})"));
    assert_eq!(workspace.credited(&workspace.bash("find . -name top.txt | xargs cat")), credited);
}

#[test]
fn an_over_long_command_is_passed_over() {
    let workspace = Workspace::new(&[("f", "a\n")]);
    let report = workspace.observe(&workspace.bash(&format!("cat f # {}", "x".repeat(32 * 1024))));
    assert!(report.verified.is_empty() && report.reasons[0].contains("longer than"), "{report:?}");
}

/// Quadratic matching would take hours here. The bench has the full 8 MiB.
#[test]
fn identical_lines_are_matched_in_linear_time() {
    let workspace = Workspace::new(&[("f", &("x\n".repeat(500_000) + "end\n"))]);
    assert_eq!(workspace.credited(&workspace.bash("cd . && head -20000 f")), "");
    assert_eq!(workspace.credited(&workspace.bash("cd . && tail -20000 f")), "f 480002-500001");
}
