//! A file's exact content, by line.

use std::{fmt, ops::Range};

use bytes::Bytes;
use bytestring::ByteString;
use serde::{Deserialize, Serialize};

use crate::{LineRange, line_feeds::LineFeeds};

const BOM: &str = "\u{feff}";

/// UTF-8 text with its hash and line index.
///
/// Lines count from 1 and end at LF. A CR directly before the LF belongs to the ending, any other CR to the line.
/// A BOM belongs to no line.
pub struct Text {
    content: ByteString,
    hash: ContentHash,
    line_feeds: LineFeeds,
    line_count: u32,
}

/// The BLAKE3 digest of a file's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ContentHash(blake3::Hash);

/// Why some bytes are not a [`Text`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotText {
    /// Another encoding, such as Latin-1 or UTF-16.
    #[error("is not valid UTF-8 (line {line}); convert its encoding to UTF-8 first")]
    InvalidUtf8 {
        /// The line with the first bad byte.
        line: usize,
    },
    /// A NUL byte.
    #[error("has a NUL byte (line {line}), so it is binary or UTF-16; only UTF-8 text is supported")]
    Nul {
        /// The line with the first NUL.
        line: usize,
    },
    /// Too long for the line index.
    #[error("is 4 GiB or larger")]
    TooLarge,
}

impl Text {
    /// Checks, hashes and indexes `bytes` without copying them.
    pub fn new(bytes: impl Into<Bytes>) -> Result<Self, NotText> {
        let bytes = bytes.into();
        u32::try_from(bytes.len()).map_err(|_| NotText::TooLarge)?;
        let line_feeds = LineFeeds::new(&bytes);
        let line_of = |offset| line_feeds.count_before(&bytes, offset) as usize + 1;
        let content = ByteString::try_from(bytes.clone())
            .map_err(|error| NotText::InvalidUtf8 { line: line_of(error.valid_up_to()) })?;
        if let Some(offset) = memchr::memchr(0, &bytes) {
            return Err(NotText::Nul { line: line_of(offset) });
        }
        let is_unfinished = !["", BOM].contains(&&*content) && !content.ends_with('\n');
        let line_count = line_feeds.count() + u32::from(is_unfinished);
        Ok(Self { hash: ContentHash(blake3::hash(&bytes)), content, line_feeds, line_count })
    }

    /// The whole content, BOM included.
    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// The whole content as shared bytes.
    pub fn bytes(&self) -> &Bytes {
        self.content.as_bytes()
    }

    /// The whole content as a shared string.
    pub fn shared(&self) -> &ByteString {
        &self.content
    }

    /// The content after the BOM, if there is one.
    pub fn body(&self) -> &str {
        &self.content[self.line_start(1)..]
    }

    /// The hash of the whole content.
    pub fn hash(&self) -> ContentHash {
        self.hash
    }

    /// The number of lines. A final newline starts no line, so an empty file has none.
    pub fn line_count(&self) -> u32 {
        self.line_count
    }

    /// Line `number` without its ending, if there is such a line.
    pub fn line(&self, number: u32) -> Option<&str> {
        (1..=self.line_count()).contains(&number).then(|| {
            let line = &self.content[self.span(LineRange::single(number))];
            line.strip_suffix('\n').map_or(line, |line| line.strip_suffix('\r').unwrap_or(line))
        })
    }

    /// Every line, without its ending.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &str> {
        (1..=self.line_count()).filter_map(|number| self.line(number))
    }

    /// Whether its author ended lines with CR alone, so that here all of them are one.
    pub fn is_one_line_by_cr(&self) -> bool {
        self.line_feeds.count() == 0 && self.content.trim_end_matches('\r').contains('\r')
    }

    /// The ending of line `number`: `"\n"`, `"\r\n"`, or `""` for an unfinished last line or no line.
    pub fn ending(&self, number: u32) -> &str {
        self.line(number).map_or("", |line| &self.content[self.span(LineRange::single(number))][line.len()..])
    }

    /// The byte offset at which line `number` starts, or the end of the text for a line past the last.
    pub fn line_start(&self, number: u32) -> usize {
        match number {
            0 | 1 if self.content.starts_with(BOM) => BOM.len(),
            0 | 1 => 0,
            _ if number > self.line_count => self.content.len(),
            _ => self.line_feeds.offset(self.bytes(), number - 2) + 1,
        }
    }

    /// The bytes of some lines, endings included.
    pub fn span(&self, lines: LineRange) -> Range<usize> {
        self.line_start(lines.start)..self.line_start(lines.end.saturating_add(1))
    }

    /// The line that holds the byte at `offset`. The end of the text is on the line after the last.
    pub fn line_at(&self, offset: usize) -> u32 {
        if offset < self.content.len() {
            self.line_feeds.count_before(self.bytes(), offset) + 1
        } else {
            self.line_count + 1
        }
    }

    /// About how many bytes of memory this holds.
    pub fn weight(&self) -> usize {
        self.content.len() + size_of::<u16>() * self.line_count as usize
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Text").field("bytes", &self.content.len()).field("lines", &self.line_count()).finish()
    }
}

impl ContentHash {
    /// The digest.
    pub fn as_bytes(&self) -> &[u8; 32] {
        self.0.as_bytes()
    }
}

impl From<ContentHash> for String {
    fn from(hash: ContentHash) -> Self {
        hash.0.to_hex().to_string()
    }
}

impl TryFrom<String> for ContentHash {
    type Error = String;

    fn try_from(hex: String) -> Result<Self, String> {
        hex.parse().map(Self).map_err(|_| format!("{hex:?} is not a content hash"))
    }
}
