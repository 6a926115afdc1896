//! A suffix automaton over the lines of an output. Each file is streamed through it once, which tells for every
//! stretch of the output whether it occurs nowhere, once or more often.

use foldhash::HashMap;
use sightline_observation_core::Text;

use super::{Item, Place};

const ROOT: usize = 0;
/// The symbol of a break, which no line of a file has.
const BREAK: u32 = 0;

pub(super) struct Occurrences {
    states: Vec<State>,
    /// For each item, the state of the longest stretch ending there that some file has.
    matched: Vec<usize>,
    /// For each item, whether the files have that line exactly once.
    pub(super) is_unique: Vec<bool>,
}

/// The stretches of output that end at the same set of items.
#[derive(Clone, Default)]
struct State {
    /// The length of the longest of them.
    length: usize,
    /// The state of the longest suffix that is not one of them.
    link: usize,
    /// Sorted by symbol.
    edges: Vec<(u32, usize)>,
    /// The two longest matches that end with one of them. Two are enough to tell one place from many.
    hits: [Option<Hit>; 2],
}

#[derive(Clone, Copy)]
struct Hit {
    length: usize,
    last: Place,
}

impl Occurrences {
    pub(super) fn find(items: &[Option<Item<'_>>], files: &[(usize, &Text)]) -> Self {
        let mut symbols: HashMap<&str, u32> = HashMap::default();
        let mut automaton = Self { states: vec![State::default()], matched: Vec::new(), is_unique: Vec::new() };
        for item in items {
            let unused = symbols.len() as u32 + 1;
            automaton.append(item.map_or(BREAK, |item| *symbols.entry(item.text).or_insert(unused)));
        }
        let mut counts = vec![0_usize; symbols.len() + 1];
        for &(file, text) in files {
            let lines =
                text.lines().map(|line| symbols.get(line).copied().inspect(|symbol| counts[*symbol as usize] += 1));
            automaton.stream(file, lines);
        }
        automaton.settle();
        let is_unique = |item: Item| !item.is_filler && counts[symbols[item.text] as usize] == 1;
        automaton.is_unique = items.iter().map(|item| item.is_some_and(is_unique)).collect();
        automaton
    }

    pub(super) fn longest_ending_at(&self, last: usize) -> usize {
        let state = &self.states[self.matched[last]];
        state.hits[0].map_or(0, |hit| hit.length.min(state.length))
    }

    /// Where items `first` to `last` start, if they occur exactly once.
    pub(super) fn only_place(&self, first: usize, last: usize) -> Option<Place> {
        let length = last + 1 - first;
        let mut state = &self.states[self.matched[last]];
        while self.states[state.link].length >= length {
            state = &self.states[state.link];
        }
        match state.hits.map(|hit| hit.filter(|hit| hit.length >= length)) {
            [Some(Hit { last, .. }), None] => Some(Place { line: last.line + 1 - length as u32, ..last }),
            _ => None,
        }
    }

    fn append(&mut self, symbol: u32) {
        let (last, new) = (self.matched.last().copied().unwrap_or(ROOT), self.states.len());
        self.states.push(State { length: self.states[last].length + 1, ..State::default() });
        self.matched.push(new);

        let mut from = last;
        let old = loop {
            match self.states[from].next(symbol) {
                Some(old) => break old,
                None => self.states[from].set(symbol, new),
            }
            if from == ROOT {
                return;
            }
            from = self.states[from].link;
        };
        let length = self.states[from].length + 1;
        if self.states[old].length == length {
            self.states[new].link = old;
            return;
        }
        let split = self.states.len();
        self.states.push(State { length, ..self.states[old].clone() });
        (self.states[old].link, self.states[new].link) = (split, split);
        while self.states[from].next(symbol) == Some(old) {
            self.states[from].set(symbol, split);
            from = self.states[from].link;
        }
    }

    fn stream(&mut self, file: usize, symbols: impl Iterator<Item = Option<u32>>) {
        let (mut state, mut length) = (ROOT, 0);
        for (symbol, line) in symbols.zip(1..) {
            let Some(symbol) = symbol else {
                (state, length) = (ROOT, 0);
                continue;
            };
            // The root has an edge for every symbol, so this ends.
            state = loop {
                match self.states[state].next(symbol) {
                    Some(next) => break next,
                    None => state = self.states[state].link,
                }
                length = self.states[state].length;
            };
            length += 1;
            self.states[state].record(Hit { length, last: Place { file, line } });
        }
    }

    /// A match is also a match of each of its suffixes.
    fn settle(&mut self) {
        let mut shortest_first: Vec<_> = (1..self.states.len()).collect();
        shortest_first.sort_unstable_by_key(|&state| self.states[state].length);
        for &state in shortest_first.iter().rev() {
            let State { link, hits, .. } = self.states[state];
            hits.into_iter().flatten().for_each(|hit| self.states[link].record(hit));
        }
        let mut nearest_hit = vec![ROOT; self.states.len()];
        for state in shortest_first {
            let State { link, hits, .. } = self.states[state];
            nearest_hit[state] = if hits[0].is_some() { state } else { nearest_hit[link] };
        }
        self.matched.iter_mut().for_each(|state| *state = nearest_hit[*state]);
    }
}

impl State {
    fn next(&self, symbol: u32) -> Option<usize> {
        self.edges.binary_search_by_key(&symbol, |edge| edge.0).ok().map(|at| self.edges[at].1)
    }

    fn set(&mut self, symbol: u32, target: usize) {
        match self.edges.binary_search_by_key(&symbol, |edge| edge.0) {
            Ok(at) => self.edges[at].1 = target,
            Err(at) => self.edges.insert(at, (symbol, target)),
        }
    }

    fn record(&mut self, hit: Hit) {
        let is_beaten = |held: Option<Hit>| held.is_none_or(|held| held.length < hit.length);
        if is_beaten(self.hits[0]) {
            self.hits = [Some(hit), self.hits[0]];
        } else if is_beaten(self.hits[1]) {
            self.hits[1] = Some(hit);
        }
    }
}
