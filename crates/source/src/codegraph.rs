//! `codegraph`: CodeGraph's CLI, its MCP server, and the native plugin.

mod markdown;

use async_trait::async_trait;
use serde_json::Value;
use sightline_observation_core::Strength;
use sightline_transport::{CliCall, Dialect, Invocation, McpCall, ShellCall, ToolKind, join, visible_lines};

use crate::context::json_number;
use crate::registry::command;
use crate::{Claim, Claims, Config, Context, McpReader, Report, Source};

/// What marks a project's root, the surest sign first.
const MARKERS: &[&str] = &[".codegraph/codegraph.db", ".codegraph", ".codegraph-wsl"];

pub(crate) struct CodeGraph;

#[async_trait]
impl Source for CodeGraph {
    fn id(&self) -> &'static str {
        "codegraph"
    }

    fn reads(&self, tool: ToolKind<'_>, arguments: &Value, config: &Config) -> bool {
        match tool {
            ToolKind::Shell(dialect) => reading_call(dialect, command(arguments)).is_some(),
            ToolKind::Mcp { server, tool } => {
                matches!(tool, "codegraph_explore" | "codegraph_node")
                    && config.reader_of(server) == McpReader::Codegraph
            }
            ToolKind::Native(tool) => tool == "codegraph",
        }
    }

    async fn observe(&self, invocation: &Invocation<'_>, context: &Context<'_>) -> Report {
        let report = match invocation {
            Invocation::Shell(shell) => cli(shell, context).await,
            Invocation::Mcp(call) => mcp(call, context).await,
            Invocation::Native(call) => plugin(call.value, context).await,
        };
        report.unwrap_or_else(Report::refused)
    }
}

fn reading_call(dialect: Dialect, command: &str) -> Option<CliCall> {
    let call = command.contains("codegraph").then(|| CliCall::parse(dialect, command))?.ok()?;
    let prints_source = matches!(call.arguments.first()?.as_str(), "explore" | "node" | "context");
    (call.program == "codegraph" && prints_source).then_some(call)
}

async fn cli(shell: &ShellCall<'_>, context: &Context<'_>) -> Result<Report, String> {
    let call = reading_call(shell.dialect, shell.command).ok_or("the command is not CodeGraph's")?;
    let directory = join(&shell.directory, call.directory.as_deref().unwrap_or("."));
    let root = project_root(&join(&directory, path_option(&call.arguments).unwrap_or(".")), context).await?;
    let strength = if shell.clean().is_ok() { Strength::View } else { Strength::Sighting };
    let stretches = shell.visible_stdout();
    if call.arguments[0] != "context" {
        return Ok(markdown::numbered_sections(&stretches, &root, strength, context).await);
    }
    // Only the start of the output is sure to begin outside a block of source.
    let start =
        stretches.first().filter(|stretch| shell.stdout.starts_with(**stretch)).ok_or("the output lost its start")?;
    let Ok(json) = serde_json::from_str::<Value>(start) else {
        return Ok(markdown::context_blocks(start, &root, strength, context).await);
    };
    let mut claims = Claims::default();
    for block in json["codeBlocks"].as_array().into_iter().flatten() {
        let content = block["content"].as_str().map(|code| {
            code.strip_suffix(markdown::CUT_MARK).map_or(code, |cut| cut.strip_suffix('\n').unwrap_or(cut))
        });
        add_excerpt(&block["filePath"], &block["startLine"], content, &mut claims);
    }
    Ok(context.check(claims, &root, strength).await)
}

async fn mcp(call: &McpCall<'_>, context: &Context<'_>) -> Result<Report, String> {
    let arguments = call.arguments.as_object().into_iter().flat_map(|arguments| arguments.values());
    if arguments.filter_map(Value::as_str).any(|text| text.contains('\t') && text.contains('\n')) {
        return Err("the answer repeats a query that could pass for numbered source".to_owned());
    }
    let directory = context.config.root_of(call.server).unwrap_or(&context.call.directory);
    let root = project_root(&join(directory, call.arguments["projectPath"].as_str().unwrap_or(".")), context).await?;
    let stretches = visible_lines(&call.output, &context.call.text);
    Ok(markdown::numbered_sections(&stretches, &root, Strength::View, context).await)
}

async fn plugin(value: &Value, context: &Context<'_>) -> Result<Report, String> {
    let root = value["project_path"].as_str().ok_or("the result names no project")?;
    let shown = |code: &&str| context.call.text.contains(code);
    let mut claims = Claims::default();
    add_excerpt(&value["symbol"]["path"], &value["symbol"]["line"], value["code"].as_str().filter(shown), &mut claims);
    for file in value["files"].as_array().into_iter().flatten() {
        add_excerpt(&file["path"], &file["code_start_line"], file["code"].as_str().filter(shown), &mut claims);
    }
    Ok(context.check(claims, &join(&context.call.directory, root), Strength::View).await)
}

fn add_excerpt<'a>(path: &'a Value, first: &Value, code: Option<&'a str>, claims: &mut Claims<'a>) {
    if let (Some(path), Some(first), Some(code)) = (path.as_str(), json_number(first), code) {
        claims.of(path).extend(Claim::excerpt(first, code));
    }
}

/// The last of `-p X`, `-pX`, `--path X` and `--path=X`.
fn path_option(arguments: &[String]) -> Option<&str> {
    let options = arguments.iter().take_while(|argument| *argument != "--").enumerate();
    let paths = options.filter_map(|(index, argument)| match argument.as_str() {
        "-p" | "--path" => arguments.get(index + 1).map(String::as_str),
        other => other.strip_prefix("--path=").or_else(|| other.strip_prefix("-p")),
    });
    paths.last()
}

async fn project_root(start: &str, context: &Context<'_>) -> Result<String, String> {
    for marker in MARKERS {
        if let Some(root) = context.find_upwards(start, marker).await {
            return Ok(root);
        }
    }
    Err(format!("there is no .codegraph folder in or above \"{start}\""))
}
