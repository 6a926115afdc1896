//! Generated commands over files full of repeats, judged by a simple model of what they showed.

use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::support::{Workspace, seeded};

const PATHS: [&str; 3] = ["f", "g", "d/f"];
const LINES: &[&str] = &["a", "b", "ab", "a b", "}", "", "", "2:a", "f:1:a"];

#[derive(Clone, Debug)]
enum Statement {
    Lines { file: usize, first: usize, count: usize, form: usize },
    Search { files: Vec<usize>, word: &'static str, is_numbered: bool },
    Echo(&'static str),
    Name(usize),
}

type Files = Vec<Vec<String>>;
type Lines = BTreeSet<(usize, usize)>;

impl Statement {
    fn command(&self) -> String {
        match self {
            Self::Lines { file, first, count, form } => {
                let (path, sed) = (PATHS[*file], format!("sed -n {first},{}p", first + count));
                match form {
                    0 => format!("{sed} {path}"),
                    1 => format!("nl -ba {path} | {sed}"),
                    2 => format!("{sed} {path} | cat -n"),
                    _ => format!("{sed} {path} | cut -c1"),
                }
            }
            Self::Search { files, word, is_numbered } => {
                let paths: Vec<_> = files.iter().map(|file| PATHS[*file]).collect();
                format!("grep {} '{word}' {}", if *is_numbered { "-n" } else { "" }, paths.join(" "))
            }
            Self::Echo(text) => format!("echo '{text}'"),
            Self::Name(file) => format!("test -f {}", PATHS[*file]),
        }
    }

    /// Each file and line that this prints whole.
    fn shown(&self, files: &Files) -> Vec<(usize, usize)> {
        let lines = |file: usize| (1..).zip(&files[file]).map(move |(number, text)| (file, number, text));
        let shown: Vec<_> = match self {
            Self::Lines { file, first, count, form } => {
                lines(*file).skip(first - 1).take(count + 1).filter(|line| *form < 3 || line.2.len() < 2).collect()
            }
            Self::Search { files, word, .. } => {
                files.iter().flat_map(|file| lines(*file)).filter(|line| line.2.contains(word)).collect()
            }
            Self::Echo(_) | Self::Name(_) => Vec::new(),
        };
        shown.into_iter().map(|(file, number, _)| (file, number)).collect()
    }
}

fn statement() -> impl Strategy<Value = Statement> {
    prop_oneof![
        4 => (0..3usize, 1..8usize, 0..5usize, 0..4usize).prop_map(|(file, first, count, form)| Statement::Lines { file, first, count, form }),
        3 => (prop::sample::subsequence(vec![0, 1, 2], 1..3), prop::sample::select(vec!["a", "b", "}"]), any::<bool>())
            .prop_map(|(files, word, is_numbered)| Statement::Search { files, word, is_numbered }),
        2 => prop::sample::select(LINES).prop_map(Statement::Echo),
        1 => (0..3usize).prop_map(Statement::Name),
    ]
}

fn files() -> impl Strategy<Value = Files> {
    prop::collection::vec(prop::collection::vec(prop::sample::select(LINES).prop_map(String::from), 0..10), 3)
}

/// What was credited, and what was shown.
fn run(files: &Files, statements: &[Statement]) -> (Lines, Lines, String) {
    let workspace = Workspace::new(&[]);
    for (path, lines) in PATHS.iter().zip(files) {
        workspace.write(path, lines.iter().map(|line| format!("{line}\n")).collect::<String>());
    }
    let command: String = statements.iter().map(|statement| statement.command() + "; ").collect();
    let mut credited = BTreeSet::new();
    for file in workspace.observe(&workspace.bash(&command)).verified {
        let index = PATHS
            .iter()
            .position(|path| file.snapshot().target.real_path == format!("{}/{path}", workspace.root))
            .unwrap();
        credited.extend(file.lines().ranges().flat_map(|range| range.numbers()).map(|number| (index, number as usize)));
    }
    (credited, statements.iter().flat_map(|statement| statement.shown(files)).collect(), command)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn nothing_is_credited_that_was_not_shown(files in files(), statements in prop::collection::vec(statement(), 1..5)) {
        let (credited, shown, command) = run(&files, &statements);
        prop_assert!(credited.is_subset(&shown), "{command}: credited {credited:?}, shown {shown:?}");
    }

    #[test]
    fn every_shown_line_is_credited_when_no_line_repeats(mut files in files(), statements in prop::collection::vec(statement(), 1..5)) {
        for (file, lines) in files.iter_mut().enumerate() {
            lines.iter_mut().enumerate().for_each(|(index, line)| *line += &format!(" <{file}.{index}>"));
        }
        let (credited, shown, command) = run(&files, &statements);
        prop_assert_eq!(credited, shown, "{}", command);
    }

    #[test]
    fn any_output_is_judged_without_a_panic(
        pieces in prop::collection::vec(prop::sample::select(NOISE.split('·').collect::<Vec<_>>()), 0..40),
    ) {
        let workspace = Workspace::new(&[("f", "a\n\né\n"), ("g", "é"), (".codegraph/codegraph.db", "")]);
        let output = pieces.concat();
        let (path, root) = (serde_json::json!({ "path": format!("{}/f", workspace.root), "tail": 2 }), &workspace.root);
        let calls = [
            workspace.shell("bash", "head f g | cat -An; rg --heading a . | nl; grep -ro a .; tool f", &output),
            workspace.shell("bash", "head f g", &output),
            workspace.shell("pwsh", "sls a f | ft Filename", &output),
            workspace.shell("bash", "codegraph explore a", &output),
            workspace.shell("bash", "codegraph context a", &output),
            workspace.mcp("fs__read_text_file", path, &output),
            workspace.mcp("fs__read_multiple_files", serde_json::json!({ "paths": [format!("{root}/f")] }), &output),
            workspace.mcp("serena__read_file", serde_json::json!({ "relative_path": "f", "start_line": -9 }), &output),
        ];
        for file in calls.iter().flat_map(|call| workspace.observe(call).verified) {
            for number in file.lines().ranges().flat_map(|range| range.numbers()) {
                prop_assert!(output.contains(file.snapshot().text.line(number).unwrap()));
            }
        }
    }
}

const NOISE: &str = "\n·\n·\n·\n·\r·\t· ·:·-·$·a·é·f·g·0·1·3·4294967295·\u{feff}·> ·==> f <==\n·**`f`**\n·**Location:** f:1\n·\
    #### a (f:1)\n\n```\n·#### a (f:0)\n\n```\n·```·... (truncated) ...·... (output truncated)";
