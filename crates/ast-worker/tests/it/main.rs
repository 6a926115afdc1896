//! The tests of the library and of the worker binary.

#![allow(clippy::disallowed_methods, clippy::unwrap_used)]

mod limits;
mod matching;
mod readings;
mod worker;

use std::sync::LazyLock;

use sightline_ast_worker::{Found, Language, Limits, Query, SearchError, Searcher, Source};

static SEARCHER: LazyLock<Searcher> = LazyLock::new(|| Searcher::new(64 << 20).unwrap());

fn search(language: Language, query: &Query, text: &str) -> Result<Found, SearchError> {
    SEARCHER.search(query, Source::new(language, text.to_owned()), Limits::default())
}

fn matched<'a>(language: Language, pattern: &str, text: &'a str) -> Vec<&'a str> {
    search(language, &Query::new(pattern), text).unwrap().matches.into_iter().map(|found| &text[found.range]).collect()
}
