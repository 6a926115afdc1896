//! `native`: the host's own `read` and `grep` tools.

use async_trait::async_trait;
use foldhash::HashSet;
use serde_json::Value;
use sightline_observation_core::Strength;
use sightline_transport::{Invocation, ToolKind};

use crate::context::{json_number, leading_number};
use crate::{Claim, Claims, Config, Context, Report, Source};

/// Both tools put this after a line that they cut.
const CUT_MARK: &str = "(line truncated";

pub(crate) struct Native;

#[async_trait]
impl Source for Native {
    fn id(&self) -> &'static str {
        "native"
    }

    fn reads(&self, tool: ToolKind<'_>, _: &Value, _: &Config) -> bool {
        matches!(tool, ToolKind::Native("read" | "grep"))
    }

    /// The host itself counts a nested `read`.
    fn counts_when_nested(&self, tool: ToolKind<'_>) -> bool {
        tool == ToolKind::Native("read")
    }

    async fn observe(&self, invocation: &Invocation<'_>, context: &Context<'_>) -> Report {
        let Invocation::Native(native) = invocation else { return Report::default() };
        let claims = match native.tool {
            "read" => read(native.value, &context.call.text),
            _ => grep(native.value, &context.call.text),
        };
        // Even `read` gives no view: the host has published that itself, at the version that it read.
        context.check(claims.unwrap_or_default(), &context.call.directory, Strength::Sighting).await
    }
}

fn read<'a>(value: &'a Value, text: &str) -> Option<Claims<'a>> {
    let printed: HashSet<_> = text.split('\n').filter_map(numbered_line).collect();
    let lines = value["lines"].as_array()?.iter();
    let lines = lines.filter_map(|line| Some((json_number(&line["number"])?, line["text"].as_str()?)));
    let mut claims = Claims::default();
    claims.of(value["path"].as_str()?).extend(lines.filter(|line| printed.contains(line)).map(claim));
    Some(claims)
}

/// The value has every match, and the text only those that the model got.
fn grep<'a>(value: &'a Value, text: &'a str) -> Option<Claims<'a>> {
    let matches = value["matches"].as_array()?.iter().filter_map(|found| {
        Some((found["path"].as_str()?, (json_number(&found["lineNumber"])?, found["line"].as_str()?)))
    });
    let matches: HashSet<_> = matches.collect();
    let mut claims = Claims::default();
    let mut path = "";
    for printed in text.split('\n') {
        match printed.strip_prefix("Line ").and_then(numbered_line) {
            Some(line) if matches.contains(&(path, line)) => claims.of(path).push(claim(line)),
            Some((_, line)) if line.contains(CUT_MARK) => {}
            // This is a heading, or else the seam of a spill preview, after which the file is not known.
            _ => path = printed,
        }
    }
    Some(claims)
}

fn numbered_line(printed: &str) -> Option<(u32, &str)> {
    let (number, rest) = leading_number(printed)?;
    Some((number, rest.strip_prefix(": ")?))
}

fn claim((number, text): (u32, &str)) -> Claim<'_> {
    Claim { is_doubtful: text.contains(CUT_MARK), ..Claim::numbered(number, text) }
}
