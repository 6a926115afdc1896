//! One session in a scratch workspace.

use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use sightline_coding_tools::{Call, Config, Reply, Tool, ToolError, Toolbox};

pub(crate) struct Scene {
    pub(crate) tools: Toolbox,
    pub(crate) call: Call,
    pub(crate) directory: tempfile::TempDir,
}

impl Scene {
    /// A workspace with the one file `f`.
    pub(crate) fn new(content: impl AsRef<[u8]>) -> Self {
        Self::configured(content, json!({}))
    }

    pub(crate) fn configured(content: impl AsRef<[u8]>, config: Value) -> Self {
        let directory = tempfile::tempdir().unwrap();
        let tools = Toolbox::new(serde_json::from_value::<Config>(config).unwrap()).unwrap();
        let scene = Self { tools, call: Call::local(directory.path().to_str().unwrap()), directory };
        scene.write(content);
        scene
    }

    pub(crate) fn write(&self, content: impl AsRef<[u8]>) {
        // A new inode, so that the stamp changes even where timestamps are coarse.
        let staged = self.directory.path().join("staged");
        std::fs::write(&staged, content).unwrap();
        std::fs::rename(staged, self.directory.path().join("f")).unwrap();
    }

    /// Writes any file, in place.
    pub(crate) fn put(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.directory.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    pub(crate) fn content(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.directory.path().join("f")).unwrap()).into_owned()
    }

    /// Runs a tool, and lets the model have the reply or the refusal.
    pub(crate) async fn run(&self, tool: Tool, arguments: Value) -> Result<Reply, ToolError> {
        let outcome = self.tools.run(tool, &self.call, &arguments.to_string()).await;
        outcome.map(|reply| reply.deliver(&self.call.ledger)).inspect_err(|error| {
            error.clone().deliver(&self.call.ledger);
        })
    }

    /// Reads some lines, and gives the version.
    pub(crate) async fn read(&self, offset: usize, limit: usize) -> Value {
        let reply = self.run(Tool::CodeRead, json!({"file": "f", "offset": offset, "limit": limit})).await;
        reply.unwrap().value["version"].take()
    }

    pub(crate) async fn edit(&self, version: &Value, operations: Value) -> Result<Reply, ToolError> {
        self.run(Tool::EditRanges, json!({"file": "f", "version": version, "operations": operations})).await
    }

    /// An edit that has to be refused, and to leave the file as it was.
    pub(crate) async fn refusal(&self, version: &Value, operations: Value) -> ToolError {
        let before = self.content();
        let error = self.edit(version, operations).await.unwrap_err();
        assert_eq!(self.content(), before);
        error
    }
}

/// The version that a refusal says to retry with.
pub(crate) fn retry_version(refusal: &ToolError) -> Value {
    refusal.message.split_once("Retry with version ").unwrap().1[..8].into()
}

pub(crate) fn numbered_lines(count: usize) -> String {
    (1..=count).map(|number| format!("line {number};\n")).collect()
}

pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        // The default of 1,024 would end a long run.
        max_global_rejects: 1_000_000,
        ..Default::default()
    }
}
