//! A connection to one worker process.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use parking_lot::Mutex;
use sightline_ast_worker::wire::{self, Lengths, Reply, Request, Settings, Slot, StopCause};
use sightline_observation_core::Text;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::sync::{mpsc, oneshot};

use super::kept_texts::KeptTexts;
use crate::process::{Child, Process};

/// Dropping it ends the process.
pub(super) struct Worker {
    child: Child,
    frames: mpsc::UnboundedSender<Vec<u8>>,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    waiting: HashMap<u64, oneshot::Sender<Reply>>,
    last_id: u64,
    kept: KeptTexts,
    has_answered: bool,
    is_lost: bool,
    last_words: Option<(StopCause, Option<u64>)>,
}

/// A request that the worker did not live to answer.
pub(super) struct Lost {
    /// The limit at which the worker stopped itself, if it did.
    pub(super) cause: Option<StopCause>,
    /// Whether the worker blamed this request.
    pub(super) is_culprit: bool,
    /// Whether the worker had ever answered anything.
    pub(super) had_answered: bool,
    /// Its exit status and the end of its standard error.
    pub(super) exit: String,
}

impl Worker {
    /// Of `cache_bytes`, a sixth goes to texts, since a tree is about five times the size of its text.
    pub(super) fn new(Process { stdin, stdout, child }: Process, settings: Settings) -> Self {
        let text_bytes = settings.cache_bytes / 6;
        let settings = Settings { cache_bytes: settings.cache_bytes - text_bytes, ..settings };
        let (frames, queued) = mpsc::unbounded_channel();
        let worker = Self { child, frames, state: Arc::default() };
        worker.state.lock().kept = KeptTexts::new(text_bytes);
        worker.send(&settings, &[]);
        tokio::spawn(write_frames(queued, stdin));
        let state = Arc::clone(&worker.state);
        tokio::spawn(async move {
            let _ = read_replies(BufReader::with_capacity(1 << 16, stdout), &state).await;
            state.lock().lose();
        });
        worker
    }

    pub(super) fn is_alive(&self) -> bool {
        !self.state.lock().is_lost
    }

    /// Sends `request` under an id of this connection's.
    pub(super) async fn ask(&self, request: &Request, text: Option<&Text>) -> Result<Reply, Lost> {
        let (sender, reply) = oneshot::channel();
        let id = {
            // Held while sending, so that the worker meets the slots in the order in which they were given out.
            let mut state = self.state.lock();
            let (id, slot) = (state.enrol(sender), text.and_then(|text| state.kept.slot(text)));
            let body = text.filter(|_| !matches!(slot, Some(Slot::Load(_)))).map_or("", Text::body);
            self.send(&Request { id, slot, ..request.clone() }, body.as_bytes());
            id
        };
        if let Ok(reply) = reply.await {
            return Ok(reply);
        }
        let exit = self.child.explain_end().await;
        let state = self.state.lock();
        let (cause, culprit) = state.last_words.unzip();
        Err(Lost { cause, is_culprit: culprit.flatten() == Some(id), had_answered: state.has_answered, exit })
    }

    pub(super) fn kill(&self) {
        self.state.lock().lose();
        self.child.stop();
    }

    pub(super) async fn terminate(&self) {
        self.kill();
        self.child.exit().await;
    }

    fn send(&self, message: &impl serde::Serialize, body: &[u8]) {
        let mut frame = Vec::new();
        wire::encode(message, body, &mut frame).expect("files and patterns are limited to less than a frame");
        // If the writer has ended, so has the worker, and the reader reports that.
        drop(self.frames.send(frame));
    }
}

impl State {
    fn enrol(&mut self, sender: oneshot::Sender<Reply>) -> u64 {
        self.last_id += 1;
        if !self.is_lost {
            self.waiting.insert(self.last_id, sender);
        }
        self.last_id
    }

    fn lose(&mut self) {
        self.is_lost = true;
        self.waiting.clear();
    }
}

async fn write_frames(
    mut frames: mpsc::UnboundedReceiver<Vec<u8>>,
    mut stdin: impl AsyncWrite + Unpin,
) -> io::Result<()> {
    while let Some(frame) = frames.recv().await {
        stdin.write_all(&frame).await?;
        stdin.flush().await?;
    }
    Ok(())
}

async fn read_replies(mut stdout: impl AsyncRead + Unpin, state: &Mutex<State>) -> io::Result<()> {
    loop {
        let mut prefix = [0; 8];
        stdout.read_exact(&mut prefix).await?;
        let mut header = vec![0; Lengths::parse(prefix)?.header];
        stdout.read_exact(&mut header).await?;
        let reply = serde_json::from_slice(&header)?;
        let mut state = state.lock();
        match reply {
            Reply::Planned(id, _) | Reply::Searched(id, _) => {
                state.has_answered = true;
                // Nobody waits any more if the call has failed.
                drop(state.waiting.remove(&id).map(|waiting| waiting.send(reply)));
            }
            Reply::Stopping { cause, culprit } => {
                state.last_words = Some((cause, culprit));
                return Ok(());
            }
        }
    }
}
