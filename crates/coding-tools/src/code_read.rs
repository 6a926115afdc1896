//! `code_read`: a window of a file, with a token for its exact content.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sightline_observation_core::{FileError, FileErrorKind, LineRange, LineSet, Seen, Text};

use crate::{
    Call, Card, ConfigError, Definition, Reply, ToolError, Toolbox,
    arguments::Arguments,
    config::at_least,
    listing::{one_line, prefix, push_row, row_bytes},
};

/// Room for the heading and the closing note, besides the file's name.
const FRAME_BYTES: usize = 256;
const PREVIEW_BYTES: usize = 400;

/// The `codeRead` section of the configuration.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ReadConfig {
    /// Offer `code_read`.
    pub enabled: bool,
    /// Lines in a window when no `limit` is given.
    pub default_lines: u32,
    /// The most lines in a window.
    pub max_lines: u32,
    /// The most bytes of numbered lines in a window. A window also stays under the host's spill limit.
    pub max_bytes: usize,
    /// The largest file that `code_read` and `edit_ranges` open.
    pub max_file_bytes: u64,
    /// Memory for cached file contents. 0 switches the cache off.
    pub snapshot_max_bytes: usize,
}

/// The arguments of `code_read`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadArguments {
    /// The file's path.
    #[schemars(description = "")]
    pub file: String,
    /// First line, from 1
    pub offset: Option<u32>,
    /// Number of lines
    pub limit: Option<u32>,
}

/// The value of `code_read`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Window {
    /// The file, as it was named.
    pub file: String,
    /// The token for the file's exact content.
    pub version: String,
    /// How many lines the file has.
    pub total_lines: u32,
    /// The `offset` that continues, unless the window reaches the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<u32>,
    /// The lines, each as `number:text` and a newline.
    pub lines: String,
    /// The line after those, if it is too long for any window.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unobserved_preview: Option<Preview>,
}

/// The beginning of an oversized line. It does not count as seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Preview {
    /// The line's number.
    pub line: u32,
    /// The line's full length.
    pub bytes: usize,
    /// How it begins.
    pub text: String,
}

impl Default for ReadConfig {
    fn default() -> Self {
        Self {
            enabled: true,
            default_lines: 200,
            max_lines: 2000,
            max_bytes: 256 << 10,
            max_file_bytes: 16 << 20,
            snapshot_max_bytes: 64 << 20,
        }
    }
}

impl ReadConfig {
    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        at_least("codeRead.defaultLines", self.default_lines, 1)?;
        at_least("codeRead.maxLines", self.max_lines, 1)?;
        at_least("codeRead.maxBytes", self.max_bytes, 1)?;
        at_least("codeRead.maxFileBytes", self.max_file_bytes, 1)
    }
}

impl Arguments for ReadArguments {
    const FORM: &'static str = r#"{"file": path, "offset"?: first line from 1, "limit"?: lines}"#;
}

/// The numbered lines in the text of a `code_read` reply.
pub fn rows(reply: &str) -> impl Iterator<Item = (u32, &str)> {
    reply.split('\n').skip(1).filter_map(|row| {
        let (number, line) = row.split_once(':')?;
        Some((number.parse().ok()?, line))
    })
}

pub(crate) fn definition() -> Definition {
    Definition::new::<ReadArguments, Window>(
        "code_read",
        "Read a UTF-8 file as `number:text` lines, with the version token for edit_ranges.",
    )
}

pub(crate) async fn run(tools: &Toolbox, call: &Call, arguments: ReadArguments) -> Result<Reply<Window>, ToolError> {
    let config = &tools.config.code_read;
    let ReadArguments { file, offset, limit } = arguments;
    let (offset, limit) = (offset.unwrap_or(1), limit.unwrap_or(config.default_lines).min(config.max_lines));
    if offset == 0 || limit == 0 {
        return Err(ToolError::arguments("offset and limit count from 1"));
    }
    let target = call.resolve(&file).await?;
    let snapshot = tools.snapshots.get(&*call.files, &target, config.max_file_bytes).await.map_err(with_next_step)?;
    let total_lines = snapshot.text.line_count();
    if offset > total_lines.max(1) {
        return Err(ToolError::arguments(format!("offset {offset} is past the end: {file} has {total_lines} lines")));
    }

    let name = one_line(&file);
    let frame = FRAME_BYTES + PREVIEW_BYTES + name.len();
    let max_bytes = config.max_bytes.min(call.host.max_reply_bytes().saturating_sub(frame));
    let (lines, shown, preview) = page(&snapshot.text, LineRange::counted(offset, limit), max_bytes);
    let last = preview.as_ref().map_or(shown.end, |preview| preview.line);
    let window = Window {
        file,
        version: tools.versions.token(snapshot.text.hash()),
        total_lines,
        next_offset: (last < total_lines).then_some(last + 1),
        lines,
        unobserved_preview: preview,
    };
    let shown = LineSet::from(shown);
    Ok(Reply {
        text: render(&name, &window, &snapshot.text),
        value: window,
        card: Some(Card::Read { path: target.path, offset, total_lines }),
        seen: vec![Seen::new(&snapshot, &call.id, shown.clone(), shown)],
        completes: Some(snapshot),
    })
}

/// Says what to do about a file that cannot be opened.
pub(crate) fn with_next_step(error: FileError) -> ToolError {
    let step = match error.kind {
        FileErrorKind::TooLarge => " (codeRead.maxFileBytes); use a shell command on it",
        FileErrorKind::NotFound => "; check the path",
        FileErrorKind::NotRegular => "; name a text file",
        _ => "",
    };
    FileError::new(error.kind, error.message + step).into()
}

/// As many of the `wanted` lines as fit, and a preview of the next if it would not even fit alone.
fn page(text: &Text, wanted: LineRange, max_bytes: usize) -> (String, LineRange, Option<Preview>) {
    let mut rows = String::with_capacity(text.span(wanted).len().saturating_mul(2).min(max_bytes));
    let mut shown = LineRange::counted(wanted.start, 0);
    for (number, line) in wanted.numbers().map_while(|number| Some((number, text.line(number)?))) {
        let bytes = row_bytes(number, line);
        if rows.len() + bytes > max_bytes {
            let start = prefix(line, PREVIEW_BYTES.min(max_bytes / 2));
            let preview = || Preview { line: number, bytes: line.len(), text: start.to_owned() };
            return (rows, shown, (bytes > max_bytes).then(preview));
        }
        push_row(&mut rows, number, line);
        shown.end = number;
    }
    (rows, shown, None)
}

fn render(name: &str, window: &Window, content: &Text) -> String {
    let Window { version, total_lines, lines, .. } = window;
    let note = if content.is_one_line_by_cr() { ", as CR alone ends no line" } else { "" };
    let mut text = format!("{name} version {version}, {total_lines} lines{note}\n{lines}");
    if let Some(Preview { line, bytes, text: start }) = &window.unobserved_preview {
        text += &format!(
            "(line {line} is too long to show or to edit by line, {bytes} bytes; unobserved preview: {start}…)\n"
        );
    }
    match window.next_offset {
        Some(next) => text += &format!("(continue at offset {next})"),
        None => drop(text.pop()),
    }
    text
}
