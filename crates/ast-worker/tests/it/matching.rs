use ast_grep_core::Pattern;
use ast_grep_language::{LanguageExt, SupportLang};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sightline_ast_worker::{Language, Limits, MAX_CAPTURES, Query, Source, Strictness};

use crate::{SEARCHER, search};

const TOKENS: &[&str] = &[
    "foo",
    "bar",
    "a",
    "1",
    "2",
    "'s'",
    "\"s\"",
    "(",
    ")",
    "(a)",
    "()",
    "(a, 1)",
    "{",
    "}",
    "[",
    "]",
    ",",
    ";",
    ".",
    "+",
    "==",
    "=",
    "=>",
    "let a =",
    "const a =",
    "new",
    "return",
    "async",
    "/* foo */",
    "\n",
    "é",
];

const PATTERNS: &[&str] = &[
    "foo($A)",
    "foo($$$A)",
    "foo($$$, 1)",
    "foo(a, 1)",
    "$A == $A",
    "$A + 1",
    "$A.bar",
    "new foo($$$)",
    "let a = $B",
    "return $A",
    "[$$$A]",
    "'s'",
    "foo",
    "$A",
    "async ($$$) => $B",
    "foo(/* foo */ $A)",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    /// Covers the flat tree and the skipping of texts that lack a literal, neither of which plain ast-grep has.
    #[test]
    fn matches_are_those_of_plain_ast_grep_at_every_strictness(tokens in prop::collection::vec(select(TOKENS), 0..24)) {
        let text = tokens.join(" ");
        let reference = SupportLang::JavaScript.ast_grep(&text);
        for pattern in PATTERNS {
            let theirs = Pattern::new(pattern, SupportLang::JavaScript);
            for strictness in Strictness::ALL {
                let theirs = theirs.clone().with_strictness(strictness.name().parse().unwrap());
                let root = reference.root();
                let mut expected: Vec<_> = root.find_all(theirs).map(|found| found.range()).filter(|range| !range.is_empty()).collect();
                expected.dedup();
                let query = Query { pattern: (*pattern).to_owned(), strictness };
                let ours: Vec<_> = search(Language::JavaScript, &query, &text).unwrap().matches.into_iter().map(|found| found.range).collect();
                prop_assert_eq!(ours, expected, "{:?} in {:?}", query, text);
            }
        }
    }

    #[test]
    fn no_pattern_panics(language in select(&Language::ALL[..]), parts in prop::collection::vec(select(&["$A", "$$$", "$", "µ", "…", "\"", ":", " ", "a", "=", "{", "}", "catch", ","][..]), 0..8)) {
        if let Ok(found) = search(language, &Query::new(parts.concat()), "a = { a: \"µ\" }") {
            prop_assert_eq!(found.count, found.matches.len());
        }
    }
}

#[test]
fn a_text_without_the_literal_is_not_parsed_unless_text_is_ignored() {
    let plan = |strictness| SEARCHER.plan(&Query { pattern: "rare($A)".into(), strictness }, Language::Rust).unwrap();
    for strictness in Strictness::ALL {
        assert_eq!(plan(strictness).may_match("common(1)"), strictness == Strictness::Signature);
        assert!(plan(strictness).may_match("rare (1)"));
    }
}

#[test]
fn captures_are_named_ordered_and_bounded() {
    let text = "f(1, 2, 3); g(4)";
    let found = search(Language::JavaScript, &Query::new("$NAME($FIRST, $$$REST)"), text).unwrap();
    let captures: Vec<_> =
        found.matches[0].captures.iter().map(|one| (one.name.as_str(), &text[one.range.clone()])).collect();
    assert_eq!(captures, [("FIRST", "1"), ("NAME", "f"), ("REST", "2, 3")]);

    let list =
        |item: &dyn Fn(usize) -> String| format!("[{}]", (0..=MAX_CAPTURES).map(item).collect::<Vec<_>>().join(","));
    let found =
        search(Language::JavaScript, &Query::new(list(&|n| format!("$V{n}"))), &list(&|n| n.to_string())).unwrap();
    assert_eq!(found.matches[0].captures.len(), MAX_CAPTURES);
}

#[test]
fn scripts_in_a_page_are_searched_in_their_own_language() {
    let page = "<p>f(0)</p><script lang=\"ts\">f(1)</script><script>f(2)</script>";
    let texts = |parts: &[Language]| -> Vec<&str> {
        let source = Source::new(Language::Html, page.to_owned()).with_parts(parts.to_vec());
        let found = SEARCHER.search(&Query::new("f($A)"), source, Limits::default()).unwrap();
        found.matches.into_iter().map(|found| &page[found.range]).collect()
    };
    assert_eq!(texts(&[Language::JavaScript]), ["f(2)"]);
    assert_eq!(texts(&[Language::JavaScript, Language::TypeScript]), ["f(1)", "f(2)"]);
}

#[test]
fn the_first_syntax_error_is_located() {
    let found = search(Language::Python, &Query::new("f($A)"), "f(1)\n?\nf(2)\n").unwrap();
    assert_eq!((found.count, found.syntax_error), (2, Some(5)));
}

#[test]
fn many_texts_keep_their_order() {
    let sources: Vec<_> = (0..20).map(|count| Source::new(Language::Ruby, "f(1)\n".repeat(count))).collect();
    let results = SEARCHER.search_all(&Query::new("f($A)"), &sources, Limits::default());
    assert_eq!(results.into_iter().map(|found| found.unwrap().count).collect::<Vec<_>>(), Vec::from_iter(0..20));
}
