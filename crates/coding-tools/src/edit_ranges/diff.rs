//! The changed places of an edit, as a unified diff and as a card.

use sightline_observation_core::{LineRange, Splice, Text};

use crate::{FileDiff, listing::prefix};

const CONTEXT_LINES: u32 = 2;
/// Changed lines are bounded by `maxChangedBytes`, but their neighbours are not.
const CONTEXT_LINE_BYTES: usize = 2000;

/// Splices that share their surroundings.
pub(super) struct Hunk<'a> {
    old_start: u32,
    new_start: u32,
    /// Each line after its mark: ` `, `-` or `+`.
    rows: Vec<(char, &'a str)>,
}

pub(super) fn hunks<'a>(old: &'a Text, new: &'a Text, splices: &[Splice]) -> Vec<Hunk<'a>> {
    let rows = |mark, text: &'a Text, lines: LineRange| {
        let max_bytes = if mark == ' ' { CONTEXT_LINE_BYTES } else { usize::MAX };
        lines.numbers().map_while(move |number| Some((mark, prefix(text.line(number)?, max_bytes))))
    };
    let after = |splice: &Splice| splice.start + splice.removed;
    let places: Vec<_> = splices.iter().zip(Splice::new_lines(splices)).collect();
    let groups = places.chunk_by(|(first, _), (second, _)| second.start <= after(first) + 2 * CONTEXT_LINES);
    let hunk = |group: &[(&Splice, LineRange)]| {
        let (first, first_added) = group[0];
        let lead = CONTEXT_LINES.min(first.start - 1);
        let mut hunk = Hunk { old_start: first.start - lead, new_start: first_added.start - lead, rows: Vec::new() };
        let mut next = hunk.old_start;
        for &(splice, added) in group {
            hunk.rows.extend(rows(' ', old, LineRange::new(next, splice.start - 1)));
            hunk.rows.extend(rows('-', old, splice.old_lines()).chain(rows('+', new, added)));
            next = after(splice);
        }
        hunk.rows.extend(rows(' ', old, LineRange::counted(next, CONTEXT_LINES)));
        hunk
    };
    groups.map(hunk).collect()
}

pub(super) fn unified(hunks: &[Hunk]) -> String {
    let mut diff = String::new();
    for hunk in hunks {
        let side = |start: u32, other| match hunk.side(other).count() {
            0 => format!("{},0", start - 1),
            count => format!("{start},{count}"),
        };
        diff += &format!("@@ -{} +{} @@\n", side(hunk.old_start, '+'), side(hunk.new_start, '-'));
        for &(mark, line) in &hunk.rows {
            diff.push(mark);
            diff.extend([line, "\n"]);
        }
    }
    diff
}

/// The hunks as a card, within about `max_bytes`.
pub(super) fn card(hunks: &[Hunk], path: &str, max_bytes: usize) -> Vec<FileDiff> {
    let share = max_bytes / (2 * hunks.len().max(1));
    let side = |hunk: &Hunk, other| {
        let text = hunk.side(other).collect::<Vec<_>>().join("\n");
        if text.len() > share { format!("{}\n…", prefix(&text, share)) } else { text }
    };
    hunks
        .iter()
        .map(|hunk| FileDiff { path: path.into(), old_text: side(hunk, '+'), new_text: side(hunk, '-') })
        .collect()
}

impl Hunk<'_> {
    /// The lines of one side, named by the mark of the other.
    fn side(&self, other: char) -> impl Iterator<Item = &str> {
        self.rows.iter().filter(move |(mark, _)| *mark != other).map(|(_, line)| *line)
    }
}
