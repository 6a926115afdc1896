//! The switches of the Coding tools card: which keys a browser may change, and what a bad saved value means.

use std::collections::BTreeMap;

use napi_derive::napi;
use serde_json::Value;
use sightline_coding_tools::Config;

use crate::{
    config,
    link::{from_json, json},
    tools::ROW,
};

/// One boolean of the configuration that can be saved, under `name` or under `section.key`.
#[napi(object, object_from_js = false)]
#[derive(Clone, Copy)]
pub struct Switch {
    /// The flat name, which is what the card saves. Saved settings depend on it, so it never changes.
    pub name: &'static str,
    /// The section of the configuration.
    pub section: &'static str,
    /// The key within it.
    pub key: &'static str,
    /// Whether it protects the user. If so a bad value means the default, whatever the row says.
    pub protects: bool,
}

/// Nothing else is editable: no path, command, variable or limit.
pub(crate) const SWITCHES: [Switch; 7] = [
    Switch::tool("codeReadEnabled", "codeRead", "enabled"),
    Switch::tool("editRangesEnabled", "versionedEdit", "enabled"),
    Switch::tool("astGrepEnabled", "ast", "grepEnabled"),
    Switch::tool("lspEnabled", "lsp", "enabled"),
    Switch::protection("requireEditApproval", "approvals", "editRanges"),
    Switch::protection("requireProcessStartApproval", "approvals", "processStart"),
    Switch::protection(WINDOWS_OPT_IN, "processPolicy", WINDOWS_OPT_IN),
];

const WINDOWS_OPT_IN: &str = "allowWindowsPartialReadOnlyProcessConfinement";

/// The state of every switch.
#[napi(object, object_from_js = false)]
pub struct Positions {
    /// By flat name.
    pub values: BTreeMap<String, bool>,
    /// One line for each value that was not used.
    pub warnings: Vec<String>,
}

/// The keys that a browser may change.
#[napi(catch_unwind)]
pub fn switches() -> Vec<Switch> {
    SWITCHES.into()
}

/// Reads the switches from the row's configuration, then from the saved settings. Both are JSON, and may hold anything.
#[napi(catch_unwind)]
pub fn switch_positions(row: String, saved: String) -> napi::Result<Positions> {
    Ok(positions(&[from_json(&row)?, from_json(&saved)?]))
}

/// The configuration that `row` and the `saved` switches amount to. Equal configurations give equal JSON.
#[napi(catch_unwind)]
pub fn configuration(row: String, saved: String) -> napi::Result<String> {
    let layers = [from_json(&row)?, from_json(&saved)?];
    let values = positions(&layers).values;
    let [mut merged, _] = layers;
    if let Some(merged) = merged.as_object_mut() {
        for switch in SWITCHES {
            merged.remove(switch.name);
            let Some(&value) = values.get(switch.name) else { continue };
            // A section of another type is left for the parser to report.
            if let section @ (Value::Null | Value::Object(_)) = merged.entry(switch.section).or_insert(Value::Null) {
                section[switch.key] = value.into();
            }
        }
    }
    Ok(json(&config::parse::<Config>(ROW, &merged.to_string())?))
}

fn positions(layers: &[Value]) -> Positions {
    let defaults = serde_json::json!(Config::default());
    let mut positions = Positions { values: BTreeMap::new(), warnings: Vec::new() };
    for switch in SWITCHES {
        let Some(default) = defaults[switch.section][switch.key].as_bool() else { continue };
        let mut position = default;
        let paths = [&[switch.section, switch.key][..], &[switch.name]];
        for (layer, path) in layers.iter().flat_map(|layer| paths.map(|path| (layer, path))) {
            match read(layer, path) {
                Ok(value) => position = value.unwrap_or(position),
                Err(NotBoolean) => {
                    position = if switch.protects { default } else { position };
                    let key = path.join(".");
                    positions.warnings.push(format!("{ROW}: `{key}` must be true or false; using {position}"));
                }
            }
        }
        positions.values.insert(switch.name.to_owned(), position);
    }
    positions
}

struct NotBoolean;

fn read(value: &Value, path: &[&str]) -> Result<Option<bool>, NotBoolean> {
    match (value, path) {
        (Value::Bool(position), []) => Ok(Some(*position)),
        (Value::Object(fields), [key, rest @ ..]) => fields.get(*key).map_or(Ok(None), |field| read(field, rest)),
        // YAML reads a section with nothing under it as null.
        (Value::Null, [_, ..]) => Ok(None),
        _ => Err(NotBoolean),
    }
}

impl Switch {
    const fn tool(name: &'static str, section: &'static str, key: &'static str) -> Self {
        Self { name, section, key, protects: false }
    }

    const fn protection(name: &'static str, section: &'static str, key: &'static str) -> Self {
        Self { name, section, key, protects: true }
    }
}
