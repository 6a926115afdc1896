//! Generates the tables of `docs/configuration.md` from the configuration types, and checks that the page has them.
#![allow(clippy::disallowed_methods)]

use std::fs;

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::Value;

use crate::settings::SWITCHES;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/configuration.md");

#[test]
fn the_configuration_page_is_current() {
    let tables = [
        ("switches", switch_table()),
        ("fs-observation-bridge", key_table::<sightline_source::Config>()),
        ("dsh-coding-tools", key_table::<sightline_coding_tools::Config>()),
        ("source-guard", key_table::<sightline_source_guard::Config>()),
    ];
    let page = fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let current = tables.iter().fold(page.clone(), |page, (name, table)| {
        let start = format!("<!-- generated: {name} -->\n");
        let (before, rest) = page.split_once(&start).unwrap_or_else(|| panic!("the page lacks {start}"));
        let end = rest.find("<!-- end -->").unwrap();
        [before, &start, table, &rest[end..]].concat()
    });
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(PAGE, current).unwrap();
    } else {
        assert!(
            page == current,
            "docs/configuration.md is stale: run `UPDATE_DOCS=1 cargo test -p sightline-dsh-plugins`"
        );
    }
}

fn switch_table() -> String {
    let rows = SWITCHES.map(|switch| format!("| `{}` | `{}.{}` |\n", switch.name, switch.section, switch.key));
    format!("| Saved as | Overrides |\n|---|---|\n{}", rows.concat())
}

fn key_table<T: JsonSchema>() -> String {
    let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    let mut table = "| Key | Type | Default | Meaning |\n|---|---|---|---|\n".to_owned();
    add_rows(&mut table, "", settings.into_generator().into_root_schema_for::<T>().as_value());
    table
}

fn add_rows(table: &mut String, prefix: &str, section: &Value) {
    for (name, field) in section["properties"].as_object().into_iter().flatten() {
        let key = format!("{prefix}{name}");
        if field["properties"].is_object() {
            add_rows(table, &format!("{key}."), field);
            continue;
        }
        let is_required = section["required"].as_array().is_some_and(|names| names.iter().any(|other| other == name));
        let default = match &field["default"] {
            _ if is_required => "required".to_owned(),
            Value::Null => "unset".to_owned(),
            value => format!("`{}`", value.to_string().replace("\",\"", "\", \"")),
        };
        let meaning = field["description"].as_str().unwrap_or_else(|| panic!("`{key}` has no doc comment"));
        let meaning = meaning.replace('\n', " ").replace('|', "\\|");
        table.push_str(&format!("| `{key}` | {} | {default} | {meaning} |\n", type_name(field)));
        add_rows(table, &format!("{key}.<name>."), &field["additionalProperties"]);
    }
}

fn type_name(schema: &Value) -> String {
    if let Some(choices) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        let choices = choices.iter().filter(|choice| choice["type"] != "null");
        return choices.map(type_name).collect::<Vec<_>>().join(", ");
    }
    if let Some(choices) = schema["enum"].as_array() {
        return choices
            .iter()
            .filter_map(Value::as_str)
            .map(|choice| format!("`{choice}`"))
            .collect::<Vec<_>>()
            .join(", ");
    }
    // An optional key has a list of types, with null last.
    match (schema["const"].as_str(), schema["type"].as_str().or(schema["type"][0].as_str())) {
        (Some(choice), _) => format!("`{choice}`"),
        (_, Some("array")) => format!("list of {}", type_name(&schema["items"])),
        (_, Some("object")) => "map".to_owned(),
        (_, name) => name.unwrap_or("any").to_owned(),
    }
}
