//! `powershell-read`: a `Get-Content` in the strict grammar, replayed over the file.

use async_trait::async_trait;
use serde_json::Value;
use sightline_observation_core::Text;
use sightline_transport::{Dialect, Invocation, Step, ToolKind, powershell};

use crate::registry::command;
use crate::shell_read::{Replay, view};
use crate::{Config, Context, Report, Source};

pub(crate) struct PowerShellRead;

#[async_trait]
impl Source for PowerShellRead {
    fn id(&self) -> &'static str {
        "powershell-read"
    }

    fn reads(&self, tool: ToolKind<'_>, arguments: &Value, _: &Config) -> bool {
        tool == ToolKind::Shell(Dialect::PowerShell) && powershell::parse(command(arguments)).is_ok()
    }

    async fn observe(&self, invocation: &Invocation<'_>, context: &Context<'_>) -> Report {
        let Invocation::Shell(shell) = invocation else { return Report::default() };
        Report::from_iter([view(shell, powershell::parse(shell.command), replay, context).await])
    }
}

fn replay(steps: &[Step], text: &Text, max_bytes: usize) -> Replay {
    if steps == [Step::Raw] && !text.body().is_empty() {
        if text.body().len() > max_bytes {
            return Replay::default();
        }
        let lines = (1..=text.line_count()).map(|number| (number, false)).collect();
        return Replay { output: format!("{}\n", text.body()), lines };
    }
    let count = (1..=text.line_count()).map(|number| objects(text, number).count()).sum();
    let window = match steps {
        [Step::Select(selection)] => selection.of(count),
        _ => 0..count,
    };

    let mut replay = Replay::default();
    let mut index = 0;
    for number in 1..=text.line_count() {
        if index >= window.end || replay.output.len() > max_bytes {
            break;
        }
        let first = index;
        for object in objects(text, number) {
            if window.contains(&index) {
                replay.output.extend([object, "\n"]);
            }
            index += 1;
        }
        if window.start <= first && index <= window.end {
            replay.lines.push((number, false));
        }
    }
    replay
}

/// The strings that PowerShell makes of one line: to it, a lone CR ends a line too.
fn objects(text: &Text, number: u32) -> impl Iterator<Item = &str> {
    let line = text.line(number).unwrap_or_default();
    let is_unfinished = text.ending(number).is_empty();
    line.strip_suffix('\r').filter(|_| is_unfinished).unwrap_or(line).split('\r')
}
