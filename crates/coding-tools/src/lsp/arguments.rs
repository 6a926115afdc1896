//! What a model may ask.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::ToolError;
use crate::arguments::Arguments;

const MAX_NAME_BYTES: usize = 1024;

/// The arguments of `lsp`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LspArguments {
    /// What to ask.
    #[schemars(description = "")]
    pub action: Action,
    /// The file's path.
    #[schemars(description = "")]
    pub file: Option<String>,
    /// From 1
    pub line: Option<u32>,
    /// The name as written on that line
    pub symbol: Option<String>,
    /// From 1, in UTF-16 units
    pub column: Option<u32>,
    /// Part of a declaration's name
    pub query: Option<String>,
    /// Items per page
    pub limit: Option<usize>,
    /// For the next page, with the same arguments
    pub cursor: Option<String>,
}

/// The questions that `lsp` answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(description = "")]
pub enum Action {
    /// The type and documentation of a symbol.
    #[default]
    Hover,
    /// Where a symbol is defined.
    Definition,
    /// Where a symbol is used or declared.
    References,
    /// What implements a symbol.
    Implementation,
    /// The declarations of a file or, with `query`, of the workspace.
    Symbols,
    /// The problems in a file.
    Diagnostics,
}

impl Action {
    pub(super) fn takes_position(self) -> bool {
        !matches!(self, Self::Symbols | Self::Diagnostics)
    }
}

impl Arguments for LspArguments {
    const FORM: &'static str = concat!(
        r#"{"action": "hover"|"definition"|"references"|"implementation", "file": path, "line": from 1, "#,
        r#""symbol": name on that line}, {"action": "symbols"|"diagnostics", "file": path} or "#,
        r#"{"action": "symbols", "query": name}"#,
    );
}

impl LspArguments {
    pub(super) fn check(&self) -> Result<(), ToolError> {
        let names = || self.symbol.iter().chain(&self.query);
        let problem = if [self.line, self.column].contains(&Some(0)) || self.limit == Some(0) {
            "line, column and limit count from 1"
        } else if names().any(|name| name.trim().is_empty() || name.len() > MAX_NAME_BYTES) {
            "symbol and query must not be blank or longer than 1024 bytes"
        } else if self.action == Action::Symbols && self.file.is_none() && self.query.is_none() {
            "symbols needs a file or a query"
        } else if self.action != Action::Symbols && self.file.is_none() {
            "this action needs a file"
        } else if self.action.takes_position() && self.symbol.is_none() && self.line.zip(self.column).is_none() {
            "this action needs a line, and a symbol or a column"
        } else {
            return Ok(());
        };
        Err(ToolError::arguments(format!("{problem}. The form is {}", Self::FORM)))
    }

    /// Everything that decides the answer, and so must be the same on each page.
    pub(super) fn question(&self) -> String {
        format!("{:?}", (self.action, &self.file, self.line, &self.symbol, self.column, &self.query))
    }
}
