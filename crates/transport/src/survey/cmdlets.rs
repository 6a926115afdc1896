//! PowerShell's own commands.

use super::flow::Flow;
use super::options::Arguments;
use super::programs::spaced;
use super::walk::Walker;
use super::{Fidelity, Pattern, Role};
use crate::Selection;

const PATHS: &str = "path literalpath filepath";
const SWITCHES: &str = "raw wait force recurse file directory name simplematch casesensitive allmatches list \
    notmatch noemphasis quiet unique autosize wrap hidetableheaders nonewline append stream";

impl Walker {
    /// Gives `None` unless `name`, in lower case, is a cmdlet or an alias of one.
    pub(super) fn cmdlet(&mut self, name: &str, words: &[Pattern], input: &Flow) -> Option<Flow> {
        let mut arguments = Arguments::cmdlet(words, PATHS, SWITCHES);
        let mut flow = input.clone();
        match name {
            "get-content" | "gc" | "cat" | "type" => {
                flow = self.open(&paths(&arguments, input), Flow::default());
                self.survey.adds_blank_lines |= arguments.has("raw");
                self.select_objects(&mut flow, &arguments);
            }
            "select-object" | "select" => {
                if arguments.has("expandproperty") && flow.has_lines() {
                    self.reshape(&mut flow, Fidelity::Cut);
                }
                self.format(&mut flow, !arguments.operands.is_empty() || arguments.has("property"));
                self.select_objects(&mut flow, &arguments);
            }
            "select-string" | "sls" => {
                // The first positional argument is the pattern, unless that has a name.
                if !arguments.has("pattern") && !arguments.operands.is_empty() {
                    let is_path_first =
                        words.first().is_some_and(|word| word.literal().starts_with('-')) && arguments.has(PATHS);
                    arguments.operands.remove(if is_path_first { arguments.operands.len() - 1 } else { 0 });
                }
                if !input.has_lines() {
                    flow = self.open(&paths(&arguments, input), Flow::default());
                    flow.is_labelled = false;
                    self.label();
                }
                // A script may go on to print the matches with or without their paths and numbers.
                self.reshape(&mut flow, Fidelity::Cut);
                self.format(&mut flow, true);
            }
            "get-childitem" | "gci" | "ls" | "dir" => flow = Flow::of_names(children(&arguments)),
            "get-item" | "gi" | "resolve-path" | "convert-path" => flow = Flow::of_names(paths(&arguments, input)),
            "get-location" | "pwd" | "gl" => flow = Flow::of_names(self.directories.clone()),
            "join-path" => {
                let joined = arguments.operands.into_iter().reduce(|parent, child| parent.join(&child));
                flow = Flow::of_names(joined.into_iter().collect());
            }
            "set-location" | "cd" | "sl" | "chdir" | "push-location" | "pushd" => flow = self.cd(&arguments.operands),
            "pop-location" => flow = self.cd(&[Pattern::unknown()]),
            "write-output" | "write-host" | "echo" | "write" => {
                self.spell(&spaced(&arguments.operands));
                words.iter().for_each(|word| self.spell(&word.literal()));
            }
            "where-object" | "where" | "?" | "sort-object" | "sort" | "get-unique" => self.filter(&mut flow),
            "foreach-object" | "foreach" | "%" => {
                self.reshape(&mut flow, Fidelity::Cut);
                flow.names = Some(words.to_vec());
            }
            "format-table" | "ft" | "format-list" | "fl" | "out-string" | "out-host" => self.format(&mut flow, true),
            "measure-object" | "measure" | "out-null" | "test-path" | "get-filehash" | "start-sleep" => {
                self.discard(input);
                flow = self.mention_all(&arguments.operands, &Role::Named);
            }
            "set-content" | "sc" | "add-content" | "ac" | "out-file" | "clear-content" | "remove-item" | "del"
            | "move-item" | "copy-item" | "rename-item" | "new-item" => {
                self.discard(input);
                arguments.operands.extend(arguments.values("destination").map(Pattern::exact).collect::<Vec<_>>());
                words.iter().for_each(|word| self.spell_loosely(word.literal()));
                flow = self.mention_all(&arguments.operands, &Role::Written);
            }
            _ => return None,
        }
        Some(flow)
    }

    fn select_objects(&mut self, flow: &mut Flow, arguments: &Arguments) {
        let count = |names| arguments.values(names).next().map(|value| value.parse::<usize>().ok());
        let selection = match (count("skip"), count("first head totalcount"), count("last tail")) {
            (None, None, None) if !arguments.has("index skiplast skipindex unique") => return,
            (None, None, Some(last)) => last.map(Selection::Last),
            (skip @ Some(_), first, None) | (skip, first @ Some(_), None) => {
                let (skip, first) = (skip.unwrap_or(Some(0)), first.unwrap_or(Some(usize::MAX)));
                skip.zip(first)
                    .map(|(skip, first)| Selection::Between(skip.saturating_add(1), skip.saturating_add(first)))
            }
            _ => None,
        };
        self.select(flow, selection.map(|selection| vec![selection]));
    }

    /// Objects are laid out as text, between blank lines and cut to the console's width.
    fn format(&mut self, flow: &mut Flow, is_formatted: bool) {
        if is_formatted {
            self.survey.adds_blank_lines = true;
            self.survey.has_tables = true;
            self.reshape(flow, Fidelity::Shortened);
        }
    }
}

/// The files that a cmdlet is given, by argument or by pipe. Quotes do not stop wildcards here.
fn paths(arguments: &Arguments, input: &Flow) -> Vec<Pattern> {
    match &arguments.operands[..] {
        [] => input.names.clone().unwrap_or_else(|| vec![Pattern::unknown()]),
        paths if arguments.has("literalpath") => paths.to_vec(),
        paths => paths.iter().map(|path| Pattern::wild(&path.literal())).collect(),
    }
}

fn children(arguments: &Arguments) -> Vec<Pattern> {
    let name = arguments.values("filter").next().unwrap_or("*");
    let roots = paths(arguments, &Flow::of_names(vec![Pattern::exact(".")]));
    let listed = roots.into_iter().flat_map(|root| match (arguments.has("recurse r"), root.glob()) {
        (true, Some(glob)) if !glob.contains(['/', '\\']) => {
            vec![Pattern::exact(".").below(glob)]
        }
        (true, _) => vec![root.below(name), root],
        (false, Some(_)) => vec![root],
        (false, None) => vec![root.join(&Pattern::wild(name)), root],
    });
    listed.collect()
}
