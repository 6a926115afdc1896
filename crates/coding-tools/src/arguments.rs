//! Turns a model's JSON into a tool's arguments, or into a message that shows the right form.

use serde::de::DeserializeOwned;

use crate::{ToolError, listing::prefix};

/// The arguments of one tool.
pub(crate) trait Arguments: DeserializeOwned {
    /// The right form, shown after any mistake.
    const FORM: &'static str;
}

/// A mistake can quote the model's input, which may be long.
const MAX_PROBLEM_BYTES: usize = 300;

pub(crate) fn parse<T: Arguments>(json: &str) -> Result<T, ToolError> {
    let mistake = |problem: &str| {
        let problem = prefix(problem, MAX_PROBLEM_BYTES);
        ToolError::arguments(format!("{problem}. The form is {}", T::FORM))
    };
    if !json.trim_start().starts_with('{') {
        return Err(mistake("the arguments must be a JSON object"));
    }
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
        let (path, cause) = (error.path().to_string(), error.inner().to_string());
        let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
        let cause = if cause.contains("hex escape") {
            "holds a lone surrogate, which is not valid Unicode; send whole characters".into()
        } else {
            cause.replace("u32", "a whole number").replace("usize", "a whole number")
        };
        mistake(&if path == "." { cause } else { format!("{path}: {cause}") })
    })
}
