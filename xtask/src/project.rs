//! Where things are in the checkout, and the shell that every command runs in.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::Shell;

use crate::fetch::Tool;

/// Nothing that we start may report home or look for updates.
const QUIET_ENVIRONMENT: [(&str, &str); 6] = [
    ("DO_NOT_TRACK", "1"),
    ("DSH_TELEMETRY_DISABLED", "1"),
    ("PIP_DISABLE_PIP_VERSION_CHECK", "1"),
    ("POWERSHELL_TELEMETRY_OPTOUT", "1"),
    ("POWERSHELL_UPDATECHECK", "Off"),
    ("npm_config_update_notifier", "false"),
];

pub(crate) struct Project {
    pub(crate) root: PathBuf,
    /// The real path of `target/tools`.
    pub(crate) tools: PathBuf,
    /// Starts in the root, with the fetched programs first on `PATH`.
    pub(crate) sh: Shell,
}

impl Project {
    pub(crate) fn open() -> Result<Self> {
        let xtask = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?);
        let root = xtask.parent().context("xtask lies inside the workspace")?.to_owned();
        let tools = tools_folder(&root).context("cannot create target/tools")?;
        let sh = Shell::new()?;
        sh.change_dir(&root);
        let fetched = Tool::value_variants().iter().filter_map(|tool| tool.programs(&tools));
        let inherited = env::var_os("PATH").unwrap_or_default();
        sh.set_var("PATH", env::join_paths(fetched.chain(env::split_paths(&inherited)))?);
        for (name, value) in QUIET_ENVIRONMENT {
            sh.set_var(name, value);
        }
        Ok(Self { root, tools, sh })
    }

    /// A path inside the crate that holds everything about DSH.
    pub(crate) fn plugins(&self, path: &str) -> PathBuf {
        self.root.join("crates/dsh-plugins").join(path)
    }

    pub(crate) fn dist(&self) -> PathBuf {
        self.root.join("target/dist")
    }

    /// Whether `program` is installed, by us or on the machine.
    pub(crate) fn has(&self, program: &str) -> bool {
        self.sh.cmd(program).arg("--version").output().is_ok()
    }

    /// The files of `folder` whose names end in `suffix` and pass the filters.
    pub(crate) fn select(&self, folder: &Path, suffix: &str, filters: &[String]) -> Result<Vec<PathBuf>> {
        let mut files = self.sh.read_dir(folder)?;
        files.retain(|file| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            name.ends_with(suffix) && (filters.is_empty() || filters.iter().any(|filter| name.contains(filter)))
        });
        Ok(files)
    }
}

/// With no filter, every name passes.
pub(crate) fn is_selected(name: &str, filters: &[String]) -> bool {
    filters.is_empty() || filters.iter().any(|filter| name.contains(filter))
}

/// Announces a step on stderr, which leaves stdout to the results.
pub(crate) fn announce(step: &str) {
    eprintln!("==> {step}");
}

/// DSH's sandbox hides `/tmp`, and with it any program kept there. So for a checkout under `/tmp`,
/// `target/tools` is a link to a folder that the sandbox can see.
fn tools_folder(root: &Path) -> Result<PathBuf> {
    let target = root.join("target");
    let tools = target.join("tools");
    fs::create_dir_all(&target)?;
    #[cfg(target_os = "linux")]
    if !tools.exists() && target.canonicalize()?.starts_with("/tmp") {
        let sh = Shell::new()?;
        let visible = match env::home_dir().filter(|home| !home.starts_with("/tmp")) {
            Some(home) => sh.create_dir(home.join(".cache/sightline/tools"))?,
            None => xshell::cmd!(sh, "mktemp -d /var/tmp/sightline-tools.XXXXXX").read()?.into(),
        };
        announce(&format!("DSH's sandbox hides /tmp, so target/tools links to {}", visible.display()));
        if tools.is_symlink() {
            fs::remove_file(&tools)?;
        }
        std::os::unix::fs::symlink(visible, &tools)?;
    }
    fs::create_dir_all(&tools)?;
    Ok(tools.canonicalize()?)
}
