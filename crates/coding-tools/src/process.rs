//! The one way in which the tools start programs, and the policy that every start goes through.

mod child;
mod launch;
#[cfg(feature = "local")]
mod local;

use std::collections::BTreeMap;

use async_trait::async_trait;
use tokio::io::{AsyncRead, AsyncWrite};

pub use self::child::{Child, Exit, Keeper};
pub(crate) use self::launch::{Cleared, clear};
pub use self::launch::{Launch, launch};
#[cfg(feature = "local")]
pub use self::local::LocalProcesses;

/// A sandbox and a way to run programs: this machine's, or a host's. Its futures need a tokio runtime.
#[async_trait]
pub trait Processes: Send + Sync {
    /// Wraps `argv` so that it runs under `confinement`, and says how far that is enforced.
    async fn confine(&self, argv: &[String], confinement: &Confinement) -> Result<Confined, ProcessError>;

    /// Starts `argv` as it is, without a shell. `env` is laid over the inherited variables, from which those that
    /// look like credentials have been removed.
    async fn spawn(&self, argv: &[String], cwd: &str, env: &BTreeMap<String, String>) -> Result<Process, ProcessError>;

    /// Whether the programs run on Windows.
    fn is_windows(&self) -> bool {
        cfg!(windows)
    }
}

/// Where a program may write. Reading and the network stay open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Confinement {
    /// Nowhere.
    ReadOnly,
    /// In this directory. A host may also open the system's temporary directory to it, or hide that.
    Scratch(String),
}

/// A command line that runs a program in the sandbox.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Confined {
    /// What to spawn in place of the program's own.
    pub argv: Vec<String>,
    /// How far it holds.
    pub enforcement: Enforcement,
}

/// How far a [`Confinement`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enforcement {
    /// Every write outside it is blocked.
    Full,
    /// Some writes get through.
    Partial,
    /// The sandbox reported something else.
    Unknown,
    /// Nothing is blocked, because the embedding program chose so.
    Waived,
}

/// A running program.
pub struct Process {
    /// Its standard input. Dropping this closes it.
    pub stdin: Box<dyn AsyncWrite + Send + Unpin>,
    /// Its standard output.
    pub stdout: Box<dyn AsyncRead + Send + Unpin>,
    /// Its lifetime. Dropping this ends the program and all that it started.
    pub child: Child,
}

/// Why a program did not start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProcessError {
    /// There is no sandbox that could confine it.
    #[error("no sandbox is available: {0}")]
    NoSandbox(String),
    /// The system refused.
    #[error("{0}")]
    Spawn(String),
}
