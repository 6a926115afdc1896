//! Programs that print paths, and those that run a command on such paths.

use super::flow::Flow;
use super::options::Arguments;
use super::programs::wrapped;
use super::walk::Walker;
use super::{Pattern, Role};

impl Walker {
    pub(super) fn lister(&mut self, program: &str, arguments: &[Pattern], input: &Flow) -> Option<Flow> {
        let operands = Arguments::gnu(arguments, "").operands;
        Some(match program {
            "pwd" => Flow::of_names(self.directories.clone()),
            "realpath" | "readlink" => Flow::of_names(operands.iter().flat_map(|path| self.absolute(path)).collect()),
            "ls" => {
                self.mention_all(&operands, &Role::Named);
                self.survey.adds_blank_lines |= operands.len() > 1;
                Flow::of_names(if operands.is_empty() { vec![Pattern::wild("*")] } else { operands })
            }
            "git ls-files" | "fd" | "fdfind" => Flow::of_names(vec![Pattern::exact(".").below("*")]),
            "find" => self.find(arguments),
            "xargs" => {
                self.discard(input);
                let command = wrapped(arguments, "-I -n -P -d -L");
                let options = Arguments::gnu(&arguments[..arguments.len() - command.len()], "I n P d L");
                let names = input.names.clone().unwrap_or_else(|| vec![Pattern::unknown()]);
                self.run_on(command, options.values("I").next().unwrap_or("{}"), &names)
            }
            _ => return None,
        })
    }

    fn find(&mut self, arguments: &[Pattern]) -> Flow {
        let texts: Vec<_> = arguments.iter().map(Pattern::literal).collect();
        let roots = texts.iter().take_while(|text| !text.starts_with(['-', '(', '!'])).count();
        let is_negated = texts.iter().any(|text| matches!(text.as_str(), "!" | "-not" | "-prune"));
        let mut names: Vec<_> =
            texts.windows(2).filter(|pair| pair[0] == "-name").map(|pair| pair[1].as_str()).collect();
        if names.is_empty() || is_negated {
            names = vec!["*"];
        }
        let here = [Pattern::exact(".")];
        let roots = if roots == 0 { &here } else { &arguments[..roots] };
        if !self.spend(roots.len() * texts.iter().map(|text| text.len() + 1).sum::<usize>()) {
            return Flow::default();
        }
        let found: Vec<_> = roots.iter().flat_map(|root| names.iter().map(|name| root.below(name))).collect();
        let Some(start) = texts.iter().position(|text| text == "-exec") else {
            return Flow::of_names(found);
        };
        let length = texts[start + 1..].iter().take_while(|text| !matches!(text.as_str(), ";" | "+")).count();
        let command = &arguments[start + 1..][..length];
        let mut flow = self.run_on(command, "{}", &found);
        // With `;`, a search gets one file at a time, and labels nothing.
        if texts.get(start + 1 + length).is_some_and(|end| end == ";") {
            self.update(&flow, |printing| printing.is_labelled_unless_alone = false);
            flow.is_whole_file = false;
        }
        flow
    }

    /// Runs `command` on each name, which takes the place of `placeholder` or else comes last.
    fn run_on(&mut self, command: &[Pattern], placeholder: &str, names: &[Pattern]) -> Flow {
        let mut flow = Flow::of_names(Vec::new());
        self.uncertainty += 1;
        for name in names {
            if !self.spend(command.iter().map(|word| word.len() * (1 + name.len() / 2)).sum()) {
                break;
            }
            let fill = |word: &Pattern| match word.literal() {
                text if text == placeholder => name.clone(),
                text if text.contains(placeholder) => Pattern::exact(&text.replace(placeholder, &name.literal())),
                _ => word.clone(),
            };
            let mut filled: Vec<_> = command.iter().map(fill).collect();
            if filled == command && !filled.is_empty() {
                filled.push(name.clone());
            }
            flow.append(self.nested(|walker| walker.run(&filled, Flow::default())));
        }
        self.uncertainty -= 1;
        flow
    }
}
