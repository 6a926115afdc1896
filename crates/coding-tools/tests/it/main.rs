//! Tests of the public API.
#![allow(clippy::disallowed_methods, clippy::unwrap_used)]

mod ast_grep;
mod ast_grep_faults;
mod code_read;
mod edit_properties;
mod edit_ranges;
mod lsp;
mod process;
mod scene;
