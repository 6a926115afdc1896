//! `cargo xtask dist`: a folder and a tarball in `target/dist` for each package.

use std::{
    collections::BTreeMap,
    env::consts::{DLL_EXTENSION, EXE_SUFFIX},
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use xshell::cmd;

use crate::{
    cargo,
    fetch::{self, Tool},
    notices,
    package::Package,
    project::{Project, announce},
};

const ADDON: &str = "sightline-dsh-plugins";
const WORKER: &str = "sightline-ast-worker";

/// The files of a package: where each one goes, and where it comes from.
type Contents = BTreeMap<PathBuf, PathBuf>;

pub(crate) fn run(project: &Project) -> Result<()> {
    fetch::ensure(project, &[Tool::Js])?;
    let binaries = build_binaries(project)?;
    let scripts = compile_shims(project)?;
    for package in Package::ALL {
        let mut contents = Contents::from([("LICENSE".into(), project.root.join("LICENSE"))]);
        collect(&project.plugins("packages").join(package.name()), Path::new(""), &mut contents)?;
        for folder in ["shared", package.shim()] {
            collect(&scripts.join(folder), &Path::new("lib").join(folder), &mut contents)?;
        }
        contents.insert("sightline.node".into(), binaries.addon.clone());
        let mut shipped = vec![ADDON];
        if package == Package::Tools {
            contents.insert(format!("{WORKER}{EXE_SUFFIX}").into(), binaries.worker.clone());
            shipped.push(WORKER);
        }
        let notices = scripts.join(package.name()).with_extension("md");
        project.sh.write_file(&notices, notices::render(&project.sh, &shipped)?)?;
        contents.insert("THIRD-PARTY-NOTICES.md".into(), notices);
        assemble(project, package, &contents).with_context(|| format!("cannot assemble {}", package.name()))?;
        announce(&format!("Ready: {}", package.tarball(project).strip_prefix(&project.root)?.display()));
    }
    Ok(())
}

struct Binaries {
    addon: PathBuf,
    worker: PathBuf,
}

fn build_binaries(project: &Project) -> Result<Binaries> {
    announce("Building the addon and the worker");
    let artifacts = cargo::build_release(&project.sh, &[ADDON, WORKER], &[])?;
    let addon_name = format!("{}.{DLL_EXTENSION}", ADDON.replace('-', "_"));
    let mut files = artifacts.iter().flat_map(|artifact| &artifact.filenames);
    let mut programs = artifacts.iter().flat_map(|artifact| &artifact.executable);
    Ok(Binaries {
        addon: files.find(|file| file.to_string_lossy().ends_with(&addon_name)).context("no addon was built")?.clone(),
        worker: programs
            .find(|file| file.file_stem().is_some_and(|stem| stem == WORKER))
            .context("no worker was built")?
            .clone(),
    })
}

/// Types are checked by `cargo xtask test`, since that takes a host's declarations.
fn compile_shims(project: &Project) -> Result<PathBuf> {
    let (config, scripts) = (project.plugins("tsconfig.json"), project.root.join("target/shims"));
    project.sh.remove_path(&scripts)?;

    cmd!(project.sh, "tsc --project {config} --noCheck --noEmit false --outDir {scripts}").quiet().run()?;
    Ok(scripts)
}

fn collect(folder: &Path, prefix: &Path, contents: &mut Contents) -> Result<()> {
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))? {
        let entry = entry?;
        let name = prefix.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            collect(&entry.path(), &name, contents)?;
        } else {
            contents.insert(name, entry.path());
        }
    }
    Ok(())
}

fn assemble(project: &Project, package: Package, contents: &Contents) -> Result<()> {
    let (sh, dist, name) = (&project.sh, project.dist(), package.name());
    let (folder, tarball) = (dist.join(name), package.tarball(project));
    if tarball.exists() && holds(&folder, contents).unwrap_or(false) {
        return Ok(());
    }
    // New files rather than new bytes in the old ones, which a running DSH may have mapped.
    sh.remove_path(&tarball)?;
    sh.remove_path(&folder)?;
    for (path, source) in contents {
        let file = folder.join(path);
        sh.create_dir(file.parent().unwrap_or(&folder))?;
        sh.copy_file(source, file)?;
    }
    let unfinished = tarball.with_extension("part");
    cmd!(sh, "tar -czf {unfinished} -C {dist} {name}").quiet().run()?;
    Ok(fs::rename(unfinished, tarball)?)
}

fn holds(folder: &Path, contents: &Contents) -> Result<bool> {
    let mut present = Contents::new();
    collect(folder, Path::new(""), &mut present)?;
    for (path, source) in contents {
        if fs::read(folder.join(path))? != fs::read(source)? {
            return Ok(false);
        }
    }
    Ok(present.len() == contents.len())
}
