//! The output as lines, less those that the command spells out.

use foldhash::HashSet;
use sightline_transport::Survey;

use super::candidates::Candidates;
use super::prefixes::without_bom;
use crate::runs::{Item, is_blank};

pub(super) struct Output<'a> {
    /// `None` stands for a gap in the output, or for a line that is no evidence.
    pub(super) lines: Vec<Option<&'a str>>,
    /// The indices of the gaps. The output ends with one.
    pub(super) gaps: Vec<usize>,
    spelled_lines: HashSet<&'a str>,
    spelled_text: String,
}

impl<'a> Output<'a> {
    pub(super) fn new(survey: &'a Survey, stretches: &'a [String], candidates: &Candidates) -> Self {
        let mut output = Self {
            lines: Vec::new(),
            gaps: Vec::new(),
            spelled_lines: survey.spelled_lines.iter().map(String::as_str).filter(|line| !is_blank(line)).collect(),
            spelled_text: survey.spelled_text.join("\n"),
        };
        let joints = Joints::new(candidates);
        for stretch in stretches {
            let mut previous = None;
            for line in stretch.lines().map(without_bom) {
                let line = line.strip_suffix('$').filter(|_| survey.marks_line_ends).unwrap_or(line);
                match joints.split(previous, line, &output.spelled_lines) {
                    Some((last, next)) => output.lines.extend([Some(last), Some(next)]),
                    None => output.lines.push(Some(line)),
                }
                previous = output.lines.last().copied().flatten();
            }
            output.gaps.push(output.lines.len());
            output.lines.push(None);
        }

        // A blank line between two lines of a file is the file's, unless the command's own account for them all.
        let own_blanks = survey.spelled_lines.iter().filter(|line| is_blank(line)).count();
        let are_blanks_own = output.lines.iter().flatten().filter(|line| is_blank(line)).count() <= own_blanks;
        for line in &mut output.lines {
            line.take_if(|line| output.spelled_lines.contains(line) || are_blanks_own && is_blank(line));
        }
        output
    }

    /// Whether the command prints `text` by itself, as a line.
    pub(super) fn spells(&self, text: &str) -> bool {
        self.spelled_lines.contains(text)
    }

    /// Whether a script in the command holds `text`, and so may have printed it.
    pub(super) fn may_spell(&self, text: &str) -> bool {
        self.spelled_text.contains(text.trim())
    }

    pub(super) fn item<'t>(&self, text: &'t str) -> Item<'t> {
        Item { text, is_filler: is_blank(text) || self.may_spell(text) }
    }
}

/// Where a file with no final newline runs into whatever is printed next.
struct Joints<'c> {
    /// The last two lines of each such file that was printed to its end.
    ends: Vec<(Option<&'c str>, &'c str)>,
    first_lines: HashSet<&'c str>,
}

impl<'c> Joints<'c> {
    fn new(candidates: &'c Candidates) -> Self {
        let printed = candidates.files.iter().filter(|file| file.printings.iter().any(|printing| printing.is_certain));
        let texts: Vec<_> = printed.map(|file| &*file.snapshot.text).collect();
        let ends = texts
            .iter()
            .filter(|text| !text.body().ends_with('\n'))
            .filter_map(|text| Some((text.line(text.line_count().checked_sub(1)?), text.line(text.line_count())?)));
        Self { ends: ends.collect(), first_lines: texts.iter().filter_map(|text| text.line(1)).collect() }
    }

    fn split<'l>(&self, previous: Option<&str>, line: &'l str, spelled: &HashSet<&str>) -> Option<(&'l str, &'l str)> {
        let after_end = self.ends.iter().filter(|(before, _)| before.is_none() || *before == previous);
        after_end.filter(|(_, last)| line.len() > last.len() && line.starts_with(last)).find_map(|(_, last)| {
            let (last, next) = line.split_at(last.len());
            let next = without_bom(next);
            (spelled.contains(next) || self.first_lines.contains(next)).then_some((last, next))
        })
    }
}
