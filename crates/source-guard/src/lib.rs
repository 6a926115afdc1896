#![doc = include_str!("../README.md")]
// Git's files describe this machine's checkout, so no provider stands between us and the disk.
#![allow(clippy::disallowed_methods)]

mod config;
mod guard;
mod launcher;
mod paths;
mod reftable;
mod skill;
mod worktree;

pub use config::{Config, ConfigError};
pub use guard::{Call, Decision, Denial, Guard, Unarmed};
pub use skill::{Event, SKILL_TOOL, SkillReplay};
pub use worktree::{Worktree, WorktreeError};
