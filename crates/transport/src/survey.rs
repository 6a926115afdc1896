//! A lenient scan of any shell command.
//!
//! The survey proves nothing. It names the files that a command may have printed, and says enough about the rest of
//! the command for a matcher to know what else could explain a line of the output.

mod bash_syntax;
mod cmdlets;
mod expand;
mod flow;
mod listers;
mod options;
mod pattern;
mod powershell_syntax;
mod printers;
mod programs;
mod scripts;
mod searchers;
mod stages;
mod syntax;
mod walk;

pub use pattern::Pattern;

use crate::{Dialect, MAX_COMMAND_BYTES, Rejection, Selection};

/// What a command may have printed.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// The files that it names, in the order in which it uses them.
    pub mentions: Vec<Mention>,
    /// Where its searches ran: a path label in the output is relative to one of these. If there is none, nothing
    /// in the command prints labels.
    pub label_directories: Vec<Pattern>,
    /// How many of the mentions came before the last search.
    pub mentions_before_last_search: usize,
    /// Whether it prints a file's name on a line of its own, above that file's lines.
    pub headings: Headings,
    /// Lines that it prints by itself, as `echo` does.
    pub spelled_lines: Vec<String>,
    /// Scripts and values, any part of which it may print by itself.
    pub spelled_text: Vec<String>,
    /// Whether a blank line of output may come from no file.
    pub adds_blank_lines: bool,
    /// Whether lines from different places may follow each other with nothing between them.
    pub joins_excerpts: bool,
    /// Whether it numbers lines that already have a label or a number.
    pub stacks_numbers: bool,
    /// Whether a label may have no number after it.
    pub has_bare_labels: bool,
    /// Whether a label may be a file's name without its folder.
    pub has_file_name_labels: bool,
    /// Whether the text after a label may be only part of a line.
    pub cuts_labelled_lines: bool,
    /// Whether it may lay out paths, numbers and lines in columns.
    pub has_tables: bool,
    /// Whether it ends lines with `$`, as `cat -A` does.
    pub marks_line_ends: bool,
}

/// How far the headings in an output can be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Headings {
    /// The command prints none.
    #[default]
    Absent,
    /// A heading names a file that was printed, but other output may follow that file's lines.
    Hints,
    /// Every line belongs to the file in the heading above it.
    Labels,
}

/// A file, or a set of files, that a command names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// Its absolute path.
    pub path: Pattern,
    /// What the command does with it.
    pub role: Role,
}

/// What a command does with a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// Nothing that prints its lines.
    Named,
    /// It may change the file.
    Written,
    /// It may print lines of the file, with no label.
    Printed(Printing),
}

/// How lines of a file may reach the output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Printing {
    /// What may happen to their text.
    pub fidelity: Fidelity,
    /// What numbers they may carry.
    pub numbers: Numbers,
    /// If known, the only lines that can be printed.
    pub reach: Option<Vec<Selection>>,
    /// Whether all of the reach, or of the file, is printed whenever the command runs without error.
    pub is_certain: bool,
    /// Whether the lines get a label after all, unless the path matches exactly one file.
    pub is_labelled_unless_alone: bool,
}

/// What may happen to the text of a line, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fidelity {
    /// Nothing.
    #[default]
    Whole,
    /// Its end may be cut off.
    Shortened,
    /// Any part of it may be printed alone.
    Cut,
    /// It may become other text.
    Rewritten,
}

/// The numbers in front of lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbers {
    /// There are none.
    #[default]
    Absent,
    /// Each line has its own number in the file.
    True,
    /// There may be numbers, and they may count something else.
    Unsure,
}

impl Survey {
    /// Scans a command that started in `directory`. `home` is what `~` means.
    pub fn of(dialect: Dialect, command: &str, directory: &str, home: Option<&str>) -> Result<Self, Rejection> {
        if command.len() > MAX_COMMAND_BYTES {
            return Err(Rejection::TooLong);
        }
        walk::survey(dialect, command, directory, home)
    }

    /// Whether the output can hold a line of any file.
    pub fn may_print_files(&self) -> bool {
        !self.label_directories.is_empty()
            || self.mentions.iter().any(|mention| matches!(mention.role, Role::Printed(_)))
    }
}
