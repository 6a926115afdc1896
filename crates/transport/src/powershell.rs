//! The strict PowerShell grammar, and the Windows path rules that go with it.

use crate::path::starts_with_drive;
use crate::plan::{numbers, parse_command};
use crate::{ReadPlan, Rejection, Selection, Step};
use grammar::{Grammar, Rule};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "powershell.pest"]
    pub(super) struct Grammar;
}

/// Parses `Get-Content` of one literal file, alone or piped to one `Select-Object`.
///
/// The plan's path has forward slashes, which PowerShell and Windows take for backslashes.
pub fn parse(command: &str) -> Result<ReadPlan, Rejection> {
    let (mut paths, mut steps) = (Vec::new(), Vec::new());
    for pair in parse_command::<Grammar, _>(Rule::read, command)? {
        match pair.as_rule() {
            rule @ (Rule::path | Rule::literal_path) => {
                let path: String = pair
                    .into_inner()
                    .map(|word| match word.as_rule() {
                        Rule::single_quoted => word.as_str().replace("''", "'"),
                        _ => word.as_str().to_owned(),
                    })
                    .collect();
                if rule == Rule::path && path.contains(['*', '?', '[', ']']) {
                    return Err(Rejection::Path("has a wildcard; only -LiteralPath takes it as it is"));
                }
                paths.push(path.replace('\\', "/"));
            }
            Rule::raw => steps.push(Step::Raw),
            Rule::EOI => {}
            rule => steps.push(Step::Select(selection(rule, &numbers(pair)))),
        }
    }
    let Ok([path]) = <[String; 1]>::try_from(paths) else {
        return Err(Rejection::Combination("Get-Content must be given exactly one file"));
    };
    if steps.len() > 1 {
        return Err(Rejection::Combination("-Raw, -TotalCount, -Tail and Select-Object exclude each other"));
    }
    check_path(&path)?;
    Ok(ReadPlan { path, steps })
}

fn selection(rule: Rule, numbers: &[usize]) -> Selection {
    let after = |skip: usize, count| Selection::Between(skip.saturating_add(1), skip.saturating_add(count));
    match rule {
        Rule::tail | Rule::last => Selection::Last(numbers[0]),
        Rule::skip_first => after(numbers[0], numbers[1]),
        Rule::first_skip => after(numbers[1], numbers[0]),
        Rule::index => after(numbers[0], 1),
        _ => after(0, numbers[0]),
    }
}

/// Refuses whatever Windows or PowerShell would open as something other than the file of that name.
fn check_path(path: &str) -> Result<(), Rejection> {
    let after_drive = if starts_with_drive(path) { &path[2..] } else { path };
    let mut names = after_drive.split('/').filter(|name| !matches!(*name, "." | ".."));
    let problem = if ["//?/", "//./", "/??/"].iter().any(|prefix| path.starts_with(prefix)) {
        "is in a device namespace"
    } else if after_drive.contains(':') {
        "names a provider, a drive's current directory or an alternate data stream"
    } else if path.starts_with('~') {
        "starts with ~"
    } else if names.clone().any(|name| name.ends_with(['.', ' '])) {
        "has a name that ends in a dot or a space, which Windows drops"
    } else if names.next_back().is_some_and(is_device) {
        "names a device"
    } else {
        return Ok(());
    };
    Err(Rejection::Path(problem))
}

fn is_device(name: &str) -> bool {
    matches!(
        name.to_ascii_uppercase().as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9']
    )
}
