//! What a search needs of the worker or of an outside CLI.

use async_trait::async_trait;
use sightline_ast_worker::{Found, Language, Limits, PatternError, Plan};
use sightline_observation_core::Text;

use super::LimitReason;
use crate::ToolError;

/// Runs one query. An error ends the whole call.
#[async_trait]
pub(super) trait Engine: Sync {
    /// How the query is read in `language`.
    async fn plan(&self, language: Language) -> Result<Result<Plan, PatternError>, ToolError>;

    /// Searches the `parts` of a text, after its BOM.
    async fn search(
        &self,
        text: &Text,
        language: Language,
        parts: Vec<Language>,
        limits: Limits,
    ) -> Result<Searched, ToolError>;

    /// How many files may be under way at once.
    fn concurrency(&self) -> usize;

    /// Whether it can search the scripts and styles in a page.
    fn searches_embedded(&self) -> bool {
        true
    }
}

/// The matches in a file, and why some or all of them are missing, if they are.
pub(super) struct Searched {
    pub(super) found: Found,
    pub(super) failure: Option<Failure>,
}

pub(super) struct Failure {
    pub(super) reason: LimitReason,
    pub(super) message: String,
}

impl Searched {
    pub(super) fn whole(found: Found) -> Self {
        Self { found, failure: None }
    }

    pub(super) fn failed(reason: LimitReason, message: impl ToString) -> Self {
        Self { found: Found::default(), failure: Some(Failure { reason, message: message.to_string() }) }
    }
}
