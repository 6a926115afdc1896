//! Expands a wildcard path through `Files`, within bounds.

use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::future::join_all;
use globset::{GlobBuilder, GlobMatcher};
use sightline_observation_core::{DirEntry, FileKind};
use sightline_transport::join;
use sightline_transport::survey::Pattern;

use crate::Context;

/// How many directories may be listed for one command.
pub(super) const MAX_LISTINGS: usize = 256;

/// The files that `pattern` matches, or `None` if there are more than `limit` or too few `listings` are left.
pub(super) async fn expand(
    pattern: &Pattern,
    limit: usize,
    listings: &AtomicUsize,
    context: &Context<'_>,
) -> Option<Vec<String>> {
    let components: Vec<_> = pattern.components().collect();
    let matchers: Vec<_> = components.iter().map(matcher).collect();
    let is_recursive = |index: usize| components.get(index).is_some_and(|name| name.glob() == Some("**"));
    let mut found = Vec::new();
    // Each path so far, with the index of the component to apply to it.
    let mut pending = vec![(format!("{}/", components.first()?.literal()), 1)];
    while !pending.is_empty() {
        let mut directories = Vec::new();
        for (mut path, mut index) in std::mem::take(&mut pending) {
            while let Some(None) = matchers.get(index) {
                path = join(&path, &components[index].literal());
                index += 1;
            }
            if index < components.len() { directories.push((path, index)) } else { found.push(path) }
        }
        if found.len() > limit {
            return None;
        }
        listings.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(directories.len())).ok()?;
        let listed = join_all(directories.iter().map(|(path, _)| list(path, context))).await;

        for ((directory, index), entries) in directories.into_iter().zip(listed) {
            let name_index = index + usize::from(is_recursive(index));
            for entry in entries {
                let is_directory = entry.kind == FileKind::Directory;
                if is_recursive(index) && is_directory && entry.name != ".git" {
                    pending.push((join(&directory, &entry.name), index));
                }
                let is_match = match (matchers.get(name_index), components.get(name_index)) {
                    (Some(Some(matcher)), Some(name)) => {
                        let is_hidden = entry.name.starts_with('.') && !name.literal().starts_with('.');
                        matcher.is_match(&entry.name) && (is_recursive(index) || !is_hidden)
                    }
                    (_, name) => name.is_none_or(|name| name.literal() == entry.name),
                };
                if is_match && is_directory == (name_index + 1 < components.len()) {
                    pending.push((join(&directory, &entry.name), name_index + 1));
                }
            }
        }
    }
    Some(found)
}

fn matcher(name: &Pattern) -> Option<GlobMatcher> {
    Some(GlobBuilder::new(name.glob()?).backslash_escape(true).build().ok()?.compile_matcher())
}

async fn list(path: &str, context: &Context<'_>) -> Vec<DirEntry> {
    let entries = async { context.files.list(&context.locate(path).await?).await };
    entries.await.unwrap_or_default()
}
