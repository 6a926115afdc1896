//! JSON-RPC over two byte streams: the queue of pending requests, deadlines and cancellation.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, AtomicUsize, Ordering};
use std::time::Instant;

use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

use crate::error::excerpt;
use crate::inbox::Inbox;
use crate::{Error, frame};

/// A server with this much unread input is given up on.
const MAX_BACKLOG_BYTES: usize = 128 << 20;

pub(crate) struct Connection {
    shared: Arc<Shared>,
    next_id: AtomicI64,
    tasks: [JoinHandle<()>; 2],
}

struct Shared {
    inbox: Arc<Inbox>,
    outgoing: mpsc::UnboundedSender<Vec<u8>>,
    backlog: AtomicUsize,
    pending: Mutex<HashMap<i64, oneshot::Sender<Message>>>,
}

#[derive(Deserialize)]
struct Message {
    id: Option<Value>,
    method: Option<String>,
    #[serde(default)]
    params: Value,
    #[serde(default)]
    result: Value,
    error: Option<Value>,
}

impl Connection {
    pub(crate) fn new(
        input: impl AsyncRead + Send + Unpin + 'static,
        output: impl AsyncWrite + Send + Unpin + 'static,
        inbox: Arc<Inbox>,
        max_message_bytes: usize,
    ) -> Self {
        let (outgoing, queue) = mpsc::unbounded_channel();
        let shared = Arc::new(Shared { inbox, outgoing, backlog: AtomicUsize::new(0), pending: Mutex::default() });
        let reader = tokio::spawn(Arc::clone(&shared).read_all(input, max_message_bytes));
        let writer = tokio::spawn(Arc::clone(&shared).write_all(output, queue));
        Self { shared, next_id: AtomicI64::new(1), tasks: [reader, writer] }
    }

    pub(crate) fn notify(&self, method: &str, params: Value) {
        self.shared.send(call(method, params));
    }

    /// Dropping the future cancels the request, as the deadline does.
    pub(crate) async fn request(&self, method: &'static str, params: Value, deadline: Instant) -> Result<Value, Error> {
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        let (sender, receiver) = oneshot::channel();
        self.shared.pending.lock().insert(id, sender);
        let _cancel = CancelIfPending { connection: self, id };
        self.shared.inbox.check()?;
        let mut message = call(method, params);
        message["id"] = id.into();
        self.shared.send(message);

        let response = tokio::time::timeout_at(deadline.into(), receiver).await.map_err(|_| Error::Timeout(method))?;
        match response {
            Ok(Message { error: None, result, .. }) => Ok(result),
            Ok(Message { error: Some(error), .. }) => Err(Error::Refused {
                method,
                code: error["code"].as_i64().unwrap_or_default(),
                message: excerpt(error["message"].as_str().unwrap_or_default()),
            }),
            Err(_) => self.shared.inbox.check().and(Err(Error::Closed)),
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.tasks.iter().for_each(JoinHandle::abort);
    }
}

struct CancelIfPending<'a> {
    connection: &'a Connection,
    id: i64,
}

impl Drop for CancelIfPending<'_> {
    fn drop(&mut self) {
        let was_pending = self.connection.shared.pending.lock().remove(&self.id).is_some();
        if was_pending {
            self.connection.notify("$/cancelRequest", json!({ "id": self.id }));
        }
    }
}

fn call(method: &str, params: Value) -> Value {
    let mut message = json!({ "method": method });
    if !params.is_null() {
        message["params"] = params;
    }
    message
}

impl Shared {
    fn send(&self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let bytes = frame::encode(&serde_json::to_vec(&message).expect("a JSON value serialises"));
        if self.backlog.fetch_add(bytes.len(), Ordering::Relaxed) > MAX_BACKLOG_BYTES {
            self.fail(Error::Backlog);
        } else if self.outgoing.send(bytes).is_err() {
            self.fail(Error::Closed);
        }
    }

    /// Records the cause first, so that each request that is woken finds it.
    fn fail(&self, cause: Error) {
        self.inbox.fail(cause);
        self.pending.lock().clear();
    }

    async fn write_all(
        self: Arc<Self>,
        mut output: impl AsyncWrite + Unpin,
        mut queue: mpsc::UnboundedReceiver<Vec<u8>>,
    ) {
        while let Some(mut bytes) = queue.recv().await {
            while let Ok(more) = queue.try_recv() {
                bytes.extend(more);
            }
            if output.write_all(&bytes).await.is_err() || output.flush().await.is_err() {
                return self.fail(Error::Closed);
            }
            self.backlog.fetch_sub(bytes.len(), Ordering::Relaxed);
        }
    }

    async fn read_all(self: Arc<Self>, input: impl AsyncRead + Unpin, limit: usize) {
        let mut input = BufReader::with_capacity(1 << 16, input);
        loop {
            if let Err(cause) = frame::read(&mut input, limit).await.and_then(|body| self.receive(&body)) {
                return self.fail(cause);
            }
            tokio::task::consume_budget().await;
        }
    }

    fn receive(&self, body: &[u8]) -> Result<(), Error> {
        let mut message: Message =
            serde_json::from_slice(body).map_err(|cause| Error::Garbage(excerpt(&cause.to_string())))?;
        match (message.method.take(), message.id.take()) {
            (Some(method), Some(id)) => self.send(match self.inbox.answer(&method, &message.params) {
                Some(result) => json!({ "id": id, "result": result }),
                None => json!({ "id": id, "error": { "code": -32601, "message": "not supported by this client" } }),
            }),
            (Some(method), None) => self.inbox.notice(&method, message.params, body.len())?,
            (None, id) => {
                if let Some(waiting) = id.and_then(|id| self.pending.lock().remove(&id.as_i64()?)) {
                    // The caller may have just given up.
                    let _ = waiting.send(message);
                }
            }
        }
        self.inbox.check()
    }
}
