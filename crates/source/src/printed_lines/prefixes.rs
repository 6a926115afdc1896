//! The labels and numbers that may stand in front of a line. Text alone cannot tell them from content, so each
//! function gives every reading, and the files decide.

use sightline_transport::Survey;
use sightline_transport::survey::Headings;

use crate::context::leading_number;

/// What may part a number from its line. The lines of one listing use one row.
pub(super) const SEPARATORS: &[&[&str]] =
    &[&[":", "-"], &["\t"], &[": "], &[":\t"], &[" "], &["  "], &["|"], &["| "], &[" | "], &[" : "], &[". "]];
const MAX_LABEL_BYTES: usize = 1024;
/// A label ends at one of this many first colons and dashes.
const MAX_LABEL_ENDS: usize = 24;

/// A possible path label, and the rest of the line.
#[derive(Clone, Copy)]
pub(super) struct Labelled<'a> {
    pub(super) label: &'a str,
    pub(super) separator: char,
    pub(super) rest: &'a str,
}

/// `line` as a padded number, one of `separators`, and text.
pub(super) fn numbered<'a>(line: &'a str, separators: &[&str]) -> Option<(u32, &'a str)> {
    let line = line.trim_start_matches(' ');
    let (number, rest) = leading_number(line.strip_prefix('L').unwrap_or(line))?;
    Some((number, without_bom(separators.iter().find_map(|separator| rest.strip_prefix(separator))?)))
}

/// `line` without the number that a later stage put in front of it, if the command has such a stage.
pub(super) fn unstacked<'a>(line: &'a str, survey: &Survey) -> Option<&'a str> {
    Some(numbered(line, &[":", "-", "\t", " "]).filter(|_| survey.stacks_numbers)?.1)
}

/// `line` without the margin in which `Select-String` tells matches from their context.
pub(super) fn past_margin<'a>(line: &'a str, survey: &Survey) -> Option<&'a str> {
    line.strip_prefix("> ").or_else(|| line.strip_prefix("  ")).filter(|_| survey.has_tables)
}

pub(super) fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// Every way to read `line` as a label and a rest.
pub(super) fn labelled<'a>(line: &'a str, survey: &Survey) -> impl Iterator<Item = Labelled<'a>> {
    let has_tables = survey.has_tables;
    [Some(past_margin(line, survey).unwrap_or(line)), unstacked(line, survey)].into_iter().flatten().flat_map(
        move |line| {
            let ends = line.bytes().take(MAX_LABEL_BYTES).enumerate().skip(1).filter(move |&(at, byte)| {
                matches!(byte, b':' | b'-')
                    || has_tables && byte == b' ' && line.as_bytes().get(at + 1).is_some_and(u8::is_ascii_digit)
            });
            ends.take(MAX_LABEL_ENDS).map(move |(at, byte)| Labelled {
                label: if byte == b' ' { line[..at].trim_end() } else { &line[..at] },
                separator: char::from(byte),
                rest: &line[at + 1..],
            })
        },
    )
}

impl<'a> Labelled<'a> {
    fn is_drive(&self) -> bool {
        self.label.len() == 1 && self.rest.starts_with(['/', '\\'])
    }

    /// The number after the label, and what follows its separator.
    pub(super) fn numbered(&self) -> Option<(u32, &'a str)> {
        let (number, rest) = leading_number(self.rest.trim_start_matches(' '))?;
        Some((number, without_bom(rest.strip_prefix(self.separator)?)))
    }
}

/// The paths that `lines` may have as labels or headings, the likeliest first. Each costs a look at the disk.
pub(super) fn likely_labels<'a>(lines: &[&'a str], survey: &Survey) -> Vec<&'a str> {
    let (mut likely, mut possible) = (Vec::new(), Vec::new());
    for (index, line) in lines.iter().enumerate() {
        let mut is_first_colon = true;
        for reading in labelled(unstacked(line, survey).unwrap_or(line), survey) {
            let label = reading.label;
            if reading.numbered().is_some() {
                // A line of context has dashes, and so may a name. Its file usually has a match nearby.
                if reading.separator == '-' { &mut possible } else { &mut likely }.push(label);
                if reading.separator != '-' || likely.last() == Some(&label) {
                    break;
                }
            } else if reading.separator == ':' && is_first_colon && !reading.is_drive() {
                is_first_colon = false;
                if survey.has_bare_labels {
                    if label.contains(char::is_whitespace) { &mut possible } else { &mut likely }.push(label);
                }
            }
        }
        if survey.headings != Headings::Absent
            && (index == 0 || !lines[index - 1].starts_with(|c: char| c.is_ascii_digit()))
        {
            if line.contains(char::is_whitespace) { &mut possible } else { &mut likely }.push(line);
        }
    }
    let mut seen = foldhash::HashSet::default();
    likely.extend(possible);
    likely.retain(|label| is_path(label) && seen.insert(*label));
    likely
}

fn is_path(label: &str) -> bool {
    label.len() < MAX_LABEL_BYTES
        && !label.starts_with(' ')
        && !label.bytes().all(|byte| byte.is_ascii_digit())
        && !label.contains(char::is_control)
}
