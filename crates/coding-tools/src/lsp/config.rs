//! The `lsp` section of the configuration.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::ConfigError;
use crate::config::at_least;
use crate::paths;

/// The `lsp` section of the configuration.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct LspConfig {
    /// Offer `lsp`.
    pub enabled: bool,
    /// Servers by name. For its extensions, each takes the place of any preset.
    pub servers: BTreeMap<String, ServerConfig>,
    /// Look for well-known servers, for the files that no configured server takes.
    pub presets: bool,
    /// Absolute directories in which to look for them before `PATH`.
    pub search_path: Vec<String>,
    /// The most documents that one server keeps open.
    pub max_open_documents: usize,
    /// The largest file that is given to a server.
    pub max_document_bytes: u64,
    /// The most diagnostics that are kept for one server.
    pub max_diagnostic_bytes: usize,
    /// The largest message that is accepted from a server.
    pub max_message_bytes: usize,
    /// The most items on a page.
    pub max_items_per_page: usize,
    /// The most items of one answer.
    pub max_total_items: usize,
    /// The time for one question, including the server's start and indexing.
    pub timeout_ms: u32,
    /// The time for diagnostics after an edit.
    pub edit_timeout_ms: u32,
    /// A server that is not used for this long is stopped.
    pub idle_timeout_ms: u32,
    /// How often in a row a server is restarted after a failure. Then it is left alone for a minute.
    pub max_restarts: u32,
    /// The most servers of all sessions together. Beyond that, the one that has been idle longest is stopped.
    pub max_servers: usize,
}

/// A language server that the operator has chosen.
///
/// If a preset has the same executable name, its rules and safe settings apply, under the values given here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ServerConfig {
    /// The absolute path of the executable.
    pub command: String,
    /// Its arguments.
    pub args: Vec<String>,
    /// The file extensions that it takes, each with its dot.
    pub extensions: Vec<String>,
    /// The LSP language id of those files. If empty, the preset's, or else the extension.
    pub language_id: String,
    /// Variables to add to its environment.
    pub env: BTreeMap<String, String>,
    /// Sent with `initialize`.
    pub initialization_options: Map<String, Value>,
    /// The settings that it gets when it asks for them.
    pub settings: Map<String, Value>,
    /// Give it a private writable directory, which `${scratch}` in `env` stands for.
    pub scratch: bool,
}

impl Default for LspConfig {
    fn default() -> Self {
        Self {
            enabled: true,
            servers: BTreeMap::new(),
            presets: true,
            search_path: Vec::new(),
            max_open_documents: 64,
            max_document_bytes: 16 << 20,
            max_diagnostic_bytes: 4 << 20,
            max_message_bytes: 16 << 20,
            max_items_per_page: 100,
            max_total_items: 5000,
            timeout_ms: 60_000,
            edit_timeout_ms: 2000,
            idle_timeout_ms: 600_000,
            max_restarts: 3,
            max_servers: 16,
        }
    }
}

impl LspConfig {
    /// The configured server that takes `path`, with its name.
    pub(super) fn server_for(&self, path: &str) -> Option<(&String, &ServerConfig)> {
        self.servers.iter().find(|(_, server)| server.extensions.iter().any(|each| paths::has_extension(path, each)))
    }

    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        at_least("lsp.maxOpenDocuments", self.max_open_documents, 1)?;
        at_least("lsp.maxDocumentBytes", self.max_document_bytes, 1)?;
        at_least("lsp.maxDiagnosticBytes", self.max_diagnostic_bytes, 1)?;
        at_least("lsp.maxMessageBytes", self.max_message_bytes, 1024)?;
        at_least("lsp.maxItemsPerPage", self.max_items_per_page, 1)?;
        at_least("lsp.maxTotalItems", self.max_total_items, 1)?;
        at_least("lsp.timeoutMs", self.timeout_ms, 1)?;
        at_least("lsp.editTimeoutMs", self.edit_timeout_ms, 1)?;
        at_least("lsp.idleTimeoutMs", self.idle_timeout_ms, 1)?;
        at_least("lsp.maxServers", self.max_servers, 1)?;
        if let Some(relative) = self.search_path.iter().find(|directory| !paths::is_absolute(directory)) {
            return Err(ConfigError::new("lsp.searchPath", format!("must hold absolute paths, not {relative:?}")));
        }
        let mut owners = BTreeMap::new();
        for (name, server) in &self.servers {
            let refuse = |key, problem: String| Err(ConfigError::new(format!("lsp.servers.{name}.{key}"), problem));
            if !paths::is_absolute(&server.command) {
                return refuse("command", format!("must be an absolute path, not {:?}", server.command));
            }
            if server.extensions.is_empty()
                || server.extensions.iter().any(|each| each.len() < 2 || !each.starts_with('.'))
            {
                return refuse("extensions", "must list extensions with their dot, such as [\".c\"]".into());
            }
            for extension in &server.extensions {
                if let Some(other) = owners.insert(extension.to_lowercase(), name).filter(|other| *other != name) {
                    return refuse("extensions", format!("has {extension}, which the server {other} already takes"));
                }
            }
        }
        Ok(())
    }
}
