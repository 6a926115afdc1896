//! Tests of the public API.
mod process;
