//! `cargo xtask fetch`: installs the outside programs that `xtask/tools` pins into `target/tools`.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::cmd;

use crate::project::{Project, announce};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to fetch [default: everything]
    tools: Vec<Tool>,
}

pub(crate) fn run(project: &Project, args: &Args) -> Result<()> {
    ensure(project, if args.tools.is_empty() { Tool::value_variants() } else { &args.tools })
}

/// A set of programs. Its name is that of its folder, in `xtask/tools` and in `target/tools`.
#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Tool {
    /// Node 24 and pnpm
    Node,
    /// The TypeScript compiler and the linter
    Js,
    /// DSH 0.1, and the library that drives Chromium
    #[value(name = "dsh-0.1")]
    OldHost,
    /// DSH 0.2
    #[value(name = "dsh-0.2")]
    NewHost,
    /// The ast-grep CLI
    AstGrep,
    /// Pyright, and the language server for TypeScript 5
    Lsp,
    /// TypeScript 7, which is its own language server
    LspTs7,
    /// CodeGraph and the MCP filesystem server
    Readers,
    /// Go and gopls (needs micromamba)
    Go,
    /// PowerShell (needs micromamba)
    Pwsh,
    /// cargo-deny (needs micromamba)
    CargoDeny,
}

#[derive(PartialEq)]
enum Installer {
    Npm,
    Pnpm,
    Pip,
    Conda,
}

impl Tool {
    /// The real programs that tests and benches run beside ours.
    pub(crate) const PEERS: [Self; 6] = [Self::AstGrep, Self::Lsp, Self::LspTs7, Self::Readers, Self::Go, Self::Pwsh];

    /// The folder that goes on `PATH`. The hosts stay off it, so that `dsh` is always the user's own.
    pub(crate) fn programs(self, tools: &Path) -> Option<PathBuf> {
        let programs = match self {
            Self::Node | Self::Js | Self::AstGrep | Self::Lsp | Self::LspTs7 | Self::Readers => "node_modules/.bin",
            Self::Go | Self::Pwsh | Self::CargoDeny => "bin",
            Self::OldHost | Self::NewHost => return None,
        };
        Some(tools.join(self.name()).join(programs))
    }

    fn name(self) -> String {
        self.to_possible_value().expect("no variant is skipped").get_name().to_owned()
    }

    fn installer(self) -> Installer {
        match self {
            Self::Node => Installer::Npm,
            Self::Js | Self::OldHost | Self::AstGrep | Self::Lsp | Self::LspTs7 | Self::Readers => Installer::Pnpm,
            Self::Go | Self::Pwsh | Self::CargoDeny => Installer::Conda,
            Self::NewHost => Installer::Pip,
        }
    }
}

/// Installs each tool, unless it was already installed from the same pins.
pub(crate) fn ensure(project: &Project, tools: &[Tool]) -> Result<()> {
    for &tool in [Tool::Node].iter().chain(tools) {
        ensure_one(project, tool).with_context(|| format!("cannot fetch `{}`", tool.name()))?;
    }
    Ok(())
}

fn ensure_one(project: &Project, tool: Tool) -> Result<()> {
    let (sh, name) = (&project.sh, tool.name());
    let folder = project.tools.join(&name);
    // Several checkouts can share the folder.
    let lock = File::create(project.tools.join(format!(".{name}.lock")))?;
    lock.lock()?;

    let manifests = sh.read_dir(project.root.join("xtask/tools").join(&name))?;
    let pins = manifests.iter().map(|file| sh.read_file(file)).collect::<Result<String, _>>()?;
    let stamp = folder.join(".fetched");
    if fs::read_to_string(&stamp).is_ok_and(|fetched| fetched == pins) {
        return Ok(());
    }
    let installer = tool.installer();
    if installer == Installer::Conda && !project.has("micromamba") {
        announce(&format!("Not fetching {name}: that needs micromamba. A copy on PATH is used if there is one"));
        return Ok(());
    }

    announce(&format!("Fetching {name} into target/tools"));
    sh.remove_path(&folder)?;
    // micromamba makes its own folder. The others install where their manifests lie.
    let _inside = if installer == Installer::Conda {
        sh.push_dir(&project.tools)
    } else {
        sh.create_dir(&folder)?;
        manifests.iter().try_for_each(|manifest| sh.copy_file(manifest, &folder))?;
        sh.push_dir(&folder)
    };
    let specs = pins.lines();
    let install = match installer {
        Installer::Npm => cmd!(sh, "npm install --no-audit --no-fund --ignore-scripts=false"),
        Installer::Pnpm => {
            cmd!(sh, "pnpm install --frozen-lockfile --ignore-scripts --config.node-linker=hoisted")
        }
        Installer::Pip => {
            cmd!(sh, "pip install --no-deps --target . --requirement requirements.txt")
        }
        Installer::Conda => {
            cmd!(sh, "micromamba create -y -q --override-channels -c conda-forge -p {folder} {specs...}")
        }
    };
    install.run()?;
    Ok(sh.write_file(stamp, pins)?)
}
