//! The decision to allow or deny a tool call.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use camino::Utf8Path;
use serde_json::Value;

use crate::config::{Config, ConfigError, Gate};
use crate::launcher;
use crate::paths::{Location, climbs};
use crate::skill::SkillReplay;
use crate::worktree::{Checkout, Worktree, WorktreeError};

/// Denies edits to one branch of one repository. It holds no session state, so one guard serves every session.
#[derive(Debug, Clone)]
pub struct Guard {
    required_skill: String,
    gates: BTreeMap<String, Gate>,
    checkout: Result<PathBuf, Unarmed>,
}

/// A tool call that is about to run.
#[derive(Debug, Clone, Copy)]
pub struct Call<'a> {
    /// The tool's name.
    pub tool: &'a str,
    /// Its arguments, which need not be valid.
    pub arguments: &'a Value,
    /// The absolute directory against which the tool resolves a relative path, if the session has one.
    pub directory: Option<&'a Utf8Path>,
    /// Whether the session has loaded the required skill. [`Guard::replay`] finds that out.
    pub skill_loaded: bool,
}

/// What to do with a [`Call`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub enum Decision {
    /// The guard has no objection.
    Allow,
    /// Do not run the call, and show the denial to the model.
    Deny(Denial),
}

/// An edit of the protected checkout. It displays as the text for the model.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Denial {
    /// The absolute path of the target.
    pub path: PathBuf,
    /// The protected branch.
    pub branch: String,
    /// The skill whose load lifts the denial.
    pub skill: String,
}

/// Why a [`Guard`] protects nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unarmed {
    /// No checkout was named.
    #[error("`protectedCheckout` is not set")]
    NoCheckout,
    /// The harness, whose entry point is named here, does not run from its source.
    #[error("{0} is an installed copy, not a source checkout; set `protectedCheckout` to protect one")]
    InstalledCopy(PathBuf),
    /// The checkout whose root is named here is on no branch.
    #[error("{0} has a detached HEAD")]
    Detached(PathBuf),
    /// The checkout has no git identity.
    #[error(transparent)]
    Worktree(#[from] WorktreeError),
}

impl Guard {
    /// A guard over [`Config::protected_checkout`]. Without one, it protects nothing.
    pub fn new(config: &Config) -> Result<Self, ConfigError> {
        Ok(Self {
            gates: config.gates()?,
            required_skill: config.required_skill.trim().to_owned(),
            checkout: config.protected_checkout.clone().map(PathBuf::from).ok_or(Unarmed::NoCheckout),
        })
    }

    /// Where no checkout was configured, protects the one that the harness runs from.
    ///
    /// That takes an `entry_point` whose real path is in a worktree, outside `node_modules`, and under a
    /// `package.json` of that worktree that names one of `packages`. Anything else is an installed copy.
    #[must_use]
    pub fn or_launcher(self, entry_point: &Path, packages: &[&str]) -> Self {
        Self { checkout: self.checkout.or_else(|_| launcher::source_checkout(entry_point, packages)), ..self }
    }

    /// The worktree that is protected at this moment, which is always on a branch.
    pub fn protected(&self) -> Result<Worktree, Unarmed> {
        let worktree = Worktree::around(self.checkout.as_ref().map_err(Unarmed::clone)?)?;
        if worktree.branch.is_some() { Ok(worktree) } else { Err(Unarmed::Detached(worktree.root)) }
    }

    /// A replay, for one session, that looks for the required skill.
    pub fn replay(&self) -> SkillReplay {
        SkillReplay::new(&self.required_skill)
    }

    /// Judges a call by git's files as they are now. Whatever cannot be resolved is allowed.
    pub fn decide(&self, call: &Call<'_>) -> Decision {
        if call.skill_loaded {
            return Decision::Allow;
        }
        self.target(call.tool, |name| call.arguments[name].as_str())
            .and_then(|target| self.denial(Utf8Path::new(target), call.directory))
            .map_or(Decision::Allow, Decision::Deny)
    }

    /// The first half of [`decide`](Self::decide): the path that a gated call would change, as it was written.
    ///
    /// `argument` looks up a string argument by name, so that a large call is never copied.
    pub fn target<S: AsRef<str>>(&self, tool: &str, argument: impl Fn(&str) -> Option<S>) -> Option<S> {
        let gate = self.gates.get(tool)?;
        let only_reads = |reading| argument("command").is_some_and(|command| command.as_ref() == reading);
        if self.checkout.is_err() || gate.reading_command.is_some_and(only_reads) {
            return None;
        }
        argument(&gate.path_argument).filter(|path| !path.as_ref().trim().is_empty())
    }

    /// The second half of [`decide`](Self::decide): the denial for a session that has not loaded the skill.
    ///
    /// `..` means what it does to the operating system. A tool that reads it otherwise passes a path without it.
    pub fn denial(&self, target: &Utf8Path, directory: Option<&Utf8Path>) -> Option<Denial> {
        let written = directory.unwrap_or(Utf8Path::new("")).join(target).into_std_path_buf();
        if written.is_relative() {
            return None;
        }
        let location = Location::of(&written)?;
        // A tool may replace a dangling symlink or write through it, so both of its ends count.
        let branch = self.protected_branch(&location).or_else(|| self.protected_branch(&location.onward()?))?;
        let path = if climbs(&written) { location.path() } else { written.components().collect() };
        Some(Denial { path, branch, skill: self.required_skill.clone() })
    }

    fn protected_branch(&self, location: &Location) -> Option<String> {
        let target = Checkout::around_real(&location.existing).ok()?;
        let own = Checkout::around(self.checkout.as_ref().ok()?).ok()?;
        let branch = target.branch().ok()??;
        (own.branch().ok()?? == branch && own.repository().ok()? == target.repository().ok()?).then_some(branch)
    }
}

impl fmt::Display for Denial {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { path, branch, skill } = self;
        write!(
            formatter,
            "Editing \"{}\" directly is not allowed: it is inside the dsh checkout this session is running from, \
             on branch {branch}. Load the {skill} skill first and follow it — implement in a task worktree, \
             then integrate under the staging lock.",
            path.display()
        )
    }
}
