//! The arguments and the value of `ast_grep`.

use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize};
use sightline_ast_worker::Strictness;

use crate::arguments::Arguments;

/// The arguments of `ast_grep`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchArguments {
    /// Code, with $A for one node and $$$A for any number
    pub pattern: String,
    /// Files and directories
    #[serde(deserialize_with = "one_or_more")]
    pub paths: Vec<String>,
    /// Default: by extension
    pub language: Option<String>,
    /// Which differences between pattern and code are overlooked.
    #[serde(default)]
    #[schemars(description = "", schema_with = "strictness_schema")]
    pub strictness: Option<Strictness>,
    /// The most matches on this page.
    #[schemars(description = "")]
    pub limit: Option<usize>,
    /// From the previous page
    pub cursor: Option<String>,
}

/// The value of `ast_grep`: one page of matches, and what is known about the whole search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Matches {
    /// This page, by file and position.
    pub matches: Vec<Match>,
    /// How many matches all pages hold.
    pub total: usize,
    /// How many more were found, past `ast.maxTotalMatches`.
    pub omitted: usize,
    /// Leads to the next page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursor: Option<String>,
    /// How many files were searched.
    pub files_searched: usize,
    /// How the pattern was read.
    pub read_as: String,
    /// The limits that the search or this page ran into.
    pub limit_reasons: Vec<LimitReason>,
    /// Files that could not be searched, then files with syntax errors, as many as fit.
    pub parse_errors: Vec<ParseError>,
    /// How many such files there are in all.
    pub parse_error_count: usize,
}

/// A node that fits the pattern. Lines and columns count from 1, columns in characters, and the end is inclusive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Match {
    /// The file, relative to the session's directory if it lies below that.
    pub file: String,
    /// Its first line.
    pub line: u32,
    /// Its first column.
    pub column: u32,
    /// Its last line.
    pub end_line: u32,
    /// Its last column.
    pub end_column: u32,
    /// Its text, or the start of that followed by `…`.
    pub text: String,
    /// What the named variables stood for, shortened in the same way.
    pub captures: BTreeMap<String, String>,
}

/// A file in which matches may have been missed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct ParseError {
    /// The first syntax error. Absent if the file could not be searched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The file.
    pub file: String,
    /// What is wrong.
    pub message: String,
}

/// Why a result is incomplete, or a page short. Most are named after their setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum LimitReason {
    /// The page holds fewer matches than were asked for; the rest follow on the next.
    InlineMaxBytes,
    /// More matches were found than are kept.
    MaxTotalMatches,
    /// A file was too large.
    MaxFileBytes,
    /// The search ended before the last file.
    TimeoutMs,
    /// A file took too long.
    FileTimeoutMs,
    /// A file needed too much memory.
    MaxMemoryBytes,
    /// A file was nested too deeply.
    Nesting,
    /// A file crashed the search.
    Crash,
    /// A file or directory could not be read, or a file is not UTF-8 text.
    Unreadable,
    /// An outside CLI printed too much about a file.
    OutputBytes,
    /// A file on this page has changed since the search.
    Changed,
}

impl Arguments for SearchArguments {
    const FORM: &'static str = r#"{"pattern": code, "paths": [file or directory], "language"?: name, "strictness"?: level, "limit"?: matches, "cursor"?: text}"#;
}

fn strictness_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "string", "enum": Strictness::ALL })
}

fn one_or_more<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a list of paths")]
    enum Paths {
        One(String),
        More(Vec<String>),
    }
    Ok(match Paths::deserialize(deserializer)? {
        Paths::One(path) => vec![path],
        Paths::More(paths) => paths,
    })
}
