//! Follows one stage of a pipeline: its redirections, and the block, assignment or command that it is.

use super::flow::Flow;
use super::syntax::{Form, Part, Redirect, Stage, Word, bare, is_name};
use super::walk::Walker;
use super::{Fidelity, Pattern, Role};
use crate::Dialect;

impl Walker {
    pub(super) fn stage(&mut self, stage: &Stage, mut input: Flow) -> Flow {
        let mut is_redirected = false;
        for redirect in &stage.redirects {
            match redirect {
                Redirect::Input(word) => {
                    let files = self.expand(word, &mut input);
                    if !matches!(word[..], [Part::Substitution(_)]) {
                        input = self.open(&files, Flow::default());
                    } else {
                        input.names = Some(files);
                    }
                }
                Redirect::HereString(word) => {
                    for text in self.expand(word, &mut input) {
                        self.spell(&text.literal());
                    }
                }
                Redirect::HereDocument(index) => {
                    let text = self.here_documents.get(*index).cloned().unwrap_or_default();
                    self.spell(text.trim_end_matches('\n'));
                    self.spell_loosely(text.clone());
                    input.document = Some(text);
                }
                Redirect::Output { takes_stdout, .. } => is_redirected |= takes_stdout,
            }
        }
        let flow = self.nested(|walker| walker.form(&stage.form, input));
        for redirect in &stage.redirects {
            if let Redirect::Output { target: Some(word), .. } = redirect {
                let files = self.expand(word, &mut Flow::default());
                self.mention_all(&files, &Role::Written);
            }
        }
        if is_redirected { self.discard(&flow) } else { flow }
    }

    fn form(&mut self, form: &Form, mut input: Flow) -> Flow {
        let mut output = match form {
            Form::Command(words) => return self.command(words, input),
            Form::Expression(words) => self.expression(words),
            Form::Assignment(name, value) => {
                let mut flow = self.block(value, &Flow::default());
                self.reshape(&mut flow, Fidelity::Cut);
                self.assign(name, flow.names.take());
                Flow::of_names(Vec::new())
            }
            Form::Group(block) => self.block(block, &input),
            Form::Subshell(block) => self.subshell(block, &input),
            Form::Branch(block) => {
                let before = self.directories.clone();
                let flow = self.maybe(true, |walker| walker.block(block, &input));
                self.may_also_be_in(before);
                flow
            }
            Form::Loop { variable, values, body } => {
                let mut flow = Flow::default();
                let values = self.expand_all(values, &mut flow);
                for value in if values.is_empty() { vec![Pattern::unknown()] } else { values } {
                    self.variables.insert(variable.clone(), vec![value]);
                    flow.absorb(self.nested(|walker| walker.block(body, &input)));
                }
                flow
            }
            Form::Function(name, body) => {
                self.functions.insert(name.clone(), body.clone());
                Flow::default()
            }
        };
        // A block may read its input line by line, and print that in any way.
        self.reshape(&mut input, Fidelity::Cut);
        output.absorb(input);
        output
    }

    fn command(&mut self, words: &[Word], input: Flow) -> Flow {
        let mut captured = Flow::default();
        let words = match self.dialect {
            Dialect::Bash => self.leading_assignments(words),
            Dialect::PowerShell => {
                // A script block is a word of the command that runs it, and gets that command's input.
                let program = words.first().and_then(bare).unwrap_or_default().to_ascii_lowercase();
                if ["foreach-object", "foreach", "%"].contains(&program.as_str()) {
                    let items = input.names.clone().unwrap_or_else(|| vec![Pattern::unknown()]);
                    self.variables.insert("_".to_owned(), items);
                }
                words
            }
        };
        let arguments = self.expand_all(words, &mut captured);
        let function = arguments.first().and_then(|name| self.functions.get(&name.literal())).cloned();
        let mut flow = if let Some(body) = function {
            self.variables.insert("@".to_owned(), arguments[1..].to_vec());
            for (position, value) in arguments.into_iter().enumerate().take(10) {
                self.variables.insert(position.to_string(), vec![value]);
            }
            self.stage(&body, input)
        } else {
            self.run(&arguments, input)
        };
        if captured.has_lines() {
            flow.absorb(captured);
        }
        flow
    }

    /// Performs the `name=value` words at the start of a command, and gives the rest.
    fn leading_assignments<'w>(&mut self, mut words: &'w [Word]) -> &'w [Word] {
        while let [word, rest @ ..] = words
            && let [Part::Bare(start), parts @ ..] = &word[..]
        {
            if let Some((name, text)) = start.split_once('=').filter(|(name, _)| name.chars().all(is_name)) {
                let starts = self.bare_text(text, true);
                let ends = self.expand(parts, &mut Flow::default());
                let values: Vec<_> = ends.iter().map(|end| starts[0].concat(end)).collect();
                values.iter().for_each(|value| self.spell_loosely(value.literal()));
                self.assign(name, Some(values));
            } else if !["export", "local", "readonly", "declare"].contains(&start.as_str()) {
                break;
            }
            words = rest;
        }
        words
    }

    /// A PowerShell expression prints its strings, and whatever its brackets give.
    fn expression(&mut self, words: &[Word]) -> Flow {
        let mut flow = Flow::default();
        let values = self.expand_all(words, &mut flow);
        for part in words.iter().flatten() {
            if let Part::Quoted(text) = part {
                // The braces of a format string are not printed.
                self.spell_loosely(if text.contains("{0") { text.replace(['{', '}'], "") } else { text.clone() });
            }
        }
        values.iter().for_each(|value| self.spell(&value.literal()));
        self.programs_run += 1;
        // `[IO.File]::ReadAllLines('f')` and its kin.
        if words
            .iter()
            .flatten()
            .any(|part| matches!(part, Part::Bare(text) if text.to_ascii_lowercase().contains("::read")))
        {
            for part in words.iter().flatten() {
                if let Part::Substitution(block) = part {
                    let files = self.block(block, &Flow::default()).names.unwrap_or_default();
                    let mut read = self.open(&files[..files.len().min(1)], Flow::default());
                    self.reshape(&mut read, Fidelity::Cut);
                    flow.absorb(read);
                }
            }
        }
        flow.names = Some(values);
        flow
    }
}
