//! The crate's tests, as one binary. They run the real shells, and judge their real output.
#![allow(clippy::disallowed_methods, clippy::unwrap_used)]

mod codegraph;
mod corpus;
mod limits;
mod oracle;
mod printed_lines;
mod readers;
mod replay;
mod support;
