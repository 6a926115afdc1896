//! Tool definitions, generated from the argument and value types.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde::Serialize;
use serde_json::{Map, Value};

/// A tool as it is offered to a model.
///
/// The schemas use only `type`, `properties`, `required`, `additionalProperties`, `items`, `enum`, `oneOf` and
/// `description`, which every host accepts and which costs few tokens.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Definition {
    /// The tool's name.
    pub name: &'static str,
    /// What it does, for the model.
    pub description: &'static str,
    /// The JSON Schema of its arguments.
    pub parameters: Value,
    /// The JSON Schema of its value.
    pub output: Value,
    /// Whether it changes nothing, and so may run beside other calls.
    pub read_only: bool,
}

impl Definition {
    /// The doc comments of `A`'s fields become their descriptions, unless `#[schemars(description = "")]` says not.
    pub(crate) fn new<A: JsonSchema, V: JsonSchema>(name: &'static str, description: &'static str) -> Self {
        let generator = |settings: SchemaSettings| settings.with(|s| s.inline_subschemas = true).into_generator();
        let parameters = generator(SchemaSettings::draft07()).root_schema_for::<A>();
        let output = generator(SchemaSettings::draft07().for_serialize()).root_schema_for::<V>();
        Self {
            name,
            description,
            parameters: plain(parameters.as_value(), true),
            output: plain(output.as_value(), false),
            read_only: true,
        }
    }
}

fn plain(schema: &Value, describe_fields: bool) -> Value {
    let is_null = |schema: &&Value| schema["type"] == "null" || **schema == "null" || schema.is_null();
    let choices = |list: &Value| list.as_array().map(|list| list.iter().filter(|it| !is_null(it)).cloned().collect());
    let alternatives: Option<Vec<Value>> = choices(&schema["anyOf"]).or_else(|| choices(&schema["oneOf"]));
    match alternatives.as_deref() {
        Some([only]) => return plain(only, describe_fields),
        Some(all) if all.iter().all(|choice| choice["const"].is_string()) => {
            let names: Vec<_> = all.iter().map(|choice| &choice["const"]).collect();
            return serde_json::json!({ "type": "string", "enum": names });
        }
        Some(all) => {
            let all: Vec<_> = all.iter().map(|choice| plain(choice, describe_fields)).collect();
            return serde_json::json!({ "oneOf": all });
        }
        None => {}
    }
    let field = |(name, schema): (&String, &Value)| {
        let mut field = plain(schema, describe_fields);
        if let Some(text) = schema["description"].as_str().filter(|text| describe_fields && !text.is_empty()) {
            field["description"] = text.replace('\n', " ").into();
        }
        (name.clone(), field)
    };
    let kept = schema.as_object().into_iter().flatten().filter_map(|(key, value)| {
        let value = match key.as_str() {
            "type" => choices(value).map_or_else(|| value.clone(), |types: Vec<Value>| types[0].clone()),
            "enum" => choices(value)?.into(),
            "properties" => value.as_object()?.iter().map(field).collect::<Map<_, _>>().into(),
            "items" => plain(value, describe_fields),
            "required" => value.clone(),
            "additionalProperties" => value.as_bool().unwrap_or(true).into(),
            _ => return None,
        };
        Some((key.clone(), value))
    });
    kept.collect::<Map<_, _>>().into()
}
