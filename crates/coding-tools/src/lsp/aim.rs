//! Turns a line with a symbol or a column into a byte offset of the exact text that the server has.

use sightline_observation_core::Text;

use crate::ToolError;
use crate::listing::prefix;

const QUOTED_LINE_BYTES: usize = 200;
const SUGGESTED_LINES: usize = 5;

pub(super) struct Aim {
    pub(super) line: Option<u32>,
    pub(super) column: Option<u32>,
    pub(super) symbol: Option<String>,
}

impl Aim {
    pub(super) fn offset(&self, text: &Text) -> Result<usize, ToolError> {
        let symbol = self.symbol.as_deref().map(str::trim);
        let refuse = |problem: String| ToolError::arguments(problem + &self.suggestion(text));
        let only_line = || <[u32; 1]>::try_from(self.lines_with_symbol(text)).ok().map(|[line]| line);
        let number = self.line.or_else(only_line).ok_or_else(|| refuse("line is missing".into()))?;
        let line = text.line(number).ok_or_else(|| {
            refuse(format!("line {number} is past the end: the file has {} lines", text.line_count()))
        })?;
        let quoted = prefix(line, QUOTED_LINE_BYTES);
        let column = self.column.map(|column| {
            byte_of_column(line, column).ok_or_else(|| {
                let width = line.encode_utf16().count();
                refuse(format!(
                    "column {column} is not at a character of line {number}, which has {width} UTF-16 units: {quoted:?}"
                ))
            })
        });
        let within = match (symbol, column.transpose()?) {
            (Some(symbol), column) => {
                let distance = |&at: &usize| {
                    column.map_or(0, |column| at.saturating_sub(column) + column.saturating_sub(at + symbol.len() - 1))
                };
                let found = words(line, symbol).min_by_key(distance);
                found.ok_or_else(|| refuse(format!("{symbol:?} is not on line {number}: {quoted:?}")))?
                    + last_name(symbol)
            }
            (None, column) => column.unwrap_or_default(),
        };
        Ok(text.line_start(number) + within)
    }

    fn lines_with_symbol(&self, text: &Text) -> Vec<u32> {
        let places = self.symbol.iter().flat_map(|symbol| words(text.as_str(), symbol.trim()));
        let mut lines: Vec<_> = places.map(|at| text.line_at(at)).collect();
        lines.dedup();
        lines
    }

    /// The nearest lines that have the symbol, so that the next call can succeed.
    fn suggestion(&self, text: &Text) -> String {
        if self.symbol.is_none() {
            return String::new();
        }
        let mut lines = self.lines_with_symbol(text);
        lines.sort_by_key(|line| line.abs_diff(self.line.unwrap_or_default()));
        lines.truncate(SUGGESTED_LINES);
        if lines.is_empty() {
            ". The symbol is nowhere in this file".into()
        } else {
            format!(". The symbol is on lines {lines:?}")
        }
    }
}

/// The offsets at which `word` stands in `text`, other than as part of a longer name.
pub(super) fn words<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    memchr::memmem::find_iter(text.as_bytes(), word).filter(move |&at| {
        let joins_before = word.starts_with(is_name) && text[..at].ends_with(is_name);
        let joins_after = word.ends_with(is_name) && text[at + word.len()..].starts_with(is_name);
        !joins_before && !joins_after
    })
}

/// The name that has, or ends at, `offset`. It is empty at an operator.
pub(super) fn name_at(text: &str, offset: usize) -> &str {
    let start = text[..offset].trim_end_matches(is_name).len();
    &text[start..text.len() - text[offset..].trim_start_matches(is_name).len()]
}

/// The column of the byte at `within`, from 1, in UTF-16 units.
pub(super) fn column_of(line: &str, within: usize) -> u32 {
    let before = &line[..line.floor_char_boundary(within)];
    1 + if before.is_ascii() { before.len() } else { before.encode_utf16().count() } as u32
}

fn byte_of_column(line: &str, column: u32) -> Option<usize> {
    let mut next = 1;
    for (at, character) in line.char_indices() {
        if next == column {
            return Some(at);
        }
        next += character.len_utf16() as u32;
    }
    (next == column).then_some(line.len())
}

/// Where the last name begins in a symbol such as `self.items` or `Vec::new()`, since that is the one meant.
fn last_name(symbol: &str) -> usize {
    let head = symbol.split(['(', '<']).next().unwrap_or(symbol);
    head.trim_end_matches(|each| !is_name(each)).trim_end_matches(is_name).len()
}

fn is_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}
