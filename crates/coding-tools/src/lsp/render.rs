//! Answers as the model reads them.

use std::fmt::Write;

use sightline_lsp_client::Freshness;
use sightline_observation_core::{LineRange, Seen};

use super::context::Context;
use super::items::Item;
use super::query::Outcome;
use super::{Action, Found, Header};
use crate::listing::{counted, prefix, push_row};
use crate::paging::Page;
use crate::{Card, Reply, SearchFile, SearchLine};

/// `is_tracked` says whether the header's changes are all that have happened since the answer was given.
pub(super) fn page(context: &Context, page: &Page<'_, Header, Item>, is_tracked: bool) -> Reply<Found> {
    let Header { action, outcome, changes, .. } = page.header;
    let changes = changes.lock();
    let is_tracked = is_tracked && !changes.overflowed;
    let mut whole = Outcome { items: Vec::new(), reasons: outcome.reasons.clone(), ..*outcome };
    if !is_tracked || changes.files.keys().any(|path| context.workspace.known_slot(path).is_some()) {
        whole.doubt(
            "files may have changed since the first page; ask again without the cursor".into(),
            Freshness::Stale,
        );
    }
    let room = context.pool.config.inline_max_bytes / 4 / whole.reasons.len().max(1);
    let reasons: Vec<_> = whole.reasons.iter().map(|reason| prefix(reason, room).to_owned()).collect();

    let mut text = heading(*action, page, &whole);
    let mut seen = rows(&mut text, page.items, &context.call.id);
    seen.retain(|(path, _)| is_tracked && !changes.files.contains_key(*path));
    if !reasons.is_empty() {
        let _ = writeln!(text, "Incomplete: {}", reasons.join("; "));
    }
    if let Some(cursor) = &page.cursor {
        let _ = writeln!(text, "More: repeat with cursor \"{cursor}\"");
    }
    text.pop();

    let is_search = !matches!(action, Action::Hover | Action::Diagnostics);
    let card = is_search.then(|| Card::Search {
        files: by_file(page.items),
        truncated: page.cursor.is_some(),
        total: page.total,
    });
    let value = Found {
        items: page.items.to_vec(),
        total: page.total,
        cursor: page.cursor.clone(),
        complete: reasons.is_empty(),
        limit_reasons: reasons,
        freshness: whole.freshness.map(Freshness::as_str),
        counts: whole.counts,
    };
    Reply { card, seen: seen.into_iter().map(|(_, seen)| seen).collect(), ..Reply::new(value, text) }
}

fn heading(action: Action, page: &Page<'_, Header, Item>, whole: &Outcome) -> String {
    let noun = match action {
        Action::Hover if page.total > 0 => return String::new(),
        Action::Hover => return "No hover text here\n".into(),
        Action::Diagnostics if page.total == 0 && whole.freshness != Some(Freshness::Fresh) => {
            return "Not known whether there are problems\n".into();
        }
        Action::Definition => "definition",
        Action::References => "reference",
        Action::Implementation => "implementation",
        Action::Symbols => "symbol",
        Action::Diagnostics => "problem",
    };
    let mut text = counted(page.total, noun);
    if let Some(freshness) = whole.freshness {
        let _ = write!(text, " ({})", freshness.as_str());
    }
    if page.items.len() < page.total {
        let _ = write!(text, ", showing {}-{}", page.offset + 1, page.offset + page.items.len());
    }
    if whole.counts.outside_workspace > 0 {
        let _ = write!(text, "; {} outside the workspace not shown", whole.counts.outside_workspace);
    }
    text + "\n"
}

/// Appends each file's name, its source lines as `12:text`, and under each line what is there.
/// Gives the lines shown, by the file's real path.
pub(super) fn rows<'a>(out: &mut String, items: &'a [Item], call: &str) -> Vec<(&'a str, Seen)> {
    let mut all_seen = Vec::new();
    for file in items.chunk_by(|a, b| a.file == b.file) {
        if let Some(contents) = &file[0].contents {
            let _ = writeln!(out, "{contents}");
            continue;
        }
        let _ = writeln!(out, "{}", file[0].file);
        let mut seen = file[0]
            .origin
            .as_ref()
            .map(|origin| (origin.path.as_str(), Seen { call: call.to_owned(), ..origin.seen.clone() }));
        for line in file.chunk_by(|a, b| a.line == b.line) {
            let Item { line: number, column, text, .. } = &line[0];
            match (text, &mut seen) {
                (Some(text), Some((_, seen))) => {
                    push_row(out, *number, text);
                    seen.lines.insert(LineRange::single(*number));
                    seen.numbered.insert(LineRange::single(*number));
                }
                _ => _ = writeln!(out, "(line {number}, column {column}; too long or not readable)"),
            }
            line.iter().for_each(|item| note(out, item, line.len() == 1));
        }
        all_seen.extend(seen.filter(|(_, seen)| !seen.lines.is_empty()));
    }
    all_seen
}

/// A server's text is kept on one indented line, so that it cannot pass for a row.
fn note(out: &mut String, item: &Item, is_alone: bool) {
    let note = match item {
        Item { severity: Some(severity), message: Some(message), code, column, new, .. } => {
            let age = if *new == Some(true) { "new " } else { "" };
            let code = code.as_ref().map(|code| format!(" [{code}]")).unwrap_or_default();
            format!("{age}{severity} at column {column}: {message}{code}")
        }
        Item { kind: Some(kind), name: Some(name), end_line, text, .. } => {
            let is_shown = is_alone && text.as_ref().is_some_and(|text| text.contains(name));
            let end = end_line.map(|end| format!(", to line {end}")).unwrap_or_default();
            if is_shown { format!("{kind}{end}") } else { format!("{kind} {name}{end}") }
        }
        _ => return,
    };
    let _ = writeln!(out, "  ^ {}", note.split_whitespace().collect::<Vec<_>>().join(" "));
}

fn by_file(items: &[Item]) -> Vec<SearchFile> {
    let line = |same: &[Item]| SearchLine { line_number: same[0].line, line: same[0].text.clone().unwrap_or_default() };
    let file = |same: &[Item]| SearchFile {
        path: same[0].file.clone(),
        matches: same.chunk_by(|a, b| a.line == b.line).map(line).collect(),
    };
    items.chunk_by(|a, b| a.file == b.file).map(file).collect()
}
