//! Splits an output at its headings, and says which files each part can be from.

use std::ops::Range;

use foldhash::HashSet;
use sightline_transport::Selection;
use sightline_transport::survey::{Headings, Numbers, Printing};

use super::matcher::Matcher;
use crate::runs::Place;

/// Some consecutive lines of output, and the files that they may be from.
pub(super) struct Section {
    pub(super) lines: Range<usize>,
    files: Vec<usize>,
    /// Whether a search's heading vouches for files that the command does not name.
    is_searched: bool,
}

/// A way to read a line that has no label.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    Bare,
    TrueNumber,
    /// It has a number that may count something else.
    LooseNumber,
}

impl Reading {
    fn fits(self, printing: &Printing) -> bool {
        matches!(
            (self, printing.numbers),
            (Self::Bare, Numbers::Absent | Numbers::Unsure)
                | (Self::TrueNumber, Numbers::True)
                | (Self::LooseNumber, Numbers::Unsure)
        )
    }
}

impl Matcher<'_> {
    /// The section's files that can give such lines, with the rivals: those that the command only names.
    pub(super) fn files_for(&self, section: &Section, reading: Reading) -> Vec<usize> {
        let printings = |file: &usize| &self.candidates.files[*file].printings;
        let prints = |file: &usize| {
            self.is_searched(section, *file) || printings(file).iter().any(|printing| reading.fits(printing))
        };
        if !section.files.iter().any(prints) {
            return Vec::new();
        }
        section.files.iter().copied().filter(|file| prints(file) || printings(file).is_empty()).collect()
    }

    /// Whether the command can have printed `place` in this way. A line that `leans` on its neighbours for its
    /// place counts only if it is certain to have been printed, since they may be from another excerpt.
    pub(super) fn can_print(&self, place: Place, section: &Section, reading: Reading, leans: bool) -> bool {
        let candidate = &self.candidates.files[place.file];
        // A file of unknown content could explain any line.
        let is_shadowed = self.candidates.unknown.iter().any(|printing| match reading {
            Reading::Bare => reading.fits(printing),
            _ => printing.numbers != Numbers::Absent,
        });
        let count = self.texts[place.file].line_count() as usize;
        let holds_place = |lines: &Selection| lines.of(count).contains(&(place.line as usize - 1));
        let prints = |printing: &Printing| {
            reading.fits(printing)
                && (printing.is_certain || !is_shadowed && !leans)
                && printing.reach.as_ref().is_none_or(|reach| reach.iter().any(holds_place))
        };
        candidate.printings.iter().any(prints) || self.is_searched(section, place.file) && !candidate.is_written_last
    }

    /// The whole output, split at its headings if those are labels.
    pub(super) fn sections(&self) -> Vec<Section> {
        let lines = &self.output.lines;
        let mut sections =
            vec![Section { lines: 0..lines.len(), files: self.candidates.named().collect(), is_searched: false }];
        if self.survey.headings == Headings::Absent {
            return sections;
        }
        let headings: Vec<_> = (0..lines.len()).filter_map(|index| self.heading(index)).collect();
        let mut seen = HashSet::default();
        // A file is headed once. A second heading is content that looks like one.
        let are_labels = self.survey.headings == Headings::Labels
            && headings.iter().all(|heading| seen.insert(heading.files.clone()));
        for heading in headings {
            let Some(current) = sections.last_mut() else { break };
            if are_labels {
                current.lines.end = current.lines.end.min(heading.lines.start - 1);
                sections.push(heading);
            } else if heading.is_searched {
                current.is_searched = true;
                current.files.extend(heading.files);
                current.files.sort_unstable();
                current.files.dedup();
            }
        }
        sections
    }

    /// If line `index` is a heading, the section from there to the next gap in the output.
    fn heading(&self, index: usize) -> Option<Section> {
        let lines = &self.output.lines;
        let line = lines[index]?;
        let (files, is_searched) = match line.strip_prefix("==> ").and_then(|rest| rest.strip_suffix(" <==")) {
            Some(name) => {
                let suffix = format!("/{}", name.trim_start_matches('/'));
                let is_meant =
                    |file: &usize| self.candidates.files[*file].names.iter().any(|path| path.ends_with(&suffix));
                (self.candidates.named().filter(is_meant).collect(), false)
            }
            None => (self.candidates.labels.get(line)?.clone(), true),
        };
        let end = self.output.gaps.iter().copied().find(|gap| *gap > index)?;
        Some(Section { lines: index + 1..end, files, is_searched })
    }

    fn is_searched(&self, section: &Section, file: usize) -> bool {
        section.is_searched && self.candidates.files[file].names.is_empty()
    }
}
