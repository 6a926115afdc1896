//! What an operator can set.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::registry::built_in_ids;

/// Which readers count, and how much may be read to check them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Config {
    /// The largest file that is read to check evidence. A larger one is never credited.
    #[schemars(range(min = 1))]
    pub max_source_bytes: u64,
    /// The most files that are checked for one tool result.
    #[schemars(range(min = 1))]
    pub max_evidence_files: usize,
    /// Sources to switch off: shell-read, powershell-read, codegraph, printed-lines, native, mcp-filesystem, serena.
    pub disabled_sources: Vec<String>,
    /// MCP servers by name, for those whose name does not say what they are or whose root is not the session's.
    pub mcp_servers: BTreeMap<String, McpServer>,
}

/// One MCP server.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct McpServer {
    /// Which reader it is. By default a name that contains `codegraph` or `serena` tells, and any other server
    /// may be a filesystem server.
    pub source: Option<McpReader>,
    /// The absolute directory that its relative paths start from.
    pub root: Option<String>,
}

/// The MCP servers whose output is understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum McpReader {
    /// CodeGraph.
    Codegraph,
    /// The reference filesystem server.
    McpFilesystem,
    /// Serena.
    Serena,
}

/// A setting that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    /// The named limit is 0.
    #[error("`{0}` must be at least 1")]
    Zero(&'static str),
    /// `disabledSources` has an id that no source has.
    #[error("`disabledSources` has the unknown source \"{0}\"; the sources are {ids}", ids = built_in_ids().join(", "))]
    UnknownSource(String),
    /// The named server's root is relative.
    #[error("`mcpServers.{0}.root` must be an absolute path")]
    RelativeRoot(String),
}

impl Default for Config {
    fn default() -> Self {
        Self {
            max_source_bytes: 8 * 1024 * 1024,
            max_evidence_files: 200,
            disabled_sources: Vec::new(),
            mcp_servers: BTreeMap::new(),
        }
    }
}

impl Config {
    /// Credits only the host's own `read` and `grep`.
    pub fn only_native(max_source_bytes: u64) -> Self {
        let others = built_in_ids().into_iter().filter(|id| *id != "native");
        Self { max_source_bytes, disabled_sources: others.map(str::to_owned).collect(), ..Self::default() }
    }

    pub(crate) fn check(&self) -> Result<(), ConfigError> {
        if self.max_source_bytes == 0 {
            return Err(ConfigError::Zero("maxSourceBytes"));
        }
        if self.max_evidence_files == 0 {
            return Err(ConfigError::Zero("maxEvidenceFiles"));
        }
        if let Some(id) = self.disabled_sources.iter().find(|id| !built_in_ids().contains(&id.as_str())) {
            return Err(ConfigError::UnknownSource(id.clone()));
        }
        let is_relative =
            |name: &&String| self.root_of(name).is_some_and(|root| !sightline_transport::is_absolute(root));
        self.mcp_servers.keys().find(is_relative).map_or(Ok(()), |name| Err(ConfigError::RelativeRoot(name.clone())))
    }

    pub(crate) fn reader_of(&self, server: &str) -> McpReader {
        let name = server.to_ascii_lowercase();
        match self.mcp_servers.get(server).and_then(|server| server.source) {
            Some(reader) => reader,
            None if name.contains("codegraph") => McpReader::Codegraph,
            None if name.contains("serena") => McpReader::Serena,
            None => McpReader::McpFilesystem,
        }
    }

    pub(crate) fn root_of(&self, server: &str) -> Option<&str> {
        self.mcp_servers.get(server)?.root.as_deref()
    }
}
