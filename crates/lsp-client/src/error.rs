/// Why a request has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The deadline passed. The request has been cancelled.
    #[error("did not answer {0} in time")]
    Timeout(&'static str),
    /// A stream ended or broke, which usually means that the server died.
    #[error("closed its connection")]
    Closed,
    /// The bytes received are not framed JSON-RPC.
    #[error("sent something that is not LSP: {0}")]
    Garbage(String),
    /// A frame was announced that is over the limit. Its body was not read.
    #[error("sent a message of {size} bytes, over the limit of {limit}")]
    TooLarge {
        /// The announced size.
        size: u64,
        /// The most that is accepted.
        limit: usize,
    },
    /// The server publishes diagnostics much faster than they could be used.
    #[error("sent a flood of diagnostics")]
    Flood,
    /// The server no longer reads what it is sent.
    #[error("stopped reading its input")]
    Backlog,
    /// The server answered with an error.
    #[error("refused {method}: {message}")]
    Refused {
        /// The request's method.
        method: &'static str,
        /// The JSON-RPC error code.
        code: i64,
        /// The beginning of the server's explanation.
        message: String,
    },
    /// The answer does not have the shape that the protocol gives it.
    #[error("sent a malformed answer to {0}")]
    Malformed(&'static str),
    /// The server lacks the feature.
    #[error("does not support {0}")]
    Unsupported(&'static str),
    /// The document has not been given to [`Client::sync`](crate::Client::sync), or was closed to make room.
    #[error("does not have {0} open")]
    NotOpen(String),
}

/// The beginning of a server's text, short enough for an error message.
pub(crate) fn excerpt(text: &str) -> String {
    text[..text.floor_char_boundary(300)].trim().to_owned()
}
