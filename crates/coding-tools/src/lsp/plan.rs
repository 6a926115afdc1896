//! Which program serves a file, and how it is run. Only the operator and the presets have a say, never the repository.

use std::collections::BTreeMap;

use futures_util::future::join_all;
use globset::{Glob, GlobSet};
use serde_json::Value;
use sightline_lsp_client::{Preset, Profile};
use sightline_observation_core::{FileKind, Target};

use super::ServerConfig;
use super::context::Context;
use crate::paths;
use crate::{ErrorCode, ToolError};

const SCRATCH: &str = "${scratch}";
const COMPANION: &str = "${companion}";
const PROGRAM_SUFFIXES: &[&str] = if cfg!(windows) { &[".exe", ".cmd"] } else { &[""] };
/// What a sandbox opens, or hides, along with a scratch directory. The system's own choice is added.
const TEMPORARY_DIRECTORIES: [&str; 2] = ["/tmp", "/private/tmp"];

pub(super) struct Plan {
    pub(super) argv: Vec<String>,
    /// The preset, changed by the operator's configuration, or a careful one for an unknown server.
    pub(super) rules: Preset,
    pub(super) is_configured: bool,
    pub(super) restart_on: GlobSet,
}

impl Plan {
    /// The configured server for `path`, or else the first preset that is installed and may run here.
    pub(super) async fn find(context: &Context, path: &str) -> Result<Self, ToolError> {
        let config = context.config();
        if let Some((name, server)) = config.server_for(path) {
            let plan = Self::configured(context, name, server).await;
            return plan.map_err(|problem| unavailable(format!("cannot start {name}: {problem}")));
        }
        let mut problems = Vec::new();
        for preset in Preset::all().iter().filter(|preset| config.presets && language_id(preset, path).is_some()) {
            match Self::of_preset(context, preset).await {
                Ok(plan) => return Ok(plan),
                Err(problem) => problems.push(format!("{}: {problem}. ", preset.name)),
            }
        }
        let name = paths::name(path);
        let kind = name.rfind('.').map_or(name, |dot| &name[dot..]);
        Err(unavailable(format!(
            "no language server for {kind} files. {}The operator can name one under lsp.servers; until then, use a text search",
            problems.concat()
        )))
    }

    pub(super) fn language_id(&self, path: &str) -> Option<&str> {
        language_id(&self.rules, path)
    }

    pub(super) fn env(&self, scratch: &str) -> BTreeMap<String, String> {
        self.rules.env.iter().map(|(name, value)| (name.clone(), value.replace(SCRATCH, scratch))).collect()
    }

    pub(super) async fn profile(&self, context: &Context, scratch: &str) -> Profile {
        let mut profile = self.rules.profile.clone();
        fill(&mut profile.initialization_options, SCRATCH, &scratch.into());
        fill(
            &mut profile.settings,
            "${sitePackages}",
            &context.tree.lock().await.folders_named("site-packages").into(),
        );
        profile
    }

    async fn of_preset(context: &Context, preset: &Preset) -> Result<Self, String> {
        let directories = search_path(context).await;
        let names = || PROGRAM_SUFFIXES.iter().map(|suffix| format!("{}{suffix}", preset.program));
        let candidates: Vec<_> =
            directories.iter().flat_map(|directory| names().map(|name| paths::join(directory, &name))).collect();
        for program in files_outside(context, &candidates).await {
            let companion = find_companion(context, preset, &program).await;
            if companion.is_some() == preset.companion.is_some() {
                let mut rules = preset.clone();
                rules.languages.retain(|extension, _| context.config().server_for(extension).is_none());
                let argv = [&[program.path], &preset.args[..]].concat();
                return Self::new(context, argv, rules, companion, false).await;
            }
        }
        Err(format!("not found on PATH outside the workspace; install it with `{}`", preset.install))
    }

    async fn configured(context: &Context, name: &str, server: &ServerConfig) -> Result<Self, String> {
        // With an interpreter as the command, the server is its first argument.
        let mut programs =
            std::iter::once(&server.command).chain(server.args.first().filter(|first| paths::is_absolute(first)));
        let known = programs.find_map(|program| Some((program, recognise(program)?)));
        let mut rules = known.map(|(_, preset)| preset.clone()).unwrap_or_default();
        let mut companion = None;
        if let Some((program, preset)) = known
            && let Ok(program) = context.resolve(program).await
        {
            companion = find_companion(context, preset, &program).await;
        }

        let is_given = |flag: &str| {
            server.args.iter().any(|given| given.trim_start_matches('-').starts_with(flag.trim_start_matches('-')))
        };
        let flags = rules.args.iter().filter(|arg| arg.split_once('=').is_some_and(|(flag, _)| !is_given(flag)));
        let argv = std::iter::once(&server.command).chain(&server.args).chain(flags).cloned().collect();
        let languages = server.extensions.iter().map(|extension| {
            let given = Some(server.language_id.as_str()).filter(|id| !id.is_empty());
            (extension.clone(), given.or(language_id(&rules, extension)).unwrap_or(&extension[1..]).to_owned())
        });
        rules.languages = languages.collect();
        rules.name = name.to_owned();
        rules.env.extend(server.env.clone());
        rules.needs_scratch |= server.scratch;
        rules.needs_files_opened |= known.is_none();
        overlay(&mut rules.profile.initialization_options, server.initialization_options.clone().into());
        overlay(&mut rules.profile.settings, server.settings.clone().into());
        Self::new(context, argv, rules, companion, true).await
    }

    async fn new(
        context: &Context,
        argv: Vec<String>,
        mut rules: Preset,
        companion: Option<String>,
        is_configured: bool,
    ) -> Result<Self, String> {
        let options = &mut rules.profile.initialization_options;
        match (companion, &rules.companion) {
            (Some(found), _) => fill(options, COMPANION, &found.into()),
            (None, Some(wanted)) if options.to_string().contains(COMPANION) => {
                return Err(format!("it has no {wanted} outside the workspace; install it with `{}`", rules.install));
            }
            _ => {}
        }
        if rules.needs_scratch
            && let Some(temporary) = temporary_overlap(context).await
        {
            return Err(format!(
                "it needs a scratch directory, and with that the sandbox would open or hide {temporary}, \
                 where this workspace lies; move the workspace elsewhere"
            ));
        }
        // A server runs `node`, `python` or `cargo` by name, and must not find the repository's.
        if let Ok(path) = std::env::join_paths(search_path(context).await) {
            rules.env.entry("PATH".to_owned()).or_insert(path.to_string_lossy().into_owned());
        }
        let watched = rules.restart_on.iter().chain(rules.hazards.iter().map(|hazard| &hazard.file));
        let restart_on = GlobSet::new(watched.filter_map(|glob| Glob::new(glob).ok())).unwrap_or_default();
        Ok(Self { argv, rules, is_configured, restart_on })
    }

    /// Refuses a preset in a workspace that could make it run the repository's code.
    pub(super) async fn check_hazards(&self, context: &Context) -> Result<(), ToolError> {
        for hazard in self.rules.hazards.iter().filter(|_| !self.is_configured) {
            let files = context.tree.lock().await.files(|name| name == hazard.file);
            for path in files {
                if !context.reread(&path).await.is_ok_and(|file| !file.text.as_str().contains(&hazard.containing)) {
                    return Err(unavailable(format!(
                        "cannot start {}: {} can make it run code from the repository. If that code is trusted, \
                         the operator can name the server under lsp.servers",
                        self.rules.name,
                        context.display(&path)
                    )));
                }
            }
        }
        Ok(())
    }
}

pub(super) fn language_id<'a>(rules: &'a Preset, path: &str) -> Option<&'a str> {
    rules.languages.iter().find(|(extension, _)| paths::has_extension(path, extension)).map(|(_, id)| id.as_str())
}

/// The preset for an executable, or for a script inside the npm package that has the preset's name.
fn recognise(program: &str) -> Option<&'static Preset> {
    let package = paths::ancestors(program)
        .find(|folder| paths::ancestors(folder).next().map(paths::name) == Some("node_modules"));
    Preset::for_program(program)
        .or_else(|| Preset::all().iter().find(|preset| Some(&*preset.name) == package.map(paths::name)))
}

/// The absolute directories of `searchPath` and `PATH` that lie outside the workspace.
async fn search_path(context: &Context) -> Vec<String> {
    let inherited: Vec<_> = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    let inherited = inherited.iter().filter_map(|directory| directory.to_str());
    let directories = context.config().search_path.iter().map(String::as_str).chain(inherited);
    let resolved =
        join_all(directories.filter(|each| paths::is_absolute(each)).map(|each| context.resolve(each))).await;
    resolved.into_iter().flatten().filter(|each| is_outside(context, each)).map(|each| each.path).collect()
}

async fn find_companion(context: &Context, preset: &Preset, program: &Target) -> Option<String> {
    let wanted = preset.companion.as_deref()?;
    let candidates: Vec<_> = paths::ancestors(&program.real_path).map(|folder| paths::join(folder, wanted)).collect();
    files_outside(context, &candidates).await.into_iter().next().map(|found| found.real_path)
}

async fn files_outside(context: &Context, candidates: &[String]) -> Vec<Target> {
    let found = join_all(candidates.iter().map(|path| async {
        let target = context.resolve(path).await.ok().filter(|target| is_outside(context, target))?;
        (context.call.files.stat(&target).await.ok()??.kind == FileKind::File).then_some(target)
    }));
    found.await.into_iter().flatten().collect()
}

fn is_outside(context: &Context, target: &Target) -> bool {
    let root = &context.workspace.root;
    [&root.path, &root.real_path]
        .iter()
        .all(|root| [&target.path, &target.real_path].iter().all(|path| paths::relative(path, root).is_none()))
}

/// The temporary directory that holds the workspace or lies in it.
async fn temporary_overlap(context: &Context) -> Option<String> {
    let own = std::env::temp_dir().to_string_lossy().into_owned();
    let own = context.resolve(&own).await.map_or(own, |target| target.real_path);
    let overlaps =
        |other: &String| paths::relative(context.root(), other).or(paths::relative(other, context.root())).is_some();
    TEMPORARY_DIRECTORIES.map(str::to_owned).into_iter().chain([own]).find(overlaps)
}

fn overlay(base: &mut Value, top: Value) {
    match top {
        Value::Object(fields) => {
            for (key, value) in fields {
                if !base.is_object() {
                    *base = Value::Object(serde_json::Map::new());
                }
                overlay(&mut base[key], value);
            }
        }
        other => *base = other,
    }
}

fn fill(tree: &mut Value, placeholder: &str, value: &Value) {
    match tree {
        Value::String(text) if text == placeholder => *tree = value.clone(),
        Value::Array(items) => items.iter_mut().for_each(|item| fill(item, placeholder, value)),
        Value::Object(fields) => fields.values_mut().for_each(|field| fill(field, placeholder, value)),
        _ => {}
    }
}

pub(super) fn unavailable(message: String) -> ToolError {
    ToolError::new(ErrorCode::Unavailable, message)
}
