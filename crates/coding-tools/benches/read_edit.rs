//! `code_read` and `edit_ranges` beside what a Rust agent would write for itself: read the file for every page, and
//! for every change replace a unique string and save atomically.
#![allow(clippy::disallowed_methods, clippy::unwrap_used)]

#[path = "../../../fixtures/bench/measure.rs"]
mod measure;

use std::{fmt::Write as _, fs, io::Write as _, path::Path};

use measure::{Case, ms};
use serde_json::json;
use sightline_coding_tools::{Call, Config, Tool, Toolbox};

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

fn main() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let directory = tempfile::tempdir().unwrap();
    let (ours, peer) = (directory.path().join("ours.rs"), directory.path().join("peer.rs"));
    let (tools, call) = (Toolbox::new(Config::default()).unwrap(), Call::local(directory.path().to_str().unwrap()));
    let run = |tool, arguments: serde_json::Value| {
        let arguments = arguments.to_string();
        ms(|| runtime.block_on(tools.run(tool, &call, &arguments)).unwrap().deliver(&call.ledger))
    };
    let read = |offset| run(Tool::CodeRead, json!({"file": "ours.rs", "offset": offset}));

    for (size, bytes, rounds) in [("10 KB", 10_000, 201), ("1 MB", 1_000_000, 31), ("15 MB", 15_000_000, 7)] {
        let text = source(bytes);
        let compare = |feature, name: &str, ours: &dyn Fn(usize) -> f64, peer: &dyn Fn(usize) -> f64| {
            Case { feature, name: &format!("{name}, {size}"), peer_name: "std::fs", goal: None }
                .compare(rounds, ours, peer);
        };
        let renew = |path, round: usize| fs::write(path, format!("{text}// {round}\n")).unwrap();
        let first = |path, round, read: &dyn Fn() -> f64| {
            renew(path, round);
            read()
        };
        let (our_first, peer_first) = (|| read(1), || ms(|| plain_read(&peer, 1)));
        let name = "first read of 200 lines";
        compare("code_read", name, &|round| first(&ours, round, &our_first), &|round| first(&peer, round, &peer_first));

        let starts = text.lines().count().saturating_sub(200).max(1);
        let offset = |round: usize| 1 + round * 7919 % starts;
        compare("code_read", "another window", &|round| read(offset(round)), &|round| {
            let offset = offset(round);
            ms(|| plain_read(&peer, offset))
        });

        for (name, lines) in [("one edit", &MARKED_LINES[..1]), ("ten edits", &MARKED_LINES[..])] {
            renew(&peer, 0);
            renew(&ours, 0);
            read(1);
            let changes = |round| lines.iter().map(move |&line| (line, marker(line, round), marker(line, round + 1)));
            let our_edit = |round| {
                let replace = |(line, old, new)| json!({"op": "replace", "start": line, "expect": old, "text": new});
                run(
                    Tool::EditRanges,
                    json!({"file": "ours.rs", "operations": Vec::from_iter(changes(round).map(replace))}),
                )
            };
            let peer_edit = |round| ms(|| changes(round).for_each(|(_, old, new)| plain_edit(&peer, &old, &new)));
            compare("edit_ranges", name, &our_edit, &peer_edit);
            assert!(fs::read(&ours).unwrap() == fs::read(&peer).unwrap());
        }
    }
}
