//! The ignore files that apply in a directory.

use std::sync::Arc;

use futures_util::future::join_all;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use sightline_observation_core::{FileKind, Files};

use crate::paths::relative;

/// In rising order of precedence, each with the entry that a directory must have for it.
const SOURCES: [(&str, &str); 3] =
    [(".git", ".git/info/exclude"), (".gitignore", ".gitignore"), (".ignore", ".ignore")];
const MAX_BYTES: u64 = 1 << 20;

/// The rules of a directory and of those above it.
#[derive(Clone, Default)]
pub(super) struct IgnoreRules(Option<Arc<Level>>);

struct Level {
    directory: String,
    patterns: Gitignore,
    above: IgnoreRules,
}

impl IgnoreRules {
    /// Adds the rules of `directory`, a real path. `has` says which entries it has.
    pub(super) async fn below(self, files: &dyn Files, directory: &str, has: impl Fn(&str) -> bool) -> Self {
        // Another repository's rules do not reach into a nested one.
        let above = if has(".git") { Self::default() } else { self };
        let present: Vec<_> =
            SOURCES.iter().filter(|(entry, _)| has(entry)).map(|(_, path)| read(files, path, directory)).collect();
        let mut builder = GitignoreBuilder::new(".");
        for text in join_all(present).await.iter().flatten() {
            for line in text.trim_start_matches('\u{feff}').lines() {
                // git, too, passes over a malformed line.
                let _ = builder.add_line(None, line);
            }
        }
        match builder.build() {
            Ok(patterns) if !patterns.is_empty() => {
                Self(Some(Arc::new(Level { directory: directory.to_owned(), patterns, above })))
            }
            _ => above,
        }
    }

    /// Like [`below`](Self::below), for a directory that has not been listed.
    pub(super) async fn below_unlisted(self, files: &dyn Files, directory: &str) -> Self {
        let is_repository = matches!(files.lstat(".git", directory).await, Ok(Some(_)));
        self.below(files, directory, |entry| entry != ".git" || is_repository).await
    }

    pub(super) fn ignores(&self, real_path: &str, is_directory: bool) -> bool {
        let levels = std::iter::successors(self.0.as_deref(), |level| level.above.0.as_deref());
        let mut verdicts = levels
            .filter_map(|level| Some(level.patterns.matched(relative(real_path, &level.directory)?, is_directory)));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

async fn read(files: &dyn Files, path: &str, directory: &str) -> Option<String> {
    files.lstat(path, directory).await.ok()?.filter(|stat| stat.kind == FileKind::File)?;
    let bytes = files.read(&files.resolve(path, directory).await.ok()?, MAX_BYTES).await.ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}
