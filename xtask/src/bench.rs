//! `cargo xtask bench`: runs the benches and prints their cases as one Markdown table.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xshell::{Cmd, cmd};

use crate::{
    cargo, dist,
    fetch::{self, Tool},
    host::{HOST_VARIABLE, Host},
    project::{Project, announce, is_selected},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Run only the benches whose names contain one of these: `<crate>/<bench>` in Rust, `<name>.bench.mjs` in DSH
    filters: Vec<String>,
    /// The DSH generation to run on [default: both]
    #[arg(long)]
    host: Option<Host>,
}

/// The line of JSON that a bench prints for each case.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Case {
    feature: String,
    case: String,
    ours: f64,
    peer: f64,
    unit: String,
    peer_name: String,
    /// The least `peer / ours` wanted.
    goal: Option<f64>,
    /// The cost of only those calls to the host that no implementation can avoid.
    floor: Option<f64>,
}

struct Bench<'a> {
    name: String,
    through: String,
    command: Cmd<'a>,
}

/// A goal that is missed shows in the table. Only a bench that breaks fails the command.
pub(crate) fn run(project: &Project, args: &Args) -> Result<()> {
    dist::run(project)?;
    fetch::ensure(project, &Tool::PEERS)?;
    let mut benches = rust_benches(project, &args.filters)?;
    benches.extend(host_benches(project, args)?);
    ensure!(!benches.is_empty(), "no bench matches {:?}", args.filters);

    let (mut cases, mut broken) = (Vec::new(), Vec::new());
    for Bench { name, through, command } in &benches {
        announce(&format!("Measuring {name} through {through}"));
        match command.read().map_err(Into::into).and_then(|printed| parse(&printed)) {
            Ok(measured) => cases.extend(measured.into_iter().map(|case| (through.as_str(), case))),
            Err(error) => broken.push(format!("{name} through {through}: {error:#}")),
        }
    }
    cases.sort_by(|(_, a), (_, b)| a.feature.cmp(&b.feature));
    println!("{}", table(&cases));
    ensure!(broken.is_empty(), "these benches broke:\n{}", broken.join("\n"));
    Ok(())
}

fn rust_benches<'a>(project: &'a Project, filters: &[String]) -> Result<Vec<Bench<'a>>> {
    let members = cargo::workspace(&project.sh)?.packages;
    let all = members.iter().flat_map(|member| member.targets("bench").map(move |target| (member, target)));
    let named = all.map(|(member, target)| (format!("{}/{}", member.name, target.name), member, target));
    let chosen: Vec<_> = named.filter(|(name, ..)| is_selected(name, filters)).collect();
    if chosen.is_empty() {
        return Ok(Vec::new());
    }
    let crates: Vec<_> = chosen.iter().map(|(_, member, _)| member.name.as_str()).collect();
    let mut options = vec!["--all-features"];
    options.extend(chosen.iter().flat_map(|(.., target)| ["--bench", &target.name]));
    let artifacts = cargo::build_release(&project.sh, &crates, &options)?;

    let benches = chosen.into_iter().map(|(name, member, target)| {
        let built = artifacts.iter().find(|artifact| artifact.target.src_path == target.src_path);
        let program = built.and_then(|artifact| artifact.executable.as_ref()).context("a bench was not built")?;
        let command = cmd!(project.sh, "{program} --bench").env("CARGO_MANIFEST_DIR", member.folder());
        Ok(Bench { name, through: "Rust".into(), command })
    });
    benches.collect()
}

fn host_benches<'a>(project: &'a Project, args: &Args) -> Result<Vec<Bench<'a>>> {
    let mut benches = Vec::new();
    for file in project.select(&project.plugins("bench"), ".bench.mjs", &args.filters)? {
        for host in Host::selection(args.host) {
            fetch::ensure(project, &[host.tool()])?;
            benches.push(Bench {
                name: file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                through: format!("DSH {}", host.generation()),
                command: cmd!(project.sh, "node {file}").env(HOST_VARIABLE, host.generation()),
            });
        }
    }
    Ok(benches)
}

fn parse(printed: &str) -> Result<Vec<Case>> {
    let lines = printed.lines().filter(|line| line.starts_with('{'));
    lines.map(|line| serde_json::from_str(line).with_context(|| format!("not a case: {line}"))).collect()
}

fn table(cases: &[(&str, Case)]) -> String {
    let mut table = String::from("| Feature | Case | Through | Ours | Peer | Peer's cost | Ratio | Goal | Ceiling |\n");
    table.push_str("|---|---|---|--:|---|--:|--:|---|--:|\n");
    let (mut goals, mut met) = (0, 0);
    for (through, Case { feature, case, ours, peer, unit, peer_name, goal, floor }) in cases {
        let ratio = peer / ours;
        let verdict = goal.map_or(String::new(), |goal| {
            goals += 1;
            met += usize::from(ratio >= goal);
            format!("{goal}× {}", if ratio >= goal { "met" } else { "**missed**" })
        });
        let ceiling = floor.map_or(String::new(), |floor| format!("{}×", three_digits(peer / floor)));
        let [ours, peer, ratio] = [*ours, *peer, ratio].map(three_digits);
        let [ours, peer, ratio] = [format!("{ours} {unit}"), format!("{peer} {unit}"), format!("{ratio}×")];
        let cells = [feature, case, *through, &ours, peer_name, &peer, &ratio, &verdict, &ceiling];
        table.push_str(&format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | ")));
    }
    format!(
        "{table}\nThe ratio is the peer's cost over ours, and the ceiling its cost over the floor's. {met} of {goals} goals are met."
    )
}

fn three_digits(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_judges_each_ratio_by_its_goal() {
        let printed = r#"warming up
{"feature":"read","case":"a | b","ours":0.5,"peer":2,"unit":"ms","peerName":"stock","goal":2,"floor":0.4}
{"feature":"read","case":"large","ours":1200,"peer":1000,"unit":"ms","peerName":"stock","goal":0.91}"#;
        let cases: Vec<_> = parse(printed).unwrap().into_iter().map(|case| ("Rust", case)).collect();
        let table = table(&cases);
        assert!(
            table.contains(r"| read | a \| b | Rust | 0.500 ms | stock | 2.00 ms | 4.00× | 2× met | 5.00× |"),
            "{table}"
        );
        assert!(table.contains("| 1200 ms | stock | 1000 ms | 0.833× | 0.91× **missed** |"), "{table}");
        assert!(table.ends_with("1 of 2 goals are met."));
    }

    #[test]
    fn a_malformed_case_is_an_error() {
        assert!(parse(r#"{"feature":"read"}"#).is_err());
    }
}
