//! Structural code search on [ast-grep](https://ast-grep.github.io)'s matcher.
//!
//! A `Searcher` reads a pattern, in a context if it is only a fragment, and finds it in source text. It skips text
//! that lacks the pattern's literals, keeps parsed trees in a cache bounded by bytes, and gives up on a file at a
//! time limit. It never opens a file.
//!
//! ```
//! # #[cfg(feature = "go")] {
//! use sightline_ast_worker::{Language, Limits, Query, Searcher, Source};
//!
//! let text = "package main\nfunc main() { fmt.Println(42) }\n";
//! let source = Source::new(Language::Go, text.to_owned());
//! let found = Searcher::new(64 << 20)?.search(&Query::new("fmt.Println($A)"), source, Limits::default())?;
//! assert_eq!(&text[found.matches[0].range.clone()], "fmt.Println(42)");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The grammars are C code, and bad input can crash or hang them. A program that must outlive that runs the
//! `sightline-ast-worker` binary and talks [`wire`] to it. Without default features the crate is only those messages
//! and the [`Language`] table, with no tree-sitter.

#[cfg(feature = "engine")]
mod engine;
mod language;
mod outcome;
mod query;
pub mod wire;

#[cfg(feature = "engine")]
pub use engine::{MAX_COMPARED_DEPTH, Searcher, Source};
pub use language::{Language, UnknownLanguage};
pub use outcome::{Capture, Found, Limits, MAX_CAPTURES, Match, SearchError};
pub use query::{MAX_PATTERN_BYTES, MAX_PATTERN_DEPTH, PatternError, Plan, Query, Reading, Strictness};
