use std::io::Write;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use sightline_ast_worker::wire::{self, Reply, Request, Settings, StopCause, Task};
use sightline_ast_worker::{Language, Limits, Query, SearchError};

const ROOMY: Settings = Settings { cache_bytes: 1 << 20, memory_bytes: 1 << 30 };

fn run(input: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sightline-ast-worker"));
    let mut worker = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    worker.stdin.take().unwrap().write_all(input).unwrap();
    worker.wait_with_output().unwrap()
}

fn exchange(settings: Settings, tasks: &[(Task, &[u8])]) -> (Vec<Reply>, bool) {
    let mut input = Vec::new();
    wire::encode(&settings, &[], &mut input).unwrap();
    for (id, (task, body)) in (0..).zip(tasks) {
        let request =
            Request { id, query: Query::new("$F($A)"), language: Language::JavaScript, task: task.clone(), slot: None };
        wire::encode(&request, body, &mut input).unwrap();
    }
    let output = run(&input);
    let mut frames = output.stdout.as_slice();
    (
        std::iter::from_fn(|| wire::decode(&mut frames).unwrap()).map(|(reply, _)| reply).collect(),
        output.status.success(),
    )
}

fn search(time: Duration) -> Task {
    Task::Search { parts: vec![Language::JavaScript], limits: Limits { time, ..Limits::default() } }
}

#[test]
fn every_request_is_answered_before_the_worker_exits() {
    let search = search(Duration::from_secs(20));
    let (replies, success) =
        exchange(ROOMY, &[(Task::Plan, b""), (search.clone(), b"f(1); g(2)"), (search, b"f(\xE9)")]);
    assert!(success && replies.len() == 3);
    assert!(
        replies
            .iter()
            .any(|reply| matches!(reply, Reply::Planned(0, Ok(plan)) if plan.readings[0].kind == "call_expression"))
    );
    assert!(replies.iter().any(|reply| matches!(reply, Reply::Searched(1, Ok(found)) if found.count == 2)));
    assert!(replies.contains(&Reply::Searched(2, Err(SearchError::NotText))));
}

#[test]
fn the_worker_stops_itself_at_its_memory_cap() {
    let settings = Settings { memory_bytes: 48 << 20, ..ROOMY };
    let (replies, success) =
        exchange(settings, &[(search(Duration::from_secs(60)), "f(1);".repeat(400_000).as_bytes())]);
    assert_eq!((replies, success), (vec![Reply::Stopping { cause: StopCause::Memory, culprit: None }], false));
}

#[test]
fn the_worker_names_a_search_that_is_stuck_inside_a_grammar() {
    // Each unclosed comment is scanned to the end, and the parser looks at the clock only every hundred tokens.
    let stuck = "/* ".repeat(12_000_000);
    let (replies, _) = exchange(ROOMY, &[(search(Duration::from_millis(1)), stuck.as_bytes())]);
    assert_eq!(replies, [Reply::Stopping { cause: StopCause::Time, culprit: Some(0) }]);
}

#[test]
fn an_oversized_or_cut_frame_is_an_error() {
    let oversized = (wire::MAX_PART_BYTES as u64 + 1).to_le_bytes();
    for (input, cause) in [(&oversized[..], "over 256 MiB"), (&[9, 0, 0, 0, 0, 0, 0, 0, b'{'], "reading the settings")]
    {
        let output = run(input);
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}
