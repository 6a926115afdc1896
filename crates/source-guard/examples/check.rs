//! Says which files an agent could write while a checkout is protected.
//!
//! `cargo run --example check -- [CHECKOUT [FILE...]]`. The defaults are the current directory and `README.md`.

use camino::Utf8PathBuf;
use serde_json::json;
use sightline_source_guard::{Call, Config, Decision, Guard};

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let checkout: Utf8PathBuf = camino::absolute_utf8(arguments.next().unwrap_or_else(|| ".".to_owned()))?;
    let mut files: Vec<String> = arguments.collect();
    if files.is_empty() {
        files.push("README.md".to_owned());
    }

    let guard = Guard::new(&Config { protected_checkout: Some(checkout.clone()), ..Config::default() })?;
    match guard.protected() {
        Ok(worktree) => println!("Protecting {}", worktree.root.display()),
        Err(reason) => println!("Protecting nothing: {reason}"),
    }
    for file in files {
        let arguments = json!({ "file_path": file });
        match guard.decide(&Call {
            tool: "write",
            arguments: &arguments,
            directory: Some(&checkout),
            skill_loaded: false,
        }) {
            Decision::Allow => println!("allow {file}"),
            Decision::Deny(denial) => println!("deny  {file}: {denial}"),
        }
    }
    Ok(())
}
