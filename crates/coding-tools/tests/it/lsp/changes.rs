//! What the server is told of the disk, with a watcher and by listing alone.

use std::collections::BTreeSet;
use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use async_trait::async_trait;
use bytes::Bytes;
use rstest::rstest;
use serde_json::json;
use sightline_coding_tools::observation::{
    DirEntry, FileError, FileErrorKind, Files, LocalFiles, Stamp, Stat, Target, Text,
};
use sightline_coding_tools::{Approval, Host, LocalHost, Sandbox, ToolError};

use super::{TRICKS, served};
use crate::scene::Scene;

/// A host that does not say that its files are local, and a provider that counts its calls.
struct Remote {
    host: LocalHost,
    calls: AtomicUsize,
    cannot_list: AtomicBool,
}

impl Remote {
    fn take_over(scene: &mut Scene) -> Arc<Self> {
        let host = LocalHost { workspace: scene.call.directory.clone() };
        let remote = Arc::new(Self { host, calls: AtomicUsize::new(0), cannot_list: AtomicBool::new(false) });
        (scene.call.host, scene.call.files) = (remote.clone(), remote.clone());
        remote
    }

    fn disk(&self) -> LocalFiles {
        self.calls.fetch_add(1, Ordering::Relaxed);
        LocalFiles
    }
}

#[async_trait]
impl Host for Remote {
    async fn sandbox(&self) -> Result<Sandbox, ToolError> {
        self.host.sandbox().await
    }

    async fn approve(&self, _reason: &str) -> Approval {
        Approval::Allowed
    }
}

#[async_trait]
impl Files for Remote {
    async fn resolve(&self, path: &str, directory: &str) -> Result<Target, FileError> {
        self.disk().resolve(path, directory).await
    }

    async fn stat(&self, target: &Target) -> Result<Option<Stat>, FileError> {
        self.disk().stat(target).await
    }

    async fn lstat(&self, path: &str, directory: &str) -> Result<Option<Stat>, FileError> {
        self.disk().lstat(path, directory).await
    }

    async fn read(&self, target: &Target, max_bytes: u64) -> Result<Bytes, FileError> {
        self.disk().read(target, max_bytes).await
    }

    async fn list(&self, directory: &Target) -> Result<Vec<DirEntry>, FileError> {
        if self.cannot_list.load(Ordering::Relaxed) {
            return Err(FileError::new(FileErrorKind::Io, "the link is down"));
        }
        self.disk().list(directory).await
    }

    async fn replace(&self, target: &Target, text: &Text, expected: &Stamp) -> Result<Stamp, FileError> {
        self.disk().replace(target, text, expected).await
    }
}

/// Checks the changes since the last check: `+` created, `~` changed, `-` deleted.
async fn assert_told(scene: &Scene, expected: &[&str]) {
    let told: BTreeSet<String> = serde_json::from_str(&scene.trick("news").await.unwrap()).unwrap();
    assert_eq!(told, expected.iter().map(|each| each.to_string()).collect());
}

#[rstest]
#[tokio::test]
async fn every_kind_of_change_is_told_before_the_next_question(#[values(true, false)] is_local: bool) {
    let files = [TRICKS, ("a/b/c", "1"), ("target/CACHEDIR.TAG", ""), (".git/index", "")];
    let Some(mut scene) = served(&files, json!({})) else { return };
    if !is_local {
        Remote::take_over(&mut scene);
    }
    assert_told(&scene, &[]).await;

    for name in ["a/b/c", "a/new/deep/é", "target/out", ".git/index"] {
        scene.put(name, "22");
    }
    assert_told(&scene, &["~a/b/c", "+a/new", "+a/new/deep", "+a/new/deep/é"]).await;

    fs::rename(scene.at("a/new"), scene.at("moved")).unwrap();
    assert_told(&scene, &["-a/new", "-a/new/deep", "-a/new/deep/é", "+moved", "+moved/deep", "+moved/deep/é"]).await;
    scene.put("moved/deep/é", "333");
    assert_told(&scene, &["~moved/deep/é"]).await;

    fs::remove_dir_all(scene.at("a")).unwrap();
    scene.put("a/b/d", "");
    assert_told(&scene, &["-a/b/c", "+a/b/d"]).await;
    scene.put("a/b/d", "1");
    assert_told(&scene, &["~a/b/d"]).await;

    fs::remove_dir_all(scene.at("a/b")).unwrap();
    scene.put("a/b", "now a file");
    assert_told(&scene, &["~a/b", "-a/b/d"]).await;
    assert_told(&scene, &[]).await;
}

#[cfg(unix)]
#[tokio::test]
async fn a_write_behind_a_link_is_told_and_a_loop_of_links_is_harmless() {
    let Some(scene) = served(&[TRICKS, ("a/keep", "")], json!({})) else { return };
    let outside = tempfile::NamedTempFile::new().unwrap();
    std::os::unix::fs::symlink(outside.path(), scene.at("a/link")).unwrap();
    std::os::unix::fs::symlink(scene.at(""), scene.at("a/loop")).unwrap();
    assert_told(&scene, &[]).await;
    fs::write(outside.path(), "changed").unwrap();
    assert_told(&scene, &["~a/link"]).await;
}

#[tokio::test]
async fn rewrites_of_one_size_in_quick_succession_are_never_missed() {
    let Some(scene) = served(&[("a.x", "")], json!({})) else { return };
    for round in 0..200 {
        scene.put("a.x", ["bad", "dab"][round % 2]);
        let reply = scene.lsp(json!({ "action": "diagnostics", "file": "a.x" })).await.unwrap();
        assert_eq!((&reply.value["freshness"], &reply.value["total"]), (&json!("fresh"), &json!(1 - round % 2)));
    }
}

#[tokio::test]
async fn more_changes_than_can_be_told_restart_the_server() {
    let Some(scene) = served(&[TRICKS], json!({})) else { return };
    let first = scene.trick("uptime").await.unwrap();
    (0..64).for_each(|number| scene.put(&format!("a{number}.x"), ""));
    assert_eq!(scene.trick("uptime").await.unwrap(), first);
    (0..65).for_each(|number| scene.put(&format!("b{number}.x"), ""));
    let second = scene.trick("uptime").await.unwrap();
    assert_ne!(second, first);
    (0..10_001).for_each(|number| scene.put(&format!("log{number}"), ""));
    assert_ne!(scene.trick("uptime").await.unwrap(), second);
}

#[tokio::test]
async fn a_remote_question_takes_few_calls_and_is_not_fresh_if_listing_fails() {
    let Some(mut scene) = served(&[TRICKS, ("a/b.x", "bad\n")], json!({})) else { return };
    let remote = Remote::take_over(&mut scene);
    scene.trick("uptime").await.unwrap();
    remote.calls.store(0, Ordering::Relaxed);
    scene.trick("uptime").await.unwrap();
    assert_eq!(remote.calls.load(Ordering::Relaxed), 5, "two to resolve, one for each folder, and one stat");

    remote.cannot_list.store(true, Ordering::Relaxed);
    let reply = scene.lsp(json!({ "action": "diagnostics", "file": "a/b.x" })).await.unwrap();
    assert_eq!((&reply.value["freshness"], &reply.value["total"]), (&json!("unknown"), &json!(1)));
    assert_eq!(reply.value["limitReasons"], json!(["changes on disk could not be checked: the link is down"]));
}
