use serde::Deserialize;
use serde_json::Value;

/// How one kind of server behaves. The default is the careful choice for a server of which nothing is known.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Profile {
    /// How the server shows that it has indexed the project.
    pub readiness: Readiness,
    /// What proves its diagnostics fresh.
    pub diagnostics: DiagnosticsRule,
    /// What its diagnostics never cover, as a sentence for the user.
    pub partial_diagnostics: Option<String>,
    /// The most workspace symbols that it returns, without saying that there were more.
    pub symbol_cap: Option<usize>,
    /// Text in a status warning which means that its searches may not cross from one package to another.
    pub degraded_by: Option<String>,
    /// Whether it also ends a line at U+2028 and U+2029, against the protocol.
    pub ends_lines_at_separators: bool,
    /// Sent with `initialize`.
    pub initialization_options: Value,
    /// The tree from which `workspace/configuration` is answered.
    pub settings: Value,
}

/// How a server shows that its answers cover the whole project.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Readiness {
    /// Not known. Every query waits a moment for work to be announced, and then for that work to end.
    #[default]
    Unknown,
    /// It holds requests back until it can answer them.
    Blocks,
    /// It indexes in the background and reports progress. Only queries across files wait for that.
    Background,
    /// It sends `experimental/serverStatus` with `quiescent: true`.
    Quiescent,
    /// It logs a line that begins with one of these.
    Log(Vec<String>),
}

/// What proves that diagnostics describe the current text and the current state of the other files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum DiagnosticsRule {
    /// A pull, if the server offers one. Otherwise a push with the current version that is not corrected soon after.
    /// The document gets a new version whenever another file has changed.
    #[default]
    Standard,
    /// A pull, whether it is advertised or not. Pushes are ignored.
    Pull,
    /// tsserver's synchronous checks, through the read-only `typescript.tsserverRequest` command.
    Tsserver,
    /// The first push with the current version, where every change to any file closes and reopens the document.
    Reopen,
}
