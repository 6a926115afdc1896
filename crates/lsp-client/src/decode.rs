//! The protocol's many shapes of result, as this crate's few. Entries are decoded one by one, and URIs are taken as
//! plain strings, so that one odd entry costs only itself.

use lsp_types::{DiagnosticSeverity, HoverContents, MarkedString, NumberOrString, Range};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Answer, Diagnostic, Encoding, Gap, Location, Position, Severity, Symbol, uri};

const SYMBOL_KINDS: [&str; 27] = [
    "symbol",
    "file",
    "module",
    "namespace",
    "package",
    "class",
    "method",
    "property",
    "field",
    "constructor",
    "enum",
    "interface",
    "function",
    "variable",
    "constant",
    "string",
    "number",
    "boolean",
    "array",
    "object",
    "key",
    "null",
    "enum member",
    "struct",
    "event",
    "operator",
    "type parameter",
];
/// What a kept diagnostic costs besides its text.
const DIAGNOSTIC_OVERHEAD: usize = size_of::<Diagnostic>();

/// A `Location` or a `LocationLink`.
#[derive(Deserialize)]
struct AnyLocation {
    #[serde(alias = "targetUri")]
    uri: String,
    #[serde(alias = "targetSelectionRange")]
    range: Range,
}

/// A `DocumentSymbol`, a `SymbolInformation` or a `WorkspaceSymbol`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct AnySymbol {
    name: String,
    kind: usize,
    container_name: Option<String>,
    location: Option<AnyLocation>,
    range: Option<Range>,
    selection_range: Option<Range>,
    #[serde(default)]
    children: Value,
}

#[derive(Deserialize)]
struct LspDiagnostic {
    range: Range,
    message: String,
    severity: Option<DiagnosticSeverity>,
    code: Option<NumberOrString>,
}

#[derive(Deserialize)]
struct TsserverDiagnostic {
    start: TsserverPosition,
    text: String,
    category: String,
    code: Option<u32>,
}

#[derive(Deserialize)]
struct TsserverPosition {
    line: u32,
    offset: u32,
}

pub(crate) fn hover(mut result: Value) -> Option<Vec<String>> {
    if result.is_null() {
        return Some(Vec::new());
    }
    let marked = |part| match part {
        MarkedString::String(text) => text,
        MarkedString::LanguageString(code) => format!("```{}\n{}\n```", code.language, code.value),
    };
    let text = match serde_json::from_value(result.get_mut("contents")?.take()).ok()? {
        HoverContents::Scalar(part) => marked(part),
        HoverContents::Array(parts) => parts.into_iter().map(marked).collect::<Vec<_>>().join("\n\n"),
        HoverContents::Markup(markup) => markup.value,
    };
    Some(Some(text.trim()).filter(|text| !text.is_empty()).map(str::to_owned).into_iter().collect())
}

pub(crate) fn locations(result: Value, encoding: Encoding) -> Answer<Location> {
    each(result, |found: AnyLocation| {
        Some(Location { path: uri::to_path(&found.uri)?, start: position(found.range.start, encoding) })
    })
}

/// `document` is the file of the symbols that name none.
pub(crate) fn symbols(result: Value, document: Option<&str>, encoding: Encoding) -> Answer<Symbol> {
    let mut all = Answer::default();
    let mut levels = vec![(result, None)];
    while let Some((level, parent)) = levels.pop() {
        let found = each(level, |symbol: AnySymbol| {
            let (path, whole) = match symbol.location {
                Some(location) => (uri::to_path(&location.uri)?, location.range),
                None => (document?.to_owned(), symbol.range?),
            };
            if !symbol.children.is_null() {
                levels.push((symbol.children, Some(symbol.name.clone())));
            }
            Some(Symbol {
                name: symbol.name,
                kind: SYMBOL_KINDS.get(symbol.kind).unwrap_or(&SYMBOL_KINDS[0]),
                container: symbol.container_name.filter(|name| !name.is_empty()).or_else(|| parent.clone()),
                location: Location { path, start: position(symbol.selection_range.unwrap_or(whole).start, encoding) },
                end: position(whole.end, encoding),
            })
        });
        all.items.extend(found.items);
        all.invalid += found.invalid;
    }
    all
}

pub(crate) fn diagnostics(list: Value, encoding: Encoding) -> Answer<Diagnostic> {
    each(list, |found: LspDiagnostic| {
        let severity = match found.severity {
            Some(DiagnosticSeverity::WARNING) => Severity::Warning,
            Some(DiagnosticSeverity::INFORMATION) => Severity::Information,
            Some(DiagnosticSeverity::HINT) => Severity::Hint,
            _ => Severity::Error,
        };
        let code = found.code.map(|code| match code {
            NumberOrString::Number(number) => number.to_string(),
            NumberOrString::String(text) => text,
        });
        Some(Diagnostic { severity, start: position(found.range.start, encoding), message: found.message, code })
    })
}

pub(crate) fn tsserver_diagnostics(list: Vec<Value>) -> Answer<Diagnostic> {
    each(list.into(), |found: TsserverDiagnostic| {
        let severity = match found.category.as_str() {
            "warning" => Severity::Warning,
            "message" => Severity::Information,
            "suggestion" => Severity::Hint,
            _ => Severity::Error,
        };
        let (line, column) = (found.start.line.checked_sub(1)?, found.start.offset.checked_sub(1)?);
        let start = Position { line, column, encoding: Encoding::Utf16 };
        Some(Diagnostic { severity, start, message: found.text, code: found.code.map(|code| code.to_string()) })
    })
}

/// Sorts, and keeps the most serious that fit in `room`. Returns their size. `limit` is the figure to report.
pub(crate) fn keep_within(answer: &mut Answer<Diagnostic>, room: usize, limit: usize) -> usize {
    let size = |each: &Diagnostic| DIAGNOSTIC_OVERHEAD + each.message.len() + each.code.as_ref().map_or(0, String::len);
    answer.items.sort();
    if answer.items.iter().map(size).sum::<usize>() > room {
        answer.items.dedup();
    }
    let mut bytes = 0;
    if let Some(first_over) = answer.items.iter().position(|each| {
        bytes += size(each);
        bytes > room
    }) {
        answer.items.truncate(first_over);
        answer.items.shrink_to_fit();
        answer.gaps.push(Gap::DiagnosticBytes(limit));
    }
    answer.items.iter().map(size).sum()
}

/// Converts null, one entry or a list of entries.
fn each<Raw: DeserializeOwned, T>(result: Value, mut convert: impl FnMut(Raw) -> Option<T>) -> Answer<T> {
    let entries = match result {
        Value::Null => Vec::new(),
        Value::Array(entries) => entries,
        entry => vec![entry],
    };
    let count = entries.len();
    let items: Vec<T> = entries.into_iter().filter_map(|entry| convert(serde_json::from_value(entry).ok()?)).collect();
    Answer { invalid: count - items.len(), items, gaps: Vec::new() }
}

fn position(position: lsp_types::Position, encoding: Encoding) -> Position {
    Position { line: position.line, column: position.character, encoding }
}
