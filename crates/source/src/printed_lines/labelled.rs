//! Lines with a path label: `path:12:text`, `path-12-text` and `path:text`.

use foldhash::HashMap;

use super::matcher::Matcher;
use super::prefixes::{self, without_bom};
use crate::context::leading_number;
use crate::runs::{self, Item, Verdict};

/// The unnumbered lines under one label, and which line of output each is.
#[derive(Default)]
struct Listing<'a> {
    items: Vec<Option<Item<'a>>>,
    indices: Vec<usize>,
}

impl Matcher<'_> {
    pub(super) fn read_labelled(&mut self) {
        let (survey, output) = (self.survey, self.output);
        if survey.label_directories.is_empty() {
            return;
        }
        let labels = self.labels();
        let mut listings: HashMap<&str, Listing> = HashMap::default();
        for (index, line) in output.lines.iter().enumerate() {
            let Some(line) = *line else { continue };
            for reading in prefixes::labelled(line, survey) {
                let Some(files) = labels.get(reading.label).filter(|_| !output.may_spell(line)) else {
                    continue;
                };
                if let Some((number, text)) = reading.numbered() {
                    // After the number may come a space, or the column of the match.
                    let after_column = leading_number(text).and_then(|(_, rest)| rest.strip_prefix(':'));
                    for text in [Some(text), text.strip_prefix(' '), after_column].into_iter().flatten() {
                        self.note_labelled(index, self.at_numbers(files, &[(number, text)]), Some(number));
                    }
                }
                if survey.has_bare_labels {
                    let listing = listings.entry(reading.label).or_default();
                    if listing.indices.last().is_some_and(|last| last + 1 != index) {
                        listing.items.push(None);
                        listing.indices.push(index);
                    }
                    listing.items.push(Some(Item::new(without_bom(reading.rest))));
                    listing.indices.push(index);
                }
            }
        }

        for (label, Listing { items, indices }) in listings {
            let files = &labels[label];
            let cut_files = if survey.cuts_labelled_lines { &files[..] } else { &[] };
            let mut verdicts = runs::place(&items, &self.with_texts(files), |run, start| {
                self.is_anchored(&items[run], start, cut_files)
            })
            .verdicts;
            runs::extend_over_blanks(&items, &self.texts, &mut verdicts);
            for (index, verdict) in indices.into_iter().zip(verdicts) {
                self.note_labelled(index, verdict, None);
            }
        }
    }

    /// The files that each label may mean.
    fn labels(&self) -> HashMap<String, Vec<usize>> {
        let mut labels = self.candidates.labels.clone();
        for file in self.candidates.named().filter(|_| self.survey.has_file_name_labels) {
            for path in &self.candidates.files[file].names {
                let name = path.rsplit('/').next().unwrap_or(path);
                labels.entry(name.to_owned()).or_default().push(file);
            }
        }
        labels
    }

    fn note_labelled(&mut self, index: usize, verdict: Verdict, number: Option<u32>) {
        self.note(index, verdict, number, |matcher, place| !matcher.candidates.files[place.file].is_written_last);
    }
}
