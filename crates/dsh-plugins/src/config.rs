//! A row's configuration, which arrives as JSON text.

use std::fmt::Display;

use serde::de::DeserializeOwned;

/// Parses the configuration of `row`. The error names the key at fault.
pub(crate) fn parse<T: DeserializeOwned>(row: &str, json: &str) -> napi::Result<T> {
    // By way of a value, so that the message has no position in a text that the user never saw.
    let value: serde_json::Value = serde_json::from_str(json).map_err(|error| invalid(row, error))?;
    serde_path_to_error::deserialize(value).map_err(|error| match error.path().iter().next() {
        Some(_) => invalid(row, format_args!("`{}`: {}", error.path(), error.inner())),
        None => invalid(row, error.inner()),
    })
}

/// The error that stops `row` from loading.
pub(crate) fn invalid(row: &str, reason: impl Display) -> napi::Error {
    napi::Error::from_reason(format!("{row}: invalid configuration: {reason}"))
}
