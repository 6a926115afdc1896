//! Tries every reading of each line of output, and credits the lines on which they agree.

use std::cell::Cell;

use memchr::memmem;
use sightline_observation_core::{ShownLine, Strength, Text, verify};
use sightline_transport::Survey;
use sightline_transport::survey::Fidelity;

use super::candidates::Candidates;
use super::output::Output;
use crate::Report;
use crate::runs::{Item, Place, Verdict};

/// How many bytes may be searched for other lines that a line could have been cut from.
const SEARCH_BUDGET: usize = 128 * 1024 * 1024;
/// How many of a run's longest lines are tried as proof that it was not cut from elsewhere.
const ANCHORS_TRIED: usize = 3;

pub(super) struct Matcher<'a> {
    pub(super) survey: &'a Survey,
    pub(super) candidates: &'a Candidates,
    pub(super) output: &'a Output<'a>,
    /// The candidates' texts.
    pub(super) texts: Vec<&'a Text>,
    findings: Vec<Finding>,
    search_budget: Cell<usize>,
}

/// What the readings so far say about one line of output.
#[derive(Clone, Copy, Default)]
struct Finding {
    verdict: Verdict,
    is_proven: bool,
    is_numbered: bool,
}

pub(super) fn credit(survey: &Survey, stretches: &[String], candidates: &Candidates) -> Report {
    let output = Output::new(survey, stretches, candidates);
    let mut matcher = Matcher {
        survey,
        candidates,
        output: &output,
        texts: candidates.files.iter().map(|file| &*file.snapshot.text).collect(),
        findings: vec![Finding::default(); output.lines.len()],
        search_budget: Cell::new(SEARCH_BUDGET),
    };
    matcher.read_labelled();
    matcher.read_unlabelled();
    matcher.report()
}

impl<'a> Matcher<'a> {
    /// Adds one reading of line `index`, in which the line had `number` in front of it. Unless `is_proof` holds,
    /// the reading earns no credit, but still contests any other place.
    pub(super) fn note(
        &mut self,
        index: usize,
        verdict: Verdict,
        number: Option<u32>,
        is_proof: impl FnOnce(&Self, Place) -> bool,
    ) {
        if let Verdict::At(place) = verdict {
            self.findings[index].is_proven |= is_proof(self, place);
            self.findings[index].is_numbered |= Some(place.line) == number;
        }
        self.findings[index].verdict = self.findings[index].verdict.and(verdict);
    }

    /// Which of `files` has all of `lines` at their numbers, and the verdict on the first of them.
    pub(super) fn at_numbers(&self, files: &[usize], lines: &[(u32, &str)]) -> Verdict {
        let fits = |file: &&usize| lines.iter().all(|(number, text)| self.texts[**file].line(*number) == Some(text));
        let places = files.iter().filter(fits).map(|&file| Verdict::At(Place { file, line: lines[0].0 }));
        places.fold(Verdict::Nowhere, Verdict::and)
    }

    pub(super) fn with_texts(&self, files: &[usize]) -> Vec<(usize, &'a Text)> {
        files.iter().map(|&file| (file, self.texts[file])).collect()
    }

    /// Those of `files` whose lines the command may have printed only in part.
    pub(super) fn cut_files(&self, files: &[usize]) -> Vec<usize> {
        let is_cut = |file: &usize| {
            self.candidates.files[*file].printings.iter().any(|printing| printing.fidelity > Fidelity::Whole)
        };
        files.iter().copied().filter(is_cut).collect()
    }

    /// Whether `run`, found at `start`, has a line that is part of no other line of `cut_files`.
    pub(super) fn is_anchored(&self, run: &[Option<Item<'_>>], start: Place, cut_files: &[usize]) -> bool {
        if cut_files.is_empty() {
            return true;
        }
        let mut anchors: Vec<_> = run.iter().flatten().filter(|item| !item.is_filler).map(|item| item.text).collect();
        anchors.sort_unstable_by_key(|text| std::cmp::Reverse(text.len()));
        anchors.into_iter().take(ANCHORS_TRIED).any(|anchor| {
            let finder = memmem::Finder::new(anchor);
            cut_files.iter().all(|&file| {
                let text = self.texts[file].bytes();
                let Some(left) = self.search_budget.get().checked_sub(text.len() + 1) else {
                    return false;
                };
                self.search_budget.set(left);
                finder.find_iter(text).nth(usize::from(file == start.file)).is_none()
            })
        })
    }

    fn report(self) -> Report {
        let mut shown = vec![Vec::new(); self.texts.len()];
        let mut contested = 0;
        for Finding { verdict, is_proven, is_numbered: numbered } in self.findings {
            match verdict {
                Verdict::At(Place { file, line }) if is_proven => {
                    shown[file].extend(self.texts[file].line(line).map(|text| ShownLine {
                        number: line,
                        text,
                        numbered,
                    }));
                }
                Verdict::At(_) | Verdict::Contested => contested += 1,
                Verdict::Nowhere => {}
            }
        }
        let files = self.candidates.files.iter().zip(shown).filter(|(_, lines)| !lines.is_empty());
        let verified = files.map(|(file, lines)| {
            verify(&file.snapshot, Strength::Sighting, lines).map_err(|mismatch| mismatch.to_string())
        });
        let doubt = (contested > 0).then(|| Err(format!("{contested} lines of output have no single certain place")));
        verified.chain(doubt).collect()
    }
}
