//! The Node addon that the three DSH plugins share. The shims in `shims/` are its only callers.
//!
//! Every export has `catch_unwind`, because a panic that reaches Node aborts DSH.

mod config;
pub mod guard;
