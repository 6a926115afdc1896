//! The value of a shell word, as far as it can be known without running anything.

use crate::path;

/// Stands for text that only running the command would tell. No argument can hold this character.
pub(super) const UNKNOWN: char = '\0';

/// Text that may hold wildcards, and parts that are unknown.
///
/// It is kept in glob syntax, where a backslash makes the next character literal and `**` crosses directories.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pattern(String);

impl Pattern {
    /// Exactly `text`.
    pub fn exact(text: &str) -> Self {
        Self::escaping(text, &['*', '?', '[', ']', '{', '}', '\\'])
    }

    /// The text, with any wildcard as an ordinary character.
    pub fn literal(&self) -> String {
        self.characters().map(|(character, _)| character).collect()
    }

    /// The pattern in glob syntax, if it has a wildcard.
    pub fn glob(&self) -> Option<&str> {
        let is_wild = |(character, is_escaped): (char, bool)| !is_escaped && matches!(character, '*' | '?' | '[');
        self.characters().any(is_wild).then_some(&self.0)
    }

    /// Whether no part of it is unknown.
    pub fn is_known(&self) -> bool {
        !self.0.contains(UNKNOWN)
    }

    /// The names between its slashes.
    pub fn components(&self) -> impl Iterator<Item = Self> {
        self.0.split('/').map(|name| Self(name.to_owned()))
    }

    pub(super) fn wild(text: &str) -> Self {
        Self::escaping(text, &['{', '}', '\\'])
    }

    pub(super) fn unknown() -> Self {
        Self(UNKNOWN.into())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn concat(&self, next: &Self) -> Self {
        Self(format!("{}{}", self.0, next.0))
    }

    pub(super) fn join(&self, path: &Self) -> Self {
        // Judged without the escapes, under which one backslash looks like the start of a share.
        if path::is_absolute(&path.literal()) { path.clone() } else { Self(path::append(&self.0, &path.0)) }
    }

    /// Every file called `name` in or below this directory.
    pub(super) fn below(&self, name: &str) -> Self {
        self.join(&Self::wild("**")).join(&Self::wild(name))
    }

    pub(super) fn goes_up(&self) -> bool {
        self.0.split('/').any(|name| name == "..")
    }

    pub(super) fn collapsed(&self) -> Self {
        Self(path::collapse(&self.0))
    }

    pub(super) fn with_forward_slashes(&self) -> Self {
        Self(self.0.replace(r"\\", "/"))
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = Self> {
        self.0.split_whitespace().map(|field| Self(field.to_owned()))
    }

    fn escaping(text: &str, special: &[char]) -> Self {
        let mut escaped = String::with_capacity(text.len());
        for character in text.chars() {
            if special.contains(&character) {
                escaped.push('\\');
            }
            escaped.push(character);
        }
        Self(escaped)
    }

    /// Each character, and whether it is escaped.
    fn characters(&self) -> impl Iterator<Item = (char, bool)> {
        let mut characters = self.0.chars();
        std::iter::from_fn(move || match characters.next()? {
            '\\' => Some((characters.next()?, true)),
            character => Some((character, false)),
        })
    }
}
