//! The tools under one configuration.

use std::sync::Arc;

use futures_util::future::{Either, select};
use sightline_observation_core::SnapshotCache;
use tokio::sync::RwLock;
use tokio_util::sync::CancellationToken;

use crate::{
    Call, Config, ConfigError, Definition, ErrorCode, Reply, ToolError,
    arguments::parse,
    ast_grep::{self, AstGrep, Matches, SearchArguments},
    code_read::{self, ReadArguments, Window},
    edit_ranges::{self, EditArguments, Edited},
    lsp::{self, Found, Languages, LspArguments},
    version::Versions,
};

/// The tools, with their caches and processes. One serves any number of sessions.
///
/// To change the configuration, make a new one and [`shut_down`](Self::shut_down) the old. That voids its version
/// tokens and cursors.
pub struct Toolbox {
    pub(crate) config: Config,
    pub(crate) snapshots: Arc<SnapshotCache>,
    pub(crate) versions: Versions,
    pub(crate) ast: AstGrep,
    pub(crate) languages: Languages,
    closed: CancellationToken,
    /// Held for reading by each edit from its write on, so that a shutdown can wait for them.
    pub(crate) writes: RwLock<()>,
}

/// One of the tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// `code_read`
    CodeRead,
    /// `edit_ranges`
    EditRanges,
    /// `ast_grep`
    AstGrep,
    /// `lsp`
    Lsp,
}

impl Tool {
    /// Every tool.
    pub const ALL: &[Self] = &[Self::CodeRead, Self::EditRanges, Self::AstGrep, Self::Lsp];

    /// The name that a model calls it by.
    pub fn name(self) -> &'static str {
        match self {
            Self::CodeRead => "code_read",
            Self::EditRanges => "edit_ranges",
            Self::AstGrep => "ast_grep",
            Self::Lsp => "lsp",
        }
    }

    /// The tool with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|tool| tool.name() == name)
    }
}

impl Toolbox {
    /// Checks `config`. Starts nothing.
    pub fn new(config: Config) -> Result<Self, ConfigError> {
        config.validate()?;
        Ok(Self {
            snapshots: Arc::new(SnapshotCache::new(config.code_read.snapshot_max_bytes)),
            versions: Versions::new(),
            ast: AstGrep::default(),
            languages: Languages::new(&config),
            closed: CancellationToken::new(),
            writes: RwLock::new(()),
            config,
        })
    }

    /// Says where the `sightline-ast-worker` binary is, as an absolute path. By default it is looked for beside the
    /// running program.
    #[must_use]
    pub fn with_ast_worker(mut self, path: impl Into<String>) -> Self {
        self.ast.worker = Some(path.into());
        self
    }

    /// The configuration in force.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The cache of file contents, for a host that reads the same files.
    pub fn snapshots(&self) -> &Arc<SnapshotCache> {
        &self.snapshots
    }

    /// The enabled tools. The escalation fields are offered only if the host's files can escalate.
    pub fn definitions(&self, can_escalate: bool) -> Vec<Definition> {
        let define = |tool| match tool {
            Tool::CodeRead => code_read::definition(),
            Tool::EditRanges => edit_ranges::definition(can_escalate),
            Tool::AstGrep => ast_grep::definition(),
            Tool::Lsp => lsp::definition(),
        };
        Tool::ALL.iter().copied().filter(|&tool| self.is_enabled(tool)).map(define).collect()
    }

    /// Runs a tool on a model's JSON arguments.
    pub async fn run(&self, tool: Tool, call: &Call, arguments: &str) -> Result<Reply, ToolError> {
        Ok(match tool {
            Tool::CodeRead => self.code_read(call, parse(arguments)?).await?.into_json(),
            Tool::EditRanges => self.edit_ranges(call, parse(arguments)?).await?.into_json(),
            Tool::AstGrep => self.ast_grep(call, parse(arguments)?).await?.into_json(),
            Tool::Lsp => self.lsp(call, parse(arguments)?).await?.into_json(),
        })
    }

    /// Reads a window of a file.
    pub async fn code_read(&self, call: &Call, arguments: ReadArguments) -> Result<Reply<Window>, ToolError> {
        self.interruptible(Tool::CodeRead, call, code_read::run(self, call, arguments)).await
    }

    /// Edits lines that the session has seen, all or nothing. An error means that the file was not written.
    pub async fn edit_ranges(&self, call: &Call, arguments: EditArguments) -> Result<Reply<Edited>, ToolError> {
        let approved = async {
            let edit = edit_ranges::prepare(self, call, arguments).await?;
            Ok((edit, self.writes.read().await))
        };
        let (edit, _writing) = self.interruptible(Tool::EditRanges, call, approved).await?;
        edit_ranges::commit(self, call, edit).await
    }

    /// Searches files and directories by syntax. Needs a tokio runtime.
    pub async fn ast_grep(&self, call: &Call, arguments: SearchArguments) -> Result<Reply<Matches>, ToolError> {
        self.interruptible(Tool::AstGrep, call, ast_grep::run(self, call, arguments)).await
    }

    /// Asks a language server, starting it if need be. Needs a tokio runtime, on which the server then lives.
    pub async fn lsp(&self, call: &Call, arguments: LspArguments) -> Result<Reply<Found>, ToolError> {
        self.interruptible(Tool::Lsp, call, Box::pin(lsp::run(self, call, arguments))).await
    }

    /// Whether a language server may be running for `session`. If not, [`new_problems`](Self::new_problems) has none.
    pub fn has_language_server(&self, session: &str) -> bool {
        self.languages.is_serving(session)
    }

    /// Text to add to the result of another tool's edit of `file`, if a running server finds that it brought a new
    /// problem. `before` is the file's old text, or `None` if it is new.
    pub async fn new_problems(&self, call: &Call, file: &str, before: Option<String>) -> Option<String> {
        lsp::after_foreign_edit(self, call, file, before).await
    }

    /// Stops what a session started, and frees what it owned.
    pub async fn end_session(&self, session: &str) {
        tokio::join!(self.ast.end_session(session), self.languages.end_session(session));
    }

    /// Cancels the calls in flight, waits for edits that have begun to write, and stops every process.
    pub async fn shut_down(&self) {
        self.closed.cancel();
        drop(self.writes.write().await);
        tokio::join!(self.ast.shut_down(), self.languages.shut_down());
    }

    fn is_enabled(&self, tool: Tool) -> bool {
        match tool {
            Tool::CodeRead => self.config.code_read.enabled,
            Tool::EditRanges => self.config.versioned_edit.enabled,
            Tool::AstGrep => self.config.ast.grep_enabled,
            Tool::Lsp => self.config.lsp.enabled,
        }
    }

    /// Runs `work`, and drops it if the call is cancelled or the toolbox shuts down.
    pub(crate) async fn interruptible<T>(
        &self,
        tool: Tool,
        call: &Call,
        work: impl Future<Output = Result<T, ToolError>>,
    ) -> Result<T, ToolError> {
        if !self.is_enabled(tool) {
            return Err(ToolError::new(ErrorCode::Unavailable, format!("{} is switched off", tool.name())));
        }
        let (closed, cancelled) = (std::pin::pin!(self.closed.cancelled()), std::pin::pin!(call.cancel.cancelled()));
        let cause = match select(select(closed, cancelled), std::pin::pin!(work)).await {
            Either::Right((outcome, _)) => return outcome,
            Either::Left((Either::Left(_), _)) => "the tools were reconfigured or stopped, so the call was cancelled",
            Either::Left(_) => "the call was cancelled",
        };
        Err(ToolError::new(ErrorCode::Cancelled, format!("{cause}; nothing was changed")))
    }
}
