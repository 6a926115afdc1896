//! Whether a harness runs from its own source checkout.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::guard::Unarmed;
use crate::worktree::Checkout;

/// The root of the worktree around `entry_point`, if that is the source of one of the npm `packages`.
pub(crate) fn source_checkout(entry_point: &Path, packages: &[&str]) -> Result<PathBuf, Unarmed> {
    let installed = || Unarmed::InstalledCopy(entry_point.to_owned());
    // A single-file build has its entry point in a virtual filesystem.
    let real = entry_point.canonicalize().map_err(|_| installed())?;
    if real.iter().any(|component| component == "node_modules") {
        return Err(installed());
    }
    let root = Checkout::around_real(&real).map_err(|_| installed())?.root;
    let mut names = real.ancestors().take_while(|directory| directory.starts_with(&root)).filter_map(package_name);
    if names.any(|name| packages.contains(&name.as_str())) { Ok(root) } else { Err(installed()) }
}

fn package_name(directory: &Path) -> Option<String> {
    #[derive(Deserialize)]
    struct Manifest {
        name: String,
    }
    let text = fs::read_to_string(directory.join("package.json")).ok()?;
    serde_json::from_str::<Manifest>(text.trim_start_matches('\u{feff}')).ok().map(|manifest| manifest.name)
}
