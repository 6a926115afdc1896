use std::time::Duration;

use sightline_ast_worker::Language::JavaScript;
use sightline_ast_worker::{
    Limits, MAX_COMPARED_DEPTH, MAX_PATTERN_BYTES, MAX_PATTERN_DEPTH, PatternError, Query, SearchError, Searcher,
    Source,
};

use crate::{SEARCHER, search};

fn nested(depth: u32) -> String {
    format!("{}1{}", "[".repeat(depth as usize), "]".repeat(depth as usize))
}

#[test]
fn a_pattern_is_refused_just_over_its_length() {
    let plan = |bytes| SEARCHER.plan(&Query::new("a".repeat(bytes)), JavaScript);
    assert!(plan(MAX_PATTERN_BYTES).is_ok());
    assert_eq!(plan(MAX_PATTERN_BYTES + 1), Err(PatternError::TooLong(MAX_PATTERN_BYTES + 1)));
}

#[test]
fn a_pattern_is_refused_just_over_its_depth() {
    // The statement and the innermost number are levels too.
    let deepest = nested(MAX_PATTERN_DEPTH - 2);
    assert_eq!(search(JavaScript, &Query::new(&deepest), &nested(1)).unwrap().count, 0);
    let patient = Limits { time: Duration::MAX, ..Limits::default() };
    assert_eq!(
        SEARCHER.search(&Query::new(&deepest), Source::new(JavaScript, deepest.clone()), patient).unwrap().count,
        1
    );
    assert_eq!(SEARCHER.plan(&Query::new(nested(MAX_PATTERN_DEPTH - 1)), JavaScript), Err(PatternError::TooDeep));
}

#[test]
fn only_a_repeated_variable_limits_the_depth_of_a_text() {
    let comparison = |depth| format!("{0} == {0}", nested(depth));
    let (deepest, deeper) = (comparison(MAX_COMPARED_DEPTH - 3), comparison(MAX_COMPARED_DEPTH - 2));
    assert_eq!(search(JavaScript, &Query::new("$A == $A"), &deepest).unwrap().count, 1);
    assert_eq!(search(JavaScript, &Query::new("$A == $A"), &deeper), Err(SearchError::TooDeep(MAX_COMPARED_DEPTH)));
    assert_eq!(search(JavaScript, &Query::new("$A == $B"), &deeper).unwrap().count, 1);
}

#[test]
fn a_slow_parse_is_abandoned_and_the_parser_recovers() {
    let limits = Limits { time: Duration::from_millis(50), ..Limits::default() };
    let searcher = Searcher::new(1 << 20).unwrap();
    let slow = Source::new(JavaScript, "/* ".repeat(10_000));
    assert_eq!(searcher.search(&Query::new("$A + $B"), slow, limits), Err(SearchError::TooSlow(limits.time)));
    let sources: Vec<_> = (0..50).map(|n| Source::new(JavaScript, format!("a + {n}"))).collect();
    for found in searcher.search_all(&Query::new("$A + $B"), &sources, Limits::default()) {
        assert_eq!(found.map(|found| (found.count, found.syntax_error)), Ok((1, None)));
    }
}

#[test]
fn matches_past_the_limit_are_counted() {
    let source = Source::new(JavaScript, "f(1);".repeat(10));
    let found = SEARCHER.search(&Query::new("f($A)"), source, Limits { matches: 3, ..Limits::default() }).unwrap();
    assert_eq!((found.matches.len(), found.matches[2].range.start, found.count), (3, 10, 10));
}

#[test]
fn the_cache_stays_within_its_bytes_and_is_keyed_by_content() {
    let searcher = Searcher::new(20_000).unwrap();
    let count = |text: String| {
        searcher.search(&Query::new("f($A)"), Source::new(JavaScript, text), Limits::default()).unwrap().count
    };
    assert_eq!(count("f(1); g(2)".into()), 1);
    let one = searcher.cached_bytes();
    assert_eq!((count("f(1); g(2)".into()), searcher.cached_bytes()), (1, one));
    assert_eq!((count("f(1); f(2)".into()), searcher.cached_bytes()), (2, 2 * one));
    for calls in 1..60 {
        assert_eq!(count("f(1);".repeat(calls)), calls);
        assert!(searcher.cached_bytes() <= 20_000);
    }
}
