//! What a file's line numbers used to mean.

use std::{collections::VecDeque, sync::Arc};

use crate::{LineRange, LineSet, Splice, lines::Renumbering};

/// A number that moved before this many edits is treated like one from before a change from outside.
const MAX_EDITS: usize = 64;
const EVERY_LINE: LineRange = LineRange { start: 1, end: u32::MAX };

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    /// The agent's edits, oldest first.
    edits: VecDeque<PastEdit>,
    /// Numbers that once meant a line which can no longer be traced.
    untraceable: LineSet,
}

#[derive(Clone, Debug)]
struct PastEdit {
    /// The numbers that the model may still hold from before this edit.
    numbers: LineSet,
    moves: Arc<Renumbering>,
}

impl History {
    pub(super) fn unknown() -> Self {
        Self { edits: VecDeque::new(), untraceable: EVERY_LINE.into() }
    }

    pub(super) fn push(&mut self, numbers: &LineSet, splices: &[Splice]) {
        // A line that was replaced by one other still has its number.
        let moving: Vec<_> =
            splices.iter().copied().filter(|splice| (splice.removed, splice.added) != (1, 1)).collect();
        if moving.is_empty() && !self.edits.is_empty() {
            return;
        }
        self.edits.push_back(PastEdit { numbers: numbers.clone(), moves: Arc::new(Renumbering::new(&moving)) });
        if self.edits.len() > MAX_EDITS
            && let Some(PastEdit { mut numbers, moves }) = self.edits.pop_front()
        {
            let unmoved = moves.unmoved(&numbers);
            numbers.subtract(&unmoved);
            self.untraceable.extend(numbers.ranges());
            self.edits[0].numbers.extend(unmoved.ranges());
        }
    }

    /// The file changed from outside while the model held the numbers `shown`.
    pub(super) fn lose_track(&mut self, shown: &LineSet) {
        if self.edits.is_empty() {
            self.untraceable.extend(shown.ranges());
        } else {
            // Edit replies gave out numbers too, and the model may have worked out others.
            *self = Self::unknown();
        }
    }

    /// A read has given these numbers their present meaning.
    pub(super) fn renew(&mut self, numbers: &LineSet) {
        self.untraceable.subtract(numbers);
        self.edits.iter_mut().for_each(|edit| edit.numbers.subtract(numbers));
    }

    /// Where the lines that once had this number are now.
    pub(super) fn whereabouts(&self, number: u32) -> impl Iterator<Item = LineRange> {
        (0..self.edits.len()).filter(move |&since| self.edits[since].numbers.contains(number)).map(move |since| {
            self.edits.range(since..).fold(LineRange::single(number), |lines, edit| edit.moves.whereabouts(lines))
        })
    }

    pub(super) fn is_untraceable(&self, number: u32) -> bool {
        self.untraceable.contains(number)
    }

    pub(super) fn range_count(&self) -> usize {
        let edits: usize = self.edits.iter().map(|edit| edit.numbers.range_count() + edit.moves.run_count()).sum();
        edits + self.untraceable.range_count()
    }
}
