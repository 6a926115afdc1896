//! Prints the matches of a pattern in the given files.
//!
//! `cargo run -p sightline-ast-worker --example search -- 'Ok($A)' crates/ast-worker/src/*.rs`

#![allow(clippy::disallowed_methods)]

use anyhow::Context;
use sightline_ast_worker::{Language, Limits, Query, Searcher, Source};

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let query = Query::new(arguments.next().context("usage: search PATTERN FILE...")?);
    let searcher = Searcher::new(64 << 20)?;
    for path in arguments {
        let language = Language::of_file(&path).with_context(|| format!("{path}: unknown language"))?;
        let text = std::fs::read_to_string(&path).with_context(|| format!("reading {path}"))?;
        let found = searcher.search(&query, Source::new(language, text.clone()), Limits::default());
        for found in found.with_context(|| format!("searching {path}"))?.matches {
            let line = text[..found.range.start].matches('\n').count() + 1;
            println!("{path}:{line}: {}", text[found.range].lines().next().unwrap_or_default());
        }
    }
    Ok(())
}
