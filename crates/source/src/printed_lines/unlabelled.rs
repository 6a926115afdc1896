//! Lines with no path label: bare, or behind a number that may or may not be their own.

use sightline_transport::survey::{Fidelity, Printing};

use super::matcher::Matcher;
use super::prefixes::{self, SEPARATORS};
use super::sections::{Reading, Section};
use crate::runs::{self, Item, Place, Placement, Verdict, is_blank};

/// A line of output, read as a text that may have had a number in front.
#[derive(Clone, Copy)]
struct Line<'a> {
    index: usize,
    number: Option<u32>,
    text: &'a str,
}

impl<'a> Matcher<'a> {
    pub(super) fn read_unlabelled(&mut self) {
        for section in self.sections() {
            let bare = |index: usize| self.output.lines[index].map(|text| Line { index, number: None, text });
            let bare: Vec<_> = section.lines.clone().map(bare).collect();
            self.read_runs(&bare, &section, Reading::Bare);
            let past_margin =
                |line: Line<'a>| Some(Line { text: prefixes::past_margin(line.text, self.survey)?, ..line });
            let past_margin: Vec<_> = bare.iter().map(|line| line.and_then(past_margin)).collect();
            self.read_runs(&past_margin, &section, Reading::Bare);

            let mut listings = self.numbered_listings(&section);
            // The command may have numbered its own text, so such a line is no evidence in any reading.
            let output = self.output;
            for line in listings.iter_mut().flat_map(|listing| listing.extract_if(.., |line| output.spells(line.text)))
            {
                self.note(line.index, Verdict::Contested, None, |_, _| false);
            }
            let follows = |line: &Line, next: &Line| {
                next.index == line.index + 1 && line.number.and_then(|number| number.checked_add(1)) == next.number
            };
            let blocks: Vec<_> = listings.iter().flat_map(|listing| listing.chunk_by(follows)).collect();
            self.read_true_numbers(&blocks, &section);
            let lines = blocks.iter().flat_map(|block| block.iter().copied().map(Some).chain([None]));
            self.read_runs(&lines.collect::<Vec<_>>(), &section, Reading::LooseNumber);
        }
    }

    /// A block of consecutive numbers is placed as a whole if it can be, and else line by line.
    fn read_true_numbers(&mut self, blocks: &[&[Line<'a>]], section: &Section) {
        let files = self.files_for(section, Reading::TrueNumber);
        // No run is made of blank lines alone, so a loose reading cannot contest one.
        let has_loose_numbers = !self.files_for(section, Reading::LooseNumber).is_empty();
        for block in blocks.iter().filter(|_| !files.is_empty()) {
            let may_be_loose = |at: usize| has_loose_numbers && is_blank(block[at].text);
            let claims: Vec<_> = block.iter().map(|line| (line.number.unwrap_or(0), line.text)).collect();
            let whole = self.at_numbers(&files, &claims);
            let alone = |at: usize| self.at_numbers(&files, &claims[at..=at]);
            let (verdicts, leaning): (Vec<_>, _) = match whole {
                Verdict::At(place) => (
                    claims.iter().map(|(line, _)| Verdict::At(Place { line: *line, ..place })).collect(),
                    leaning(claims.len(), |at| alone(at) != Verdict::Contested && !may_be_loose(at)),
                ),
                _ => (0..claims.len()).map(|at| (alone(at), may_be_loose(at))).unzip(),
            };
            for ((line, verdict), leans) in block.iter().zip(verdicts).zip(leaning) {
                self.note(line.index, verdict, line.number, |matcher, place| {
                    matcher.can_print(place, section, Reading::TrueNumber, leans)
                });
            }
        }
    }

    /// Only their text says where these lines are.
    fn read_runs(&mut self, lines: &[Option<Line<'a>>], section: &Section, reading: Reading) {
        let files = self.files_for(section, reading);
        if files.is_empty() || lines.iter().all(Option::is_none) {
            return;
        }
        let items: Vec<_> = lines.iter().map(|line| line.map(|line| self.output.item(line.text))).collect();
        let cut_files = self.cut_files(&files);
        let Placement { mut verdicts, is_unique } = runs::place(&items, &self.with_texts(&files), |run, start| {
            let has_true_number = lines[run.start].is_some_and(|line| line.number == Some(start.line));
            let run = &items[run];
            (has_true_number || self.is_long_enough(run, start)) && self.is_anchored(run, start, &cut_files)
        });
        if reading != Reading::Bare || !self.survey.adds_blank_lines {
            runs::extend_over_blanks(&items, &self.texts, &mut verdicts);
        }

        let mut start = 0;
        for run in verdicts.chunk_by(is_next_line) {
            let stands_alone = |at: usize| match run[at] {
                Verdict::At(place) if self.survey.joins_excerpts && run.len() > 1 => {
                    is_unique[start + at] && self.is_anchored(&items[start + at..][..1], place, &cut_files)
                }
                _ => true,
            };
            for ((line, verdict), leans) in lines[start..].iter().zip(run).zip(leaning(run.len(), stands_alone)) {
                let Some(line) = line else { continue };
                self.note(line.index, *verdict, line.number, |matcher, place| {
                    matcher.can_print(place, section, reading, leans)
                });
            }
            start += run.len();
        }
    }

    /// One rewritten line may equal another line by chance, unless it also has that line's number.
    fn is_long_enough(&self, run: &[Option<Item<'_>>], start: Place) -> bool {
        let printings = &self.candidates.files[start.file].printings;
        let is_rewritten = |printing: &Printing| printing.fidelity == Fidelity::Rewritten;
        printings.is_empty()
            || !printings.iter().all(is_rewritten)
            || run.iter().flatten().filter(|item| !is_blank(item.text)).count() > 1
    }

    /// The section's lines that start with a number, once for each way of parting number and text.
    fn numbered_listings(&self, section: &Section) -> Vec<Vec<Line<'a>>> {
        let (output, survey) = (self.output, self.survey);
        let lines = section.lines.clone().filter_map(|index| Some((index, output.lines[index]?)));
        let outer: Vec<_> = lines
            .filter(|(_, line)| {
                line.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == 'L') && !output.may_spell(line)
            })
            .collect();
        let inner =
            outer.iter().filter_map(|&(index, line)| Some((index, prefixes::unstacked(line, survey)?))).collect();
        let listing = |lines: &[(usize, &'a str)], separators| {
            let read = lines.iter().filter_map(|&(index, line)| {
                prefixes::numbered(line, separators).map(|(number, text)| Line { index, number: Some(number), text })
            });
            read.collect()
        };
        [outer, inner].iter().flat_map(|lines| SEPARATORS.iter().map(|separators| listing(lines, separators))).collect()
    }
}

fn is_next_line(verdict: &Verdict, next: &Verdict) -> bool {
    matches!(*verdict, Verdict::At(place) if *next == Verdict::At(Place { line: place.line + 1, ..place }))
}

/// For each line of a run, whether it lies outside the first and last lines that could be placed alone.
fn leaning(length: usize, stands_alone: impl Fn(usize) -> bool) -> Vec<bool> {
    let first = (0..length).find(|at| stands_alone(*at)).unwrap_or(length);
    let last = (first + 1..length).rfind(|at| stands_alone(*at)).unwrap_or(first);
    (0..length).map(|at| at < first || at > last).collect()
}
