//! A scratch workspace, real programs to run in it, and a short notation for what was credited.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use serde_json::{Value, json};
use sightline_observation_core::{LocalFiles, SnapshotCache, Strength};
use sightline_source::{Config, FinishedCall, Registry, Report};

pub(crate) struct Workspace {
    _folder: tempfile::TempDir,
    pub(crate) root: String,
    pub(crate) config: Config,
}

impl Workspace {
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap().display().to_string();
        let workspace = Self { _folder: folder, root, config: Config::default() };
        files.iter().for_each(|(path, text)| workspace.write(path, text));
        workspace
    }

    pub(crate) fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        let path = Path::new(&self.root).join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    pub(crate) fn bash(&self, command: &str) -> FinishedCall {
        let output = self.command("bash").args(["-c", command]).output().unwrap();
        let mut call = self.shell("bash", command, &String::from_utf8_lossy(&output.stdout));
        call.value["exitCode"] = json!(output.status.code());
        call.value["stderr"]["text"] = json!(String::from_utf8_lossy(&output.stderr));
        call
    }

    /// Runs every command in one PowerShell, which is slow to start. Gives `None` if there is no PowerShell.
    pub(crate) fn pwsh(&self, commands: &[impl AsRef<str>]) -> Option<Vec<FinishedCall>> {
        const END: &str = "<end of a command>";
        let script: String = commands
            .iter()
            .map(|command| {
                format!("& {{\n{}\n}} | Out-Host; Set-Location '{}'; '{END}'\n", command.as_ref(), self.root)
            })
            .collect();
        let output = self
            .command(tool("pwsh/bin", "pwsh")?)
            .args(["-NoProfile", "-NonInteractive", "-Command", &script])
            .output()
            .unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let outputs: Vec<_> = stdout.split_terminator(&format!("{END}\n")).collect();
        assert_eq!(outputs.len(), commands.len(), "{}", String::from_utf8_lossy(&output.stderr));
        Some(
            commands
                .iter()
                .zip(outputs)
                .map(|(command, stdout)| self.shell("pwsh", command.as_ref(), stdout))
                .collect(),
        )
    }

    /// A clean run of `command` that printed `stdout`.
    pub(crate) fn shell(&self, tool: &str, command: &str, stdout: &str) -> FinishedCall {
        let value =
            json!({ "kind": "foreground", "exitCode": 0, "stdout": { "text": stdout }, "stderr": { "text": "" } });
        self.call(tool, json!({ "command": command }), value, stdout)
    }

    pub(crate) fn mcp(&self, tool: &str, arguments: Value, output: &str) -> FinishedCall {
        self.call(
            &format!("mcp__{tool}"),
            arguments,
            json!({ "content": [{ "type": "text", "text": output }] }),
            output,
        )
    }

    pub(crate) fn call(&self, tool: &str, arguments: Value, value: Value, text: &str) -> FinishedCall {
        let (directory, home) = (self.root.clone(), Some(self.root.clone()));
        FinishedCall { tool: tool.into(), arguments, value, text: text.into(), nested: false, directory, home }
    }

    pub(crate) fn observe(&self, call: &FinishedCall) -> Report {
        let registry = Registry::new(self.config.clone()).unwrap();
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        runtime.block_on(registry.observe(call, &LocalFiles, &SnapshotCache::new(0)))
    }

    /// As in `a 1-3 #2; view b 1`: each file, its lines, and after `#` those shown with their true number.
    pub(crate) fn credited(&self, call: &FinishedCall) -> String {
        let files = self.observe(call).verified.into_iter().map(|file| {
            let view = if file.strength() == Strength::View { "view " } else { "" };
            let path = &file.snapshot().target.real_path[self.root.len() + 1..];
            let numbered = if file.numbered().is_empty() { String::new() } else { format!(" #{}", file.numbered()) };
            format!("{view}{path} {}{numbered}", file.lines()).trim_end().to_owned()
        });
        let mut files: Vec<_> = files.collect();
        files.sort();
        files.join("; ")
    }

    pub(crate) fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root).stdin(Stdio::null()).envs([
            ("HOME", self.root.as_str()),
            ("LC_ALL", "C.UTF-8"),
            ("NO_COLOR", "1"),
            ("DO_NOT_TRACK", "1"),
            ("POWERSHELL_TELEMETRY_OPTOUT", "1"),
            ("POWERSHELL_UPDATECHECK", "Off"),
        ]);
        command
    }
}

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A program from `target/tools/<folder>` or the `PATH`. Its absence is a named skip, and a failure in CI.
pub(crate) fn tool(folder: &str, name: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = [repository().join("target/tools").join(folder)].into_iter().chain(std::env::split_paths(&path));
    let found = folders.map(|folder| folder.join(name)).find(|program| program.exists());
    if found.is_none() {
        assert!(std::env::var_os("CI").is_none(), "{name} is not installed");
        eprintln!("skipped: {name} is not installed");
    }
    found
}

/// A fixed seed, unless `PROPTEST_RNG_SEED` gives another. `PROPTEST_CASES` makes longer runs.
pub(crate) fn seeded() -> ProptestConfig {
    let default = ProptestConfig::default();
    let rng_seed = if default.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { default.rng_seed };
    ProptestConfig { rng_seed, failure_persistence: None, ..default }
}
