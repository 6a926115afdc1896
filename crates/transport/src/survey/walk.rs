//! Follows a command's structure, keeping track of its directory and its variables.

use std::collections::HashMap;
use std::rc::Rc;

use super::flow::Flow;
use super::syntax::{Block, Condition, Form, MAX_DEPTH, Pipeline, Stage};
use super::{Headings, Pattern, Survey, bash_syntax, powershell_syntax};
use crate::{Dialect, Rejection, is_absolute};

/// About how many bytes of values a survey may build, so that loops and variables cannot blow it up.
const BUDGET: usize = 2 * 1024 * 1024;
/// What a stage or a mention costs of that.
const STEP: usize = 512;
/// With more possible directories than this, the directory is unknown.
const MAX_DIRECTORIES: usize = 16;

pub(super) struct Walker {
    pub(super) survey: Survey,
    pub(super) dialect: Dialect,
    pub(super) home: Pattern,
    pub(super) has_globstar: bool,
    /// Where the command may be now.
    pub(super) directories: Vec<Pattern>,
    pub(super) variables: HashMap<String, Vec<Pattern>>,
    /// How many of the enclosing blocks may not run.
    pub(super) uncertainty: usize,
    /// How many programs have run, other than `cd`, `head` and `tail` at the end of a pipe.
    pub(super) programs_run: usize,
    /// Whether the last thing printed was lines of a file.
    pub(super) is_after_excerpt: bool,
    pub(super) functions: HashMap<String, Rc<Stage>>,
    pub(super) here_documents: Vec<String>,
    depth: usize,
    budget: Option<usize>,
}

pub(super) fn survey(
    dialect: Dialect,
    command: &str,
    directory: &str,
    home: Option<&str>,
) -> Result<Survey, Rejection> {
    let mut walker = Walker {
        survey: Survey::default(),
        dialect,
        home: home.map_or_else(Pattern::unknown, Pattern::exact),
        has_globstar: command.contains("globstar"),
        directories: vec![Pattern::exact(directory)],
        variables: HashMap::new(),
        uncertainty: 0,
        programs_run: 0,
        is_after_excerpt: false,
        functions: HashMap::new(),
        here_documents: Vec::new(),
        depth: 0,
        budget: Some(BUDGET),
    };
    walker.survey.has_file_name_labels =
        dialect == Dialect::PowerShell && command.to_ascii_lowercase().contains("filename");
    walker.script(dialect, command);
    walker.budget.ok_or(Rejection::TooComplex)?;
    if walker.survey.headings == Headings::Hints && walker.programs_run == 1 {
        walker.survey.headings = Headings::Labels;
    }
    Ok(walker.survey)
}

impl Walker {
    /// Follows a whole command, such as the argument of `bash -c`.
    pub(super) fn script(&mut self, dialect: Dialect, command: &str) -> Flow {
        let outline = match dialect {
            _ if !self.spend(command.len()) => Err(Rejection::TooComplex),
            Dialect::Bash => bash_syntax::outline(command),
            Dialect::PowerShell => powershell_syntax::outline(command),
        };
        let Ok(outline) = outline else {
            self.budget = None;
            return Flow::default();
        };
        let outer_dialect = std::mem::replace(&mut self.dialect, dialect);
        let outer_documents = std::mem::replace(&mut self.here_documents, outline.here_documents);
        let flow = self.subshell(&outline.block, &Flow::default());
        (self.dialect, self.here_documents) = (outer_dialect, outer_documents);
        flow
    }

    pub(super) fn subshell(&mut self, block: &Block, input: &Flow) -> Flow {
        let directories = self.directories.clone();
        let flow = self.block(block, input);
        self.directories = directories;
        flow
    }

    pub(super) fn block(&mut self, block: &Block, input: &Flow) -> Flow {
        let mut output = Flow::of_names(Vec::new());
        // Where a list of `&&` and `||` may have stopped short.
        let mut stops = Vec::new();
        for Pipeline { condition, stages } in block {
            match condition {
                Condition::Always => self.may_also_be_in(std::mem::take(&mut stops)),
                _ => stops.extend(self.directories.iter().cloned()),
            }
            let is_fallback = *condition == Condition::OnFailure;
            if is_fallback {
                self.may_also_be_in(stops.clone());
            }
            let input = Flow { names: input.names.clone(), ..Flow::default() };
            output.append(self.maybe(is_fallback, |walker| walker.pipeline(stages, input)));
            stops.dedup();
        }
        self.may_also_be_in(stops);
        output
    }

    /// Charges `cost` to the budget, and says whether there was enough.
    pub(super) fn spend(&mut self, cost: usize) -> bool {
        self.budget = self.budget.and_then(|left| left.checked_sub(cost));
        self.budget.is_some()
    }

    pub(super) fn spend_step(&mut self) -> bool {
        self.spend(STEP)
    }

    /// Runs `work` one level deeper, unless the budget or the depth is used up.
    pub(super) fn nested(&mut self, work: impl FnOnce(&mut Self) -> Flow) -> Flow {
        if self.depth >= MAX_DEPTH || !self.spend_step() {
            self.budget = None;
            return Flow::default();
        }
        self.depth += 1;
        let flow = work(self);
        self.depth -= 1;
        flow
    }

    /// `path` from each directory that the command may be in.
    pub(super) fn absolute(&self, path: &Pattern) -> Vec<Pattern> {
        let path = match self.dialect {
            Dialect::Bash => path.clone(),
            Dialect::PowerShell => path.with_forward_slashes(),
        };
        let mut routes = if is_absolute(&path.literal()) {
            vec![path]
        } else {
            self.directories.iter().map(|directory| directory.join(&path)).collect()
        };
        if self.dialect == Dialect::PowerShell {
            // A cmdlet collapses `link/..` as text, and a native program does not.
            routes.extend(routes.iter().filter(|route| route.goes_up()).map(Pattern::collapsed).collect::<Vec<_>>());
        }
        routes
    }

    pub(super) fn change_directory(&mut self, targets: &[Pattern]) {
        let routes: Vec<_> = targets.iter().flat_map(|target| self.absolute(target)).collect();
        self.directories.clear();
        for route in routes {
            // `cd link/..` comes back, but `cd missing; cd ..` does not: keep both readings of `..`.
            let goes_up = route.goes_up();
            self.may_also_be_in([route.collapsed()].into_iter().chain(goes_up.then_some(route)).collect());
        }
    }

    pub(super) fn assign(&mut self, name: &str, values: Option<Vec<Pattern>>) {
        // An assignment that may not run leaves it open which of two values the variable has.
        let is_doubtful = self.uncertainty > 0 && self.variables.contains_key(name);
        let values = values.filter(|_| !is_doubtful).unwrap_or_else(|| vec![Pattern::unknown()]);
        self.variables.insert(name.to_owned(), values);
    }

    pub(super) fn may_also_be_in(&mut self, directories: Vec<Pattern>) {
        for directory in directories {
            if self.spend(directory.len()) && !self.directories.contains(&directory) {
                self.directories.push(directory);
            }
            if self.directories.len() > MAX_DIRECTORIES {
                self.directories = vec![Pattern::unknown()];
            }
        }
    }

    pub(super) fn maybe(&mut self, is_uncertain: bool, work: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.uncertainty += usize::from(is_uncertain);
        let flow = work(self);
        self.uncertainty -= usize::from(is_uncertain);
        flow
    }

    fn pipeline(&mut self, stages: &[Stage], input: Flow) -> Flow {
        let directories = (stages.len() > 1).then(|| self.directories.clone());
        let flow = stages.iter().fold(input, |flow, stage| self.stage(stage, flow));
        if matches!(stages, [Stage { form: Form::Command(_), .. }, ..]) && !flow.mentions.is_empty() {
            self.survey.joins_excerpts |= self.is_after_excerpt || flow.mentions.len() > self.directories.len();
            self.is_after_excerpt = true;
        }
        if let Some(directories) = directories {
            self.directories = directories;
        }
        flow
    }
}
