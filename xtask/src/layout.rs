//! Tests that hold the workspace to the shape that `docs/architecture.md` describes.

use xshell::Shell;

use crate::{
    cargo::{self, Crate, Dependency},
    package::Package,
};

/// Each crate, and those of ours that it may use.
const LAYERS: [(&str, &[&str]); 9] = [
    ("observation-core", &[]),
    ("transport", &[]),
    ("lsp-client", &[]),
    ("source-guard", &[]),
    ("ast-worker", &[]),
    ("source", &["transport", "observation-core"]),
    ("coding-tools", &["observation-core", "lsp-client", "ast-worker"]),
    (
        "dsh-plugins",
        &["observation-core", "transport", "lsp-client", "source-guard", "ast-worker", "source", "coding-tools"],
    ),
    ("xtask", &[]),
];

fn members() -> Vec<Crate> {
    cargo::workspace(&Shell::new().unwrap()).unwrap().packages
}

fn shipped_dependencies(member: &Crate) -> impl Iterator<Item = &Dependency> {
    member.dependencies.iter().filter(|dependency| dependency.kind.as_deref() != Some("dev"))
}

#[test]
fn dependencies_point_down() {
    for member in members() {
        let name = member.name.trim_start_matches("sightline-");
        let (_, below) =
            LAYERS.iter().find(|(layer, _)| *layer == name).unwrap_or_else(|| panic!("{name} has no layer"));
        for ours in member.dependencies.iter().filter_map(|dependency| dependency.name.strip_prefix("sightline-")) {
            assert!(ours == name || below.contains(&ours), "{name} may not depend on {ours}");
        }
    }
}

#[test]
fn libraries_know_nothing_of_node() {
    for library in members().iter().filter(|member| member.is_library()) {
        let uses_node = library.dependencies.iter().any(|dependency| dependency.name.starts_with("napi"));
        assert!(!uses_node, "{} depends on napi", library.name);
    }
}

/// A parser that crashes has to take down the worker, never the process that uses it.
#[test]
fn users_of_the_worker_link_no_grammar() {
    let sh = Shell::new().unwrap();
    for member in members() {
        if shipped_dependencies(&member).any(|dependency| dependency.name == "sightline-ast-worker") {
            let name = &member.name;
            let tree = xshell::cmd!(sh, "cargo tree --package {name} --edges normal").read().unwrap();
            assert!(!tree.contains("tree-sitter"), "{name} links a grammar:\n{tree}");
        }
    }
}

#[test]
fn libraries_have_a_readme_and_an_example() {
    for library in members().iter().filter(|member| member.is_library()) {
        assert!(library.folder().join("README.md").exists(), "{} has no README", library.name);
        assert!(library.targets("example").next().is_some(), "{} has no example", library.name);
    }
}

#[test]
fn packages_have_the_workspace_version_and_their_row() {
    let sh = Shell::new().unwrap();
    for package in Package::ALL {
        let _inside = sh.push_dir(format!("../crates/dsh-plugins/packages/{}", package.name()));
        let manifest: serde_json::Value = serde_json::from_str(&sh.read_file("package.json").unwrap()).unwrap();
        assert_eq!(manifest["name"], package.name());
        assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"));
        assert!(sh.read_file("cordis.patch.yml").unwrap().contains(&format!("- id: {}\n", package.row())));
    }
}
