use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lsp_types::error_codes::{CONTENT_MODIFIED, REQUEST_CANCELLED, SERVER_CANCELLED};
use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncWrite};

use crate::connection::Connection;
use crate::documents::Documents;
use crate::inbox::{Inbox, State};
use crate::{Encoding, Error, Gap, Profile, Readiness, handshake};

/// How long a server of an unknown kind gets to announce its indexing.
const ANNOUNCEMENT_GRACE: Duration = Duration::from_millis(300);
/// How long a definition waits for an index that may take many minutes.
const BRIEF_PATIENCE: Duration = Duration::from_secs(5);
const RETRY_PAUSE: Duration = Duration::from_millis(10);

/// One conversation with a language server. Dropping it closes the streams; ending the process is up to the caller.
///
/// Every future may be dropped at any time, which cancels its request and leaves the client usable.
pub struct Client {
    pub(crate) connection: Connection,
    pub(crate) inbox: Arc<Inbox>,
    pub(crate) documents: Documents,
    pub(crate) encoding: Encoding,
    started: Instant,
}

/// What a [`Client`] needs to know before it starts.
#[derive(Clone, Debug)]
pub struct Options {
    /// The absolute path of the workspace, as the server sees it.
    pub root: String,
    /// How the server behaves: a [`Preset`](crate::Preset)'s profile, or the default.
    pub profile: Profile,
    /// The bounds on memory.
    pub limits: Limits,
}

/// Bounds on what a server can make the client hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The largest message accepted. The default is 16 MiB.
    pub max_message_bytes: usize,
    /// Beyond this many, the document used longest ago is closed. The default is 64.
    pub max_open_documents: NonZeroUsize,
    /// The most diagnostics kept for all documents together, or returned for one. The default is 4 MiB.
    pub max_diagnostic_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        let max_open_documents = NonZeroUsize::new(64).expect("64 is not zero");
        Self { max_message_bytes: 16 << 20, max_open_documents, max_diagnostic_bytes: 4 << 20 }
    }
}

/// How much of the project a query depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Document,
    /// Mostly on the document, but an index can improve the answer.
    Neighbourhood,
    Project,
}

impl Client {
    /// Initialises the server whose output is `input` and whose input is `output`. Needs a tokio runtime with timers.
    ///
    /// # Errors
    ///
    /// When the server does not complete the handshake by `deadline`.
    pub async fn start(
        input: impl AsyncRead + Send + Unpin + 'static,
        output: impl AsyncWrite + Send + Unpin + 'static,
        options: Options,
        deadline: Instant,
    ) -> Result<Self, Error> {
        let (params, limits) = (handshake::initialize_params(&options), options.limits);
        let inbox = Arc::new(Inbox::new(options));
        let connection = Connection::new(input, output, Arc::clone(&inbox), limits.max_message_bytes);
        let result = connection.request("initialize", params, deadline).await?;
        let capabilities = &result["capabilities"];
        let encoding = handshake::encoding(capabilities).ok_or(Error::Malformed("initialize"))?;
        inbox.state.send_modify(|state| {
            state.encoding = encoding;
            state.offers_pull |= !matches!(capabilities["diagnosticProvider"], Value::Null | Value::Bool(false));
        });
        connection.notify("initialized", json!({}));
        let documents = Documents::new(limits.max_open_documents);
        Ok(Self { connection, inbox, documents, encoding, started: Instant::now() })
    }

    /// Why the conversation has ended, if it has. Every later request fails with this error.
    pub fn failure(&self) -> Option<Error> {
        self.inbox.check().err()
    }

    /// Whether the server has reported work, such as indexing, and has finished all of it.
    pub fn has_indexed(&self) -> bool {
        let state = self.inbox.state.borrow();
        state.busy_spells > 0 && !state.is_working()
    }

    /// Asks the server to exit, and waits until it closes its output or `deadline` passes.
    ///
    /// # Errors
    ///
    /// When the server did not agree in time. End its process either way.
    pub async fn shutdown(self, deadline: Instant) -> Result<(), Error> {
        self.connection.request("shutdown", Value::Null, deadline).await?;
        self.connection.notify("exit", Value::Null);
        match self.inbox.wait(deadline, |_| false).await {
            Ok(_) => Err(Error::Timeout("exit")),
            Err(_) => Ok(()),
        }
    }

    pub(crate) fn profile(&self) -> &Profile {
        &self.inbox.options.profile
    }

    /// Sends a request once the server is ready, and again if the server went back to work in the meantime.
    /// A server that is still at work when time runs out gives what it has, which may be null, with [`Gap::Indexing`].
    pub(crate) async fn ask(
        &self,
        method: &'static str,
        params: Value,
        reach: Reach,
        deadline: Instant,
    ) -> Result<(Value, Vec<Gap>), Error> {
        let mut patience = deadline - deadline.saturating_duration_since(Instant::now()) / 4;
        if reach == Reach::Neighbourhood && self.profile().readiness == Readiness::Background {
            patience = patience.min(Instant::now() + BRIEF_PATIENCE);
        }
        // Some servers report progress on every request, so one more spell of work cannot mean yet another try.
        let mut repeats_left = 1;
        loop {
            let was_ready = self.wait_until_ready(reach, patience).await?;
            let spells = self.inbox.state.borrow().busy_spells;
            let result = match self.connection.request(method, params.clone(), deadline).await {
                Ok(result) => result,
                Err(Error::Refused { code: CONTENT_MODIFIED | SERVER_CANCELLED | REQUEST_CANCELLED, .. })
                    if Instant::now() + RETRY_PAUSE < deadline =>
                {
                    tokio::time::sleep(RETRY_PAUSE).await;
                    continue;
                }
                Err(Error::Refused { code: -32601, .. }) => return Err(Error::Unsupported(method)),
                Err(Error::Timeout(_) | Error::Refused { .. }) if !was_ready && self.is_working() => Value::Null,
                Err(Error::Timeout(_)) if self.is_working() => {
                    return Ok((Value::Null, vec![Gap::Indexing]));
                }
                Err(error) => return Err(error),
            };
            let state = self.inbox.state.borrow();
            let interrupted = state.busy_spells != spells && self.waits_for_work(reach) && repeats_left > 0;
            if was_ready && self.is_ready(&state, reach) && !interrupted {
                return Ok((result, self.standing_gaps(&state, reach)));
            } else if Instant::now() >= patience {
                return Ok((result, vec![Gap::Indexing]));
            }
            repeats_left -= i32::from(interrupted && !state.is_working());
        }
    }

    pub(crate) async fn wait_until_ready(&self, reach: Reach, deadline: Instant) -> Result<bool, Error> {
        if self.profile().readiness == Readiness::Unknown {
            let grace = self.documents.first_opened.unwrap_or(self.started) + ANNOUNCEMENT_GRACE;
            if Instant::now() < grace {
                self.inbox.wait(grace.min(deadline), |state| state.busy_spells > 0).await?;
            }
        }
        self.inbox.wait(deadline, |state| self.is_ready(state, reach)).await
    }

    fn is_working(&self) -> bool {
        self.inbox.state.borrow().is_working()
    }

    fn waits_for_work(&self, reach: Reach) -> bool {
        match self.profile().readiness {
            Readiness::Unknown | Readiness::Quiescent => true,
            Readiness::Background => reach != Reach::Document,
            Readiness::Blocks | Readiness::Log(_) => false,
        }
    }

    fn is_ready(&self, state: &State, reach: Reach) -> bool {
        match self.profile().readiness {
            Readiness::Quiescent => state.quiescent == Some(true),
            Readiness::Log(_) => state.logged_ready,
            _ => !(self.waits_for_work(reach) && state.is_working()),
        }
    }

    fn standing_gaps(&self, state: &State, reach: Reach) -> Vec<Gap> {
        let silent = self.profile().readiness == Readiness::Unknown && state.busy_spells == 0;
        let mut gaps = Vec::from_iter(state.unhealthy.clone().map(Gap::Unhealthy));
        if reach == Reach::Project {
            gaps.extend((silent && state.quiescent.is_none()).then_some(Gap::Unconfirmed));
            gaps.extend(state.is_degraded.then_some(Gap::Degraded));
        }
        gaps
    }
}
