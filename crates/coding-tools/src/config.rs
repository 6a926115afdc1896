//! The tools' configuration. Each tool declares its own section.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ast_grep::AstConfig, code_read::ReadConfig, edit_ranges::EditConfig, lsp::LspConfig};

/// Everything that an operator can set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Config {
    /// The longest reply, as text and as a value, of every tool but `code_read`. At least 1024.
    pub inline_max_bytes: usize,
    /// When a person is asked first.
    pub approvals: Approvals,
    /// How processes are confined.
    pub process_policy: ProcessPolicy,
    /// `code_read`.
    pub code_read: ReadConfig,
    /// `edit_ranges`.
    pub versioned_edit: EditConfig,
    /// `ast_grep`.
    pub ast: AstConfig,
    /// `lsp`.
    pub lsp: LspConfig,
    /// Debugging, which is not offered.
    pub debug: Debugging,
}

/// When a person is asked first. Nobody is asked under `danger-full-access`; sandbox escalation always asks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Approvals {
    /// Ask before each `edit_ranges` call.
    pub edit_ranges: bool,
    /// Ask before a session starts the search worker or a language server.
    pub process_start: bool,
}

/// How processes are confined.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ProcessPolicy {
    /// On native Windows only, accept partial confinement. This is reduced isolation, for trusted code only.
    pub allow_windows_partial_read_only_process_confinement: bool,
}

/// Debugging, which is not offered.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Debugging {
    /// Must be false.
    pub enabled: bool,
}

/// A configuration value that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{key}` {problem}")]
pub struct ConfigError {
    /// The key, as in `codeRead.maxLines`.
    pub key: String,
    /// What is wrong with it.
    pub problem: String,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            inline_max_bytes: 8192,
            approvals: Approvals::default(),
            process_policy: ProcessPolicy::default(),
            code_read: ReadConfig::default(),
            versioned_edit: EditConfig::default(),
            ast: AstConfig::default(),
            lsp: LspConfig::default(),
            debug: Debugging::default(),
        }
    }
}

impl Default for Approvals {
    fn default() -> Self {
        Self { edit_ranges: true, process_start: true }
    }
}

impl Config {
    /// Checks what the types alone do not.
    pub fn validate(&self) -> Result<(), ConfigError> {
        if self.debug.enabled {
            return Err(ConfigError::new("debug.enabled", "must be false: debugging tools are not offered"));
        }
        at_least("inlineMaxBytes", self.inline_max_bytes, 1024)?;
        self.code_read.validate()?;
        self.lsp.validate()?;
        self.versioned_edit.validate()?;
        self.ast.validate()?;
        Ok(())
    }
}

impl ConfigError {
    pub(crate) fn new(key: impl Into<String>, problem: impl Into<String>) -> Self {
        Self { key: key.into(), problem: problem.into() }
    }
}

pub(crate) fn at_least<N: PartialOrd + std::fmt::Display>(key: &str, value: N, least: N) -> Result<(), ConfigError> {
    if value < least { Err(ConfigError::new(key, format!("must be at least {least}, not {value}"))) } else { Ok(()) }
}
