//! Reads any text as a Bash command.

use std::rc::Rc;

use super::scripts::unescape;
use super::syntax::{Block, Condition, Cursor, Form, Outline, Part, Pipeline, Redirect, Stage, Word, bare, is_name};
use crate::Rejection;

/// Keywords that only separate the parts of a block.
const SEPARATORS: &[&str] = &["then", "elif", "else", "do", "!", "time", "function"];

pub(super) fn outline(command: &str) -> Result<Outline, Rejection> {
    let mut reader =
        Reader { cursor: Cursor::new(command), here_documents: Vec::new(), awaited: Vec::new(), in_backticks: false };
    let block = reader.block("");
    if reader.cursor.is_too_deep {
        return Err(Rejection::TooComplex);
    }
    Ok(Outline { block, here_documents: reader.here_documents })
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    here_documents: Vec<String>,
    /// The here-documents that start after this line: their indices and closing words.
    awaited: Vec<(usize, String)>,
    in_backticks: bool,
}

impl Reader<'_> {
    /// Reads pipelines up to `closer`, a bracket or a keyword.
    fn block(&mut self, closer: &str) -> Block {
        self.cursor.descend();
        let mut block = Vec::new();
        let mut condition = Condition::Always;
        loop {
            self.skip_space_and_newlines();
            let is_closed = match closer {
                ")" | "`" => self.cursor.eat(closer),
                "" => false,
                keyword => self.eat_keyword(keyword),
            };
            if is_closed || self.cursor.rest.is_empty() {
                self.cursor.ascend();
                return block;
            }
            if self.cursor.eat("&&") {
                condition = Condition::OnSuccess;
            } else if self.cursor.eat("||") {
                condition = Condition::OnFailure;
            } else if self.cursor.rest.starts_with([';', '&', '|', ')']) {
                self.cursor.bump();
            } else if !SEPARATORS.iter().any(|keyword| self.eat_keyword(keyword)) {
                let (before, stages) = (self.cursor.rest.len(), self.stages());
                if self.cursor.rest.len() == before {
                    self.cursor.bump();
                }
                block.push(Pipeline { condition, stages });
                condition = Condition::Always;
            }
        }
    }

    fn stages(&mut self) -> Vec<Stage> {
        let mut stages = vec![self.stage()];
        while !self.cursor.rest.starts_with("||") && (self.cursor.eat("|&") || self.cursor.eat("|")) {
            self.skip_space_and_newlines();
            stages.push(self.stage());
        }
        if !self.cursor.rest.starts_with("&&") && self.cursor.eat("&") {
            let job = vec![Pipeline { condition: Condition::Always, stages }];
            return vec![Stage { form: Form::Subshell(job), redirects: Vec::new() }];
        }
        stages
    }

    fn stage(&mut self) -> Stage {
        let compound = self.compound();
        let (mut words, mut redirects) = (Vec::new(), Vec::new());
        loop {
            self.skip_space();
            if let Some(redirect) = self.redirect() {
                redirects.push(redirect);
            } else if let [name] = words.as_slice()
                && let Some(name) = bare(name)
                && self.cursor.eat("()")
            {
                self.skip_space_and_newlines();
                self.cursor.descend();
                let form = Form::Function(name.to_owned(), Rc::new(self.stage()));
                self.cursor.ascend();
                return Stage { form, redirects };
            } else if let Some(word) = compound.is_none().then(|| self.word()).flatten() {
                words.push(word);
            } else {
                return Stage { form: compound.unwrap_or(Form::Command(words)), redirects };
            }
        }
    }

    fn compound(&mut self) -> Option<Form> {
        Some(if self.cursor.eat("((") {
            self.cursor.take_until("))");
            Form::Group(Vec::new())
        } else if self.cursor.eat("(") {
            Form::Subshell(self.block(")"))
        } else if self.eat_keyword("{") {
            Form::Group(self.block("}"))
        } else if self.eat_keyword("if") {
            Form::Branch(self.block("fi"))
        } else if self.eat_keyword("case") {
            Form::Branch(self.block("esac"))
        } else if self.eat_keyword("while") || self.eat_keyword("until") {
            Form::Branch(self.block("done"))
        } else if self.eat_keyword("for") {
            let mut header = self.words().into_iter();
            let variable = header.next().as_ref().and_then(bare).unwrap_or_default().to_owned();
            Form::Loop { variable, values: header.skip(1).collect(), body: self.block("done") }
        } else {
            return None;
        })
    }

    fn redirect(&mut self) -> Option<Redirect> {
        let start = self.cursor.rest;
        let stream = if self.cursor.eat("&") { "&" } else { self.cursor.take_while(|c| c.is_ascii_digit()) };
        let operator = ["<<<", "<<-", "<<", ">>", ">&", ">|", ">", "<"]
            .into_iter()
            .find(|operator| !self.cursor.rest.starts_with("<(") && self.cursor.eat(operator));
        let Some(operator) = operator else {
            self.cursor.rest = start;
            return None;
        };
        self.skip_space();
        let word = self.word().unwrap_or_default();
        let takes_stdout = matches!(stream, "" | "1" | "&");
        Some(match operator {
            "<" => Redirect::Input(word),
            "<<<" => Redirect::HereString(word),
            "<<" | "<<-" => {
                let closer = word.iter().map(|part| match part {
                    Part::Bare(text) | Part::Quoted(text) => text,
                    _ => "",
                });
                self.awaited.push((self.here_documents.len(), closer.collect()));
                self.here_documents.push(String::new());
                Redirect::HereDocument(self.here_documents.len() - 1)
            }
            ">&" => Redirect::Output { target: None, takes_stdout },
            _ => Redirect::Output { target: Some(word), takes_stdout },
        })
    }

    fn words(&mut self) -> Vec<Word> {
        std::iter::from_fn(|| {
            self.skip_space();
            self.word()
        })
        .collect()
    }

    fn word(&mut self) -> Option<Word> {
        let mut word = Vec::new();
        loop {
            let part = if self.cursor.eat("'") {
                Part::Quoted(self.cursor.take_until("'").to_owned())
            } else if self.cursor.eat("$'") {
                Part::Quoted(unescape(self.cursor.take_until("'")))
            } else if self.cursor.eat("\"") {
                self.double_quoted(&mut word);
                continue;
            } else if self.cursor.eat("\\\n") {
                continue;
            } else if self.cursor.eat("\\") {
                Part::Quoted(self.cursor.bump().map(String::from).unwrap_or_default())
            } else if self.cursor.eat("<(") {
                Part::Substitution(self.block(")"))
            } else if matches!(word.last(), Some(Part::Bare(text)) if text.ends_with('=')) && self.cursor.eat("(") {
                self.list()
            } else if let Some(part) = self.expansion(false) {
                part
            } else {
                match self.cursor.take_while(|c| !" \t\n;&|<>()'\"\\$`".contains(c)) {
                    "" => return (!word.is_empty()).then_some(word),
                    text => Part::Bare(text.to_owned()),
                }
            };
            word.push(part);
        }
    }

    fn list(&mut self) -> Part {
        self.cursor.descend();
        let mut items = self.words();
        while self.cursor.eat("\n") {
            items.extend(self.words());
        }
        self.cursor.eat(")");
        self.cursor.ascend();
        Part::List(items)
    }

    fn double_quoted(&mut self, word: &mut Word) {
        loop {
            word.push(Part::Quoted(self.cursor.take_while(|c| !"\"\\$`".contains(c)).to_owned()));
            if let Some(part) = self.expansion(true) {
                word.push(part);
            } else if self.cursor.bump() != Some('\\') {
                return;
            } else if !self.cursor.eat("\n") {
                let escaped = ["\"", "\\", "$", "`"].into_iter().find(|text| self.cursor.eat(text));
                word.push(Part::Quoted(escaped.unwrap_or("\\").to_owned()));
            }
        }
    }

    fn expansion(&mut self, is_quoted: bool) -> Option<Part> {
        let variable = |name: &str| Part::Variable { name: name.to_owned(), is_quoted };
        Some(if !self.in_backticks && self.cursor.eat("`") {
            self.in_backticks = true;
            let block = self.block("`");
            self.in_backticks = false;
            Part::Substitution(block)
        } else if self.cursor.eat("$((") {
            self.cursor.take_until("))");
            Part::Unknown
        } else if self.cursor.eat("$(") {
            Part::Substitution(self.block(")"))
        } else if self.cursor.eat("${") {
            variable(self.cursor.take_until("}").trim_end_matches("[@]"))
        } else if self.cursor.eat("$@") {
            variable("@")
        } else if self.cursor.eat("$") {
            match self.cursor.take_while(is_name) {
                "" => Part::Quoted("$".to_owned()),
                name => variable(name),
            }
        } else {
            return None;
        })
    }

    fn eat_keyword(&mut self, keyword: &str) -> bool {
        let ends_word = |rest: &&str| rest.chars().next().is_none_or(|c| " \t\n;&|<>()".contains(c));
        let rest = self.cursor.rest.strip_prefix(keyword).filter(ends_word);
        rest.map(|rest| self.cursor.rest = rest).is_some()
    }

    fn skip_space(&mut self) {
        while self.cursor.eat(" ") || self.cursor.eat("\t") || self.cursor.eat("\\\n") {}
        if self.cursor.eat("#") {
            self.cursor.take_while(|c| c != '\n');
        }
    }

    fn skip_space_and_newlines(&mut self) {
        self.skip_space();
        while self.cursor.eat("\n") {
            for (index, closer) in std::mem::take(&mut self.awaited) {
                while !self.cursor.rest.is_empty() {
                    let line = self.cursor.take_until("\n");
                    if line.trim_start_matches('\t') == closer {
                        break;
                    }
                    self.here_documents[index].extend([line, "\n"]);
                }
            }
            self.skip_space();
        }
    }
}
