use std::{fs, path::PathBuf, process::Command};

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::json;
use sightline_source_guard::{Call, Config, Decision, Guard, Worktree};

/// A clone `main`, its linked worktree `staging`, and a task worktree inside that.
pub(crate) struct Fixture {
    root: Utf8PathBuf,
    _directory: tempfile::TempDir,
}

pub(crate) const TASK: &str = "staging/.worktrees/task";

impl Fixture {
    pub(crate) fn new() -> Self {
        Self::with("")
    }

    /// `None` where git is older than 2.45, which brought reftable.
    pub(crate) fn reftable(options: &str) -> Option<Self> {
        let supported = Self::empty().try_git("", "init --ref-format=reftable").is_some();
        if !supported {
            eprintln!("skipped: needs git 2.45 or later");
        }
        supported.then(|| Self::with(&format!("--ref-format=reftable {options}")))
    }

    pub(crate) fn with(init_options: &str) -> Self {
        let fixture = Self::empty();
        fixture.init("main", &format!("-b main {init_options}"));
        fixture.git("main", "worktree add -b live/one ../staging");
        fixture.git("staging", "worktree add -b task/x .worktrees/task");
        fixture
    }

    fn empty() -> Self {
        let directory = tempfile::Builder::new().prefix("guard é ").tempdir().unwrap();
        let root = directory.path().canonicalize().unwrap().try_into().unwrap();
        Self { root, _directory: directory }
    }

    pub(crate) fn init(&self, name: &str, options: &str) {
        self.git("", &format!("init {options} {name}"));
        self.write(&format!("{name}/src/a.txt"), "a\n");
        self.git(name, "add .");
        self.git(name, "commit -m first");
    }

    pub(crate) fn path(&self, name: &str) -> Utf8PathBuf {
        self.root.join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    #[cfg(unix)]
    pub(crate) fn link(&self, name: &str, destination: &str) {
        std::os::unix::fs::symlink(self.path(destination), self.path(name)).unwrap();
    }

    pub(crate) fn git(&self, directory: &str, line: &str) -> String {
        self.try_git(directory, line).unwrap_or_else(|| panic!("`git {line}` failed in {directory}"))
    }

    pub(crate) fn try_git(&self, directory: &str, line: &str) -> Option<String> {
        let output = Command::new("git")
            .current_dir(self.path(directory))
            .env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .args(["-c", "user.name=Test", "-c", "user.email=test@example.com"])
            .args(["-c", "protocol.file.allow=always", "-c", "core.fsync=none"])
            .args(line.split_whitespace())
            .output()
            .expect("git is installed");
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
    }

    /// Asserts that we and git agree on `directory`, and on paths under it that do not exist.
    #[track_caller]
    pub(crate) fn assert_agrees_with_git(&self, directory: &str) {
        let question = "rev-parse --path-format=absolute --show-toplevel --git-common-dir --symbolic-full-name HEAD";
        let theirs = self.try_git(directory, question).map(|answer| {
            let lines: Vec<_> = answer.lines().collect();
            let real = |line: &str| PathBuf::from(line).canonicalize().unwrap();
            (real(lines[0]), real(lines[1]), lines[2].strip_prefix("refs/heads/").map(str::to_owned))
        });
        for below in ["", "new.txt", "new/deeper/new.txt"] {
            let ours = Worktree::around(self.path(directory).join(below)).ok();
            assert_eq!(ours.map(|ours| (ours.root, ours.repository, ours.branch)), theirs, "{directory}/{below}");
        }
    }

    pub(crate) fn config(&self, checkout: &str) -> Config {
        Config { protected_checkout: Some(self.path(checkout)), ..Config::default() }
    }

    pub(crate) fn guard(&self, checkout: &str) -> Guard {
        Guard::new(&self.config(checkout)).unwrap()
    }

    pub(crate) fn denies(&self, guard: &Guard, name: &str) -> bool {
        write(guard, self.path(name).as_str(), None) != Decision::Allow
    }
}

pub(crate) fn write(guard: &Guard, path: &str, directory: Option<&Utf8Path>) -> Decision {
    guard.decide(&Call { tool: "write", arguments: &json!({ "file_path": path }), directory, skill_loaded: false })
}
