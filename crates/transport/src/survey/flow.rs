//! What may be passing through a pipe, and what a stage can do to it.

use super::pattern::UNKNOWN;
use super::walk::Walker;
use super::{Fidelity, Mention, Numbers, Pattern, Printing, Role};
use crate::Selection;

/// The output of a stage.
#[derive(Clone, Default)]
pub(super) struct Flow {
    /// The indices of the mentions whose lines it may hold.
    pub(super) mentions: Vec<usize>,
    /// If it is a list of words or paths, those.
    pub(super) names: Option<Vec<Pattern>>,
    /// If it is a here-document, its text.
    pub(super) document: Option<String>,
    /// Whether it may hold lines with path labels.
    pub(super) is_labelled: bool,
    /// Whether it is exactly one whole file.
    pub(super) is_whole_file: bool,
}

impl Flow {
    pub(super) fn of_names(names: Vec<Pattern>) -> Self {
        Self { names: Some(names), ..Self::default() }
    }

    /// Adds the lines of `other`.
    pub(super) fn absorb(&mut self, other: Self) {
        self.mentions.extend(other.mentions);
        self.is_labelled |= other.is_labelled;
        self.is_whole_file = false;
    }

    /// Adds all that `next` prints after this. The result is a list of names only if both are.
    pub(super) fn append(&mut self, mut next: Self) {
        self.names = self.names.take().zip(next.names.take()).map(|(names, more)| [names, more].concat());
        self.absorb(next);
    }

    pub(super) fn has_lines(&self) -> bool {
        self.is_labelled || !self.mentions.is_empty()
    }
}

impl Walker {
    /// Records `path` once for each directory that the command may be in.
    pub(super) fn mention(&mut self, path: &Pattern, role: &Role) -> Vec<usize> {
        let start = self.survey.mentions.len();
        for path in self.absolute(path) {
            if self.spend_step() && self.spend(path.len()) && !path.literal().starts_with("/dev/null") {
                self.survey.mentions.push(Mention { path, role: role.clone() });
            }
        }
        (start..self.survey.mentions.len()).collect()
    }

    pub(super) fn mention_all(&mut self, paths: &[Pattern], role: &Role) -> Flow {
        for path in paths {
            self.mention(path, role);
        }
        Flow::default()
    }

    /// The lines of `files` one after another, or `input` if there are none.
    pub(super) fn open(&mut self, files: &[Pattern], input: Flow) -> Flow {
        let files: Vec<_> = files.iter().filter(|file| file.literal() != "-").collect();
        if files.is_empty() {
            return input;
        }
        let is_certain = self.uncertainty == 0 && self.directories.len() == 1;
        let role = Role::Printed(Printing { is_certain, ..Printing::default() });
        let is_whole_file = matches!(files[..], [file] if file.glob().is_none());
        let mentions = files.into_iter().flat_map(|file| self.mention(file, &role)).collect();
        Flow { mentions, is_whole_file, is_labelled: input.is_labelled, ..Flow::default() }
    }

    /// Some of the lines are dropped.
    pub(super) fn filter(&mut self, flow: &mut Flow) {
        flow.is_whole_file = false;
        self.update(flow, |printing| printing.is_certain = false);
    }

    /// Only `reach` is kept, if that is known.
    pub(super) fn select(&mut self, flow: &mut Flow, reach: Option<Vec<Selection>>) {
        if flow.is_whole_file && reach.is_some() {
            self.update(flow, |printing| printing.reach.clone_from(&reach));
            flow.is_whole_file = false;
        } else {
            self.filter(flow);
        }
    }

    /// Each line gets its position in the flow as a number.
    pub(super) fn number(&mut self, flow: &mut Flow) {
        let (is_whole_file, mut is_stacked) = (flow.is_whole_file, flow.is_labelled);
        self.update(flow, |printing| {
            is_stacked |= printing.numbers != Numbers::Absent;
            let is_true = is_whole_file && printing.numbers == Numbers::Absent;
            printing.numbers = if is_true { Numbers::True } else { Numbers::Unsure };
        });
        self.survey.stacks_numbers |= is_stacked;
    }

    /// The text of the lines may change, and numbers may come or go.
    pub(super) fn reshape(&mut self, flow: &mut Flow, fidelity: Fidelity) {
        let keeps_prefix = fidelity == Fidelity::Shortened;
        self.survey.cuts_labelled_lines |= flow.is_labelled;
        if flow.is_labelled && fidelity > Fidelity::Shortened {
            // Without their labels, the lines could be from any file.
            let anywhere = self.mention(&Pattern::unknown(), &Role::Printed(Printing::default()));
            flow.mentions.extend(anywhere);
            flow.is_labelled = false;
        }
        self.filter(flow);
        self.update(flow, |printing| {
            printing.fidelity = printing.fidelity.max(fidelity);
            if !keeps_prefix {
                printing.numbers = Numbers::Unsure;
            }
        });
    }

    /// None of the lines reaches the output.
    pub(super) fn discard(&mut self, flow: &Flow) -> Flow {
        for &index in &flow.mentions {
            self.survey.mentions[index].role = Role::Named;
        }
        Flow::default()
    }

    /// Notes a stage that may print path labels.
    pub(super) fn label(&mut self) {
        for directory in &self.directories {
            if !self.survey.label_directories.contains(directory) {
                self.survey.label_directories.push(directory.clone());
            }
        }
        self.survey.mentions_before_last_search = self.survey.mentions.len();
    }

    /// Notes text that the command prints by itself.
    pub(super) fn spell(&mut self, text: &str) {
        if !self.spend(text.len()) {
            return;
        }
        for line in text.split('\n') {
            let known = line.replace(UNKNOWN, "");
            if known.trim().is_empty() {
                self.survey.adds_blank_lines = true;
            } else if self.uncertainty == 0 {
                self.is_after_excerpt = false;
            }
            if known == line {
                self.survey.spelled_lines.push(line.trim_end_matches('\r').to_owned());
            }
        }
    }

    /// Notes a script or value, any part of which the command may print.
    pub(super) fn spell_loosely(&mut self, text: String) {
        if self.spend(text.len()) && !self.survey.spelled_text.contains(&text) {
            self.survey.spelled_text.push(text);
        }
    }

    pub(super) fn update(&mut self, flow: &Flow, mut change: impl FnMut(&mut Printing)) {
        if !self.spend(flow.mentions.len()) {
            return;
        }
        for &index in &flow.mentions {
            if let Role::Printed(printing) = &mut self.survey.mentions[index].role {
                change(printing);
            }
        }
    }
}
