//! The sources, and the order in which they are asked.

use std::fmt;

use async_trait::async_trait;
use serde_json::Value;
use sightline_observation_core::{Files, SnapshotCache, Verified};
use sightline_transport::{FinishedCall, Invocation, ToolKind};

use crate::{Config, ConfigError, Context};

/// Stronger evidence comes first.
fn built_in() -> Vec<Box<dyn Source>> {
    vec![
        Box::new(crate::shell_read::ShellRead),
        Box::new(crate::powershell_read::PowerShellRead),
        Box::new(crate::codegraph::CodeGraph),
        Box::new(crate::printed_lines::PrintedLines),
        Box::new(crate::native::Native),
        Box::new(crate::mcp_filesystem::McpFilesystem),
        Box::new(crate::serena::Serena),
    ]
}

/// One kind of reader, whose output can be checked against files.
#[async_trait]
pub trait Source: Send + Sync {
    /// Its name in `disabledSources` and in reasons.
    fn id(&self) -> &'static str;

    /// Whether a call may be one of its reads. This is asked of every call, so it must be cheap.
    fn reads(&self, tool: ToolKind<'_>, arguments: &Value, config: &Config) -> bool;

    /// Whether a read by `tool` counts even when a program made it.
    fn counts_when_nested(&self, _tool: ToolKind<'_>) -> bool {
        false
    }

    /// Checks a call for which [`reads`](Self::reads) holds.
    async fn observe(&self, invocation: &Invocation<'_>, context: &Context<'_>) -> Report;
}

/// What a call is proven to have shown.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The files, each with its lines.
    pub verified: Vec<Verified>,
    /// Why something was not credited.
    pub reasons: Vec<String>,
}

/// The enabled sources.
pub struct Registry {
    config: Config,
    sources: Vec<Box<dyn Source>>,
}

impl Registry {
    /// The built-in sources that `config` leaves on.
    pub fn new(config: Config) -> Result<Self, ConfigError> {
        config.check()?;
        let mut sources = built_in();
        sources.retain(|source| !config.disabled_sources.iter().any(|id| id == source.id()));
        Ok(Self { config, sources })
    }

    /// Adds a source, which is asked before the others.
    pub fn with(mut self, source: impl Source + 'static) -> Self {
        self.sources.insert(0, Box::new(source));
        self
    }

    /// The configuration in use.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Whether a call may have shown source. It does no I/O, and `false` means that the result can be ignored.
    pub fn reads(&self, tool: &str, arguments: &Value, nested: bool) -> bool {
        self.readers(tool, arguments, nested).next().is_some()
    }

    /// Checks what a call showed. The first source that proves anything has the last word.
    pub async fn observe(&self, call: &FinishedCall, files: &dyn Files, cache: &SnapshotCache) -> Report {
        let Some(invocation) = call.invocation() else {
            return Report::refused("the result is not that of a finished foreground call");
        };
        let context = Context { call, files, cache, config: &self.config };
        let mut reasons = Vec::new();
        for source in self.readers(&call.tool, &call.arguments, call.nested) {
            let report = source.observe(&invocation, &context).await;
            reasons.extend(report.reasons.iter().map(|reason| format!("{}: {reason}", source.id())));
            if !report.verified.is_empty() {
                return Report { verified: report.verified, reasons };
            }
        }
        if reasons.is_empty() {
            reasons.push("no enabled source found lines of a file in the result".to_owned());
        }
        Report { verified: Vec::new(), reasons }
    }

    fn readers<'a>(&'a self, tool: &'a str, arguments: &'a Value, nested: bool) -> Readers<'a> {
        let tool = ToolKind::of(tool);
        Box::new(self.sources.iter().map(AsRef::as_ref).filter(move |source| {
            (!nested || source.counts_when_nested(tool)) && source.reads(tool, arguments, &self.config)
        }))
    }
}

/// Boxed because the compiler cannot prove a closure's iterator `Send` across an await.
type Readers<'a> = Box<dyn Iterator<Item = &'a (dyn Source + 'static)> + Send + 'a>;

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.sources.iter().map(|source| source.id())).finish()
    }
}

impl Report {
    /// Nothing is credited, for this reason.
    pub fn refused(reason: impl ToString) -> Self {
        Self { verified: Vec::new(), reasons: vec![reason.to_string()] }
    }
}

impl FromIterator<Result<Verified, String>> for Report {
    fn from_iter<I: IntoIterator<Item = Result<Verified, String>>>(outcomes: I) -> Self {
        let mut report = Self::default();
        for outcome in outcomes {
            match outcome {
                Ok(verified) => report.verified.push(verified),
                Err(reason) => report.reasons.push(reason),
            }
        }
        report
    }
}

pub(crate) fn built_in_ids() -> Vec<&'static str> {
    built_in().iter().map(|source| source.id()).collect()
}

/// The command of a shell call.
pub(crate) fn command(arguments: &Value) -> &str {
    arguments["command"].as_str().unwrap_or_default()
}
