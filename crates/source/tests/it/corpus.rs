//! Scores the sources on `fixtures/corpus`, line by line.

use std::collections::HashSet;

use serde_json::Value;
use sightline_observation_core::Strength;
use sightline_source::FinishedCall;

use crate::support::{Workspace, repository, tool};

struct Case {
    command: String,
    is_seed: bool,
}

fn corpus(shell: &str) -> Option<(Workspace, Vec<Case>)> {
    tool("", "rg")?;
    let (workspace, folder) = (Workspace::new(&[]), repository().join("fixtures/corpus"));
    let mut make = workspace.command(tool("", "python3")?);
    assert!(make.arg(folder.join("make_workspace.py")).arg(&workspace.root).status().unwrap().success());
    let cases = std::fs::read_to_string(folder.join("dev.jsonl")).unwrap();
    let cases =
        cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).filter(|case| case["shell"] == shell);
    let cases = cases.map(|case| Case {
        command: case["command"].as_str().unwrap().replace("{ROOT}", &workspace.root),
        is_seed: case["seed"] == true,
    });
    let cases = cases.collect();
    Some((workspace, cases))
}

/// The commands of which some line was shown whole and not credited. Panics on a false grant.
fn misses<'a>(workspace: &Workspace, cases: &'a [Case], calls: &[FinishedCall]) -> Vec<&'a str> {
    let mut missed = Vec::new();
    for (Case { command, is_seed }, call) in cases.iter().zip(calls) {
        let report = workspace.observe(call);
        let mut credited = HashSet::new();
        for file in &report.verified {
            assert_eq!(file.strength() == Strength::View, *is_seed, "{command}");
            for number in file.lines().ranges().flat_map(|range| range.numbers()) {
                let line = file.snapshot().text.line(number).unwrap();
                assert!(call.text.contains(line), "{command} did not show {line}");
                credited.insert(line.rsplit_once(" # ").unwrap().1);
            }
        }
        // `cat -A` rewrites tabs and accents, so such a line is not shown.
        let whole = call.text.lines().filter(|line| !line.contains("^I") && !line.contains("M-"));
        let mut tags = whole.filter_map(|line| line.rsplit_once(" # ")?.1.get(..7));
        if credited.is_empty() || !tags.all(|tag| credited.contains(tag) || tag.contains('…')) {
            missed.push(command.as_str());
        }
    }
    missed
}

#[test]
fn every_line_of_the_bash_cases_is_credited() {
    let Some((workspace, cases)) = corpus("bash") else { return };
    let calls: Vec<_> = cases.iter().map(|case| workspace.bash(&case.command)).collect();
    assert_eq!((cases.len(), misses(&workspace, &cases, &calls)), (400, vec![]));
}

#[test]
fn every_line_of_the_powershell_cases_is_credited() {
    let Some((workspace, cases)) = corpus("pwsh") else { return };
    let Some(calls) = workspace.pwsh(&cases.iter().map(|case| &case.command).collect::<Vec<_>>()) else {
        return;
    };
    assert_eq!((cases.len(), misses(&workspace, &cases, &calls)), (80, vec![]));
}
