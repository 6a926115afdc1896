//! `serena`: Serena's file, symbol and search tools. Its line numbers start at 0, so none counts as shown.

use async_trait::async_trait;
use serde_json::Value;
use sightline_observation_core::{Strength, Verified};
use sightline_transport::{Invocation, McpCall, ToolKind};

use crate::context::{confirm, json_number, leading_number};
use crate::mcp_filesystem::item_count;
use crate::{Claim, Claims, Config, Context, McpReader, Report, Source};

const TOOLS: &[&str] = &["read_file", "find_symbol", "search_for_pattern", "find_referencing_symbols"];

pub(crate) struct Serena;

#[async_trait]
impl Source for Serena {
    fn id(&self) -> &'static str {
        "serena"
    }

    fn reads(&self, tool: ToolKind<'_>, _: &Value, config: &Config) -> bool {
        matches!(tool, ToolKind::Mcp { server, tool }
            if TOOLS.contains(&tool) && config.reader_of(server) == McpReader::Serena)
    }

    async fn observe(&self, invocation: &Invocation<'_>, context: &Context<'_>) -> Report {
        let Invocation::Mcp(call) = invocation else { return Report::default() };
        let directory = &context.call.directory;
        let root = match context.config.root_of(call.server) {
            Some(root) => root.to_owned(),
            None => context.find_upwards(directory, ".serena/project.yml").await.unwrap_or_else(|| directory.clone()),
        };
        if call.tool == "read_file" {
            return Report::from_iter([read_file(call, &root, context).await]);
        }
        if !context.call.text.contains(&call.output) {
            return Report::refused("the model did not get the whole answer");
        }
        let Ok(answer) = serde_json::from_str::<Value>(&call.output) else {
            return Report::refused("the answer is not JSON");
        };
        let mut claims = Claims::default();
        match &answer {
            Value::Object(files) => files.iter().for_each(|(path, found)| snippets(found, path, &mut claims)),
            symbols => bodies(symbols, call.arguments["relative_path"].as_str().unwrap_or_default(), &mut claims),
        }
        context.check(claims, &root, Strength::Sighting).await
    }
}

async fn read_file(call: &McpCall<'_>, root: &str, context: &Context<'_>) -> Result<Verified, String> {
    let path = call.arguments["relative_path"].as_str().ok_or("the call names no file")?;
    let snapshot = context.open(path, root).await.map_err(|error| error.message)?;
    let start = call.arguments["start_line"].as_i64().unwrap_or(0);
    let start = if start < 0 { start + i64::from(item_count(&snapshot.text)) } else { start };
    let first = start.clamp(0, i64::from(i32::MAX)) as u32 + 1;
    let claims = context.visible(&call.output).into_iter().map(|(index, text)| Claim::unnumbered(first + index, text));
    confirm(&snapshot, Strength::Sighting, &claims.collect::<Vec<_>>())
}

/// The bodies of symbols and of their children. A body starts and ends where the symbol does, often in mid-line.
fn bodies<'a>(value: &'a Value, path: &'a str, claims: &mut Claims<'a>) {
    let path = value["relative_path"].as_str().unwrap_or(path);
    if let (Some(body), Some(start)) = (value["body"].as_str(), json_number(&value["body_location"]["start_line"])) {
        claims.of(path).extend(Claim::excerpt(start.saturating_add(1), body));
    }
    children(value).for_each(|child| bodies(child, path, claims));
}

/// Every line like `  >  12:text` or `...  12:text`, in any string of `value`.
fn snippets<'a>(value: &'a Value, path: &'a str, claims: &mut Claims<'a>) {
    for line in value.as_str().unwrap_or_default().split('\n') {
        let numbered = line.strip_prefix("  >").or_else(|| line.strip_prefix("..."));
        if let Some((index, rest)) = numbered.and_then(|line| leading_number(line.trim_start()))
            && let Some(text) = rest.strip_prefix(':')
        {
            // Context may include the nothing after the final newline.
            claims
                .of(path)
                .push(Claim { is_doubtful: text.is_empty(), ..Claim::unnumbered(index.saturating_add(1), text) });
        }
    }
    children(value).for_each(|child| snippets(child, path, claims));
}

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(|fields| fields.values()))
}
