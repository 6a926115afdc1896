//! Calls and results as DSH's user interface shows them.

use napi_derive::napi;
use serde_json::{Value, json};
use sightline_coding_tools::{Card, Tool, code_read};

use crate::link::from_json;

/// The card for a call that is under way, as JSON.
#[napi(catch_unwind)]
pub fn present_call(tool: String, arguments: String) -> String {
    let arguments: Value = from_json(&arguments).unwrap_or_default();
    let text = |key: &str| arguments[key].as_str().unwrap_or_default();
    let (kind, title) = match Tool::named(&tool) {
        Some(Tool::CodeRead) => ("read", format!("Read {}", text("file"))),
        Some(Tool::EditRanges) => ("edit", format!("Edit {}", text("file"))),
        _ => ("search", format!("{tool} {}{} {}", text("pattern"), text("action"), text("file"))),
    };
    let line = arguments["offset"].as_u64().or(arguments["line"].as_u64()).unwrap_or(1);
    let locations = Vec::from_iter(arguments["file"].as_str().map(|path| json!({ "path": path, "line": line })));
    json!({ "card": "generic", "kind": kind, "title": title.trim_end(), "locations": locations }).to_string()
}

/// The card for a result, as JSON, from the [`Card`] kept with it and its text.
#[napi(catch_unwind)]
pub fn present_result(card: String, text: String) -> Option<String> {
    let card: Card = from_json(&card).ok()?;
    let mut view = json!(card);
    match card {
        // Kept in the log as objects, the lines would cost more than the read itself.
        Card::Read { .. } => {
            let rows = code_read::rows(&text).map(|(number, text)| json!({ "number": number, "text": text }));
            view["lines"] = rows.collect();
        }
        Card::Search { .. } => view["shape"] = "matches".into(),
        Card::Diff { .. } => {}
    }
    Some(view.to_string())
}

/// What the model is told when DSH reports a call as failed, as after a late cancellation, although `reply` says that
/// its write was committed.
#[napi(catch_unwind)]
pub fn committed_anyway(reply: String) -> String {
    format!("The call was interrupted, but its edit had already been applied. Do not repeat it.\n{reply}")
}
