//! Looks for a name as text in the workspace's own files.

use std::time::Instant;

use futures_util::future::join_all;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use sightline_observation_core::FileErrorKind;

use super::aim;
use super::context::{Context, PARALLEL_READS};
use crate::paths;

/// The workspace's own files whose names pass `wanted`, without those in hidden or ignored folders.
pub(super) async fn sources(context: &Context, wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let mut rules = GitignoreBuilder::new("");
    let text = read(context, &paths::join(context.root(), ".gitignore"), 1 << 20).await.unwrap_or_default();
    text.lines().chain([".*/"]).for_each(|line| _ = rules.add_line(None, line));
    let ignored = rules.build().unwrap_or_else(|_| Gitignore::empty());
    let mut files = context.tree.lock().await.files(wanted);
    files.retain(|file| {
        paths::relative(file, context.root())
            .is_some_and(|relative| !ignored.matched_path_or_any_parents(relative, false).is_ignore())
    });
    files
}

/// Those of `files` that have `name`, as a whole word or as any part, and how many could not be checked.
pub(super) async fn mentions(context: &Context, files: Vec<String>, name: &str, as_part: bool) -> (Vec<String>, usize) {
    let (mut found, mut unchecked) = (Vec::new(), 0);
    let (folded, deadline) = (name.to_ascii_lowercase(), context.half_time());
    for batch in files.chunks(PARALLEL_READS) {
        let checks = join_all(batch.iter().map(|file| async {
            let mut text = read(context, file, context.config().max_document_bytes).await?;
            if as_part {
                text.make_ascii_lowercase();
            }
            Some(if as_part { text.contains(&folded) } else { aim::words(&text, name).next().is_some() })
        }));
        let checks = if Instant::now() < deadline { checks.await } else { vec![None; batch.len()] };
        unchecked += checks.iter().filter(|check| check.is_none()).count();
        found.extend(batch.iter().zip(checks).filter(|(_, check)| *check == Some(true)).map(|(file, _)| file.clone()));
        tokio::task::yield_now().await;
    }
    (found, unchecked)
}

/// A file's text, which is empty if there is no such file. It is only searched, never shown.
pub(super) async fn read(context: &Context, path: &str, max_bytes: u64) -> Option<String> {
    let target = context.quick_files.resolve(path, context.root()).await.ok()?;
    match context.quick_files.read(&target, max_bytes).await {
        Ok(bytes) => Some(String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) => matches!(error.kind, FileErrorKind::NotFound | FileErrorKind::NotRegular).then(String::new),
    }
}
