//! `shell-read`: a Bash read in the strict grammar, replayed over the file.

use std::ops::Range;

use async_trait::async_trait;
use serde_json::Value;
use sightline_observation_core::{ShownLine, Snapshot, Strength, Text, Verified, offload, verify};
use sightline_transport::{Dialect, Invocation, ReadPlan, Rejection, ShellCall, Step, ToolKind, bash, collapse, join};

use crate::registry::command;
use crate::{Config, Context, Report, Source};

pub(crate) struct ShellRead;

#[async_trait]
impl Source for ShellRead {
    fn id(&self) -> &'static str {
        "shell-read"
    }

    fn reads(&self, tool: ToolKind<'_>, arguments: &Value, _: &Config) -> bool {
        tool == ToolKind::Shell(Dialect::Bash) && bash::parse(command(arguments)).is_ok()
    }

    async fn observe(&self, invocation: &Invocation<'_>, context: &Context<'_>) -> Report {
        let Invocation::Shell(shell) = invocation else { return Report::default() };
        Report::from_iter([view(shell, bash::parse(shell.command), replay, context).await])
    }
}

/// What a plan prints.
#[derive(Default)]
pub(crate) struct Replay {
    pub(crate) output: String,
    /// The lines of the file that are in it whole, and whether each has its true number.
    pub(crate) lines: Vec<(u32, bool)>,
}

/// Replays some steps over a text. It may stop once it has printed more than the given number of bytes.
pub(crate) type Replayer = fn(&[Step], &Text, usize) -> Replay;

/// Credits a read if the call was clean and replaying it gives exactly its output.
pub(crate) async fn view(
    shell: &ShellCall<'_>,
    plan: Result<ReadPlan, Rejection>,
    replay: Replayer,
    context: &Context<'_>,
) -> Result<Verified, String> {
    let ReadPlan { path, steps } = plan.map_err(|rejection| rejection.to_string())?;
    shell.clean().map_err(|fault| fault.to_string())?;
    let snapshot = match shell.dialect {
        Dialect::Bash => context.open(&path, &shell.directory).await,
        // PowerShell collapses `..` as text.
        Dialect::PowerShell => context.open(&collapse(&join(&shell.directory, &path)), "").await,
    };
    let (snapshot, stdout) = (snapshot.map_err(|error| error.message)?, shell.stdout.to_owned());
    offload(snapshot.text.as_str().len(), move || compare(&snapshot, &steps, replay, &stdout)).await
}

fn compare(snapshot: &Snapshot, steps: &[Step], replay: Replayer, stdout: &str) -> Result<Verified, String> {
    let text = &snapshot.text;
    let is_whole_empty_file = text.body().is_empty() && matches!(steps, [] | [Step::Raw]);
    if stdout.is_empty() && !is_whole_empty_file {
        return Err("empty output counts only for a complete read of an empty file".to_owned());
    }
    // The output can be half as long as its replay, if every line of that is a bare CRLF.
    let Replay { output, lines } = replay(steps, text, 2 * stdout.len());
    if output != stdout && output.replace("\r\n", "\n") != stdout.replace("\r\n", "\n") {
        return Err(format!("the output is not what \"{}\" gives now", snapshot.target.path));
    }
    let shown = lines
        .into_iter()
        .filter_map(|(number, numbered)| Some(ShownLine { number, text: text.line(number)?, numbered }));
    verify(snapshot, Strength::View, shown).map_err(|mismatch| mismatch.to_string())
}

fn replay(steps: &[Step], text: &Text, max_bytes: usize) -> Replay {
    // A file of only a BOM has no line for `Text`, and one for these programs.
    let count = (text.line_count() as usize).max(usize::from(!text.as_str().is_empty()));
    let mut window: Range<usize> = 0..count;
    let mut numbering = None;
    for step in steps {
        match step {
            Step::Select(selection) => {
                let kept = selection.of(window.len());
                window = window.start + kept.start..window.start + kept.end;
            }
            _ => numbering = Some((*step, window.start)),
        }
    }

    let mut replay = Replay::default();
    let mut counted = numbering.map_or(0, |(_, start)| window.start - start);
    for index in window {
        if replay.output.len() > max_bytes {
            break;
        }
        let number = index as u32 + 1;
        let start = if index == 0 { 0 } else { text.line_start(number) };
        let line = &text.as_str()[start..text.line_start(number + 1)];
        let step = numbering.map(|(step, _)| step).filter(|step| *step != Step::NumberNonEmpty || line != "\n");
        if step.is_some() {
            counted += 1;
            replay.output.push_str(&format!("{counted:>6}\t"));
        }
        replay.output.push_str(line);
        if step == Some(Step::NumberWithNl) && !line.ends_with('\n') {
            replay.output.push('\n');
        }
        replay.lines.push((number, step.is_some() && counted == index + 1));
    }
    replay
}
