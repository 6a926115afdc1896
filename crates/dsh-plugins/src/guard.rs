//! The source guard, as `shims/guard` calls it. A decision reads a few small files, so every export is synchronous.

use std::path::Path;

use camino::Utf8Path;
use napi::bindgen_prelude::Object;
use napi_derive::napi;
use sightline_source_guard::{Event, Guard, SKILL_TOOL, SkillReplay};

use crate::config;

const ROW: &str = "source-guard";

/// The names in the `package.json` files of DSH's repository: its root, and its command line.
const DSH_PACKAGES: [&str; 2] = ["@deepseek-ai/dsh-root", "@deepseek-ai/dsh"];

/// The guard of one row.
#[napi]
pub struct SourceGuard(Guard);

/// A skill, as DSH lists and loads it.
#[napi(object)]
pub struct Skill {
    /// The name that the model loads it by.
    pub name: String,
    /// Its line in the catalogue.
    pub description: String,
    /// Its instructions.
    pub content: String,
}

#[napi]
impl SourceGuard {
    /// Checks the configuration. `entry_point` is the script that DSH was started with.
    #[napi(constructor, catch_unwind)]
    pub fn new(config: String, entry_point: String) -> napi::Result<Self> {
        let guard = Guard::new(&config::parse(ROW, &config)?).map_err(|error| config::invalid(ROW, error))?;
        Ok(Self(guard.or_launcher(Path::new(&entry_point), &DSH_PACKAGES)))
    }

    /// One line that says what is protected, or why nothing is.
    #[napi(catch_unwind)]
    pub fn status(&self) -> String {
        match self.0.protected() {
            Ok(own) => format!("protecting {}, on branch {}", own.root.display(), own.branch.unwrap_or_default()),
            Err(reason) => format!("protecting nothing: {reason}"),
        }
    }

    /// The skill that lifts the default denial, while there is something to deny.
    #[napi(catch_unwind)]
    pub fn skill(&self) -> Option<Skill> {
        self.0.protected().is_ok().then(|| Skill {
            name: "dsh-customize".to_owned(),
            description: "Load before changing the DSH source checkout that this session runs from.".to_owned(),
            content: include_str!("../skills/dsh-customize.md").to_owned(),
        })
    }

    /// The path that a gated call would change, as it was written.
    #[napi(catch_unwind)]
    pub fn target(&self, tool: String, arguments: Object) -> Option<String> {
        self.0.target(&tool, |name| arguments.get::<String>(name).ok().flatten())
    }

    /// The reason to deny a change of `target` to a session that has not loaded the skill.
    #[napi(catch_unwind)]
    pub fn denial(&self, target: String, directory: Option<String>) -> Option<String> {
        self.0.denial(Utf8Path::new(&target), directory.as_deref().map(Utf8Path::new)).map(|denial| denial.to_string())
    }

    /// A replay for one session.
    #[napi(catch_unwind)]
    pub fn replay(&self) -> SkillLoads {
        SkillLoads(self.0.replay())
    }
}

/// Folds one session's log. Each step returns whether a load awaits its result.
#[napi]
pub struct SkillLoads(SkillReplay);

#[napi]
impl SkillLoads {
    /// The one tool whose calls matter while no load is waiting.
    #[napi(getter, catch_unwind)]
    pub fn tool(&self) -> &'static str {
        SKILL_TOOL
    }

    /// Whether the required skill has been loaded.
    #[napi(getter, catch_unwind)]
    pub fn loaded(&self) -> bool {
        self.0.is_loaded()
    }

    /// Takes a tool call.
    #[napi(catch_unwind)]
    pub fn call(&mut self, id: String, tool: String, arguments: String) -> bool {
        self.observe(Event::ToolCall { id: &id, tool: &tool, arguments: &arguments })
    }

    /// Takes a tool result.
    #[napi(catch_unwind)]
    pub fn result(&mut self, id: String, is_error: bool) -> bool {
        self.observe(Event::ToolResult { id: &id, is_error })
    }

    /// Takes a skill that the user invoked.
    #[napi(catch_unwind)]
    pub fn invocation(&mut self, skill: String) -> bool {
        self.observe(Event::UserInvocation { skill: &skill })
    }

    fn observe(&mut self, event: Event<'_>) -> bool {
        self.0.observe(event);
        self.0.is_waiting()
    }
}
