//! Sends a command to what is known about its program.

use super::flow::Flow;
use super::options::Arguments;
use super::walk::Walker;
use super::{Fidelity, Pattern, Role, scripts};
use crate::Dialect;
use crate::cli::program_name;

/// Programs whose output holds no line of the files that they name.
const SILENT: &[&str] = &[
    "[",
    "[[",
    "test",
    "true",
    "false",
    ":",
    "exit",
    "return",
    "break",
    "continue",
    "set",
    "shopt",
    "unset",
    "shift",
    "sleep",
    "wait",
    "wc",
    "stat",
    "file",
    "du",
    "df",
    "which",
    "type",
    "date",
    "seq",
    "mkdir",
    "touch",
    "chmod",
    "cmp",
    "cksum",
    "md5sum",
    "sha1sum",
    "sha256sum",
    "shasum",
    "tree",
    "basename",
    "dirname",
    "uname",
];
/// Programs that may change every file that they name.
const WRITERS: &[&str] = &["rm", "mv", "truncate", "patch", "shred", "unlink", "dos2unix", "unix2dos"];
/// Programs that run the rest of their arguments, with the options of theirs that take a value.
const WRAPPERS: &[(&str, &str)] = &[
    ("sudo", "-u -g"),
    ("env", "-u"),
    ("command", ""),
    ("builtin", ""),
    ("exec", ""),
    ("nice", "-n"),
    ("nohup", ""),
    ("stdbuf", ""),
    ("busybox", ""),
    ("timeout", "-s -k"),
];
/// A word of an unknown program gives at most this many paths.
const MAX_GUESSES: usize = 16;

impl Walker {
    pub(super) fn run(&mut self, command: &[Pattern], input: Flow) -> Flow {
        let Some((program, arguments)) = command.split_first() else { return Flow::default() };
        let program = program.literal();
        let program = program_name(&program);
        if self.dialect == Dialect::PowerShell
            && let Some(flow) = self.cmdlet(&program.to_ascii_lowercase(), arguments, &input)
        {
            self.programs_run += 1;
            return flow;
        }
        if let Some((_, valued)) = WRAPPERS.iter().find(|(name, _)| *name == program) {
            return self.nested(|walker| walker.run(wrapped(arguments, valued), input));
        }
        let only_shortens = program == "head" && input.has_lines() || program == "cd";
        self.programs_run += usize::from(!only_shortens);
        let operands = || Arguments::gnu(arguments, "").operands;
        match program {
            "cd" | "pushd" => self.cd(&operands()),
            "popd" => self.cd(&[Pattern::unknown()]),
            "echo" | "printf" => self.echo(program, arguments),
            "read" | "mapfile" | "readarray" => {
                for variable in operands() {
                    self.assign(&variable.literal(), input.names.clone());
                }
                Flow::default()
            }
            "bash" | "sh" | "zsh" | "dash" => self.shell(Dialect::Bash, arguments, input),
            "pwsh" | "powershell" => self.shell(Dialect::PowerShell, arguments, input),
            "eval" => self.script(self.dialect, &spaced(arguments)),
            "git" => self.git(arguments, input),
            "tee" => {
                self.mention_all(&operands(), &Role::Written);
                input
            }
            "cp" | "ln" | "install" => {
                let operands = operands();
                let (sources, target) = operands.split_at(operands.len().saturating_sub(1));
                self.mention_all(sources, &Role::Named);
                self.mention_all(target, &Role::Written)
            }
            _ if WRITERS.contains(&program) => self.mention_all(&operands(), &Role::Written),
            _ if SILENT.contains(&program) => {
                self.discard(&input);
                self.mention_all(&operands(), &Role::Named)
            }
            _ => self
                .printer(program, arguments, &input)
                .or_else(|| self.searcher(program, arguments, &input))
                .or_else(|| self.lister(program, arguments, &input))
                .unwrap_or_else(|| self.unknown(arguments, input)),
        }
    }

    pub(super) fn cd(&mut self, targets: &[Pattern]) -> Flow {
        match targets {
            [] => self.change_directory(&self.bare_text("~", true)),
            [previous] if previous.literal() == "-" => self.change_directory(&[Pattern::unknown()]),
            _ => self.change_directory(targets),
        }
        Flow::of_names(Vec::new())
    }

    /// An unknown program may print, in any form, its input, its arguments, and whatever looks like a path in them.
    pub(super) fn unknown(&mut self, arguments: &[Pattern], mut input: Flow) -> Flow {
        let document = input.document.take().map(|text| Pattern::exact(&text));
        let mut files = Vec::new();
        for argument in arguments.iter().chain(&document) {
            let text = argument.literal();
            if text.contains(['\'', '"']) {
                let strings = text.split(['\'', '"']).filter(|piece| is_path_like(piece));
                files.extend(strings.take(MAX_GUESSES).map(Pattern::exact));
            } else if argument.is_known() && is_path_like(&text) {
                files.push(argument.clone());
            }
            self.spell_loosely(scripts::unescape(&text));
            self.spell_loosely(text);
        }
        let edits_in_place = arguments.iter().any(|argument| {
            let text = argument.literal();
            ["--write", "--fix", "--in-place", "-pi", "-i", "-w"]
                .iter()
                .any(|flag| text == *flag || text.starts_with("-pi"))
        });
        self.label();
        self.survey.adds_blank_lines = true;
        if edits_in_place {
            return self.mention_all(&files, &Role::Written);
        }
        let mut flow = self.open(&files, Flow::default());
        flow.absorb(input);
        self.reshape(&mut flow, Fidelity::Rewritten);
        flow
    }

    fn echo(&mut self, program: &str, arguments: &[Pattern]) -> Flow {
        let is_flag = |word: &Pattern| ["-n", "-e", "-ne", "-en", "-E", "--"].contains(&&*word.literal());
        let words = &arguments[arguments.iter().take_while(|word| is_flag(word)).count()..];
        let text = match words {
            [format, rest @ ..] if program == "printf" => {
                scripts::printf(&format.literal(), &rest.iter().map(Pattern::literal).collect::<Vec<_>>())
            }
            _ => spaced(words) + "\n",
        };
        let text = text.strip_suffix('\n').unwrap_or(&text);
        self.spell(text);
        if text.contains('\\') {
            self.spell(&scripts::unescape(text));
        }
        let paths: Vec<_> = words.iter().filter(|word| is_path_like(&word.literal())).cloned().collect();
        self.mention_all(&paths, &Role::Named);
        Flow::of_names(words[usize::from(program == "printf" && words.len() > 1)..].to_vec())
    }

    fn shell(&mut self, dialect: Dialect, arguments: &[Pattern], input: Flow) -> Flow {
        let introduces_script = |word: &Pattern| {
            let flag = word.literal().to_ascii_lowercase();
            ["-c", "-lc", "-ec", "-command"].contains(&flag.as_str())
        };
        match arguments.iter().position(introduces_script).map(|at| &arguments[at + 1..]) {
            Some([script, positional @ ..]) => {
                self.variables.insert("@".to_owned(), positional.iter().skip(1).cloned().collect());
                for (position, value) in positional.iter().enumerate().take(10) {
                    self.variables.insert(position.to_string(), vec![value.clone()]);
                }
                self.script(dialect, &script.literal())
            }
            _ => match &input.document {
                Some(script) => self.script(dialect, script),
                None => self.unknown(arguments, input),
            },
        }
    }

    fn git(&mut self, mut arguments: &[Pattern], input: Flow) -> Flow {
        let outer = self.directories.clone();
        while let [option, rest @ ..] = arguments
            && option.literal().starts_with('-')
        {
            let takes_value = matches!(&*option.literal(), "-C" | "-c") && !rest.is_empty();
            if option.literal() == "-C" && takes_value {
                self.change_directory(&rest[..1]);
            }
            arguments = &rest[usize::from(takes_value)..];
        }
        let subcommand = arguments.first().map(Pattern::literal).unwrap_or_default();
        let rest = arguments.get(1..).unwrap_or_default();
        let operands = Arguments::gnu(rest, "").operands;
        let flow = match subcommand.as_str() {
            "grep" => self.searcher("git grep", rest, &input).unwrap_or_default(),
            "ls-files" => self.lister("git ls-files", rest, &input).unwrap_or_default(),
            "rev-parse" => Flow::of_names(self.ancestors()),
            "checkout" | "restore" | "rm" | "mv" => self.mention_all(&operands, &Role::Written),
            // The rest print history, or lines behind a mark that makes them look like other lines.
            _ => {
                self.survey.adds_blank_lines = true;
                let paths: Vec<_> = operands.into_iter().filter(|word| is_path_like(&word.literal())).collect();
                self.mention_all(&paths, &Role::Named)
            }
        };
        self.directories = outer;
        flow
    }

    /// The directory and those above it, one of which is the repository's root.
    fn ancestors(&self) -> Vec<Pattern> {
        let parent = |directory: &Pattern| {
            Some(directory.join(&Pattern::exact("..")).collapsed()).filter(|parent| parent.len() < directory.len())
        };
        self.directories.iter().flat_map(|start| std::iter::successors(Some(start.clone()), parent).take(8)).collect()
    }
}

/// The command that a wrapper runs.
pub(super) fn wrapped<'a>(mut arguments: &'a [Pattern], valued: &str) -> &'a [Pattern] {
    while let [first, rest @ ..] = arguments {
        let text = first.literal();
        if !text.starts_with(|c: char| c == '-' || c.is_ascii_digit()) && !text.contains('=') {
            break;
        }
        arguments = rest.get(usize::from(valued.split(' ').any(|option| option == text))..).unwrap_or_default();
    }
    arguments
}

pub(super) fn spaced(words: &[Pattern]) -> String {
    words.iter().map(Pattern::literal).collect::<Vec<_>>().join(" ")
}

fn is_path_like(text: &str) -> bool {
    text.contains(['.', '/'])
        && text.len() < 1024
        && text.ends_with(char::is_alphanumeric)
        && !text.starts_with(['-', ' '])
        && !text.contains(|c: char| c.is_control() || "=;<>|,".contains(c))
        && !text.contains("://")
}
