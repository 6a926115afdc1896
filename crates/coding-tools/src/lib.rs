#![doc = include_str!("../README.md")]

mod approval;
mod arguments;
pub mod ast_grep;
mod call;
pub mod code_read;
mod config;
pub mod edit_ranges;
mod error;
mod listing;
#[cfg(feature = "local")]
mod local;
pub mod lsp;
mod paging;
mod paths;
pub mod process;
mod reply;
mod schema;
mod toolbox;
mod version;

pub use call::{Approval, Call, Host, Sandbox, SandboxMode};
pub use config::{Approvals, Config, ConfigError, Debugging, ProcessPolicy};
pub use error::{ErrorCode, ToolError};
#[cfg(feature = "local")]
pub use local::LocalHost;
pub use reply::{Card, FileDiff, Reply, SearchFile, SearchLine};
pub use schema::Definition;
pub use sightline_observation_core as observation;
pub use tokio_util::sync::CancellationToken;
pub use toolbox::{Tool, Toolbox};
