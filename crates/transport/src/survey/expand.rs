//! Turns words into their values: variables, `~`, braces and substitutions.

use super::flow::Flow;
use super::syntax::{Part, Word};
use super::walk::Walker;
use super::{Fidelity, Pattern};
use crate::Dialect;

/// A word with more values than this is unknown.
const MAX_VALUES: usize = 256;
/// So is a longer value, which a variable that doubles itself would soon be.
const MAX_VALUE_BYTES: usize = crate::MAX_COMMAND_BYTES;

impl Walker {
    /// The arguments that `words` become. What their substitutions print is added to `captured`.
    pub(super) fn expand_all(&mut self, words: &[Word], captured: &mut Flow) -> Vec<Pattern> {
        words.iter().flat_map(|word| self.expand(word, captured)).collect()
    }

    pub(super) fn expand(&mut self, word: &[Part], captured: &mut Flow) -> Vec<Pattern> {
        let mut values = vec![Pattern::default()];
        for (index, part) in word.iter().enumerate() {
            let endings = self.part(part, index == 0, captured);
            let longest = |values: &[Pattern]| values.iter().map(Pattern::len).max().unwrap_or(0);
            let (count, bytes) = (values.len() * endings.len(), longest(&values) + longest(&endings));
            values = if count > MAX_VALUES || bytes > MAX_VALUE_BYTES || !self.spend(count * (bytes + 1)) {
                vec![Pattern::unknown()]
            } else {
                values.iter().flat_map(|value| endings.iter().map(|end| value.concat(end))).collect()
            };
        }
        values
    }

    pub(super) fn bare_text(&self, text: &str, starts_word: bool) -> Vec<Pattern> {
        let below_home = text.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(['/', '\\']));
        let (start, text) = match below_home {
            Some(rest) if starts_word => (self.home.clone(), rest),
            _ => (Pattern::default(), text),
        };
        let wild = |text: &str| {
            let text = if self.has_globstar { text.to_owned() } else { text.replace("**", "*") };
            start.concat(&Pattern::wild(&text))
        };
        let braces = text.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)));
        match braces {
            Some((before, (items, after))) if items.contains(',') || items.contains("..") => {
                if items.contains("..") || after.contains('{') || items.matches(',').count() >= MAX_VALUES {
                    return vec![Pattern::unknown()];
                }
                items.split(',').map(|item| wild(&format!("{before}{item}{after}"))).collect()
            }
            _ => vec![wild(text)],
        }
    }

    fn part(&mut self, part: &Part, starts_word: bool, captured: &mut Flow) -> Vec<Pattern> {
        let values = match part {
            Part::Bare(text) => Some(self.bare_text(text, starts_word)),
            Part::Quoted(text) => Some(vec![Pattern::exact(text)]),
            Part::List(items) => Some(self.expand_all(items, captured)),
            Part::Unknown => None,
            Part::Variable { name, is_quoted } => self.variable(name).map(|values| {
                if *is_quoted {
                    return values;
                }
                let fields = values.iter().flat_map(Pattern::fields);
                fields.map(|field| Pattern::wild(&field.literal())).collect()
            }),
            Part::Substitution(block) => {
                let mut flow = match self.dialect {
                    Dialect::Bash => self.subshell(block, &Flow::default()),
                    Dialect::PowerShell => self.block(block, &Flow::default()),
                };
                // Unquoted, the text loses its spacing; in PowerShell, any method may follow.
                self.reshape(&mut flow, Fidelity::Cut);
                let names = flow.names.take();
                captured.absorb(flow);
                names
            }
        };
        values.filter(|values| !values.is_empty()).unwrap_or_else(|| vec![Pattern::unknown()])
    }

    fn variable(&self, name: &str) -> Option<Vec<Pattern>> {
        self.variables.get(name).cloned().or_else(|| match name {
            "PWD" | "pwd" => Some(self.directories.clone()),
            "HOME" | "home" | "userprofile" => Some(vec![self.home.clone()]),
            _ => None,
        })
    }
}
