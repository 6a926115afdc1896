//! `code_read` and `edit_ranges` beside what a Rust agent would write for itself: read the file for every page, and
//! for every change replace a unique string and save atomically.
#![allow(clippy::disallowed_methods, clippy::unwrap_used)]

#[path = "../../../fixtures/bench/measure.rs"]
mod measure;

use std::{fmt::Write as _, fs, hint::black_box, io::Write as _, path::Path, time::Instant};

use serde_json::json;
use sightline_coding_tools::{Call, Config, Tool, Toolbox};

use crate::measure::{Case, Side, Times, turns};

const MARKED_LINES: [usize; 10] = [10, 25, 40, 55, 70, 85, 100, 115, 130, 145];

fn marker(line: usize, round: usize) -> String {
    format!("const MARKER_{line}: usize = {round};")
}

/// About `bytes` of this crate's own source, with a marker on some lines.
fn source(bytes: usize) -> String {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap();
    let pool: String = folder.filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok()).collect();
    let mut text = String::new();
    for (number, line) in (1..).zip(pool.lines().cycle()) {
        let line = if MARKED_LINES.contains(&number) { &marker(number, 0) } else { line };
        writeln!(text, "{line}").unwrap();
        if text.len() >= bytes {
            break;
        }
    }
    text
}

fn plain_read(path: &Path, offset: usize) -> (String, usize) {
    let text = fs::read_to_string(path).unwrap();
    let rows = (1..).zip(text.lines()).skip(offset - 1).take(200);
    (rows.map(|(number, line)| format!("{number}:{line}\n")).collect(), text.lines().count())
}

fn plain_edit(path: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert_eq!(text.matches(old).count(), 1);
    let mut staged = tempfile::NamedTempFile::new_in(path.parent().unwrap()).unwrap();
    staged.write_all(text.replacen(old, new, 1).as_bytes()).unwrap();
    staged.as_file().sync_all().unwrap();
    staged.persist(path).unwrap();
}

/// `prepare` is not timed.
fn compare(feature: &str, name: &str, rounds: usize, prepare: impl Fn(usize, Side), run: impl Fn(usize, Side)) {
    let mut times = Times::default();
    for (round, side) in turns(rounds) {
        prepare(round, side);
        let started = Instant::now();
        run(round, side);
        times.add(side, started);
    }
    times.report(Case { feature, name, peer_name: "std::fs", goal: None, warm_up: 2 });
}

fn main() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let directory = tempfile::tempdir().unwrap();
    let path = |side| directory.path().join(if side == Side::Ours { "ours.rs" } else { "peer.rs" });
    let (tools, call) = (Toolbox::new(Config::default()).unwrap(), Call::local(directory.path().to_str().unwrap()));
    let run = |tool, arguments: serde_json::Value| {
        black_box(runtime.block_on(tools.run(tool, &call, &arguments.to_string())).unwrap().deliver(&call.ledger));
    };
    let read = |side, offset| match side {
        Side::Ours => run(Tool::CodeRead, json!({"file": "ours.rs", "offset": offset})),
        Side::Peer => drop(black_box(plain_read(&path(side), offset))),
    };

    for (size, bytes, rounds) in [("10 KB", 10_000, 203), ("1 MB", 1_000_000, 33), ("15 MB", 15_000_000, 9)] {
        let text = source(bytes);
        let renew = |round: usize, side| fs::write(path(side), format!("{text}// {round}\n")).unwrap();
        compare("code_read", &format!("first read of 200 lines, {size}"), rounds, renew, |_, side| read(side, 1));

        let starts = text.lines().count().saturating_sub(200).max(1);
        let window = |round: usize, side| read(side, 1 + round * 7919 % starts);
        compare("code_read", &format!("another window, {size}"), rounds, |_, _| {}, window);

        for (name, lines) in [("one edit", &MARKED_LINES[..1]), ("ten edits", &MARKED_LINES[..])] {
            for side in [Side::Ours, Side::Peer] {
                renew(0, side);
                read(side, 1);
            }
            let edit = |round, side| {
                let changes = lines.iter().map(|&line| (line, marker(line, round), marker(line, round + 1)));
                if side == Side::Peer {
                    return changes.for_each(|(_, old, new)| plain_edit(&path(side), &old, &new));
                }
                let replace = |(line, old, new)| json!({"op": "replace", "start": line, "expect": old, "text": new});
                run(Tool::EditRanges, json!({"file": "ours.rs", "operations": Vec::from_iter(changes.map(replace))}));
            };
            compare("edit_ranges", &format!("{name}, {size}"), rounds, |_, _| {}, edit);
            assert!(fs::read(path(Side::Ours)).unwrap() == fs::read(path(Side::Peer)).unwrap());
        }
    }
}
