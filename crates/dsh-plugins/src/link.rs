//! Runs Rust futures that call DSH's services.
//!
//! A job is polled on Node's thread, inside [`Link::drain`], so a request for a small file costs no change of thread.
//! What a job asks for waits in an outbox until the shim collects it. Other threads wake the shim to do so.

use std::{
    collections::{HashMap, VecDeque},
    panic::AssertUnwindSafe,
    sync::{Arc, OnceLock},
};

use async_task::Runnable;
use bytes::Bytes;
use bytestring::ByteString;
use futures_channel::oneshot;
use futures_util::FutureExt;
use napi::{
    Env, JsStringUtf16, Status,
    bindgen_prelude::{Buffer, Function, Object, Uint8Array},
    threadsafe_function::{ThreadsafeFunction, ThreadsafeFunctionCallMode},
};
use napi_derive::napi;
use parking_lot::Mutex;
use serde::{Serialize, de::DeserializeOwned};
use sightline_coding_tools::CancellationToken;
use sightline_observation_core::offload;
use tokio::runtime::Runtime;

/// The shim's end of the connection.
#[napi]
pub struct Link(Arc<Shared>);

/// Rust's end of the connection, for one job. It still serves the plugin's own services after the job has ended.
#[derive(Clone)]
pub(crate) struct Port {
    shared: Arc<Shared>,
    job: u32,
}

/// What travels beside a request's JSON.
pub(crate) enum Payload {
    None,
    Text(ByteString),
    /// Text that V8 takes over without a copy.
    Utf16(Vec<u16>),
    Bytes(Vec<u8>),
}

/// What a service threw.
#[derive(Debug)]
pub(crate) struct Thrown {
    pub(crate) code: String,
    pub(crate) message: String,
}

struct Shared {
    wake: ThreadsafeFunction<(), (), (), Status, false, true>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    runnable: VecDeque<Runnable>,
    outbox: Vec<Request>,
    waiting: HashMap<u32, oneshot::Sender<Result<Answer, Thrown>>>,
    cancellations: HashMap<u32, CancellationToken>,
    last_id: u32,
    /// Whether a drain is under way or already asked for.
    is_awake: bool,
}

struct Request {
    /// 0 if no answer is wanted.
    id: u32,
    job: u32,
    service: &'static str,
    json: String,
    payload: Payload,
}

enum Answer {
    Json(String),
    Bytes(Bytes),
}

static RUNTIME: OnceLock<Runtime> = OnceLock::new();

/// The threads for timers, processes and long jobs. Only the coding tools start them.
pub(crate) fn runtime() -> napi::Result<&'static Runtime> {
    if let Some(runtime) = RUNTIME.get() {
        return Ok(runtime);
    }
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(2).thread_name("sightline").enable_all().build()?;
    Ok(RUNTIME.get_or_init(|| runtime))
}

#[napi]
impl Link {
    /// `wake` has to call [`drain`](Self::drain).
    #[napi(constructor, catch_unwind)]
    pub fn new(wake: Function<(), ()>) -> napi::Result<Self> {
        let wake = wake.build_threadsafe_function().weak::<true>().build()?;
        Ok(Self(Arc::new(Shared { wake, state: Mutex::default() })))
    }

    /// Runs the jobs that can go on, and hands over what they ask for.
    #[napi(catch_unwind)]
    pub fn drain<'env>(&self, env: &'env Env) -> napi::Result<Vec<Object<'env>>> {
        let _timers = RUNTIME.get().map(Runtime::enter);
        let outbox = loop {
            let mut state = self.0.state.lock();
            let next = state.runnable.pop_front();
            state.is_awake = next.is_some();
            let Some(runnable) = next else { break std::mem::take(&mut state.outbox) };
            drop(state);
            runnable.run();
        };
        outbox.into_iter().map(|request| request.into_object(env)).collect()
    }

    /// Answers request `id` with JSON. Drain next.
    #[napi(catch_unwind)]
    pub fn answer(&self, id: u32, json: String) {
        self.settle(id, Ok(Answer::Json(json)));
    }

    /// Answers request `id` with bytes, which are not copied. Drain next.
    #[napi(catch_unwind)]
    pub fn answer_bytes(&self, id: u32, bytes: Uint8Array) {
        self.settle(id, Ok(Answer::Bytes(Bytes::from_owner(bytes))));
    }

    /// Fails request `id`. Drain next.
    #[napi(catch_unwind)]
    pub fn fail(&self, id: u32, code: String, message: String) {
        self.settle(id, Err(Thrown { code, message }));
    }

    /// Cancels a job, if it is of a kind that can be cancelled.
    #[napi(catch_unwind)]
    pub fn cancel(&self, job: u32) {
        let token = self.0.state.lock().cancellations.remove(&job);
        token.inspect(CancellationToken::cancel);
    }

    pub(crate) fn port(&self, job: u32) -> Port {
        Port { shared: self.0.clone(), job }
    }

    fn settle(&self, id: u32, answer: Result<Answer, Thrown>) {
        let mut state = self.0.state.lock();
        state.is_awake = true;
        let waiting = state.waiting.remove(&id);
        drop(state);
        // The job may have been cancelled meanwhile.
        drop(waiting.map(|waiting| waiting.send(answer)));
    }
}

impl Port {
    /// Runs this port's job on Node's thread. Its value, or its panic, settles the shim's promise.
    pub(crate) fn start<T: Serialize + 'static>(&self, work: impl Future<Output = T> + Send + 'static) {
        let shared = self.shared.clone();
        let schedule = move |runnable| shared.post(|state| state.runnable.push_back(runnable));
        let (runnable, task) = async_task::spawn(self.clone().finish(work), schedule);
        task.detach();
        runnable.schedule();
    }

    /// Like [`start`](Self::start), but on the runtime's threads.
    pub(crate) fn start_apart<T: Serialize + 'static>(
        &self,
        runtime: &Runtime,
        work: impl Future<Output = T> + Send + 'static,
    ) {
        runtime.spawn(self.clone().finish(work));
    }

    /// A token that the shim cancels when the call is aborted.
    pub(crate) fn cancellation(&self) -> CancellationToken {
        self.shared.state.lock().cancellations.entry(self.job).or_default().clone()
    }

    /// Calls one of the shim's services.
    pub(crate) async fn ask<T: DeserializeOwned>(
        &self,
        service: &'static str,
        arguments: impl Serialize,
        payload: Payload,
    ) -> Result<T, Thrown> {
        match self.request(service, json(&arguments), payload).await? {
            Answer::Json(json) => serde_json::from_str(&json).map_err(|error| Thrown::malformed(service, error)),
            Answer::Bytes(_) => Err(Thrown::malformed(service, "bytes")),
        }
    }

    /// Calls a service that answers with bytes.
    pub(crate) async fn ask_bytes(&self, service: &'static str, arguments: impl Serialize) -> Result<Bytes, Thrown> {
        match self.request(service, json(&arguments), Payload::None).await? {
            Answer::Bytes(bytes) => Ok(bytes),
            Answer::Json(_) => Err(Thrown::malformed(service, "no bytes")),
        }
    }

    /// Calls a service without waiting for it.
    pub(crate) fn tell(&self, service: &'static str, arguments: impl Serialize) {
        let request = Request { id: 0, job: self.job, service, json: json(&arguments), payload: Payload::None };
        self.shared.post(|state| state.outbox.push(request));
    }

    async fn request(&self, service: &'static str, json: String, payload: Payload) -> Result<Answer, Thrown> {
        let (sender, receiver) = oneshot::channel();
        self.shared.post(|state| {
            state.last_id = state.last_id.checked_add(1).unwrap_or(1);
            state.waiting.insert(state.last_id, sender);
            state.outbox.push(Request { id: state.last_id, job: self.job, service, json, payload });
        });
        receiver.await.unwrap_or_else(|_| Err(Thrown::malformed(service, "no answer")))
    }

    async fn finish<T: Serialize>(self, work: impl Future<Output = T>) {
        let outcome = contained(work).await;
        self.shared.state.lock().cancellations.remove(&self.job);
        match outcome {
            Ok(value) => self.tell("resolve job", value),
            Err(message) => self.tell("reject job", message),
        }
    }
}

impl Shared {
    fn post(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state.lock();
        change(&mut state);
        if !std::mem::replace(&mut state.is_awake, true) {
            self.wake.call((), ThreadsafeFunctionCallMode::NonBlocking);
        }
    }
}

impl Request {
    fn into_object(self, env: &Env) -> napi::Result<Object<'_>> {
        let mut object = Object::new(env)?;
        object.set("id", self.id)?;
        object.set("job", self.job)?;
        object.set("service", self.service)?;
        object.set("json", self.json)?;
        match self.payload {
            Payload::None => {}
            Payload::Text(text) => object.set("payload", &*text)?,
            Payload::Utf16(units) => object.set("payload", JsStringUtf16::from_data(env, units)?)?,
            Payload::Bytes(bytes) => object.set("payload", Buffer::from(bytes))?,
        }
        Ok(object)
    }
}

impl Payload {
    /// V8 decodes UTF-8 slowly, and on the event loop, unless it is ASCII. Long text is converted here instead.
    pub(crate) async fn text(text: ByteString) -> Self {
        const SHORT_BYTES: usize = 64 << 10;
        offload(text.len(), move || {
            if text.len() < SHORT_BYTES || text.is_ascii() {
                return Self::Text(text);
            }
            let mut units = vec![0; text.len()];
            let length = encoding_rs::mem::convert_str_to_utf16(&text, &mut units);
            units.truncate(length);
            Self::Utf16(units)
        })
        .await
    }
}

impl Thrown {
    fn malformed(service: &str, problem: impl std::fmt::Display) -> Self {
        Self { code: String::new(), message: format!("the host's answer to `{service}` is malformed: {problem}") }
    }
}

/// The value of `work`, or the message of its panic.
pub(crate) async fn contained<T>(work: impl Future<Output = T>) -> Result<T, String> {
    AssertUnwindSafe(work).catch_unwind().await.map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!("internal error in Sightline: {}", message.unwrap_or("panic"))
    })
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("only plain data crosses the link")
}

/// Reads JSON that a shim built.
pub(crate) fn from_json<T: DeserializeOwned>(json: &str) -> napi::Result<T> {
    serde_json::from_str(json).map_err(|error| napi::Error::from_reason(error.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_job_becomes_its_error() {
        let outcome: Option<Result<(), _>> = contained(async { panic!("line {}", 7) }).now_or_never();
        assert_eq!(outcome, Some(Err("internal error in Sightline: line 7".into())));
    }
}
