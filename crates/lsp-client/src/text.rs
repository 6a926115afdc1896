/// Unicode's line and paragraph separators, which end a line in JavaScript but not in LSP.
const SEPARATORS: [char; 2] = ['\u{2028}', '\u{2029}'];

/// What a server counts columns in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Encoding {
    /// Bytes.
    Utf8,
    /// UTF-16 code units, the protocol's default.
    Utf16,
    /// Code points.
    Utf32,
}

impl Encoding {
    fn width(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
            Self::Utf32 => 1,
        }
    }
}

/// A place as the server names it. [`Text::offset`] turns it into a byte offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line, counted from 0.
    pub line: u32,
    /// The column, counted from 0 in units of `encoding`.
    pub column: u32,
    /// The unit of `column`.
    pub encoding: Encoding,
}

/// The text of a document, with its lines as LSP counts them: `\n`, `\r\n` and a lone `\r` each end one.
///
/// Byte offsets count from the start of the text given, but a byte order mark is neither sent nor counted as a column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    text: String,
    line_starts: Vec<usize>,
    /// Whether some of its lines end at one of the [`SEPARATORS`].
    pub(crate) has_separators: bool,
}

impl Text {
    /// Indexes the lines of `text`. For a text that a server reads, use [`Client::index`](crate::Client::index).
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        let bytes = text.as_bytes();
        let first = text.len() - text.strip_prefix('\u{feff}').unwrap_or(&text).len();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let line_starts = std::iter::once(first).chain(ends.map(|at| at + 1)).collect();
        Self { text, line_starts, has_separators: false }
    }

    pub(crate) fn also_ending_at_separators(mut self) -> Self {
        let count = self.line_starts.len();
        for separator in SEPARATORS {
            self.line_starts.extend(self.text.match_indices(separator).map(|(at, found)| at + found.len()));
        }
        self.line_starts.sort_unstable();
        Self { has_separators: self.line_starts.len() > count, ..self }
    }

    /// The text as it was given.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The byte offset of `position`, or `None` past the last line. A column past its line's end means that end.
    pub fn offset(&self, position: Position) -> Option<usize> {
        let start = *self.line_starts.get(position.line as usize)?;
        let end = self.line_starts.get(position.line as usize + 1).copied().unwrap_or(self.text.len());
        let line = self.text[start..end].trim_end_matches(['\r', '\n']);
        let column = line.len().min(position.column as usize);
        if line.as_bytes()[..column].is_ascii() {
            return Some(start + column);
        }
        let mut columns = 0;
        let inside = line.char_indices().find(|&(_, character)| {
            columns += position.encoding.width(character);
            columns > position.column as usize
        });
        Some(start + inside.map_or(line.len(), |(at, _)| at))
    }

    /// The position of the character at byte `offset`. An offset past the end means the end.
    pub fn position(&self, offset: usize, encoding: Encoding) -> Position {
        let offset = self.text.floor_char_boundary(offset).max(self.line_starts[0]);
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let column: usize = self.text[self.line_starts[line]..offset].chars().map(|each| encoding.width(each)).sum();
        Position { line: line as u32, column: column as u32, encoding }
    }

    pub(crate) fn without_mark(&self) -> &str {
        &self.text[self.line_starts[0]..]
    }
}
