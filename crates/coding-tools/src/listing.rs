//! Numbered lines as the model reads them.

use std::fmt::Write;

use sightline_observation_core::{LineRange, LineSet, Text};

/// Appends `12:text` and a newline.
pub(crate) fn push_row(out: &mut String, number: u32, line: &str) {
    let _ = write!(out, "{number}:");
    out.push_str(line);
    out.push('\n');
}

/// How many bytes [`push_row`] appends.
pub(crate) fn row_bytes(number: u32, line: &str) -> usize {
    number.max(1).ilog10() as usize + 1 + line.len() + ":\n".len()
}

/// At most the first `max_bytes` of `text`, cut between characters.
pub(crate) fn prefix(text: &str, max_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(max_bytes)]
}

/// Some lines of a file, within a number of bytes.
pub(crate) struct Excerpt {
    pub(crate) text: String,
    /// The lines that it shows whole.
    pub(crate) shown: LineSet,
    /// Whether lines were left out for lack of room.
    pub(crate) is_cut: bool,
}

impl Excerpt {
    /// Takes the `wanted` ranges in order of importance, and lists them in order of line.
    /// A line longer than `max_line_bytes` is cut short, and so not shown.
    pub(crate) fn new(text: &Text, wanted: &[LineRange], max_line_bytes: usize, max_bytes: usize) -> Self {
        const GAP: &str = "…\n";
        const CUT: &str = "… (cut)";
        let (mut chosen, mut room, mut is_cut) = (LineSet::default(), max_bytes, false);
        'choosing: for range in wanted.iter().map(|range| range.within(LineRange::new(1, text.line_count()))) {
            for fresh in chosen.missing(range).ranges() {
                room = room.saturating_sub(GAP.len());
                for (number, line) in fresh.numbers().filter_map(|number| Some((number, text.line(number)?))) {
                    let mark = if line.len() > max_line_bytes { CUT.len() } else { 0 };
                    let cost = row_bytes(number, prefix(line, max_line_bytes)) + mark;
                    let Some(left) = room.checked_sub(cost) else {
                        is_cut = true;
                        break 'choosing;
                    };
                    room = left;
                    chosen.insert(LineRange::single(number));
                }
            }
        }
        let mut excerpt = Self { text: String::new(), shown: LineSet::default(), is_cut };
        for range in chosen.ranges() {
            if !excerpt.text.is_empty() {
                excerpt.text.push_str(GAP);
            }
            for (number, line) in range.numbers().filter_map(|number| Some((number, text.line(number)?))) {
                if line.len() <= max_line_bytes {
                    push_row(&mut excerpt.text, number, line);
                    excerpt.shown.insert(LineRange::single(number));
                } else {
                    push_row(&mut excerpt.text, number, &format!("{}{CUT}", prefix(line, max_line_bytes)));
                }
            }
        }
        excerpt
    }
}

/// A file's name for a reply. A line break in it could pass for a row.
pub(crate) fn one_line(name: &str) -> String {
    name.replace('\n', "\\n").replace('\r', "\\r")
}

/// A number with its noun: "1 file", "2 matches".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 {
        ""
    } else if noun.ends_with("ch") {
        "es"
    } else {
        "s"
    };
    format!("{count} {noun}{ending}")
}
