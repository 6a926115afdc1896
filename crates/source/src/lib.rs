#![doc = include_str!("../README.md")]

mod codegraph;
mod config;
mod context;
mod mcp_filesystem;
mod native;
mod powershell_read;
mod printed_lines;
mod registry;
mod runs;
mod serena;
mod shell_read;

pub use async_trait::async_trait;
pub use config::{Config, ConfigError, McpReader, McpServer};
pub use context::{Claim, Claims, Context};
pub use registry::{Registry, Report, Source};
pub use sightline_transport::{FinishedCall, Invocation, ToolKind};
