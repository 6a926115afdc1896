//! The messages between a host and the `sightline-ast-worker` binary.
//!
//! Each is a frame on the worker's standard input or output: the lengths of a header and of a body as two
//! little-endian `u32`, the header in JSON, then the body. The host sends [`Settings`] once and then any number of
//! [`Request`]s without waiting. Each gets one [`Reply`], in any order. The worker exits when its input ends.

use std::io::{self, Read};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Found, Language, Limits, PatternError, Plan, Query, SearchError};

/// The longest header or body, in bytes.
pub const MAX_PART_BYTES: usize = 256 << 20;

/// The first message to a worker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// The most bytes of parsed trees that are kept.
    pub cache_bytes: usize,
    /// The resident size at which the worker stops itself.
    pub memory_bytes: usize,
}

/// A question to the worker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// Chosen by the host, and repeated in the reply.
    pub id: u64,
    /// The pattern.
    pub query: Query,
    /// The language of the pattern, or of the body.
    pub language: Language,
    /// What to do.
    pub task: Task,
    /// Spares the host sending one text twice.
    #[serde(default)]
    pub slot: Option<Slot>,
}

/// A place in the worker's list of texts. The host alone decides what that list holds, and so how large it grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Slot {
    /// Cut the list to this length, then add the frame's body.
    Store(usize),
    /// The text at this index stands for the frame's body.
    Load(usize),
}

/// What a [`Request`] asks for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Task {
    /// Say how the pattern is understood.
    Plan,
    /// Search the frame's body.
    Search {
        /// The parts to search: the body's own language, those of [`Language::embedded`], or both.
        parts: Vec<Language>,
        /// The limits for this body.
        limits: Limits,
    },
}

/// A message from the worker. It has no body.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Reply {
    /// The answer to the [`Task::Plan`] with this id.
    Planned(u64, Result<Plan, PatternError>),
    /// The answer to the [`Task::Search`] with this id.
    Searched(u64, Result<Found, SearchError>),
    /// The worker's last message: it is exiting, and will answer nothing more.
    Stopping {
        /// The limit that it ran into.
        cause: StopCause,
        /// The request at fault, if that is known.
        culprit: Option<u64>,
    },
}

/// Why a worker stops itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum StopCause {
    /// A parser did not stop at its time limit.
    Time,
    /// The process outgrew [`Settings::memory_bytes`].
    Memory,
}

/// The start of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lengths {
    /// The bytes of JSON that follow.
    pub header: usize,
    /// The bytes after those.
    pub body: usize,
}

impl Lengths {
    /// Reads the first eight bytes of a frame. Fails for a part over [`MAX_PART_BYTES`].
    pub fn parse(bytes: [u8; 8]) -> io::Result<Self> {
        let both = u64::from_le_bytes(bytes);
        Self { header: both as u32 as usize, body: (both >> 32) as usize }.checked()
    }

    fn checked(self) -> io::Result<Self> {
        if self.header.max(self.body) > MAX_PART_BYTES {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "a frame is over 256 MiB"));
        }
        Ok(self)
    }
}

/// Appends one frame to `output`. Fails for a part over [`MAX_PART_BYTES`].
pub fn encode(message: &impl Serialize, body: &[u8], output: &mut Vec<u8>) -> io::Result<()> {
    let header = serde_json::to_vec(message)?;
    let lengths = Lengths { header: header.len(), body: body.len() }.checked()?;
    output.extend((lengths.header as u32).to_le_bytes());
    output.extend((lengths.body as u32).to_le_bytes());
    output.extend(header);
    output.extend(body);
    Ok(())
}

/// Reads one frame, blocking: its message and its body. Gives `None` if the input ends before a frame starts.
pub fn decode<T: DeserializeOwned>(input: &mut impl io::BufRead) -> io::Result<Option<(T, Vec<u8>)>> {
    if input.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let mut prefix = [0; 8];
    input.read_exact(&mut prefix)?;
    let lengths = Lengths::parse(prefix)?;
    let message = serde_json::from_slice(&read_part(input, lengths.header)?)?;
    Ok(Some((message, read_part(input, lengths.body)?)))
}

fn read_part(input: &mut impl Read, length: usize) -> io::Result<Vec<u8>> {
    let mut part = vec![0; length];
    input.read_exact(&mut part)?;
    Ok(part)
}
