//! What an operator can set, and the checks that it gets at load.

use std::collections::BTreeMap;

use camino::Utf8PathBuf;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The settings of a [`Guard`](crate::Guard).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Config {
    /// The skill whose load lifts the denial for a session.
    pub required_skill: String,
    /// The tools that are gated. A list given here replaces the default one.
    pub tools: Vec<String>,
    /// For a gated tool other than the default four, the argument that holds the path it changes.
    pub path_arguments: BTreeMap<String, String>,
    /// An absolute path in the checkout to protect, or its root. Unset, it is the source checkout that DSH runs from.
    #[schemars(with = "Option<String>")]
    pub protected_checkout: Option<Utf8PathBuf>,
}

/// A [`Config`] that cannot be enforced.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConfigError {
    /// No tool is gated.
    #[error("`tools` must not be empty")]
    NoTools,
    /// No load could ever lift the denial.
    #[error("`requiredSkill` must not be blank")]
    BlankSkill,
    /// The checkout would depend on where the process was started.
    #[error("`protectedCheckout` must be an absolute path, not {0:?}")]
    RelativeCheckout(Utf8PathBuf),
    /// A gated tool's calls could not be judged.
    #[error("`tools` lists {0:?}, whose path argument is unknown; name it with `pathArguments: {{{0}: <argument>}}`")]
    UnknownPathArgument(String),
    /// A tool has a path argument, but would not be gated.
    #[error("`pathArguments` names {0:?}, which is not in `tools`; add it there")]
    UngatedTool(String),
}

/// How to find what a gated tool changes.
#[derive(Debug, Clone)]
pub(crate) struct Gate {
    pub(crate) path_argument: String,
    /// The value of `command` with which the tool only reads.
    pub(crate) reading_command: Option<&'static str>,
}

/// Tool, path argument and reading command.
const KNOWN_TOOLS: [(&str, &str, Option<&str>); 4] = [
    ("write", "file_path", None),
    ("edit", "file_path", None),
    ("str_replace_editor", "path", Some("view")),
    ("edit_ranges", "file", None),
];

impl Default for Config {
    fn default() -> Self {
        Self {
            required_skill: "dsh-customize".to_owned(),
            tools: KNOWN_TOOLS.map(|(tool, ..)| tool.to_owned()).into(),
            path_arguments: BTreeMap::new(),
            protected_checkout: None,
        }
    }
}

impl Config {
    /// Checks every key, and returns the gate of each tool.
    pub(crate) fn gates(&self) -> Result<BTreeMap<String, Gate>, ConfigError> {
        if self.tools.is_empty() {
            return Err(ConfigError::NoTools);
        }
        if self.required_skill.trim().is_empty() {
            return Err(ConfigError::BlankSkill);
        }
        if let Some(checkout) = self.protected_checkout.as_ref().filter(|path| path.is_relative()) {
            return Err(ConfigError::RelativeCheckout(checkout.clone()));
        }
        if let Some(tool) = self.path_arguments.keys().find(|tool| !self.tools.contains(tool)) {
            return Err(ConfigError::UngatedTool(tool.clone()));
        }
        self.tools.iter().map(|tool| Ok((tool.clone(), self.gate(tool)?))).collect()
    }

    fn gate(&self, tool: &str) -> Result<Gate, ConfigError> {
        let known = KNOWN_TOOLS.into_iter().find(|(name, ..)| *name == tool);
        let named = self.path_arguments.get(tool).map(|argument| argument.trim());
        let path_argument = named
            .or(known.map(|(_, argument, _)| argument))
            .filter(|argument| !argument.is_empty())
            .ok_or_else(|| ConfigError::UnknownPathArgument(tool.to_owned()))?;
        Ok(Gate { path_argument: path_argument.to_owned(), reading_command: known.and_then(|(.., command)| command) })
    }
}
