//! Proves that the libraries stand alone: each example becomes the `main.rs` of a new project outside the checkout,
//! which gets our crates first from `cargo package` output and then from a git URL.

use std::{fmt::Write, path::Path};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::{
    cargo::{self, Crate, Dependency, Target},
    fetch::{self, Tool},
    project::{Project, announce},
};

/// What the examples that work on the user's files are asked, in a folder that has `sample.py`, and must answer.
const TRIALS: [(&str, &[&str], &str); 3] = [
    ("sightline-ast-worker", &["print($A)", "sample.py"], "sample.py:2: print(missing)"),
    ("sightline-lsp-client", &["sample.py"], "\"missing\" is not defined"),
    ("sightline-coding-tools", &["code_read", r#"{"file": "sample.py"}"#], "print(missing)"),
];
const SAMPLE: &str = "def greet():\n    print(missing)\n";

pub(crate) fn run(project: &Project) -> Result<()> {
    let sh = &project.sh;
    fetch::ensure(project, &[Tool::Lsp])?;
    let workspace = cargo::workspace(sh)?;
    let libraries: Vec<_> = workspace.packages.iter().filter(|member| member.is_library()).collect();
    let scratch = sh.create_temp_dir()?;
    let origins = [
        ("`cargo package` output", unpack(sh, &libraries, &workspace.target_directory, scratch.path())?),
        ("a git URL", commit_copy(project, &libraries, &scratch.path().join("repository"))?),
    ];
    for library in &libraries {
        ensure!(library.targets("example").next().is_some(), "{} has no example", library.name);
        for example in library.targets("example") {
            for (origin, sources) in &origins {
                announce(&format!("{}: the example `{}`, from {origin}", library.name, example.name));
                let folder = scratch.path().join("user");
                sh.write_file(folder.join("Cargo.toml"), manifest(library, example, sources)?)?;
                sh.write_file(folder.join("src/main.rs"), sh.read_file(&example.src_path)?)?;
                sh.write_file(folder.join("sample.py"), SAMPLE)?;
                // Our versions and our target directory spare it from compiling most dependencies again.
                sh.copy_file("Cargo.lock", &folder)?;
                let _inside = sh.push_dir(folder);
                let target = &workspace.target_directory;
                let trial = TRIALS.into_iter().find(|(name, ..)| *name == library.name);
                let (_, arguments, answer) = trial.unwrap_or_default();
                let printed = cmd!(sh, "cargo run --quiet --target-dir {target} -- {arguments...}").read()?;
                ensure!(!printed.is_empty() && printed.contains(answer), "the example printed:\n{printed}");
            }
        }
    }
    Ok(())
}

/// How a project names our crates: by crate, the keys of its dependency line, and a section for the manifest's end.
struct Sources {
    keys: Vec<(String, String)>,
    patch: String,
}

/// Packaged crates name each other by version alone, so a patch stands in for the registry.
fn unpack(sh: &Shell, libraries: &[&Crate], target: &Path, scratch: &Path) -> Result<Sources> {
    let names: Vec<_> = libraries.iter().map(|library| library.name.as_str()).collect();
    let names = cargo::package_options(&names);
    cmd!(sh, "cargo package --quiet --allow-dirty --no-verify --exclude-lockfile {names...}").run()?;
    let mut sources = Sources { keys: Vec::new(), patch: "[patch.crates-io]\n".into() };
    for Crate { name, version, .. } in libraries {
        let archive = target.join(format!("package/{name}-{version}.crate"));
        // `-m` dates the files now, or Cargo could take an earlier build of them for fresh.
        cmd!(sh, "tar -xzmf {archive} -C {scratch}").quiet().run()?;
        sources.keys.push((name.clone(), format!("version = {version:?}")));
        writeln!(sources.patch, "{name} = {{ path = {:?} }}", scratch.join(format!("{name}-{version}")))?;
    }
    Ok(sources)
}

/// A repository of the files as they are now, committed or not.
fn commit_copy(project: &Project, libraries: &[&Crate], repository: &Path) -> Result<Sources> {
    let (sh, root) = (&project.sh, &project.root);
    cmd!(sh, "git init --quiet {repository}").quiet().run()?;
    let _inside = sh.push_dir(repository);
    let git_dir = repository.join(".git");
    cmd!(sh, "git --git-dir {git_dir} --work-tree {root} -C {root} add --all").quiet().run()?;
    let identity = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"];
    cmd!(sh, "git {identity...} commit --quiet --no-verify --message Copy").quiet().run()?;
    let keys = format!("git = \"file://{}\"", repository.display());
    Ok(Sources {
        keys: libraries.iter().map(|library| (library.name.clone(), keys.clone())).collect(),
        patch: String::new(),
    })
}

/// The library, and those of its dependencies that the example names.
fn manifest(library: &Crate, example: &Target, sources: &Sources) -> Result<String> {
    let code = std::fs::read_to_string(&example.src_path)?;
    let keys_of = |name: &str| sources.keys.iter().find(|(own, _)| own == name).map(|(_, keys)| keys.clone());
    let mut manifest = String::from("[package]\nname = \"user\"\nversion = \"0.0.0\"\nedition = \"2024\"\n\n");
    manifest.push_str("[workspace]\n\n[profile.dev]\ndebug = false\n\n[dependencies]\n");
    let keys = keys_of(&library.name).context("a library has no source")?;
    writeln!(manifest, "{} = {{ {keys}, features = {:?} }}", library.name, example.required_features)?;

    let is_named = |dependency: &&Dependency| code.contains(&format!("{}::", dependency.name.replace('-', "_")));
    let mut named: Vec<_> = library.dependencies.iter().filter(is_named).collect();
    named.retain(|dependency| dependency.name != library.name && dependency.kind.as_deref() != Some("build"));
    named.sort_by_key(|dependency| &dependency.name);
    for entries in named.chunk_by(|a, b| a.name == b.name) {
        let Dependency { name, req, .. } = entries[0];
        let keys = keys_of(name).unwrap_or_else(|| format!("version = {req:?}"));
        let defaults = entries.iter().any(|entry| entry.uses_default_features);
        let features: Vec<_> = entries.iter().flat_map(|entry| &entry.features).collect();
        writeln!(manifest, "{name} = {{ {keys}, default-features = {defaults}, features = {features:?} }}")?;
    }
    Ok(format!("{manifest}\n{}", sources.patch))
}
