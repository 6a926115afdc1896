//! `mcp-filesystem`: the reference MCP filesystem server, which prints bare text.

use async_trait::async_trait;
use futures_util::future::join_all;
use serde_json::Value;
use sightline_observation_core::{Snapshot, Strength, Text, Verified};
use sightline_transport::{Invocation, McpCall, ToolKind, collapse, is_absolute, join};

use crate::context::confirm;
use crate::{Claim, Config, Context, McpReader, Report, Source};

const SEPARATOR: &str = "\n---\n";

pub(crate) struct McpFilesystem;

#[async_trait]
impl Source for McpFilesystem {
    fn id(&self) -> &'static str {
        "mcp-filesystem"
    }

    fn reads(&self, tool: ToolKind<'_>, _: &Value, config: &Config) -> bool {
        matches!(tool, ToolKind::Mcp { server, tool: "read_text_file" | "read_file" | "read_multiple_files" }
            if config.reader_of(server) == McpReader::McpFilesystem)
    }

    async fn observe(&self, invocation: &Invocation<'_>, context: &Context<'_>) -> Report {
        match invocation {
            Invocation::Mcp(call) if call.tool == "read_multiple_files" => several_files(call, context).await,
            Invocation::Mcp(call) => Report::from_iter([one_file(call, context).await]),
            _ => Report::default(),
        }
    }
}

/// How many items splitting `text` at newlines gives: the nothing after a final newline counts.
pub(crate) fn item_count(text: &Text) -> u32 {
    text.line_count() + u32::from(text.body().is_empty() || text.body().ends_with('\n'))
}

async fn one_file(call: &McpCall<'_>, context: &Context<'_>) -> Result<Verified, String> {
    let snapshot = open(call, &call.arguments["path"], context).await?;
    let is_tail = call.arguments["tail"].as_f64().is_some_and(|count| count > 0.0);
    let skipped = item_count(&snapshot.text).saturating_sub(call.output.split('\n').count() as u32);
    let first = if is_tail { skipped + 1 } else { 1 };
    let claims = context.visible(&call.output).into_iter().map(|(index, text)| Claim {
        // The server decodes `head` and `tail` in chunks, which can split a character.
        is_doubtful: text.contains(char::REPLACEMENT_CHARACTER),
        ..Claim::unnumbered(first + index, text)
    });
    confirm(&snapshot, Strength::Sighting, &claims.collect::<Vec<_>>())
}

/// A file's content can imitate the separator, so the output is rebuilt from the files and not split.
async fn several_files(call: &McpCall<'_>, context: &Context<'_>) -> Report {
    let paths = call.arguments["paths"].as_array().map_or(&[][..], Vec::as_slice);
    let paths = &paths[..paths.len().min(context.config.max_evidence_files)];
    let snapshots = join_all(paths.iter().map(|path| open(call, path, context))).await;
    let visible = context.visible(&call.output);
    let (mut rest, mut heading_index) = (call.output.as_str(), 0);
    let mut outcomes = Vec::new();
    for (path, snapshot) in paths.iter().filter_map(Value::as_str).zip(snapshots) {
        let section = if rest.starts_with(&format!("{path}: Error - ")) {
            rest.split(SEPARATOR).next().unwrap_or(rest)
        } else {
            let found = snapshot.and_then(|snapshot| {
                let section = format!("{path}:\n{}\n", snapshot.text.as_str());
                let is_next =
                    rest.strip_prefix(&section).is_some_and(|after| after.is_empty() || after.starts_with(SEPARATOR));
                is_next
                    .then_some((section.len(), snapshot))
                    .ok_or(format!("the output is not what \"{path}\" holds now"))
            });
            let (length, snapshot) = match found {
                Ok(found) => found,
                Err(reason) => return outcomes.into_iter().chain([Err(reason)]).collect(),
            };
            let lines = heading_index + 1..=heading_index + snapshot.text.line_count();
            let claims = visible.iter().filter(|(index, _)| lines.contains(index));
            let claims: Vec<_> = claims.map(|(index, text)| Claim::unnumbered(index - heading_index, text)).collect();
            outcomes.push(confirm(&snapshot, Strength::Sighting, &claims));
            &rest[..length]
        };
        heading_index += section.matches('\n').count() as u32 + 2;
        rest = rest.get(section.len() + SEPARATOR.len()..).unwrap_or_default();
    }
    outcomes.into_iter().collect()
}

async fn open(call: &McpCall<'_>, path: &Value, context: &Context<'_>) -> Result<Snapshot, String> {
    let path = path.as_str().ok_or("the call names no file")?;
    let root = context.config.root_of(call.server).or(is_absolute(path).then_some(path)).ok_or_else(|| {
        format!("\"{path}\" is relative to a directory that only the server knows; set mcpServers.{}.root", call.server)
    })?;
    // The server collapses `..` as text.
    context.open(&collapse(&join(root, path)), root).await.map_err(|error| error.message)
}
