//! The lifetime of a started program, the same for every way of starting one.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

const STDERR_TAIL_BYTES: usize = 2048;
const EXPLANATION_BYTES: usize = 300;

/// A program together with all that it started. Dropping this ends them.
#[derive(Debug)]
pub struct Child {
    stop: CancellationToken,
    exit: watch::Receiver<Option<Exit>>,
    stderr: Arc<Mutex<Vec<u8>>>,
}

/// The side of a [`Child`] that an implementation of [`Processes`](super::Processes) holds.
#[derive(Debug)]
pub struct Keeper {
    stop: CancellationToken,
    exit: watch::Sender<Option<Exit>>,
    stderr: Arc<Mutex<Vec<u8>>>,
}

/// How a program ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// It exited with this status.
    Code(i32),
    /// It was killed by the signal of this name or number.
    Signal(String),
    /// It never ran, or was lost from sight, for this reason.
    Failed(String),
}

impl Child {
    /// A child, and the means to carry out its wishes and report on it.
    pub fn new() -> (Self, Keeper) {
        let (sender, exit) = watch::channel(None);
        let child = Self { stop: CancellationToken::new(), exit, stderr: Arc::default() };
        let keeper = Keeper { stop: child.stop.clone(), exit: sender, stderr: Arc::clone(&child.stderr) };
        (child, keeper)
    }

    /// Waits until the program and all that it started are gone.
    pub async fn exit(&self) -> Exit {
        let exit = self.exit.clone().wait_for(Option::is_some).await.ok().and_then(|exit| exit.clone());
        exit.unwrap_or_else(|| Exit::Failed("its host shut down".to_owned()))
    }

    /// Whether [`exit`](Self::exit) would return at once.
    pub fn has_exited(&self) -> bool {
        self.exit.borrow().is_some() || self.exit.has_changed().is_err()
    }

    /// Begins to end the program and all that it started.
    pub fn stop(&self) {
        self.stop.cancel();
    }

    /// Ends the program and all that it started, and waits until they are gone.
    pub async fn terminate(&self) -> Exit {
        self.stop();
        self.exit().await
    }

    /// For a program that has failed or closed its output: how it ended, and the last thing that it said.
    /// It is terminated unless it ends within two seconds.
    pub async fn explain_end(&self) -> String {
        let exit = match tokio::time::timeout(Duration::from_secs(2), self.exit()).await {
            Ok(exit) => exit,
            Err(_) => self.terminate().await,
        };
        let errors = self.stderr_tail().split_whitespace().collect::<Vec<_>>().join(" ");
        let last = &errors[errors.ceil_char_boundary(errors.len().saturating_sub(EXPLANATION_BYTES))..];
        if last.is_empty() { exit.to_string() } else { format!("{exit}: {last}") }
    }

    /// The last 2 KiB of its standard error, trimmed.
    pub fn stderr_tail(&self) -> String {
        String::from_utf8_lossy(&self.stderr.lock()).trim().to_owned()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}

impl Keeper {
    /// Waits until the program is to be ended.
    pub async fn stop_requested(&self) {
        self.stop.cancelled().await;
    }

    /// Records some of its standard error.
    pub fn push_stderr(&self, bytes: &[u8]) {
        let mut tail = self.stderr.lock();
        tail.extend(&bytes[bytes.len().saturating_sub(STDERR_TAIL_BYTES)..]);
        let excess = tail.len().saturating_sub(STDERR_TAIL_BYTES);
        tail.drain(..excess);
    }

    /// Reports that the program and all that it started are gone.
    pub fn exited(&self, exit: Exit) {
        self.exit.send_replace(Some(exit));
        self.stop.cancel();
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Code(code) => write!(formatter, "exit status {code}"),
            Self::Signal(signal) => write!(formatter, "signal {signal}"),
            Self::Failed(reason) => formatter.write_str(reason),
        }
    }
}
