use rstest::rstest;
use serde_json::{Value, json};
use sightline_transport::{FinishedCall, Invocation, ShellCall, ToolKind, Unclean, visible_lines};

fn call(arguments: Value, changes: Value) -> FinishedCall {
    let mut value = json!({
        "kind": "foreground", "exitCode": 0, "signal": null, "timedOut": false, "aborted": false,
        "stdout": { "text": "a\nb\nc", "truncated": false }, "stderr": { "text": "", "truncated": false },
    });
    value.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let (tool, text, directory) = ("bash".into(), "a\nb\nc".into(), "/work/app".into());
    FinishedCall { tool, arguments, value, text, directory, ..FinishedCall::default() }
}

fn shell(call: &FinishedCall) -> ShellCall<'_> {
    let Some(Invocation::Shell(shell)) = call.invocation() else { panic!("not a shell call") };
    shell
}

#[rstest]
#[case(json!({}), Ok(()), "a\nb\nc")]
#[case(json!({ "sandbox": { "mode": "read-only", "denied": false } }), Ok(()), "a\nb\nc")]
#[case(json!({ "exitCode": 1 }), Err(Unclean::Failed), "a\nb\nc")]
#[case(json!({ "signal": "SIGKILL" }), Err(Unclean::Interrupted), "a\nb\n")]
#[case(json!({ "timedOut": true }), Err(Unclean::Interrupted), "a\nb\n")]
#[case(json!({ "aborted": true }), Err(Unclean::Interrupted), "a\nb\n")]
#[case(json!({ "stopped": "by the user" }), Err(Unclean::Interrupted), "a\nb\n")]
#[case(json!({ "sandbox": { "denied": true } }), Err(Unclean::Sandboxed), "a\nb\nc")]
#[case(json!({ "sandbox": { "runnerFailed": true } }), Err(Unclean::Sandboxed), "a\nb\nc")]
#[case(json!({ "stderr": { "text": "oops" } }), Err(Unclean::WroteErrors), "a\nb\nc")]
#[case(json!({ "stderr": { "text": "", "truncated": true } }), Err(Unclean::Truncated), "a\nb\nc")]
#[case(json!({ "stdout": { "text": "a\nb\nc", "truncated": true } }), Err(Unclean::Truncated), "b\nc")]
#[case(json!({ "stdout": { "text": "a\nb\nc", "spillPath": "/s" } }), Err(Unclean::Truncated), "b\nc")]
#[case(json!({ "stdout": { "text": "a\nb\ncut out" } }), Err(Unclean::NotVisible), "a\nb\n")]
fn a_shell_result_is_clean_or_says_why_not(
    #[case] changes: Value,
    #[case] clean: Result<(), Unclean>,
    #[case] visible: &str,
) {
    let call = call(json!({ "command": "cat f" }), changes);
    assert_eq!(shell(&call).clean(), clean);
    assert_eq!(shell(&call).visible_stdout(), [visible]);
}

#[rstest]
#[case(json!(null), json!({}), "/work/app")]
#[case(json!("src"), json!({}), "/work/app/src")]
#[case(json!("link/../../lib"), json!({}), "/work/lib")]
#[case(json!("/other/link/.."), json!({}), "/other/link/..")]
#[case(json!(r"C:\other"), json!({}), r"C:\other")]
#[case(json!("src"), json!({ "cwd": "/moved/src" }), "/moved/src")]
fn the_directory_is_the_reported_one_or_else_the_workdir(
    #[case] workdir: Value,
    #[case] changes: Value,
    #[case] directory: &str,
) {
    assert_eq!(shell(&call(json!({ "command": "", "workdir": workdir }), changes)).directory, directory);
}

#[rstest]
#[case(json!("the bare string of the persistent shell"))]
#[case(json!({ "kind": "background", "jobId": "1" }))]
#[case(json!({ "kind": "promoted", "output": "a\n" }))]
fn other_results_of_a_tool_named_bash_are_no_invocation(#[case] value: Value) {
    assert!(FinishedCall { value, ..call(json!({ "command": "cat f" }), json!({})) }.invocation().is_none());
}

#[test]
fn tool_names_are_classified() {
    assert_eq!(ToolKind::of("mcp__my__fs__read_file"), ToolKind::Mcp { server: "my__fs", tool: "read_file" });
    assert_eq!(ToolKind::of("job_output"), ToolKind::Native("job_output"));
}

#[rstest]
#[case::unmarked_seam("one\ntwur\nfive\n\n\n(notice)", &["one\n", "five\n"])]
#[case::marked_seam("one\ntw\n\n[...]\n\nur\nfive\n\n\n(notice)", &["one\n", "five\n"])]
#[case::only_a_notice("(notice)", &[])]
#[case::wrapped("<one\ntwo\nthree\nfour\nfive\n>", &["one\ntwo\nthree\nfour\nfive\n"])]
fn a_preview_shows_neither_cut_line(#[case] text: &str, #[case] visible: &[&str]) {
    assert_eq!(visible_lines("one\ntwo\nthree\nfour\nfive\n", text), visible);
}
