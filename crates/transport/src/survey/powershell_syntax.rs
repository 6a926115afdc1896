//! Reads any text as a PowerShell command.

use super::syntax::{Block, Condition, Cursor, Form, Outline, Part, Pipeline, Redirect, Stage, Word, bare, is_name};
use crate::Rejection;

/// Keywords that are followed only by brackets and blocks.
const BRANCHES: &[&str] =
    &["if", "elseif", "else", "for", "while", "do", "switch", "try", "catch", "finally", "function"];

pub(super) fn outline(command: &str) -> Result<Outline, Rejection> {
    let mut cursor = Cursor::new(command);
    let block = block(&mut cursor, None);
    if cursor.is_too_deep {
        return Err(Rejection::TooComplex);
    }
    Ok(Outline { block, here_documents: Vec::new() })
}

fn block(cursor: &mut Cursor, closer: Option<char>) -> Block {
    cursor.descend();
    let mut block = Vec::new();
    let mut condition = Condition::Always;
    loop {
        skip_space(cursor);
        if cursor.eat("&&") {
            condition = Condition::OnSuccess;
        } else if cursor.eat("||") {
            condition = Condition::OnFailure;
        } else if cursor.peek().is_some_and(|next| !"\r\n;&|)}".contains(next)) {
            block.push(Pipeline { condition, stages: stages(cursor) });
            condition = Condition::Always;
        } else if cursor.bump().is_none_or(|next| Some(next) == closer) {
            cursor.ascend();
            return block;
        }
    }
}

fn stages(cursor: &mut Cursor) -> Vec<Stage> {
    if let Some(form) = assignment(cursor).or_else(|| foreach(cursor)) {
        return vec![Stage { form, redirects: Vec::new() }];
    }
    let mut stages = vec![stage(cursor)];
    while !cursor.rest.starts_with("||") && cursor.eat("|") {
        cursor.take_while(char::is_whitespace);
        stages.push(stage(cursor));
    }
    stages
}

fn assignment(cursor: &mut Cursor) -> Option<Form> {
    let after_dollar = cursor.rest.strip_prefix('$')?;
    let (name, rest) = after_dollar.split_at(after_dollar.find(|c| !is_name(c))?);
    cursor.rest = rest.trim_start().strip_prefix('=')?.trim_start();
    cursor.descend();
    let value = vec![Pipeline { condition: Condition::Always, stages: stages(cursor) }];
    cursor.ascend();
    Some(Form::Assignment(name.to_ascii_lowercase(), value))
}

fn foreach(cursor: &mut Cursor) -> Option<Form> {
    let after = |text, keyword: &str| {
        let (start, rest) = str::split_at_checked(text, keyword.len())?;
        start.eq_ignore_ascii_case(keyword).then(|| rest.trim_start())
    };
    let header = after(after(after(cursor.rest, "foreach")?, "(")?, "$")?;
    let (variable, rest) = header.split_at(header.find(|c| !is_name(c))?);
    cursor.rest = after(rest.trim_start(), "in")?;
    let values = vec![vec![Part::Substitution(block(cursor, Some(')')))]];
    cursor.take_until("{");
    Some(Form::Loop { variable: variable.to_ascii_lowercase(), values, body: block(cursor, Some('}')) })
}

fn stage(cursor: &mut Cursor) -> Stage {
    let is_expression = cursor.peek().is_some_and(|next| next.is_ascii_digit() || "$'\"([@{".contains(next));
    let (mut words, mut redirects) = (Vec::new(), Vec::new());
    loop {
        skip_space(cursor);
        if let Some(redirect) = redirect(cursor) {
            redirects.push(redirect);
        } else if let Some(word) = word(cursor) {
            let is_branch = words.is_empty()
                && matches!(word.first(), Some(Part::Bare(text)) if BRANCHES.contains(&&*text.to_ascii_lowercase()));
            words.push(word);
            if is_branch {
                return Stage { form: branch(cursor, words), redirects };
            }
        } else {
            let form = if is_expression { Form::Expression(words) } else { Form::Command(words) };
            return Stage { form, redirects };
        }
    }
}

/// The conditions and blocks after a keyword, as one block.
fn branch(cursor: &mut Cursor, mut words: Vec<Word>) -> Form {
    let is_function = words.first().and_then(bare).is_some_and(|word| word.eq_ignore_ascii_case("function"));
    skip_space(cursor);
    while (is_function && words.len() == 1 || cursor.rest.starts_with(['(', '{']))
        && let Some(word) = word(cursor)
    {
        words.push(word);
        skip_space(cursor);
    }
    let blocks = words.into_iter().flatten().flat_map(|part| match part {
        Part::Substitution(block) => block,
        _ => Vec::new(),
    });
    Form::Branch(blocks.collect())
}

fn redirect(cursor: &mut Cursor) -> Option<Redirect> {
    let stream = ["", "1", "*", "2", "3", "4", "5", "6"]
        .into_iter()
        .find(|stream| cursor.rest.strip_prefix(stream).is_some_and(|rest| rest.starts_with('>')))?;
    cursor.eat(stream);
    cursor.take_while(|c| c == '>');
    if cursor.eat("&1") {
        return Some(Redirect::Output { target: None, takes_stdout: false });
    }
    skip_space(cursor);
    Some(Redirect::Output { target: word(cursor), takes_stdout: matches!(stream, "" | "1" | "*") })
}

fn word(cursor: &mut Cursor) -> Option<Word> {
    let mut word = Vec::new();
    loop {
        if let Some(closer) = [("@'", "\n'@"), ("@\"", "\n\"@")].iter().find(|(opener, _)| cursor.eat(opener)) {
            word.push(Part::Quoted(cursor.take_until(closer.1).trim_start_matches(['\r', '\n']).to_owned()));
        } else if cursor.eat("'") {
            word.push(Part::Quoted(cursor.take_until("'").to_owned()));
            if cursor.peek() == Some('\'') {
                word.push(Part::Quoted("'".to_owned()));
            }
        } else if cursor.eat("\"") {
            double_quoted(cursor, &mut word);
        } else if cursor.eat("`") {
            word.push(escaped(cursor));
        } else if cursor.eat("(") || cursor.eat("@(") {
            word.push(Part::Substitution(block(cursor, Some(')'))));
        } else if cursor.eat("{") {
            word.push(Part::Substitution(block(cursor, Some('}'))));
        } else if let Some(part) = expansion(cursor) {
            word.push(part);
            cursor.eat(".FullName");
        } else {
            match cursor.take_while(|c| !" \t\r\n;&|>(){},'\"`$".contains(c)) {
                "" => return (!word.is_empty()).then_some(word),
                text => word.push(Part::Bare(text.to_owned())),
            }
        }
    }
}

fn double_quoted(cursor: &mut Cursor, word: &mut Word) {
    loop {
        word.push(Part::Quoted(cursor.take_while(|c| !"\"`$".contains(c)).to_owned()));
        if let Some(part) = expansion(cursor) {
            word.push(part);
        } else if cursor.eat("\"\"") {
            word.push(Part::Quoted("\"".to_owned()));
        } else if cursor.bump() == Some('`') {
            word.push(escaped(cursor));
        } else {
            return;
        }
    }
}

fn escaped(cursor: &mut Cursor) -> Part {
    let character = cursor.bump().map(|character| match character {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        other => other,
    });
    Part::Quoted(character.map(String::from).unwrap_or_default())
}

fn expansion(cursor: &mut Cursor) -> Option<Part> {
    if cursor.eat("$(") {
        return Some(Part::Substitution(block(cursor, Some(')'))));
    }
    let name = if cursor.eat("${") {
        cursor.take_until("}")
    } else if cursor.eat("$env:") || cursor.eat("$") {
        cursor.take_while(is_name)
    } else {
        return None;
    };
    Some(match name {
        "" => Part::Quoted("$".to_owned()),
        name => Part::Variable { name: name.to_ascii_lowercase(), is_quoted: true },
    })
}

/// Skips blanks, comments, continued lines, and the commas between the items of an array.
fn skip_space(cursor: &mut Cursor) {
    while [" ", "\t", "`\n", "`\r\n"].iter().any(|space| cursor.eat(space)) || cursor.peek() == Some(',') {
        if cursor.eat(",") {
            cursor.take_while(char::is_whitespace);
        }
    }
    if cursor.eat("#") {
        cursor.take_while(|c| c != '\n');
    }
}
