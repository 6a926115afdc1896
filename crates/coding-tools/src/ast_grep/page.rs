//! One page of matches as text, value and card.

use std::fmt::Write;

use sightline_observation_core::{LineRange, Seen};

use super::hit::Hit;
use super::summary::Summary;
use super::{LimitReason, Matches};
use crate::listing::{counted, one_line, push_row};
use crate::paging::Page;
use crate::version::Versions;
use crate::{Call, Card, Reply, SearchFile, SearchLine};

pub(super) fn render(versions: &Versions, call: &Call, page: &Page<'_, Summary, Hit>) -> Reply<Matches> {
    let summary = page.header;
    let mut text = heading(page);
    let (mut seen, mut files) = (Vec::new(), Vec::new());
    for hits in page.items.chunk_by(|left, right| left.value.file == right.value.file) {
        let mut shown = Seen { call: call.id.clone(), ..Seen::clone(&hits[0].source) };
        // With the token, an edit of these lines needs no `expect`.
        let _ = writeln!(text, "{} version {}", one_line(&hits[0].value.file), versions.token(shown.hash));
        let matches = list(hits, &mut text, &mut shown);
        files.push(SearchFile { path: hits[0].value.file.clone(), matches });
        seen.extend(shown.lines.ranges().next().is_some().then_some(shown.clone()));
    }
    if page.offset == 0 {
        text.push_str(&summary.notes);
    }
    if let Some(cursor) = &page.cursor {
        let _ = writeln!(text, "More: repeat with cursor \"{cursor}\"");
    }
    text.pop();

    let by_bytes = page.is_cut_by_bytes.then_some(LimitReason::InlineMaxBytes);
    let value = Matches {
        matches: page.items.iter().map(|hit| hit.value.clone()).collect(),
        total: page.total,
        omitted: summary.count - page.total,
        cursor: page.cursor.clone(),
        files_searched: summary.files_searched,
        read_as: summary.read_as.clone(),
        limit_reasons: by_bytes.into_iter().chain(summary.limit_reasons.iter().copied()).collect(),
        parse_errors: summary.parse_errors.clone(),
        parse_error_count: summary.parse_error_count,
    };
    let card = Card::Search { files, truncated: page.items.len() < summary.count, total: summary.count };
    Reply { card: Some(card), seen, ..Reply::new(value, text) }
}

fn heading(page: &Page<'_, Summary, Hit>) -> String {
    let Summary { count, files_searched, files_matched, .. } = *page.header;
    if count == 0 {
        return format!("No matches in {} searched.\n", counted(files_searched, "file"));
    }
    let mut heading = format!("{} in {}", counted(count, "match"), counted(files_matched, "file"));
    if page.items.len() < count {
        let _ = write!(heading, "; here {}-{}", page.offset + 1, page.offset + page.items.len());
    }
    if page.total < count {
        let _ = write!(heading, ". Only the first {} can be listed, so narrow the search", page.total);
    }
    heading + "\n"
}

/// Appends one file's matches to `text`, each line once, and credits the whole lines to `shown`.
fn list(hits: &[Hit], text: &mut String, shown: &mut Seen) -> Vec<SearchLine> {
    let mut card = Vec::new();
    for Hit { value, rows, .. } in hits {
        for (number, row) in (value.line..).zip(rows) {
            if !shown.lines.contains(number) {
                push_row(text, number, row);
                shown.lines.insert(LineRange::single(number));
            }
        }
        let excerpt = value.text.lines().next().unwrap_or_default();
        if rows.is_empty() {
            let _ = writeln!(
                text,
                "line {} (too long to show), column {}: {}",
                value.line,
                value.column,
                one_line(excerpt)
            );
        }
        if value.line + (rows.len().max(1) as u32) <= value.end_line {
            let _ = writeln!(text, "… to line {}", value.end_line);
        }
        card.push(SearchLine {
            line_number: value.line,
            line: rows.first().map_or(excerpt, String::as_str).to_owned(),
        });
    }
    shown.numbered = shown.lines.clone();
    card
}
