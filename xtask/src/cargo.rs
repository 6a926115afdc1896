//! What Cargo says about crates, and about the files that it builds.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;
use xshell::{Cmd, Shell, cmd};

#[derive(Deserialize)]
pub(crate) struct Crate {
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) license: Option<String>,
    pub(crate) authors: Vec<String>,
    pub(crate) repository: Option<String>,
    /// Where it was downloaded from. Ours have no source.
    pub(crate) source: Option<String>,
    pub(crate) dependencies: Vec<Dependency>,
    manifest_path: PathBuf,
    publish: Option<Vec<String>>,
    targets: Vec<Target>,
}

impl Crate {
    pub(crate) fn folder(&self) -> &Path {
        self.manifest_path.parent().expect("a manifest lies in a folder")
    }

    /// Whether it is meant for other projects to use.
    pub(crate) fn is_library(&self) -> bool {
        self.publish.is_none()
    }

    /// Its targets of one kind, such as "bench" or "example".
    pub(crate) fn targets(&self, kind: &str) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(move |target| target.is(kind))
    }
}

#[derive(Deserialize)]
pub(crate) struct Dependency {
    pub(crate) name: String,
    pub(crate) req: String,
    /// "dev", "build", or none for an ordinary dependency.
    pub(crate) kind: Option<String>,
    pub(crate) features: Vec<String>,
    pub(crate) uses_default_features: bool,
}

#[derive(Deserialize)]
pub(crate) struct Target {
    pub(crate) name: String,
    pub(crate) src_path: PathBuf,
    #[serde(default, rename = "required-features")]
    pub(crate) required_features: Vec<String>,
    kind: Vec<String>,
}

impl Target {
    pub(crate) fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|own| own == kind)
    }
}

#[derive(Deserialize)]
pub(crate) struct Artifact {
    pub(crate) target: Target,
    pub(crate) filenames: Vec<PathBuf>,
    pub(crate) executable: Option<PathBuf>,
}

#[derive(Deserialize)]
pub(crate) struct Metadata {
    pub(crate) packages: Vec<Crate>,
    pub(crate) target_directory: PathBuf,
}

/// The workspace's own crates.
pub(crate) fn workspace(sh: &Shell) -> Result<Metadata> {
    metadata(cmd!(sh, "cargo metadata --format-version 1 --no-deps"))
}

/// Every crate that a build on this machine can use.
pub(crate) fn resolved(sh: &Shell) -> Result<Metadata> {
    metadata(cmd!(sh, "cargo metadata --format-version 1 --filter-platform host-tuple"))
}

fn metadata(command: Cmd) -> Result<Metadata> {
    Ok(serde_json::from_str(&command.read()?)?)
}

/// Cargo says where it put each file, so any target directory works.
pub(crate) fn build_release(sh: &Shell, crates: &[&str], options: &[&str]) -> Result<Vec<Artifact>> {
    let crates = package_options(crates);
    let build = cmd!(sh, "cargo build --release {crates...} {options...} --message-format json-render-diagnostics");
    Ok(build.read()?.lines().filter_map(|line| serde_json::from_str(line).ok()).collect())
}

pub(crate) fn package_options<'a>(crates: &[&'a str]) -> Vec<&'a str> {
    crates.iter().flat_map(|name| ["--package", name]).collect()
}
