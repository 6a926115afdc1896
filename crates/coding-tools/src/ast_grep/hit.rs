//! A match as it is kept for paging: located, and cut down to what a reply can show.

use std::ops::Range;
use std::sync::Arc;

use sightline_observation_core::{LineSet, Seen, Snapshot, Text};

use super::Match;
use crate::listing::prefix;

const MAX_ROWS: u32 = 12;

/// Every so many bytes of a file, the characters before are counted, so that a column on a long line is cheap.
const COLUMN_STRIDE: usize = 4096;

pub(super) struct Hit {
    pub(super) value: Match,
    /// The first lines of the match. Empty if the very first is too long to show.
    pub(super) rows: Vec<String>,
    /// The file as it was searched, with no lines credited yet.
    pub(super) source: Arc<Seen>,
}

impl Hit {
    /// About how much memory it holds.
    pub(super) fn bytes(&self) -> usize {
        let captures = self.value.captures.iter().flat_map(|(name, text)| [name, text]);
        let strings = self.rows.iter().chain([&self.value.file, &self.value.text]).chain(captures);
        size_of::<Self>() + strings.map(|text| text.len() + size_of::<String>()).sum::<usize>()
    }
}

/// Turns the byte ranges of `matches`, which count from after a BOM, into hits of about `room` bytes each.
pub(super) fn locate(
    name: &str,
    snapshot: &Snapshot,
    matches: Vec<sightline_ast_worker::Match>,
    room: usize,
) -> Vec<Hit> {
    let text = &*snapshot.text;
    let source = Arc::new(Seen::new(snapshot, "", LineSet::default(), LineSet::default()));
    let columns = Columns::new(text);
    let bom = text.as_str().len() - text.body().len();
    let hit = |found: sightline_ast_worker::Match| {
        // A match that swallows its line break does not reach the next line.
        let matched = text.body().get(found.range.clone())?;
        let matched = Some(matched.trim_end_matches(['\r', '\n'])).filter(|rest| !rest.is_empty()).unwrap_or(matched);
        let start = bom + found.range.start;
        let last = start + matched.char_indices().next_back()?.0;
        let (line, end_line) = (text.line_at(start), text.line_at(last));
        let capture_room = room / 3 / found.captures.len().max(3);
        let captures = found.captures.into_iter().map(|capture| {
            (shortened(&capture.name, 40), shortened(text.body().get(capture.range).unwrap_or_default(), capture_room))
        });
        let value = Match {
            file: name.to_owned(),
            line,
            column: columns.count(text.line_start(line)..start) + 1,
            end_line,
            end_column: columns.count(text.line_start(end_line)..last) + 1,
            text: shortened(matched, room / 4),
            captures: captures.collect(),
        };
        Some(Hit { value, rows: rows(text, line, end_line, room), source: Arc::clone(&source) })
    };
    matches.into_iter().filter_map(hit).collect()
}

fn rows(text: &Text, first: u32, last: u32, mut room: usize) -> Vec<String> {
    let longest = room / 2;
    let lines = (first..=last.min(first + MAX_ROWS - 1)).map_while(|number| text.line(number));
    let fitting = lines.map_while(|line| {
        room = room.checked_sub(line.len()).filter(|_| line.len() <= longest)?;
        Some(line.to_owned())
    });
    fitting.collect()
}

pub(super) fn shortened(text: &str, max_bytes: usize) -> String {
    if text.len() <= max_bytes { text.to_owned() } else { format!("{}…", prefix(text, max_bytes)) }
}

struct Columns<'a> {
    bytes: &'a [u8],
    before_stride: std::cell::OnceCell<Vec<u32>>,
}

impl<'a> Columns<'a> {
    fn new(text: &'a Text) -> Self {
        Self { bytes: text.as_str().as_bytes(), before_stride: std::cell::OnceCell::new() }
    }

    fn count(&self, range: Range<usize>) -> u32 {
        if range.len() <= COLUMN_STRIDE {
            characters(&self.bytes[range])
        } else {
            self.before(range.end) - self.before(range.start)
        }
    }

    fn before(&self, offset: usize) -> u32 {
        let totals = self.before_stride.get_or_init(|| {
            let running = self.bytes.chunks(COLUMN_STRIDE).scan(0, |total, chunk| {
                *total += characters(chunk);
                Some(*total)
            });
            std::iter::once(0).chain(running).collect()
        });
        let stride = offset / COLUMN_STRIDE;
        totals[stride] + characters(&self.bytes[stride * COLUMN_STRIDE..offset])
    }
}

/// Counts the bytes that start a character.
fn characters(bytes: &[u8]) -> u32 {
    bytes.iter().map(|byte| u32::from(byte & 0xC0 != 0x80)).sum()
}
