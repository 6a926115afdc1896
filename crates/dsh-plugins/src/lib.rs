//! The Node addon that the three DSH plugins share. The shims in `shims/` are its only callers.
//!
//! Every export has `catch_unwind`, because a panic that reaches Node aborts DSH.

mod config;
mod files;
pub mod guard;
pub mod ledger;
pub mod link;
pub mod observer;
#[cfg(test)]
mod reference;
pub mod settings;
pub mod stock_edit;
pub mod tools;
