//! The strict reads against the real `cat`, `head`, `tail`, `sed`, `nl` and PowerShell.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rstest::rstest;
use serde_json::json;
use sightline_source::FinishedCall;

use crate::support::{Workspace, seeded};

fn strict(files: &[(&str, &str)]) -> Workspace {
    let mut workspace = Workspace::new(files);
    workspace.config.disabled_sources = vec!["printed-lines".into()];
    workspace
}

fn content() -> impl Strategy<Value = String> {
    let pieces = vec!["\n", "\n", "\n", "\r\n", "\r\n", "\r", "a", "b c", "\t", " ", "é✓", "12"];
    (prop::bool::weighted(0.2), prop::collection::vec(prop::sample::select(pieces), 0..40))
        .prop_map(|(has_bom, pieces)| format!("{}{}", if has_bom { "\u{feff}" } else { "" }, pieces.concat()))
}

/// One of `forms`, with small numbers for `N` and `M`.
fn form(forms: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    (prop::sample::select(forms.to_vec()), 1..8, 0..14)
        .prop_map(|(form, n, m): (_, i32, i32)| form.replace('N', &n.to_string()).replace('M', &m.to_string()))
}

fn bash_read() -> impl Strategy<Value = String> {
    let stages = [
        "head",
        "head -n M",
        "head -N",
        "tail",
        "tail -n M",
        "tail -n +M",
        "sed -n 'Np'",
        "sed -n N,Mp",
        "sed -n 'N,$p'",
        "nl -ba",
    ];
    let single = prop_oneof![3 => form(&stages), 1 => form(&["cat", "cat --", "cat -n", "cat -b"])];
    let pipeline = (form(&["cat", "nl -ba", "sed -n 'N,Mp'"]), prop::collection::vec(form(&stages), 1..3));
    prop_oneof![
        single.prop_map(|reader| format!("{reader} f")),
        pipeline.prop_map(|(reader, stages)| format!("{reader} f | {}", stages.join(" | "))),
    ]
    .prop_filter("nl may appear once", |command| command.matches("nl").count() < 2)
}

/// A real read is a view unless it printed nothing, and is none once a character is added to its output.
fn check(workspace: &Workspace, call: &FinishedCall, is_whole_empty_read: bool) {
    let command = call.arguments["command"].as_str().unwrap();
    let report = workspace.observe(call);
    assert_eq!(
        !report.verified.is_empty(),
        !call.text.is_empty() || is_whole_empty_read,
        "{command}: {:?} {:?}",
        call.text,
        report.reasons
    );
    for file in &report.verified {
        let text = &file.snapshot().text;
        for number in file.lines().ranges().flat_map(|range| range.numbers()) {
            let line = text.line(number).unwrap();
            assert!(line.split('\r').all(|piece| call.text.contains(piece)), "{command}: line {number}");
            let has_number = call.text.replace('\u{feff}', "").contains(&format!(" {number}\t{line}"));
            assert!(has_number || !file.numbered().contains(number), "{command}: number {number}");
        }
        if call.tool == "bash" {
            let count: u32 = file.lines().ranges().map(|range| range.len()).sum();
            assert_eq!(count as usize, call.text.split_terminator('\n').count().min(text.line_count() as usize));
        }
    }
    assert_eq!(workspace.credited(&workspace.shell(&call.tool, command, &format!("{} ", call.text))), "");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn bash_replay_agrees_with_the_real_programs(content in content(), commands in prop::collection::vec(bash_read(), 3)) {
        let workspace = strict(&[("f", &content)]);
        for command in commands {
            check(&workspace, &workspace.bash(&command), content.is_empty() && ["cat f", "cat -- f"].contains(&&*command));
        }
    }
}

#[test]
fn powershell_replay_agrees_with_the_real_one() {
    let options = [
        "",
        " -Raw",
        " -TotalCount M",
        " -Head N",
        " -Tail M",
        " | Select-Object -First M",
        " | Select-Object -Last N",
        " | Select-Object -Skip M -First N",
        " | Select-Object -Index M",
    ];
    let (workspace, mut runner) = (strict(&[]), TestRunner::new(seeded()));
    let mut cases: Vec<_> =
        (0..400).map(|_| (content(), form(&options)).new_tree(&mut runner).unwrap().current()).collect();
    for content in ["", "\u{feff}", "\n", "\r", "a"] {
        cases.extend(["", " -Raw", " -Tail 1"].map(|options| (content.to_owned(), options.to_owned())));
    }
    let commands = cases.iter().enumerate().map(|(index, (content, options))| {
        workspace.write(&format!("f{index}"), content);
        format!("Get-Content f{index}{options}")
    });
    let Some(calls) = workspace.pwsh(&commands.collect::<Vec<_>>()) else { return };
    for ((content, options), call) in cases.iter().zip(calls) {
        println!("{content:?}");
        check(&workspace, &call, ["", "\u{feff}"].contains(&&**content) && ["", " -Raw"].contains(&&**options));
    }
}

#[rstest]
#[case("cat f", "view f 1-4")]
#[case("cat -n f", "view f 1-4 #1-4")]
#[case("cat -b f", "view f 1-4 #1")]
#[case("nl -ba f | sed -n '3,4p'", "view f 3-4 #3-4")]
#[case("sed -n '3,4p' f | nl -ba", "view f 3-4")]
#[case("cat empty", "view empty")]
#[case("head empty", "")]
#[case("sed -n 9p f", "")]
#[case("cd . && cat f", "")]
#[case("grep -n a f", "")]
fn a_view_lists_the_lines_and_numbers_that_it_showed(#[case] command: &str, #[case] credited: &str) {
    let workspace = strict(&[("f", "a\n\nc\nd\n"), ("empty", "")]);
    assert_eq!(workspace.credited(&workspace.bash(command)), credited);
}

#[test]
fn windows_line_endings_in_the_output_do_not_matter() {
    let workspace = strict(&[("src/f", "a\nb\n")]);
    assert_eq!(workspace.credited(&workspace.shell("pwsh", r"gc .\src\f", "a\r\nb\r\n")), "view src/f 1-2");
}

#[test]
fn a_read_in_the_wrong_code_page_is_no_view() {
    let workspace = strict(&[("f", "é\n")]);
    assert_eq!(workspace.credited(&workspace.shell("pwsh", "gc f", "Ã©\r\n")), "");
}

#[test]
fn the_file_is_the_one_that_the_process_opened() {
    let workspace = strict(&[("f", "same\n"), ("deep/f", "same\n"), ("deep/er/g", "")]);
    workspace.bash("ln -s deep/er link");
    assert_eq!(workspace.credited(&workspace.bash("cat link/../f")), "view deep/f 1");

    let mut call = workspace.bash("cat f");
    call.arguments["workdir"] = json!("deep");
    assert_eq!(workspace.credited(&call), "view deep/f 1");

    let Some(calls) = workspace.pwsh(&["gc link/../f"]) else { return };
    assert_eq!(workspace.credited(&calls[0]), "view f 1");
}

#[test]
fn each_refusal_gives_its_reason() {
    let workspace = strict(&[("f", "a\n")]);
    let reason = |call: &FinishedCall| workspace.observe(call).reasons.join("\n");
    let call = workspace.bash("cat f");
    assert!(
        reason(&FinishedCall { text: "[redacted]".into(), ..call.clone() }).contains("did not get the whole output")
    );
    assert!(reason(&FinishedCall { nested: true, ..call.clone() }).contains("no enabled source"));
    assert!(reason(&workspace.bash("cat missing")).contains("did not exit with 0"));
    workspace.write("f", "b\n");
    assert!(reason(&call).contains("is not what"));
    workspace.write("f", b"\xE9\n");
    assert!(reason(&workspace.bash("cat f")).contains("UTF-8"));
}
