//! The base protocol: a `Content-Length` header, an empty line, and that many bytes.

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};

use crate::Error;
use crate::error::excerpt;

/// The most that the headers of one frame may take.
pub const MAX_HEADER_BYTES: usize = 8192;

/// Frames one message.
pub fn encode(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

/// Reads the body of the next frame. Memory grows with the bytes that arrive, not with the announced length.
///
/// # Errors
///
/// [`Error::TooLarge`] for a body over `limit` bytes, [`Error::Garbage`] for bad headers, and [`Error::Closed`]
/// at the end of the stream. After any of them the stream cannot be read further.
pub async fn read(input: &mut (impl AsyncBufRead + Unpin), limit: usize) -> Result<Vec<u8>, Error> {
    let size = read_headers(input).await?;
    if size > limit as u64 {
        return Err(Error::TooLarge { size, limit });
    }
    let mut body = Vec::with_capacity(size.min(1 << 16) as usize);
    match input.take(size).read_to_end(&mut body).await {
        Ok(count) if count as u64 == size => Ok(body),
        _ => Err(Error::Closed),
    }
}

async fn read_headers(input: &mut (impl AsyncBufRead + Unpin)) -> Result<u64, Error> {
    let mut input = input.take(MAX_HEADER_BYTES as u64);
    let mut size = None;
    let mut bytes = Vec::new();
    loop {
        bytes.clear();
        input.read_until(b'\n', &mut bytes).await.map_err(|_| Error::Closed)?;
        if !bytes.ends_with(b"\n") {
            return Err(match input.limit() {
                0 => Error::Garbage(format!("headers of over {MAX_HEADER_BYTES} bytes")),
                _ => Error::Closed,
            });
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_end();
        if line.is_empty() {
            return size.ok_or_else(|| Error::Garbage("a frame without Content-Length".into()));
        }
        let garbage = || Error::Garbage(format!("{:?}", excerpt(line)));
        let (name, value) = line.split_once(':').ok_or_else(garbage)?;
        if name.eq_ignore_ascii_case("content-length") {
            if size.replace(value.trim().parse().map_err(|_| garbage())?).is_some() {
                return Err(garbage());
            }
        } else if !name.eq_ignore_ascii_case("content-type") {
            // The protocol has only these two headers, so this is a log line that happens to hold a colon.
            return Err(garbage());
        }
    }
}
