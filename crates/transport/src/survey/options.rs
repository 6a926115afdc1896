//! Splits a program's arguments into options and operands.

use super::Pattern;

pub(super) struct Arguments {
    /// Each option without its dashes, and its value.
    options: Vec<(String, String)>,
    pub(super) operands: Vec<Pattern>,
}

impl Arguments {
    /// Splits as GNU programs do. `valued` lists the options that take a value, separated by spaces.
    /// A bare count, as in `head -5`, is the option `#`.
    pub(super) fn gnu(arguments: &[Pattern], valued: &str) -> Self {
        let takes_value = |name: &str| valued.split(' ').any(|option| option == name);
        let (mut options, mut operands) = (Vec::new(), Vec::new());
        let mut arguments = arguments.iter();
        while let Some(argument) = arguments.next() {
            let text = argument.literal();
            let mut next_value = || arguments.next().map(Pattern::literal).unwrap_or_default();
            if text == "--" {
                operands.extend(arguments.by_ref().cloned());
            } else if let Some(long) = text.strip_prefix("--") {
                options.push(match long.split_once('=') {
                    Some((name, value)) => (name.to_owned(), value.to_owned()),
                    None => (long.to_owned(), if takes_value(long) { next_value() } else { String::new() }),
                });
            } else if let Some(letters) = text.strip_prefix('-').filter(|letters| !letters.is_empty()) {
                if letters.bytes().all(|byte| byte.is_ascii_digit()) {
                    options.push(("#".to_owned(), letters.to_owned()));
                    continue;
                }
                for (at, letter) in letters.char_indices() {
                    let (name, attached) = letters[at..].split_at(letter.len_utf8());
                    if takes_value(name) {
                        let value = if attached.is_empty() { next_value() } else { attached.to_owned() };
                        options.push((name.to_owned(), value));
                        break;
                    }
                    options.push((name.to_owned(), String::new()));
                }
            } else {
                operands.push(argument.clone());
            }
        }
        Self { options, operands }
    }

    /// Splits as a cmdlet does. The values of the parameters in `paths` are operands, like positional ones, and
    /// `switches` take no value. Names are in lower case.
    pub(super) fn cmdlet(arguments: &[Pattern], paths: &str, switches: &str) -> Self {
        let is_in = |names: &str, name: &str| names.split(' ').any(|listed| listed.starts_with(name));
        let (mut options, mut operands) = (Vec::new(), Vec::new());
        let mut arguments = arguments.iter();
        while let Some(argument) = arguments.next() {
            match argument.literal().strip_prefix('-').map(str::to_ascii_lowercase) {
                Some(name) if is_in(paths, &name) || is_in(switches, &name) || name.contains(':') => {
                    options.push((name, String::new()));
                }
                Some(name) => options.push((name, arguments.next().map(Pattern::literal).unwrap_or_default())),
                None => operands.push(argument.clone()),
            }
        }
        Self { options, operands }
    }

    /// Whether any of the space-separated `names` is given.
    pub(super) fn has(&self, names: &str) -> bool {
        self.values(names).next().is_some()
    }

    pub(super) fn values(&self, names: &str) -> impl Iterator<Item = &str> {
        let is_wanted = move |name: &str| names.split(' ').any(|wanted| wanted == name);
        self.options.iter().filter(move |(name, _)| is_wanted(name)).map(|(_, value)| value.as_str())
    }

    /// Takes off the first operand, which is a script or a pattern unless one of the `instead` options gave that.
    pub(super) fn take_script(&mut self, instead: &str) -> String {
        if self.has(instead) || self.operands.is_empty() {
            return self.values(instead).collect::<Vec<_>>().join("\n");
        }
        self.operands.remove(0).literal()
    }
}
