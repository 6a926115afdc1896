//! [`Processes`] over DSH's `ctx.sandbox` and `ctx.subprocess`.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use futures_channel::oneshot;
use serde::Deserialize;
use serde::de::IgnoredAny;
use sightline_coding_tools::process::{
    Child, Confined, Confinement, Enforcement, Exit, Keeper, Process, ProcessError, Processes,
};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};

use crate::link::{Payload, Port};

/// The most bytes in one hop to JavaScript, and waiting for one.
const PIPE_BYTES: usize = 512 << 10;

/// How long standard error may stay open after the end, held by a process that escaped.
const DRAIN_TIME: Duration = Duration::from_secs(1);

pub(super) struct DshProcesses {
    pub(super) port: Port,
    pub(super) session: String,
    pub(super) directory: String,
}

#[derive(Deserialize)]
struct Wrapped {
    argv: Vec<String>,
    #[serde(default)]
    enforcement: serde_json::Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Ended {
    exit_code: Option<i32>,
    signal: Option<String>,
}

#[async_trait]
impl Processes for DshProcesses {
    async fn confine(&self, argv: &[String], confinement: &Confinement) -> Result<Confined, ProcessError> {
        let (mode, root) = match confinement {
            Confinement::ReadOnly => ("read-only", &self.directory),
            Confinement::Scratch(directory) => ("workspace-write", directory),
        };
        let wrapped = self.port.ask("confine", (argv, mode, root, &self.session), Payload::None).await;
        let wrapped: Option<Wrapped> = wrapped.map_err(|thrown| ProcessError::NoSandbox(thrown.message))?;
        let Wrapped { argv, enforcement } = wrapped.ok_or_else(|| {
            ProcessError::NoSandbox("this DSH profile lacks the `sandbox` or `subprocess` service".into())
        })?;
        let enforcement = match enforcement.as_str() {
            Some("full") => Enforcement::Full,
            Some("partial") => Enforcement::Partial,
            _ => Enforcement::Unknown,
        };
        Ok(Confined { argv, enforcement })
    }

    async fn spawn(&self, argv: &[String], cwd: &str, env: &BTreeMap<String, String>) -> Result<Process, ProcessError> {
        static LAST_ID: AtomicU32 = AtomicU32::new(0);
        let remote = Remote { port: self.port.clone(), id: LAST_ID.fetch_add(1, Ordering::Relaxed) };
        let request = serde_json::json!([remote.id, argv, cwd, env]);
        let ((stdin, input), (output, stdout)) = (duplex(PIPE_BYTES), duplex(PIPE_BYTES));
        let (child, keeper) = Child::new();
        let (report, started) = oneshot::channel();
        // A task of its own, so that the process is ended even if this call is dropped while it starts.
        tokio::spawn(async move {
            let outcome = remote.port.ask::<IgnoredAny>("spawn", request, Payload::None).await;
            let is_running = outcome.is_ok();
            drop(report.send(outcome));
            if is_running {
                tokio::spawn(remote.clone().carry_input(input));
                tokio::spawn(remote.clone().carry_output(output));
                remote.keep(keeper).await;
            }
        });
        let outcome = started.await.map_err(|_| ProcessError::Spawn("the host is shutting down".into()))?;
        outcome.map_err(|thrown| ProcessError::Spawn(thrown.message))?;
        Ok(Process { stdin: Box::new(stdin), stdout: Box::new(stdout), child })
    }
}

/// A process that the shim holds.
#[derive(Clone)]
struct Remote {
    port: Port,
    id: u32,
}

impl Remote {
    async fn keep(&self, keeper: Keeper) {
        let mut drain = std::pin::pin!(async {
            while let Some(chunk) = self.read("stderr").await {
                keeper.push_stderr(&chunk);
            }
        });
        let mut end = std::pin::pin!(async {
            let mut ended = std::pin::pin!(self.port.ask::<Ended>("processEnded", [self.id], Payload::None));
            tokio::select! {
                ended = &mut ended => return ended,
                () = keeper.stop_requested() => self.port.tell("terminate", [self.id]),
            }
            ended.await
        });
        let ended = tokio::select! {
            () = &mut drain => end.await,
            ended = &mut end => {
                let _ = tokio::time::timeout(DRAIN_TIME, drain).await;
                ended
            }
        };
        keeper.exited(match ended {
            Ok(Ended { exit_code: Some(code), .. }) => Exit::Code(code),
            Ok(Ended { signal, .. }) => Exit::Signal(signal.unwrap_or_default()),
            Err(thrown) => Exit::Failed(thrown.message),
        });
    }

    async fn carry_input(self, mut input: DuplexStream) {
        let mut chunk = vec![0; PIPE_BYTES];
        while let Ok(length @ 1..) = input.read(&mut chunk).await {
            let payload = Payload::Bytes(chunk[..length].to_vec());
            if self.port.ask::<IgnoredAny>("writeInput", [self.id], payload).await.is_err() {
                break;
            }
        }
        self.port.tell("closeInput", [self.id]);
    }

    /// Reads to the end even if nobody listens, so that the shim lets go of the stream.
    async fn carry_output(self, mut output: DuplexStream) {
        while let Some(chunk) = self.read("stdout").await {
            let _ = output.write_all(&chunk).await;
        }
    }

    async fn read(&self, stream: &str) -> Option<Bytes> {
        self.port.ask_bytes("readOutput", (self.id, stream)).await.ok().filter(|chunk| !chunk.is_empty())
    }
}
