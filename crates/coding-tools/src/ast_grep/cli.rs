//! Searches through an outside ast-grep CLI: one confined process for each file, which it gets on standard input.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use async_trait::async_trait;
use serde::Deserialize;
use sightline_ast_worker::{Capture, Found, Language, Limits, MAX_CAPTURES, Match, PatternError, Plan, Query, Reading};
use sightline_observation_core::Text;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::LimitReason;
use super::engine::{Engine, Searched};
use crate::process::{Cleared, Exit, Process};
use crate::{Call, ErrorCode, ToolError};

/// The CLI repeats the whole line for each match, so its output can grow with the square of a file.
const MAX_OUTPUT_BYTES: u64 = 32 << 20;
const NO_MATCH: i32 = 1;
const BAD_PATTERN: i32 = 8;

pub(super) struct Cli<'a> {
    pub(super) call: &'a Call,
    pub(super) query: &'a Query,
    pub(super) program: Cleared,
}

struct Run {
    output: Vec<u8>,
    exit: Exit,
    errors: String,
    explanation: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Record {
    range: Extent,
    #[serde(default)]
    meta_variables: Variables,
}

#[derive(Default, Deserialize)]
struct Variables {
    single: BTreeMap<String, Node>,
    multi: BTreeMap<String, Vec<Node>>,
}

#[derive(Deserialize)]
struct Node {
    range: Extent,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Extent {
    byte_offset: Range<usize>,
}

impl Cli<'_> {
    async fn run(&self, language: Language, text: &str) -> Result<Run, ToolError> {
        let arguments = [
            "run".to_owned(),
            format!("--pattern={}", self.query.pattern),
            format!("--lang={language}"),
            format!("--strictness={}", self.query.strictness.name()),
            "--json=stream".to_owned(),
            "--stdin".to_owned(),
        ];
        let Process { mut stdin, stdout, child } = self.program.spawn_with(self.call, &arguments).await?;
        let mut output = Vec::new();
        let feed = async move { stdin.write_all(text.as_bytes()).await };
        let collect = async {
            if !stdout
                .take(MAX_OUTPUT_BYTES)
                .read_to_end(&mut output)
                .await
                .is_ok_and(|bytes| (bytes as u64) < MAX_OUTPUT_BYTES)
            {
                child.stop();
            }
        };
        // A CLI that stops reading early says why in its exit status.
        let _ = tokio::join!(feed, collect);
        Ok(Run {
            output,
            exit: child.exit().await,
            errors: child.stderr_tail(),
            explanation: child.explain_end().await,
        })
    }
}

#[async_trait]
impl Engine for Cli<'_> {
    async fn plan(&self, language: Language) -> Result<Result<Plan, PatternError>, ToolError> {
        let Run { exit, errors, explanation, .. } = self.run(language, "").await?;
        let complaint = || {
            let cause = errors.lines().rev().find(|line| line.contains("╰▻")).or(errors.lines().next());
            PatternError::Rejected(cause.unwrap_or_default().trim_start_matches(['╰', '▻', ' ']).to_owned())
        };
        match exit {
            Exit::Code(BAD_PATTERN) => Ok(Err(complaint())),
            // A sandbox that cannot start the program exits with 1 too.
            Exit::Code(0 | NO_MATCH) if exit == Exit::Code(0) || errors.is_empty() || errors.starts_with("Warning") => {
                let reading =
                    Reading { kind: "the outside CLI reads it".to_owned(), context: None, literals: Vec::new() };
                Ok(Ok(Plan { readings: vec![reading], flaw: errors.contains("ERROR node").then(complaint) }))
            }
            _ => Err(ToolError::new(ErrorCode::Unavailable, format!("ast.executable failed: {explanation}"))),
        }
    }

    async fn search(
        &self,
        text: &Text,
        language: Language,
        _: Vec<Language>,
        limits: Limits,
    ) -> Result<Searched, ToolError> {
        let Ok(run) = tokio::time::timeout(limits.time, self.run(language, text.body())).await else {
            return Ok(Searched::failed(
                LimitReason::FileTimeoutMs,
                sightline_ast_worker::SearchError::TooSlow(limits.time),
            ));
        };
        let Run { output, exit, explanation, .. } = run?;
        let records: Vec<_> = serde_json::Deserializer::from_slice(&output)
            .into_iter::<Record>()
            .take_while(Result::is_ok)
            .flatten()
            .collect();
        let mut searched = match exit {
            _ if output.len() as u64 == MAX_OUTPUT_BYTES => {
                Searched::failed(LimitReason::OutputBytes, "the CLI printed over 32 MiB; later matches are missing")
            }
            Exit::Code(0 | NO_MATCH) if records.is_empty() && !output.trim_ascii().is_empty() => {
                Searched::failed(LimitReason::Crash, "the CLI did not print JSON")
            }
            Exit::Code(0 | NO_MATCH) => Searched::whole(Found::default()),
            _ => Searched::failed(LimitReason::Crash, format!("crashed the CLI: {explanation}")),
        };
        let mut matches: Vec<_> = records.into_iter().map(Record::into_match).collect();
        matches.sort_by_key(|found| (found.range.start, Reverse(found.range.end)));
        matches.dedup_by(|next, kept| next.range == kept.range);
        searched.found.count = matches.len();
        matches.truncate(limits.matches);
        searched.found.matches = matches;
        Ok(searched)
    }

    fn concurrency(&self) -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    fn searches_embedded(&self) -> bool {
        false
    }
}

impl Record {
    fn into_match(self) -> Match {
        let Variables { single, multi } = self.meta_variables;
        let span = |nodes: Vec<Node>| Some(nodes.first()?.range.byte_offset.start..nodes.last()?.range.byte_offset.end);
        let single = single.into_iter().map(|(name, node)| (name, node.range.byte_offset));
        let all: BTreeMap<_, _> =
            single.chain(multi.into_iter().map(|(name, nodes)| (name, span(nodes).unwrap_or_default()))).collect();
        let captures = all.into_iter().take(MAX_CAPTURES).map(|(name, range)| Capture { name, range }).collect();
        Match { range: self.range.byte_offset, captures }
    }
}
