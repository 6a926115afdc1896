//! Checks claims about what was shown against a file's bytes.

use crate::{LineRange, LineSet, Seen, Snapshot};

/// A claim that some output showed one whole line of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShownLine<'a> {
    /// Which line of the file it is, from 1.
    pub number: u32,
    /// The line as shown. It may keep the CR of a CRLF ending, and line 1 may keep the BOM.
    pub text: &'a str,
    /// Whether the output gave the line this number.
    pub numbered: bool,
}

/// How much a piece of evidence unlocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// An exactly replayed read. A host may treat the whole file as observed.
    View,
    /// Whole lines found in any other output. They unlock only themselves.
    Sighting,
}

/// Lines that were shown and are in the file. Only [`verify`] makes one.
#[derive(Clone, Debug)]
pub struct Verified {
    snapshot: Snapshot,
    strength: Strength,
    lines: LineSet,
    numbered: LineSet,
}

/// A claimed line that the file does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} of the file is not what was shown")]
pub struct Mismatch {
    /// The first line that differs.
    pub line: u32,
}

/// Checks every claim at its position. One wrong claim fails them all.
pub fn verify<'a>(
    snapshot: &Snapshot,
    strength: Strength,
    shown: impl IntoIterator<Item = ShownLine<'a>>,
) -> Result<Verified, Mismatch> {
    let shown: Vec<_> = shown.into_iter().collect();
    if let Some(wrong) = shown.iter().find(|line| !line.is_in(&snapshot.text)) {
        return Err(Mismatch { line: wrong.number });
    }
    let position = |line: &ShownLine| LineRange::single(line.number);
    Ok(Verified {
        snapshot: snapshot.clone(),
        strength,
        lines: shown.iter().map(position).collect(),
        numbered: shown.iter().filter(|line| line.numbered).map(position).collect(),
    })
}

impl ShownLine<'_> {
    /// Whether `text` has this line at this number.
    pub fn is_in(&self, text: &crate::Text) -> bool {
        let Some(line) = text.line(self.number) else { return false };
        let bom = if self.number == 1 { &text.as_str()[..text.line_start(1)] } else { "" };
        let carriage_return = text.ending(self.number).trim_end_matches('\n');
        let fits = |shown: &str| shown == line || shown.strip_suffix(carriage_return) == Some(line);
        fits(self.text) || self.text.strip_prefix(bom).is_some_and(fits)
    }
}

impl Verified {
    /// The file as it was checked.
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// How much this unlocks.
    pub fn strength(&self) -> Strength {
        self.strength
    }

    /// The lines that were shown.
    pub fn lines(&self) -> &LineSet {
        &self.lines
    }

    /// Those of them that were shown with their true number.
    pub fn numbered(&self) -> &LineSet {
        &self.numbered
    }

    /// The ledger entry that credits these lines to the result of `call`.
    pub fn credit(&self, call: &str) -> Seen {
        Seen::new(&self.snapshot, call, self.lines.clone(), self.numbered.clone())
    }
}
