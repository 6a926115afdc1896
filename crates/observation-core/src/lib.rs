#![doc = include_str!("../README.md")]

mod change;
mod evidence;
mod files;
mod gate;
mod ledger;
mod line_feeds;
mod lines;
#[cfg(feature = "local")]
mod local;
mod offload;
mod snapshot;
mod text;

pub use change::{Change, Newlines};
pub use evidence::{Mismatch, ShownLine, Strength, Verified, verify};
pub use files::{DirEntry, FileError, FileErrorKind, FileKind, Files, Stamp, Stat, Target};
pub use gate::{Gate, Ruling, Standing};
pub use ledger::{Coverage, Edit, Ledger, LedgerLimits, Seen};
pub use lines::{LineRange, LineSet, Splice};
#[cfg(feature = "local")]
pub use local::LocalFiles;
pub use offload::offload;
pub use snapshot::{Snapshot, SnapshotCache};
pub use text::{ContentHash, NotText, Text};
