use rstest::rstest;
use sightline_source_guard::{Event, SkillReplay};

const RIGHT: &str = r#"{"name":"rules"}"#;

fn load<'a>(id: &'a str, arguments: &'a str) -> Event<'a> {
    Event::ToolCall { id, tool: "skill", arguments }
}

fn other_tool(id: &str) -> Event<'_> {
    Event::ToolCall { id, tool: "read", arguments: RIGHT }
}

fn succeeded(id: &str) -> Event<'_> {
    Event::ToolResult { id, is_error: false }
}

fn failed(id: &str) -> Event<'_> {
    Event::ToolResult { id, is_error: true }
}

fn is_loaded_after(events: &[Event<'_>]) -> bool {
    let mut replay = SkillReplay::new("rules");
    events.iter().for_each(|event| replay.observe(*event));
    replay.is_loaded()
}

#[rstest]
#[case::a_call_and_its_result(&[load("1", RIGHT), succeeded("1")])]
#[case::among_parallel_calls(&[load("1", RIGHT), other_tool("2"), failed("2"), succeeded("1")])]
#[case::after_a_failure(&[load("1", RIGHT), failed("1"), load("2", RIGHT), succeeded("2")])]
#[case::before_a_failure(&[load("1", RIGHT), succeeded("1"), load("2", RIGHT), failed("2")])]
#[case::by_the_user(&[Event::UserInvocation { skill: "rules" }])]
fn a_load_counts(#[case] events: &[Event<'_>]) {
    assert!(is_loaded_after(events));
}

#[rstest]
#[case::unanswered(&[load("1", RIGHT), succeeded("2")])]
#[case::failed(&[load("1", RIGHT), failed("1")])]
#[case::failed_then_rewritten(&[load("1", RIGHT), failed("1"), succeeded("1")])]
#[case::id_reused_by_another_tool(&[load("1", RIGHT), other_tool("1"), succeeded("1")])]
#[case::result_before_the_call(&[succeeded("1"), load("1", RIGHT)])]
#[case::another_skill_by_the_user(&[Event::UserInvocation { skill: "rules-2" }])]
fn no_load_counts(#[case] events: &[Event<'_>]) {
    assert!(!is_loaded_after(events));
}

#[rstest]
fn other_arguments_do_not_count(
    #[values(
        r#"{"name":"other"}"#,
        r#"{"name":"rules""#,
        r#"["rules"]"#,
        r#"{"name":7}"#,
        "[]",
        "null",
        ""
    )]
    arguments: &str,
) {
    assert!(!is_loaded_after(&[load("1", arguments), succeeded("1")]));
}
