//! Dresses variables up as something that the grammar allows where they stand.

use crate::Language;

/// The text before and after a variable.
#[derive(Clone, Copy)]
pub(super) struct Disguise(&'static str, &'static str);

/// Judges a variable by the text before it, its own, and the text after it.
type Needed = fn(&str, &str, &str) -> bool;

impl Disguise {
    pub(super) const NONE: Self = Self("", "");

    /// Rewrites `pattern`, if it has variables that need a disguise in `language`.
    pub(super) fn apply(language: Language, pattern: &str) -> Option<(Self, String)> {
        // JSON has no names at all, and C++ takes `f() { $$$ }` for a variable with a list of initialisers.
        let (disguise, needed): (Self, Needed) = match language {
            Language::Json => (Self("\"", "\""), |before, _, _| before.matches('"').count() % 2 == 0),
            Language::Cpp => (Self("", ";"), |_, variable, after| variable.starts_with("$$$") && after.trim() == "}"),
            _ => return None,
        };
        let mut rewritten = String::new();
        let mut rest = pattern;
        while let Some(start) = rest.find('$') {
            let name = rest[start..].trim_start_matches('$');
            let after =
                name.trim_start_matches(|char: char| char.is_ascii_uppercase() || char.is_ascii_digit() || char == '_');
            let variable = &rest[start..rest.len() - after.len()];
            let before = &pattern[..pattern.len() - rest.len() + start];
            let Self(open, close) = if needed(before, variable, after) { disguise } else { Self::NONE };
            rewritten.extend([&rest[..start], open, variable, close]);
            rest = after;
        }
        rewritten.push_str(rest);
        (rewritten != pattern).then_some((disguise, rewritten))
    }

    pub(super) fn remove(self, text: &str) -> &str {
        text.strip_prefix(self.0).and_then(|rest| rest.strip_suffix(self.1)).unwrap_or(text)
    }
}
