//! The guard against repositories made by real `git`, with `git rev-parse` as the oracle.
#![allow(clippy::disallowed_methods, clippy::unwrap_used)]

mod config;
mod decision;
mod fixture;
mod identity;
mod launcher;
mod replay;
