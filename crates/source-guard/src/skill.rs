//! Finds the load of a skill in a session's log.

use serde_json::Value;

/// The tool with which a model loads a skill.
pub const SKILL_TOOL: &str = "skill";

/// An entry of a session's log that can bear on a skill load.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event<'a> {
    /// A tool was called, by the model or by a program that it wrote.
    ToolCall {
        /// Pairs the call with its result.
        id: &'a str,
        /// The tool's name.
        tool: &'a str,
        /// The arguments as JSON text, which may be malformed.
        arguments: &'a str,
    },
    /// A call ended.
    ToolResult {
        /// The id of the call.
        id: &'a str,
        /// Whether it failed.
        is_error: bool,
    },
    /// The user invoked a skill, and its text was put before the model.
    UserInvocation {
        /// The skill's name.
        skill: &'a str,
    },
}

/// Whether one session has loaded one skill, folded from that session's own events.
///
/// Feed each event once, in order. The log is the only state, so a resumed session is replayed from its start.
/// Leave out the events that a fork inherited: each session has to load the skill itself.
#[derive(Debug, Clone)]
pub struct SkillReplay {
    skill: String,
    unanswered: Vec<String>,
    loaded: bool,
}

impl SkillReplay {
    /// A replay that has seen no event yet.
    pub fn new(skill: impl Into<String>) -> Self {
        Self { skill: skill.into(), unanswered: Vec::new(), loaded: false }
    }

    /// Takes the next event of the log.
    pub fn observe(&mut self, event: Event<'_>) {
        match event {
            Event::ToolCall { id, tool, arguments } => {
                // Providers reuse ids, and a later result belongs to the later call.
                self.forget(id);
                if tool == SKILL_TOOL && self.is_named_by(arguments) {
                    self.unanswered.push(id.to_owned());
                }
            }
            Event::ToolResult { id, is_error } => self.loaded |= self.forget(id) && !is_error,
            Event::UserInvocation { skill } => self.loaded |= skill == self.skill,
        }
    }

    /// Whether the log so far holds a successful load.
    pub fn is_loaded(&self) -> bool {
        self.loaded
    }

    /// Whether a load awaits its result. While none does, results and calls of other tools can be skipped.
    pub fn is_waiting(&self) -> bool {
        !self.unanswered.is_empty()
    }

    fn forget(&mut self, id: &str) -> bool {
        let position = self.unanswered.iter().position(|unanswered| unanswered == id);
        position.map(|position| self.unanswered.swap_remove(position)).is_some()
    }

    fn is_named_by(&self, arguments: &str) -> bool {
        serde_json::from_str::<Value>(arguments).is_ok_and(|arguments| arguments["name"] == self.skill)
    }
}
