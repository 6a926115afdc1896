//! Lines with no path label: bare, or behind a number that may or may not be their own.

use std::ops::Range;

use foldhash::HashSet;
use sightline_transport::Selection;
use sightline_transport::survey::{Fidelity, Headings, Numbers, Printing};

use super::matcher::Matcher;
use super::prefixes::{self, SEPARATORS};
use crate::runs::{self, Item, Place, Verdict, is_blank};

/// Some consecutive lines of output, and the files that they may be from.
struct Section {
    lines: Range<usize>,
    files: Vec<usize>,
    /// Whether a search's heading vouches for the files, which the command need not have named.
    is_searched: bool,
}

/// A line of output read as a number and a text.
#[derive(Clone, Copy)]
struct Numbered<'a> {
    index: usize,
    number: u32,
    text: &'a str,
}

/// Which printings can give a kind of line.
type Kind = fn(Numbers) -> bool;
const BARE: Kind = |numbers| numbers != Numbers::True;
const TRULY_NUMBERED: Kind = |numbers| numbers == Numbers::True;
const LOOSELY_NUMBERED: Kind = |numbers| numbers == Numbers::Unsure;

impl<'a> Matcher<'a> {
    pub(super) fn read_unlabelled(&mut self) {
        for section in self.sections() {
            let lines = &self.output.lines[section.lines.clone()];
            let items: Vec<_> =
                lines.iter().map(|line| line.map(|text| self.output.item(text))).collect();
            let verdicts = self.place_runs(&items, &section, BARE, !self.survey.adds_blank_lines);
            for (index, verdict) in section.lines.clone().zip(verdicts) {
                self.note(index, verdict, None);
            }

            if self.files_for(&section, |numbers| numbers != Numbers::Absent).is_empty() {
                continue;
            }
            let listings = self.numbered_listings(&section);
            let blocks = listings.iter().flat_map(|listing| {
                listing.chunk_by(|line, next| {
                    next.index == line.index + 1 && line.number.checked_add(1) == Some(next.number)
                })
            });
            let blocks: Vec<_> = blocks.collect();
            self.read_true_numbers(&blocks, &section);
            self.read_loose_numbers(&blocks, &section);
        }
    }

    /// A block of consecutive numbers is placed as a whole if it can be, and else line by line.
    fn read_true_numbers(&mut self, blocks: &[&[Numbered<'a>]], section: &Section) {
        let files = self.files_for(section, TRULY_NUMBERED);
        for block in blocks {
            let lines: Vec<_> = block.iter().map(|line| (line.number, line.text)).collect();
            let whole = self.at_numbers(&files, &lines);
            for (line, claim) in block.iter().zip(&lines) {
                let verdict = match whole {
                    Verdict::Nowhere => self.at_numbers(&files, &[*claim]),
                    Verdict::At(place) => Verdict::At(Place { line: line.number, ..place }),
                    Verdict::Contested => whole,
                };
                self.note(
                    line.index,
                    self.allowed(verdict, section, TRULY_NUMBERED),
                    Some(line.number),
                );
            }
        }
    }

    /// The numbers may count something else, so only the text says where these lines are.
    fn read_loose_numbers(&mut self, blocks: &[&[Numbered<'a>]], section: &Section) {
        let lines: Vec<_> =
            blocks.iter().flat_map(|block| block.iter().map(Some).chain([None])).collect();
        if self.files_for(section, LOOSELY_NUMBERED).is_empty() {
            return;
        }
        let items: Vec<_> =
            lines.iter().map(|line| line.map(|line| self.output.item(line.text))).collect();
        for (line, verdict) in
            lines.into_iter().zip(self.place_runs(&items, section, LOOSELY_NUMBERED, true))
        {
            if let Some(line) = line {
                self.note(line.index, verdict, Some(line.number));
            }
        }
    }

    /// The section's lines that start with a number, once for each way of parting number and text.
    fn numbered_listings(&self, section: &Section) -> Vec<Vec<Numbered<'a>>> {
        let (output, survey) = (self.output, self.survey);
        let lines = section.lines.clone().filter_map(|index| Some((index, output.lines[index]?)));
        let outer: Vec<_> = lines
            .filter(|(_, line)| {
                line.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == 'L')
                    && !output.may_spell(line)
            })
            .collect();
        let inner = outer
            .iter()
            .filter_map(|&(index, line)| Some((index, prefixes::unstacked(line, survey)?)))
            .collect();
        let listing = |lines: &[(usize, &'a str)], separators| {
            let read = lines.iter().filter_map(|&(index, line)| {
                prefixes::numbered(line, separators).map(|(number, text)| Numbered {
                    index,
                    number,
                    text,
                })
            });
            read.filter(|line| !output.spells(line.text)).collect()
        };
        [outer, inner]
            .iter()
            .flat_map(|lines| SEPARATORS.iter().map(|separators| listing(lines, separators)))
            .collect()
    }

    fn place_runs(
        &self,
        items: &[Option<Item<'_>>],
        section: &Section,
        kind: Kind,
        owns_blanks: bool,
    ) -> Vec<Verdict> {
        let files = self.files_for(section, kind);
        let cut_files = self.cut_files(&files);
        let mut verdicts = runs::place(items, &self.with_texts(&files), |run, start| {
            // One rewritten line may equal another line by chance.
            let printings = &self.candidates.files[start.file].printings;
            let is_rewritten = !section.is_searched
                && printings.iter().all(|printing| printing.fidelity == Fidelity::Rewritten);
            let is_long_enough = !is_rewritten
                || run.iter().flatten().filter(|item| !is_blank(item.text)).count() > 1;
            is_long_enough && self.is_anchored(run, start, &cut_files)
        });
        if owns_blanks {
            runs::extend_over_blanks(items, &self.texts, &mut verdicts);
        }
        verdicts.into_iter().map(|verdict| self.allowed(verdict, section, kind)).collect()
    }

    /// The section's files that can give this kind of line, with the rivals: those that the command only names.
    fn files_for(&self, section: &Section, kind: Kind) -> Vec<usize> {
        let printings = |file: &usize| &self.candidates.files[*file].printings;
        let prints = |file: &usize| {
            self.is_searched(section, *file)
                || printings(file).iter().any(|printing| kind(printing.numbers))
        };
        if !section.files.iter().any(prints) {
            return Vec::new();
        }
        section
            .files
            .iter()
            .copied()
            .filter(|file| prints(file) || printings(file).is_empty())
            .collect()
    }

    fn is_searched(&self, section: &Section, file: usize) -> bool {
        section.is_searched && self.candidates.files[file].names.is_empty()
    }

    /// Keeps a place only if the command can have printed that line of that file.
    fn allowed(&self, verdict: Verdict, section: &Section, kind: Kind) -> Verdict {
        let Verdict::At(Place { file, line }) = verdict else { return verdict };
        let candidate = &self.candidates.files[file];
        let count = self.texts[file].line_count() as usize;
        // A file of unknown content could explain any line, unless this one is certain to have been printed.
        let is_bare = kind(Numbers::Absent);
        let is_shadowed = self.candidates.unknown.iter().any(|printing| {
            if is_bare {
                printing.numbers != Numbers::True
            } else {
                printing.numbers != Numbers::Absent
            }
        });
        let can_print = |printing: &Printing| {
            let in_reach = |reach: &Vec<_>| {
                reach.iter().any(|lines: &Selection| lines.of(count).contains(&(line as usize - 1)))
            };
            kind(printing.numbers)
                && (printing.is_certain || !is_shadowed)
                && printing.reach.as_ref().is_none_or(in_reach)
        };
        let is_allowed = candidate.printings.iter().any(can_print)
            || self.is_searched(section, file) && !candidate.is_written_last;
        if is_allowed { verdict } else { Verdict::Contested }
    }

    /// The whole output, split at its headings if those are labels.
    fn sections(&self) -> Vec<Section> {
        let lines = &self.output.lines;
        let mut sections = vec![Section {
            lines: 0..lines.len(),
            files: self.candidates.named().collect(),
            is_searched: false,
        }];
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
        let (files, is_searched) = match line
            .strip_prefix("==> ")
            .and_then(|rest| rest.strip_suffix(" <=="))
        {
            Some(name) => {
                let suffix = format!("/{}", name.trim_start_matches('/'));
                let is_meant = |file: &usize| {
                    self.candidates.files[*file].names.iter().any(|path| path.ends_with(&suffix))
                };
                (self.candidates.named().filter(is_meant).collect(), false)
            }
            None => (self.candidates.labels.get(line)?.clone(), true),
        };
        let end = self.output.gaps.iter().copied().find(|gap| *gap > index)?;
        Some(Section { lines: index + 1..end, files, is_searched })
    }
}
