#![doc = include_str!("../README.md")]

pub mod bash;
mod call;
mod cli;
mod path;
mod plan;
pub mod powershell;
mod shell;
pub mod survey;
mod visible;

pub use call::{FinishedCall, Invocation, McpCall, NativeCall, ToolKind};
pub use cli::CliCall;
pub use path::{collapse, is_absolute, join};
pub use plan::{MAX_COMMAND_BYTES, ReadPlan, Rejection, Selection, Step};
pub use shell::{Dialect, ShellCall, Unclean};
pub use survey::Survey;
pub use visible::visible_lines;
