//! Which lines a text-matching edit touches.

use std::{borrow::Cow, ops::Range};

use memchr::memmem;

use crate::{Coverage, Edit, LineRange, LineSet, Seen, Snapshot, Splice, Text};

/// What an editing tool is about to do to a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Replace the occurrences of some text.
    Replace {
        /// The text to find.
        old: String,
        /// The text to put there.
        new: String,
        /// How the tool matches line endings.
        newlines: Newlines,
    },
    /// Write a whole new content.
    Overwrite,
    /// Anything else. No sighting admits it.
    Other,
}

/// How a tool matches line endings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Newlines {
    /// CRLF and LF are the same.
    Alike,
    /// Byte for byte.
    Exact,
}

/// One occurrence of the text to replace.
struct Occurrence {
    /// The lines that hold it.
    lines: LineRange,
    /// The line on which the text after it starts. The replacement can join that line to its own.
    continues_on: u32,
}

impl Change {
    /// The lines that must have been seen, or `None` if no sighting admits this change.
    pub fn touched_lines(&self, text: &Text) -> Option<LineSet> {
        match self {
            Self::Replace { old, newlines, .. } => {
                Some(occurrences(text, old, *newlines).iter().map(|found| found.lines).collect())
            }
            Self::Overwrite => Some(LineRange::new(1, text.line_count()).into()),
            Self::Other => None,
        }
    }

    /// The ledger entry for this change having made `after`. `before` is the earlier content and what was seen of it.
    pub fn credit(&self, before: Option<(&Text, &Coverage)>, after: &Snapshot, call: &str) -> Seen {
        let mut written = LineSet::default();
        if *self == Self::Overwrite {
            written.insert(LineRange::new(1, after.text.line_count()));
        }
        let Some((before, coverage)) = before else {
            return Seen::new(after, call, written, LineSet::default());
        };
        let expected = self.splices(before, &after.text);
        if let Some((splices, sources)) = &expected {
            // A line that was changed without being seen is still not known as a whole.
            let known = sources.iter().map(|&lines| coverage.seen().covers(lines));
            written.extend(Splice::new_lines(splices).zip(known).filter_map(|(lines, known)| known.then_some(lines)));
        }
        let everything = Splice { start: 1, removed: before.line_count(), added: after.text.line_count() };
        let splices =
            expected.map_or_else(|| vec![trimmed(everything, 1, before, &after.text)], |(splices, _)| splices);
        Seen::edited(after, call, written, Edit { from: before.hash(), splices })
    }

    /// The places that a replacement changed, if `after` differs from `before` nowhere else, and for each
    /// the old lines whose text can be in its new ones.
    fn splices(&self, before: &Text, after: &Text) -> Option<(Vec<Splice>, Vec<LineRange>)> {
        let Self::Replace { old, new, newlines } = self else { return None };
        let breaks = |text: &str| text.matches('\n').count() as i64;
        let growth = breaks(new) - breaks(old);
        let mut places: Vec<(LineRange, i64)> = Vec::new();
        for found in occurrences(before, old, *newlines) {
            match places.last_mut() {
                Some((lines, total)) if lines.end >= found.lines.start => {
                    (lines.end, *total) = (found.continues_on, *total + growth);
                }
                _ => places.push((LineRange::new(found.lines.start, found.continues_on), growth)),
            }
        }
        let (mut old_line, mut new_line) = (1, 1);
        let (mut splices, mut sources) = (Vec::new(), Vec::new());
        let same = |old: u32, new: u32, count: u32| (0..count).all(|at| before.line(old + at) == after.line(new + at));
        for (lines, growth) in places {
            let kept = lines.start - old_line;
            same(old_line, new_line, kept).then_some(())?;
            new_line += kept;
            let left = (after.line_count() + 1).checked_sub(new_line)?;
            // At the end of the file, whether a last line exists depends on the final newline.
            let (removed, added) = if lines.end >= before.line_count() {
                (before.line_count() + 1 - lines.start, left)
            } else {
                (lines.len(), u32::try_from(i64::from(lines.len()) + growth).ok()?.min(left))
            };
            splices.push(trimmed(Splice { start: lines.start, removed, added }, new_line, before, after));
            (old_line, new_line) = (lines.start + removed, new_line + added);
            // Trimming can drop a line that gave text to another. Only a following line that stays as it was gives none.
            let stays = old.ends_with('\n') && before.line(lines.end) == after.line(new_line - 1);
            sources.push(LineRange::new(lines.start, (lines.end - u32::from(stays)).min(before.line_count())));
        }
        // One more than the lines left, so that both texts have to end together.
        same(old_line, new_line, before.line_count() + 2 - old_line).then_some((splices, sources))
    }
}

/// The splice without the lines at its edges that did not change. Its new lines start at `new_start`.
fn trimmed(splice: Splice, new_start: u32, before: &Text, after: &Text) -> Splice {
    let Splice { start, removed, added } = splice;
    let shared = removed.min(added);
    let tail = (1..=shared).take_while(|at| before.line(start + removed - at) == after.line(new_start + added - at));
    let tail = tail.count() as u32;
    let head = (0..shared - tail).take_while(|at| before.line(start + at) == after.line(new_start + at)).count() as u32;
    Splice { start: start + head, removed: removed - head - tail, added: added - head - tail }
}

fn occurrences(text: &Text, old: &str, newlines: Newlines) -> Vec<Occurrence> {
    let normalised = |text| match newlines {
        Newlines::Alike if memchr::memchr(b'\r', str::as_bytes(text)).is_some() => {
            Cow::Owned(text.replace("\r\n", "\n"))
        }
        _ => Cow::Borrowed(text),
    };
    let (body, old) = (normalised(text.body()), normalised(old));
    if old.is_empty() {
        return Vec::new();
    }
    let breaks = |span: Range<usize>| memchr::memchr_iter(b'\n', &body.as_bytes()[span]).count() as u32;
    let (mut offset, mut line) = (0, 1);
    let found = memmem::find_iter(body.as_bytes(), old.as_bytes()).map(|start| {
        let first = line + breaks(offset..start);
        (offset, line) = (start + old.len(), first + breaks(start..start + old.len()));
        Occurrence { lines: LineRange::new(first, line - u32::from(old.ends_with('\n'))), continues_on: line }
    });
    found.collect()
}
