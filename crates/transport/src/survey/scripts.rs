//! What can be told from the text of a `sed`, `awk` or `printf` script.

use super::Fidelity;
use crate::Selection;

/// Whether a `sed` script only chooses lines.
pub(super) fn sed_only_selects(script: &str) -> bool {
    outside(script, '/').0.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ",;$+~!{}pdqQnI\0".contains(c))
}

/// The lines that `sed -n` prints, if its script gives them all by number.
pub(super) fn sed_reach(script: &str) -> Option<Vec<Selection>> {
    let commands = script.split([';', '\n']).map(str::trim).filter(|command| !command.is_empty());
    let selections = commands.map(|command| {
        let address = command.strip_suffix('p')?.trim();
        let (first, last) = address.split_once(',').unwrap_or((address, address));
        if first == "$" {
            return Some(Selection::Last(1));
        }
        let first: usize = first.parse().ok()?;
        let last = match last.strip_prefix('+') {
            Some(more) => first.checked_add(more.parse().ok()?)?,
            None if last == "$" => usize::MAX,
            None => last.parse().ok()?,
        };
        Some(Selection::Between(first, last.max(first)))
    });
    selections.collect()
}

/// What an `awk` program may do to a line, and its string literals.
pub(super) fn awk(program: &str) -> (Fidelity, Vec<String>) {
    let (code, strings) = outside(program, '"');
    let code: String = code.split_whitespace().collect();
    let prints_more = |after: &str| !after.strip_prefix("$0").unwrap_or(after).starts_with([';', '}']);
    let fidelity = if ["sub(", "toupper(", "tolower("].iter().any(|call| code.contains(call)) {
        Fidelity::Rewritten
    } else if code.split("print").skip(1).any(prints_more) || code.contains("$0=") || code.contains("$1=") {
        Fidelity::Cut
    } else {
        Fidelity::Whole
    };
    (fidelity, strings.iter().map(|text| unescape(text)).collect())
}

/// What `printf` prints, give or take padding. Stops once the text is longer than any command.
pub(super) fn printf(format: &str, arguments: &[String]) -> String {
    let format = unescape(format);
    let (mut text, mut arguments) = (String::new(), arguments.iter().peekable());
    loop {
        let (mut rest, left) = (format.as_str(), arguments.len());
        while let Some((before, directive)) = rest.split_once('%') {
            text.push_str(before);
            let mut conversion =
                directive.trim_start_matches(|c: char| c.is_ascii_digit() || "-+ #.".contains(c)).chars();
            match conversion.next() {
                Some('%') => text.push('%'),
                Some('b') => text.extend(arguments.next().map(|argument| unescape(argument))),
                _ => text.extend(arguments.next().cloned()),
            }
            rest = conversion.as_str();
        }
        text.push_str(rest);
        if arguments.peek().is_none() || arguments.len() == left || text.len() > crate::MAX_COMMAND_BYTES {
            return text;
        }
    }
}

/// Interprets backslash escapes as `printf` and `$'…'` do.
pub(super) fn unescape(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some((before, escape)) = text.split_once('\\') {
        plain.push_str(before);
        let mut after = escape.chars();
        let letter = after.next().unwrap_or('\\');
        text = after.as_str();
        let (digits, radix, most) = match letter {
            'x' => (text, 16, 2),
            'u' => (text, 16, 4),
            '0'..='7' => (escape, 8, 3),
            _ => ("", 8, 0),
        };
        let count = digits.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
        if let Some(coded) = u32::from_str_radix(&digits[..count], radix).ok().and_then(char::from_u32) {
            plain.push(coded);
            text = &digits[count..];
            continue;
        }
        match letter {
            'n' => plain.push('\n'),
            'r' => plain.push('\r'),
            't' => plain.push('\t'),
            '\\' | '\'' | '"' => plain.push(letter),
            _ => plain.extend(['\\', letter]),
        }
    }
    plain + text
}

/// The text outside pairs of `delimiter`, and the pieces inside them.
fn outside(script: &str, delimiter: char) -> (String, Vec<String>) {
    let (mut code, mut pieces) = (String::new(), Vec::new());
    let mut piece: Option<String> = None;
    let mut characters = script.chars();
    while let Some(character) = characters.next() {
        if character == delimiter {
            match piece.take() {
                Some(finished) => pieces.push(finished),
                None => piece = Some(String::new()),
            }
            continue;
        }
        let text = piece.as_mut().unwrap_or(&mut code);
        text.push(character);
        if character == '\\' {
            text.extend(characters.next());
        }
    }
    (code, pieces)
}
