//! Finds the files that `paths` stand for.

use std::collections::HashSet;

use futures_util::future::{join_all, try_join, try_join_all};
use futures_util::stream::{FuturesUnordered, StreamExt};
use sightline_ast_worker::Language;
use sightline_observation_core::{DirEntry, FileError, FileErrorKind, FileKind, Stamp, Stat, Target};

use super::ignore_rules::IgnoreRules;
use crate::paths::{relative, separators};
use crate::{Call, ErrorCode, ToolError};

const CONCURRENT_LISTINGS: usize = 32;

/// A file to search.
pub(super) struct Candidate {
    /// What replies call it.
    pub(super) name: String,
    pub(super) target: Target,
    pub(super) stamp: Option<Stamp>,
    pub(super) size: Option<u64>,
    pub(super) language: Language,
    /// The languages to search it in: its own, those embedded in it, or both.
    pub(super) parts: Vec<Language>,
}

#[derive(Default)]
pub(super) struct Walked {
    /// In order of name.
    pub(super) files: Vec<Candidate>,
    /// The directories that could not be listed, and why.
    pub(super) unlisted: Vec<(String, FileError)>,
    pub(super) skipped: Skipped,
    /// Whether `paths` named one file and nothing else.
    pub(super) is_one_file: bool,
}

/// What was passed over.
#[derive(Clone, Copy, Default)]
pub(super) struct Skipped {
    /// Hidden or ignored entries and symlinks. A directory counts as one.
    pub(super) excluded: usize,
    pub(super) other_languages: usize,
}

pub(super) async fn walk(
    call: &Call,
    paths: &[String],
    language: Option<Language>,
    max_entries: usize,
) -> Result<Walked, ToolError> {
    let root = async { call.resolve(&call.host.sandbox().await?.workspace_root).await };
    let named = join_all(paths.iter().map(|path| async move {
        let stat = async { Ok(call.files.lstat(path, &call.directory).await) };
        try_join(call.resolve(path), stat).await
    }));
    let (root, named) = futures_util::future::join(root, named).await;
    let root = root?;

    let mut walk = Walk { call, language, visited: HashSet::new(), found: Walked::default() };
    let mut directories = Vec::new();
    for (path, resolved) in paths.iter().zip(named) {
        let (target, stat) = resolved?;
        if relative(&target.real_path, &root.real_path).is_none() {
            return Err(ToolError::arguments(format!("\"{path}\" is outside the workspace, {}", root.path)));
        }
        match stat? {
            // The workspace itself may be reached through a link.
            Some(stat) if stat.kind == FileKind::Directory || target.key == root.key => directories.push(target),
            Some(Stat { kind: FileKind::Symlink, .. }) => {
                let message = format!("\"{path}\" is a symlink, which is not followed; name {}", target.real_path);
                return Err(FileError::new(FileErrorKind::NotRegular, message).into());
            }
            stat => walk.add_named(Stat::readable(stat, &target, u64::MAX)?, target)?,
        }
    }
    walk.found.is_one_file = directories.is_empty() && walk.found.files.len() == 1;
    directories.retain(|directory| walk.visited.insert(directory.key.clone()));
    let starts = try_join_all(directories.into_iter().map(|directory| async {
        let rules = rules_above(call, &root, &directory).await;
        Ok::<_, ToolError>((directory, rules))
    }));
    walk.descend(starts.await?, max_entries).await?;
    walk.found.files.sort_unstable_by(|left, right| left.name.cmp(&right.name));
    Ok(walk.found)
}

struct Walk<'a> {
    call: &'a Call,
    language: Option<Language>,
    /// By key, so that paths that overlap give each file once.
    visited: HashSet<String>,
    found: Walked,
}

impl Walk<'_> {
    async fn descend(&mut self, mut pending: Vec<(Target, IgnoreRules)>, max_entries: usize) -> Result<(), ToolError> {
        let mut listings = FuturesUnordered::new();
        let mut entries_seen = 0;
        loop {
            while listings.len() < CONCURRENT_LISTINGS
                && let Some((directory, rules)) = pending.pop()
            {
                listings.push(list(self.call, directory, rules));
            }
            let Some((directory, listing)) = listings.next().await else { return Ok(()) };
            let (entries, rules) = match listing {
                Ok(listing) => listing,
                Err(error) => {
                    self.found.unlisted.push((self.name(&directory), error));
                    continue;
                }
            };
            entries_seen += entries.len();
            if entries_seen > max_entries {
                let message =
                    format!("these paths hold over {max_entries} files and directories (ast.maxFiles); name fewer");
                return Err(ToolError::new(ErrorCode::InvalidArguments, message));
            }
            for entry in entries {
                let is_directory = entry.kind == FileKind::Directory;
                let is_link = relative(&entry.target.real_path, &directory.real_path) != Some(&entry.name);
                if is_link || entry.name.starts_with('.') || rules.ignores(&entry.target.real_path, is_directory) {
                    self.found.skipped.excluded += 1;
                } else if entry.kind == FileKind::File {
                    self.add_listed(entry);
                } else if is_directory && self.visited.insert(entry.target.key.clone()) {
                    pending.push((entry.target, rules.clone()));
                }
            }
        }
    }

    /// A file that is named outright is searched in the language asked for, whatever its extension.
    fn add_named(&mut self, stat: Stat, target: Target) -> Result<(), ToolError> {
        let own = Language::of_file(&target.path).filter(|&own| !self.parts(own).is_empty());
        let language = own.or(self.language).ok_or_else(|| {
            let names = Language::ALL.map(Language::name).join(", ");
            ToolError::arguments(format!(
                "the language of \"{}\" is unknown; set `language` to one of {names}",
                target.path
            ))
        })?;
        self.add(target, Some(stat.stamp), stat.size, language);
        Ok(())
    }

    fn add_listed(&mut self, entry: DirEntry) {
        match Language::of_file(&entry.name).filter(|&own| !self.parts(own).is_empty()) {
            Some(language) => self.add(entry.target, entry.stamp, entry.size, language),
            None => self.found.skipped.other_languages += 1,
        }
    }

    fn add(&mut self, target: Target, stamp: Option<Stamp>, size: Option<u64>, language: Language) {
        if self.visited.insert(target.key.clone()) {
            let (name, parts) = (self.name(&target), self.parts(language));
            self.found.files.push(Candidate { name, target, stamp, size, language, parts });
        }
    }

    fn parts(&self, own: Language) -> Vec<Language> {
        let all = std::iter::once(own).chain(own.embedded().iter().copied());
        all.filter(|&part| self.language.is_none_or(|wanted| wanted == part)).collect()
    }

    fn name(&self, target: &Target) -> String {
        let below = [&target.path, &target.real_path].into_iter().find_map(|path| relative(path, &self.call.directory));
        below.map_or(target.path.as_str(), |name| if name.is_empty() { "." } else { name }).to_owned()
    }
}

async fn list(
    call: &Call,
    directory: Target,
    rules: IgnoreRules,
) -> (Target, Result<(Vec<DirEntry>, IgnoreRules), FileError>) {
    let listing = async {
        let entries = call.files.list(&directory).await?;
        let has = |name: &str| entries.iter().any(|entry| entry.name == name);
        let rules = rules.below(&*call.files, &directory.real_path, has).await;
        Ok((entries, rules))
    };
    let listing = listing.await;
    (directory, listing)
}

/// The rules of the directories from the workspace's root down to the parent of `directory`.
async fn rules_above(call: &Call, root: &Target, directory: &Target) -> IgnoreRules {
    let path = &directory.real_path;
    let mut rules = IgnoreRules::default();
    for (end, _) in path.match_indices(separators(path)) {
        let ancestor = &path[..end.max(1)];
        if relative(ancestor, &root.real_path).is_some() {
            rules = rules.below_unlisted(&*call.files, ancestor).await;
        }
    }
    rules
}
