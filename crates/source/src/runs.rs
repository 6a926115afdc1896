//! Finds where unnumbered lines of output are in some files, in time linear in both.

mod automaton;

use std::ops::Range;

use sightline_observation_core::Text;

use automaton::Occurrences;

/// One line of output. In a sequence of these, `None` is a break that no run crosses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item<'a> {
    pub(crate) text: &'a str,
    /// Whether it may have come from elsewhere, and so counts only between other lines of a run.
    pub(crate) is_filler: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) file: usize,
    pub(crate) line: u32,
}

/// Where a line of output came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Verdict {
    #[default]
    Nowhere,
    At(Place),
    /// More than one place explains it.
    Contested,
}

/// For each item, where it came from, and whether it would have that one place even by itself.
pub(crate) struct Placement {
    pub(crate) verdicts: Vec<Verdict>,
    pub(crate) is_unique: Vec<bool>,
}

impl<'a> Item<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, is_filler: is_blank(text) }
    }
}

impl Verdict {
    /// Combines two explanations of one line.
    pub(crate) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nowhere, verdict) | (verdict, Self::Nowhere) => verdict,
            _ if self == other => self,
            _ => Self::Contested,
        }
    }
}

pub(crate) fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

/// Places the longest runs of `items` that occur in `files`.
///
/// A line in two such runs goes to neither. What is left of a run must fit exactly one place, and `accept` must
/// agree, given the run's indices and where it starts.
pub(crate) fn place(
    items: &[Option<Item<'_>>],
    files: &[(usize, &Text)],
    mut accept: impl FnMut(Range<usize>, Place) -> bool,
) -> Placement {
    let mut verdicts = vec![Verdict::Nowhere; items.len()];
    if files.is_empty() || items.iter().all(Option::is_none) {
        return Placement { verdicts, is_unique: vec![false; items.len()] };
    }
    let occurrences = Occurrences::find(items, files);
    let is_solid = |index: &usize| items[*index].is_some_and(|item| !item.is_filler);
    let solid: Vec<_> = (0..items.len()).filter(is_solid).collect();
    let solid_from = |index: usize| solid.partition_point(|&at| at < index);

    let mut runs: Vec<Range<usize>> = Vec::new();
    for &last in &solid {
        let length = occurrences.longest_ending_at(last);
        if length > 0 {
            let start = solid[solid_from(last + 1 - length)];
            runs.pop_if(|run| run.start == start);
            runs.push(start..last + 1);
        }
    }

    for (position, run) in runs.iter().enumerate() {
        let start = position.checked_sub(1).map_or(0, |before| runs[before].end).max(run.start);
        let end = runs.get(position + 1).map_or(run.end, |next| next.start.min(run.end));
        verdicts[start..run.end].fill(Verdict::Contested);
        let own = &solid[solid_from(start)..solid_from(end.max(start))];
        if let (Some(&first), Some(&last)) = (own.first(), own.last())
            && let Some(place) = occurrences.only_place(first, last)
            && accept(first..last + 1, place)
        {
            for (verdict, line) in verdicts[first..=last].iter_mut().zip(place.line..) {
                *verdict = Verdict::At(Place { line, ..place });
            }
        }
    }
    Placement { verdicts, is_unique: occurrences.is_unique }
}

/// Adds to each run the blank lines at its edges, where the file has them too and no other run may own them.
pub(crate) fn extend_over_blanks(items: &[Option<Item<'_>>], texts: &[&Text], verdicts: &mut [Verdict]) {
    let sweep = |indices: &mut dyn Iterator<Item = usize>, step: i32| {
        let mut reached = vec![Verdict::Nowhere; items.len()];
        let mut previous = Verdict::Nowhere;
        for index in indices {
            let blank = items[index].filter(|item| is_blank(item.text) && verdicts[index] == Verdict::Nowhere);
            previous = match (blank, previous) {
                (None, _) => verdicts[index],
                (Some(item), Verdict::At(Place { file, line })) => {
                    let line = line.saturating_add_signed(step);
                    if texts[file].line(line) == Some(item.text) {
                        Verdict::At(Place { file, line })
                    } else {
                        Verdict::Nowhere
                    }
                }
                (Some(_), other) => other,
            };
            reached[index] = previous;
        }
        reached
    };
    let (forward, backward) = (sweep(&mut (0..items.len()), 1), sweep(&mut (0..items.len()).rev(), -1));
    for (verdict, (forward, backward)) in verdicts.iter_mut().zip(forward.into_iter().zip(backward)) {
        *verdict = forward.and(backward);
    }
}
