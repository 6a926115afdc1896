//! The `ast` section of the configuration.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ConfigError;
use crate::config::at_least;

/// What the worker needs besides its cache.
const WORKING_BYTES: usize = 64 << 20;
const LARGEST_FILE_BYTES: u64 = 128 << 20;

/// The `ast` section of the configuration.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct AstConfig {
    /// Offer `ast_grep`.
    pub grep_enabled: bool,
    /// The absolute path of an ast-grep CLI to run in place of the bundled worker. Empty for the worker.
    pub executable: String,
    /// The largest file that is searched. At most 128 MiB.
    pub max_file_bytes: u64,
    /// The most files and directories that one search walks over.
    pub max_files: usize,
    /// The most matches on a page, and the number when no `limit` is given.
    pub max_matches_per_page: usize,
    /// The most matches that can be paged through. The rest are only counted.
    pub max_total_matches: usize,
    /// The time for one search, not counting the wait for its approval.
    pub timeout_ms: u32,
    /// The time for one file. Half of `timeoutMs` applies if that is less.
    pub file_timeout_ms: u32,
    /// How long an unused worker keeps running.
    pub idle_timeout_ms: u32,
    /// A worker's memory for parsed trees and their texts. 0 switches the cache off.
    pub cache_bytes: usize,
    /// The resident size at which a worker is stopped. At least 64 MiB more than `cacheBytes`.
    pub max_memory_bytes: usize,
}

impl Default for AstConfig {
    fn default() -> Self {
        Self {
            grep_enabled: true,
            executable: String::new(),
            max_file_bytes: 2 << 20,
            max_files: 200_000,
            max_matches_per_page: 50,
            max_total_matches: 5000,
            timeout_ms: 30_000,
            file_timeout_ms: 5000,
            idle_timeout_ms: 600_000,
            cache_bytes: 256 << 20,
            max_memory_bytes: 1 << 30,
        }
    }
}

impl AstConfig {
    pub(crate) fn validate(&self) -> Result<(), ConfigError> {
        if !self.executable.is_empty() && !std::path::Path::new(&self.executable).is_absolute() {
            return Err(ConfigError::new("ast.executable", "must be an absolute path, or empty"));
        }
        if self.max_file_bytes > LARGEST_FILE_BYTES {
            return Err(ConfigError::new("ast.maxFileBytes", format!("must be at most {LARGEST_FILE_BYTES}")));
        }
        at_least("ast.maxFileBytes", self.max_file_bytes, 1)?;
        at_least("ast.maxFiles", self.max_files, 1)?;
        at_least("ast.maxMatchesPerPage", self.max_matches_per_page, 1)?;
        at_least("ast.maxTotalMatches", self.max_total_matches, 1)?;
        at_least("ast.timeoutMs", self.timeout_ms, 1)?;
        at_least("ast.fileTimeoutMs", self.file_timeout_ms, 1)?;
        at_least("ast.idleTimeoutMs", self.idle_timeout_ms, 1)?;
        at_least("ast.maxMemoryBytes", self.max_memory_bytes, self.cache_bytes.saturating_add(WORKING_BYTES))
    }

    pub(super) fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout_ms.into())
    }

    /// Leaves time for the other files, even if the first on every core is slow.
    pub(super) fn file_timeout(&self) -> Duration {
        Duration::from_millis(self.file_timeout_ms.into()).min(self.timeout() / 2)
    }
}
