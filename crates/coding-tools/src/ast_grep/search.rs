//! Reads the candidates, hands those that can match to an engine, and gathers what it finds.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::future::{join, try_join_all};
use futures_util::stream::{self, StreamExt};
use sightline_ast_worker::{Language, Limits, PatternError, Plan};
use sightline_observation_core::{FileError, FileErrorKind, FileKind, Snapshot, Stat, Text};
use tokio::sync::OnceCell;
use tokio::time::Instant;

use super::engine::{Engine, Failure, Searched};
use super::hit::{Hit, locate};
use super::walk::Candidate;
use super::{LimitReason, ParseError};
use crate::{Call, ToolError, Toolbox};

pub(super) type Planned = Result<Plan, PatternError>;

/// What a search found, in no need of the files any more.
#[derive(Default)]
pub(super) struct Findings {
    /// The first matches, by the index of their file.
    pub(super) hits: BTreeMap<usize, Vec<Hit>>,
    pub(super) kept: usize,
    pub(super) count: usize,
    pub(super) files_searched: usize,
    pub(super) files_matched: usize,
    /// How many files the time did not suffice for.
    pub(super) unfinished: usize,
    pub(super) problems: Vec<ParseError>,
    pub(super) limit_reasons: BTreeSet<LimitReason>,
    pub(super) plans: BTreeMap<Language, Planned>,
    /// The languages that the files with matches were searched in.
    pub(super) matched_in: BTreeSet<Language>,
}

struct Search<'a> {
    tools: &'a Toolbox,
    call: &'a Call,
    engine: &'a dyn Engine,
    plans: BTreeMap<Language, OnceCell<Planned>>,
    /// Files after this one are only counted in, since those up to it already fill the result.
    last_listed: AtomicUsize,
}

enum Outcome {
    /// The pattern means nothing in this file's language.
    Skipped,
    Unreadable(FileError),
    Searched(Snapshot, Searched),
}

/// Gives what was found by `deadline`. With `must_read`, a file that cannot be read is an error.
pub(super) async fn search(
    tools: &Toolbox,
    call: &Call,
    engine: &dyn Engine,
    files: &[Candidate],
    must_read: bool,
    deadline: Instant,
) -> Result<Findings, ToolError> {
    let plans = files.iter().flat_map(|file| &file.parts).map(|&part| (part, OnceCell::new())).collect();
    let search = Search { tools, call, engine, plans, last_listed: AtomicUsize::new(usize::MAX) };
    let mut findings = Findings::default();
    let mut unfinished: BTreeSet<_> = (0..files.len()).collect();
    {
        let searches = stream::iter(0..files.len()).map(|index| search.file(index, &files[index]));
        let mut outcomes = std::pin::pin!(
            searches.buffer_unordered(engine.concurrency()).take_until(tokio::time::sleep_until(deadline))
        );
        while let Some(outcome) = outcomes.next().await {
            let (index, outcome) = outcome?;
            unfinished.remove(&index);
            match outcome {
                Outcome::Skipped => {}
                Outcome::Unreadable(error) if must_read => return Err(error.into()),
                Outcome::Unreadable(error) => {
                    findings.note_unreadable(&files[index].name, &files[index].target.path, &error)
                }
                Outcome::Searched(snapshot, searched) => {
                    search.gather(&mut findings, index, &files[index], &snapshot, searched)
                }
            }
        }
    }
    findings.unfinished = unfinished.len();
    for index in unfinished {
        let message = "not reached within the time limit".to_owned();
        findings.note(&files[index].name, Failure { reason: LimitReason::TimeoutMs, message });
    }
    findings.plans =
        search.plans.into_iter().filter_map(|(language, plan)| Some((language, plan.into_inner()?))).collect();
    Ok(findings)
}

impl Search<'_> {
    async fn file(&self, index: usize, file: &Candidate) -> Result<(usize, Outcome), ToolError> {
        let searchable = file.parts.iter().filter(|&&part| part == file.language || self.engine.searches_embedded());
        let plans = try_join_all(searchable.map(|&part| self.plan(part)).collect::<Vec<_>>());
        let is_pointless = |part| matches!(self.plans[part].get(), Some(Err(_)));
        if file.parts.iter().all(is_pointless) {
            return Ok((index, Outcome::Skipped));
        }
        let (plans, snapshot) = join(plans, self.read(file)).await;
        let plans: Vec<_> = plans?.into_iter().flatten().collect();
        let snapshot = match snapshot {
            _ if plans.is_empty() => return Ok((index, Outcome::Skipped)),
            Ok(snapshot) => snapshot,
            Err(error) => return Ok((index, Outcome::Unreadable(error))),
        };
        let text = snapshot.text.body();
        let parts: Vec<_> = plans.iter().filter(|(_, plan)| plan.may_match(text)).map(|(part, _)| *part).collect();
        let searched = if parts.is_empty() {
            Searched::whole(Default::default())
        } else {
            let config = &self.tools.config.ast;
            let matches = if index > self.last_listed.load(Ordering::Relaxed) { 0 } else { config.max_total_matches };
            self.engine
                .search(&snapshot.text, file.language, parts, Limits { matches, time: config.file_timeout() })
                .await?
        };
        Ok((index, Outcome::Searched(snapshot, searched)))
    }

    async fn plan(&self, language: Language) -> Result<Option<(Language, &Plan)>, ToolError> {
        let planned = self.plans[&language].get_or_try_init(|| self.engine.plan(language)).await?;
        Ok(planned.as_ref().ok().map(|plan| (language, plan)))
    }

    async fn read(&self, file: &Candidate) -> Result<Snapshot, FileError> {
        let (snapshots, files) = (&self.tools.snapshots, &*self.call.files);
        let max_bytes = self.tools.config.ast.max_file_bytes;
        let Some(stamp) = file.stamp.clone() else { return snapshots.get(files, &file.target, max_bytes).await };
        let may_match = |text: &Text| {
            let mut plans = file.parts.iter().map(|part| self.plans[part].get());
            plans.any(|plan| plan.is_none_or(|plan| plan.as_ref().is_ok_and(|plan| plan.may_match(text.body()))))
        };
        let stat = Stat { stamp, kind: FileKind::File, size: file.size };
        snapshots.get_listed(files, &file.target, stat, max_bytes, may_match).await
    }

    fn gather(&self, findings: &mut Findings, index: usize, file: &Candidate, snapshot: &Snapshot, searched: Searched) {
        let Searched { found, failure } = searched;
        match failure {
            Some(failure) => findings.note(&file.name, failure),
            None => findings.files_searched += 1,
        }
        if let Some(offset) = found.syntax_error {
            let text = &snapshot.text;
            let line = text.line_at(text.line_start(1).saturating_add(offset)).min(text.line_count());
            findings.problems.push(ParseError {
                line: Some(line),
                file: file.name.clone(),
                message: "syntax error".to_owned(),
            });
        }
        if found.count == 0 {
            return;
        }
        findings.count += found.count;
        findings.files_matched += 1;
        findings.matched_in.extend(&file.parts);
        if index <= self.last_listed.load(Ordering::Relaxed) {
            let hits = locate(&file.name, snapshot, found.matches, super::room(&self.tools.config));
            findings.kept += hits.len();
            findings.hits.insert(index, hits);
            if let Some(last) = findings.trim(self.tools.config.ast.max_total_matches) {
                self.last_listed.store(last, Ordering::Relaxed);
            }
        }
    }
}

impl Findings {
    pub(super) fn note_unreadable(&mut self, name: &str, path: &str, error: &FileError) {
        let reason =
            if error.kind == FileErrorKind::TooLarge { LimitReason::MaxFileBytes } else { LimitReason::Unreadable };
        let message = error.message.strip_prefix(&format!("\"{path}\" ")).unwrap_or(&error.message).to_owned();
        self.note(name, Failure { reason, message });
    }

    fn note(&mut self, name: &str, Failure { reason, message }: Failure) {
        self.limit_reasons.insert(reason);
        self.problems.push(ParseError { line: None, file: name.to_owned(), message });
    }

    /// Keeps the first `max` hits, whichever order the files finished in. If that many are there, gives their last file.
    fn trim(&mut self, max: usize) -> Option<usize> {
        while self.kept > max {
            let mut last = self.hits.last_entry()?;
            let remaining = last.get().len().saturating_sub(self.kept - max);
            self.kept -= last.get().len() - remaining;
            last.get_mut().truncate(remaining);
            if remaining == 0 {
                last.remove();
            }
        }
        self.hits.last_key_value().map(|(&index, _)| index).filter(|_| self.kept == max)
    }
}
