//! The crate's tests, as one binary.
#![allow(clippy::unwrap_used)]

mod calls;
mod fuzz;
mod grammars;
mod survey;
