//! `printed-lines`: whole lines of files in the output of any shell command.
//!
//! The command only names candidates. The proof is the output: a line is credited where exactly one place among the
//! candidates explains it, and nothing else in the command does.

mod candidates;
mod glob;
mod labelled;
mod matcher;
mod output;
mod prefixes;
mod sections;
mod unlabelled;

use async_trait::async_trait;
use serde_json::Value;
use sightline_observation_core::offload;
use sightline_transport::{Invocation, Survey, ToolKind};

use crate::registry::command;
use crate::{Config, Context, Report, Source};
use candidates::Candidates;

pub(crate) struct PrintedLines;

#[async_trait]
impl Source for PrintedLines {
    fn id(&self) -> &'static str {
        "printed-lines"
    }

    fn reads(&self, tool: ToolKind<'_>, arguments: &Value, _: &Config) -> bool {
        let ToolKind::Shell(dialect) = tool else { return false };
        // A command that is passed over still gets its reason reported.
        Survey::of(dialect, command(arguments), "/", None).map_or(true, |survey| survey.may_print_files())
    }

    async fn observe(&self, invocation: &Invocation<'_>, context: &Context<'_>) -> Report {
        let Invocation::Shell(shell) = invocation else { return Report::default() };
        let survey = match Survey::of(shell.dialect, shell.command, &shell.directory, context.call.home.as_deref()) {
            Ok(survey) => survey,
            Err(rejection) => return Report::refused(rejection),
        };
        let stretches = shell.visible_stdout();
        if stretches.is_empty() {
            return Report::refused("the model got no whole line of output");
        }
        let mut candidates = Candidates::gather(&survey, &stretches, context).await;
        let reasons = std::mem::take(&mut candidates.reasons);
        if candidates.files.is_empty() {
            return Report { verified: Vec::new(), reasons };
        }

        let stretches: Vec<String> = stretches.into_iter().map(str::to_owned).collect();
        let file_bytes: usize = candidates.files.iter().map(|file| file.snapshot.text.as_str().len()).sum();
        let output_bytes: usize = stretches.iter().map(String::len).sum();
        let work = file_bytes + output_bytes * (1 + candidates.named().count() + survey.spelled_text.len());
        let mut report = offload(work, move || matcher::credit(&survey, &stretches, &candidates)).await;
        report.reasons.extend(reasons);
        report
    }
}
