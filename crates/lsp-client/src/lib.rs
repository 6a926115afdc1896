#![doc = include_str!("../README.md")]

mod answer;
mod client;
mod connection;
mod decode;
mod diagnostics;
mod documents;
mod error;
pub mod frame;
mod handshake;
mod inbox;
mod preset;
mod profile;
mod queries;
mod text;
pub mod uri;

pub use answer::{Answer, Diagnostic, Diagnostics, Freshness, Gap, Location, Severity, Symbol};
pub use client::{Client, Limits, Options};
pub use documents::FileChange;
pub use error::Error;
pub use preset::{DiskChanges, Hazard, Preset};
pub use profile::{DiagnosticsRule, Profile, Readiness};
pub use queries::Relation;
pub use text::{Encoding, Position, Text};
