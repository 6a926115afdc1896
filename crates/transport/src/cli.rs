//! A shell command that runs one program.

use crate::plan::{parse_command, unquoted};
use crate::{Dialect, Rejection};
use grammar::{Grammar, Rule};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "bash_words.pest"]
    #[grammar = "cli.pest"]
    pub(super) struct Grammar;
}

/// Words that only say how the program is to be found.
const LAUNCHERS: &[&str] =
    &["env", "npx", "bunx", "npm", "pnpm", "yarn", "exec", "dlx", "-y", "--yes", "--no-install", "--"];

/// One program with literal arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CliCall {
    /// Where a leading `cd <directory> &&` went.
    pub directory: Option<String>,
    /// The program, without its folder, scope, version or Windows extension.
    pub program: String,
    /// Its arguments.
    pub arguments: Vec<String>,
}

impl CliCall {
    /// Parses `[cd DIR &&] [VAR=x …] [npx …] program arguments [2>&1] [| head]`.
    pub fn parse(dialect: Dialect, command: &str) -> Result<Self, Rejection> {
        // Once its paths have forward slashes, such a PowerShell command is also a Bash command.
        let command = match dialect {
            Dialect::Bash => command.into(),
            Dialect::PowerShell => command.replace('\\', "/"),
        };
        let (mut directory, mut words) = (None, Vec::new());
        for pair in parse_command::<Grammar, _>(Rule::call, &command)? {
            match pair.as_rule() {
                Rule::directory => directory = pair.into_inner().next().map(unquoted),
                Rule::word => words.push(unquoted(pair)),
                _ => {}
            }
        }
        let mut words = words.into_iter().skip_while(|word| word.contains('=') || LAUNCHERS.contains(&&**word));
        let program = words.next().ok_or(Rejection::NotInGrammar)?;
        Ok(Self { directory, program: program_name(&program).to_owned(), arguments: words.collect() })
    }
}

pub(crate) fn program_name(word: &str) -> &str {
    let name = word.rsplit(['/', '\\']).next().unwrap_or(word);
    let name = name.split_once('@').map_or(name, |(name, _version)| name);
    [".exe", ".cmd", ".ps1"].iter().find_map(|extension| name.strip_suffix(extension)).unwrap_or(name)
}
