//! Words a refused edit, with all that the retry needs.

use sightline_observation_core::{FileErrorKind, LineRange, LineSet, Seen, Snapshot};

use super::aim::{Doubt, DoubtKind, Doubts, Footing};
use crate::{Call, ErrorCode, ToolError, Toolbox, listing::Excerpt};

/// Room for the sentences around the lines, besides the reasons and the file's name.
const FRAME_BYTES: usize = 200;

pub(super) fn explain(tools: &Toolbox, call: &Call, name: &str, file: &Snapshot, doubts: &Doubts) -> ToolError {
    let max_bytes = tools.config.inline_max_bytes.min(call.host.max_reply_bytes());
    let total_lines = file.text.line_count();
    let mut reasons = String::new();
    for reason in reasons_for(doubts, total_lines) {
        if reasons.len() + reason.len() > max_bytes / 3 {
            reasons += " And more.";
            break;
        }
        reasons = format!("{reasons} {reason}.");
    }
    let room = max_bytes.saturating_sub(FRAME_BYTES + name.len() + reasons.len());
    let excerpt = Excerpt::new(&file.text, &doubts.to_show, room / 2, room);

    let mut settled = LineSet::default();
    for doubt in doubts.lines.iter().filter(|doubt| matches!(doubt.kind, DoubtKind::Twins(_))) {
        let lines = || doubt.places().iter().copied().chain([doubt.line]);
        if lines().all(|line| excerpt.shown.contains(line)) {
            settled.extend(lines().map(LineRange::single));
        }
    }
    let version = if settled.is_empty() {
        tools.versions.token(file.text.hash())
    } else {
        tools.versions.settling_token(file.text.hash(), settled)
    };
    let is_cut = excerpt.is_cut || !doubts.unseen.ranges().all(|lines| excerpt.shown.covers(lines));
    let rest = if is_cut { "(read the rest before you retry)" } else { "" };
    let message = format!(
        "{name} was not changed.{reasons}\nRetry with version {version}; the file has:\n{}{rest}",
        excerpt.text
    );
    ToolError {
        code: code(doubts),
        message: message.trim_end_matches('\n').trim_end_matches("; the file has:").to_owned(),
        seen: vec![Seen::new(file, &call.id, excerpt.shown, LineSet::default())],
    }
}

fn code(doubts: &Doubts) -> ErrorCode {
    let misses = || doubts.lines.iter().any(|doubt| matches!(doubt.kind, DoubtKind::Mismatch(_)));
    match doubts.footing {
        Footing::Stale => ErrorCode::File(FileErrorKind::Stale),
        Footing::Unread => ErrorCode::NotObserved,
        Footing::Current if doubts.unseen.is_empty() || misses() => ErrorCode::UncertainLine,
        Footing::Current => ErrorCode::NotObserved,
    }
}

fn reasons_for(doubts: &Doubts, total_lines: u32) -> impl Iterator<Item = String> {
    let footing = match doubts.footing {
        Footing::Stale => Some("Your version is stale: the file has changed since, so check the numbers".into()),
        Footing::Unread => Some("You had not read it".into()),
        Footing::Current if doubts.unseen.is_empty() => None,
        Footing::Current => Some(format!("You had not seen line {}", doubts.unseen)),
    };
    let unconfirmed = ["expect", "expectEnd"].into_iter().filter_map(|field| {
        let is_lacking = |doubt: &&Doubt| doubt.field == field && matches!(doubt.kind, DoubtKind::Unconfirmed);
        let lines: LineSet =
            doubts.lines.iter().filter(is_lacking).map(|doubt| LineRange::single(doubt.line)).collect();
        (!lines.is_empty()).then(|| format!("Add {field} (the line's text, or its beginning) for line {lines}"))
    });
    footing
        .into_iter()
        .chain(unconfirmed)
        .chain(doubts.lines.iter().filter_map(move |doubt| reason(doubt, total_lines)))
}

fn reason(doubt: &Doubt, total_lines: u32) -> Option<String> {
    let Doubt { line, field, kind } = doubt;
    let places = doubt.places().iter().map(u32::to_string).collect::<Vec<_>>().join(" or ");
    let whereabouts = |none| {
        if places.is_empty() { String::from(none) } else { format!("; that text is at line {places}") }
    };
    Some(match kind {
        DoubtKind::Unconfirmed => return None,
        DoubtKind::Mismatch(_) if total_lines == 0 => "The file is empty; use append".into(),
        DoubtKind::Mismatch(_) if *line > total_lines => {
            format!("Line {line} is past the end, which is line {total_lines}{}", whereabouts(""))
        }
        DoubtKind::Mismatch(_) => {
            format!("Line {line} does not match {field}{}", whereabouts("; no line does"))
        }
        DoubtKind::WholeFile => {
            "Line 1 is the whole file, as CR alone ends no line; change a part of it with edit".into()
        }
        DoubtKind::Twins(_) => {
            format!("Lines have moved: {line} fits {field}, but the line that was {line} may now be {places}; pick one")
        }
    })
}
