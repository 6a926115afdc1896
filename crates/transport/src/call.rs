//! A finished tool call, and the kinds of invocation that it can be.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Dialect, ShellCall};

/// A tool call that succeeded, as the host reports it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FinishedCall {
    /// The tool's name.
    pub tool: String,
    /// The arguments that the model gave.
    pub arguments: Value,
    /// The structured result.
    pub value: Value,
    /// The final text that the model gets, after any spill.
    pub text: String,
    /// Whether a program made the call, so that the model may never see its result.
    pub nested: bool,
    /// The session's directory.
    pub directory: String,
    /// What `~` means in the shell.
    pub home: Option<String>,
}

/// What a tool's name alone says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolKind<'a> {
    /// `bash` or `pwsh`.
    Shell(Dialect),
    /// `mcp__<server>__<tool>`.
    Mcp {
        /// The name that the operator gave the server.
        server: &'a str,
        /// The server's own name for the tool.
        tool: &'a str,
    },
    /// Any other tool of the host or of a plugin.
    Native(&'a str),
}

/// A finished call, typed by how its tool was reached.
#[derive(Clone, Debug)]
pub enum Invocation<'a> {
    /// A shell command that ran in the foreground.
    Shell(ShellCall<'a>),
    /// A tool of an MCP server.
    Mcp(McpCall<'a>),
    /// A tool of the host or of a plugin.
    Native(NativeCall<'a>),
}

/// A call to an MCP server.
#[derive(Clone, Debug)]
pub struct McpCall<'a> {
    /// The name that the operator gave the server.
    pub server: &'a str,
    /// The server's own name for the tool.
    pub tool: &'a str,
    /// The arguments.
    pub arguments: &'a Value,
    /// The server's text blocks, joined with newlines. The model may have got only part of this.
    pub output: String,
}

/// A call to a tool of the host or of a plugin.
#[derive(Clone, Copy, Debug)]
pub struct NativeCall<'a> {
    /// The tool's name.
    pub tool: &'a str,
    /// The arguments.
    pub arguments: &'a Value,
    /// The structured result.
    pub value: &'a Value,
}

impl<'a> ToolKind<'a> {
    /// Classifies a tool by its name.
    pub fn of(name: &'a str) -> Self {
        match (name, name.strip_prefix("mcp__").and_then(|rest| rest.rsplit_once("__"))) {
            ("bash", _) => Self::Shell(Dialect::Bash),
            ("pwsh", _) => Self::Shell(Dialect::PowerShell),
            (_, Some((server, tool))) => Self::Mcp { server, tool },
            _ => Self::Native(name),
        }
    }
}

impl FinishedCall {
    /// Types the call. Gives `None` if the result lacks the shape that the name promises, as that of a
    /// background job or of a persistent shell does.
    pub fn invocation(&self) -> Option<Invocation<'_>> {
        let arguments = &self.arguments;
        Some(match ToolKind::of(&self.tool) {
            ToolKind::Shell(dialect) => Invocation::Shell(ShellCall::new(dialect, self)?),
            ToolKind::Mcp { server, tool } => {
                let blocks = self.value["content"].as_array()?;
                let texts: Vec<_> = blocks.iter().filter_map(|block| block["text"].as_str()).collect();
                Invocation::Mcp(McpCall { server, tool, arguments, output: texts.join("\n") })
            }
            ToolKind::Native(tool) => Invocation::Native(NativeCall { tool, arguments, value: &self.value }),
        })
    }
}
