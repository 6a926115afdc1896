//! `cargo xtask install`: enrols the packages in a profile of the user's own DSH.

mod activation;

use std::{
    env,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use crate::{
    dist,
    package::Package,
    project::{Project, announce},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The DSH profile, such as `web` or `headless`
    #[arg(long, value_parser = profile_name)]
    profile: String,
    /// The packages to enrol [default: all three]
    packages: Vec<Package>,
    /// The `dsh` program, if it is not on PATH
    #[arg(long, default_value = "dsh")]
    dsh: PathBuf,
}

fn profile_name(name: &str) -> Result<String, &'static str> {
    let is_plain = !name.is_empty() && !name.starts_with(['.', '-']) && !name.contains(['/', '\\']);
    if is_plain { Ok(name.to_owned()) } else { Err("a profile is a plain name, such as `web`") }
}

/// One profile of the user's DSH.
struct Profile<'a> {
    name: &'a str,
    dsh: &'a Path,
    home: PathBuf,
    /// Where the user ran the command, with their own programs ahead of ours.
    sh: Shell,
}

impl Profile<'_> {
    fn folder(&self) -> PathBuf {
        self.home.join("profiles").join(self.name)
    }

    fn has_bundle(&self, bundle: &str) -> Result<bool> {
        let manifest: serde_json::Value =
            serde_json::from_str(&self.sh.read_file(self.folder().join("package.json"))?)?;
        Ok(manifest["dsh"]["profile"]["bundles"]
            .as_array()
            .is_some_and(|bundles| bundles.iter().any(|own| own == bundle)))
    }

    fn is_headless(&self) -> Result<bool> {
        self.has_bundle("@deepseek-ai/dsh-headless")
    }
}

pub(crate) fn run(project: &Project, args: &Args) -> Result<()> {
    let packages = if args.packages.is_empty() { &Package::ALL[..] } else { &args.packages };
    let profile = open_profile(project, args)?;
    dist::run(project)?;
    enrol(project, &profile, packages)?;
    let activation = activation::check(project, &profile, packages);

    let names: Vec<_> = packages.iter().map(|package| package.name()).collect();
    let removal = format!("{} plugin --profile {} remove {}", args.dsh.display(), args.profile, names.join(" "));
    activation
        .with_context(|| format!("the packages are enrolled but did not all start. To remove them:\n  {removal}"))?;
    println!("\nActive in the profile `{}`: {}. Restart DSH if it is running.", args.profile, names.join(", "));
    println!("\nTo remove them:\n  {removal}");
    if packages.contains(&Package::Tools) && profile.is_headless()? {
        println!(
            "\nNobody can answer an approval prompt in a headless profile, so edit_ranges, ast_grep and lsp are refused."
        );
        println!(
            "To let them run, add this to {} (in place of `[]`):\n",
            profile.folder().join("cordis.patch.yml").display()
        );
        println!(
            "- id: dsh-coding-tools\n  config:\n    approvals:\n      editRanges: false\n      processStart: false"
        );
    }
    Ok(())
}

fn open_profile<'a>(project: &Project, args: &'a Args) -> Result<Profile<'a>> {
    let sh = Shell::new()?;
    // `dsh plugin` runs pnpm. A profile made by the user's pnpm has to stay with that one.
    let (own, fetched) = (sh.var_os("PATH").unwrap_or_default(), project.sh.var_os("PATH").unwrap_or_default());
    sh.set_var("PATH", env::join_paths(env::split_paths(&own).chain(env::split_paths(&fetched)))?);
    sh.set_var("DSH_TELEMETRY_DISABLED", "1");
    let version = sh.cmd(&args.dsh).arg("--version").read().with_context(|| {
        format!("cannot run `{}`: install DSH (docs/install.md), or name its program with --dsh", args.dsh.display())
    })?;
    let configured = sh.var_os("DSH_HOME").filter(|home| !home.is_empty()).map(|home| sh.current_dir().join(home));
    let home = configured.or_else(|| Some(env::home_dir()?.join(".dsh"))).context("set DSH_HOME")?;
    announce(&format!("Found DSH {version}, with its home in {}", home.display()));
    Ok(Profile { name: &args.profile, dsh: &args.dsh, home, sh })
}

/// The profile keeps naming the tarballs that it was given, so they go where `cargo clean` cannot reach.
/// A new build gets a new name, which makes pnpm install it even when the version is the same.
fn enrol(project: &Project, profile: &Profile, packages: &[Package]) -> Result<()> {
    let Profile { name, dsh, sh, .. } = profile;
    let store = sh.create_dir(profile.home.join("sightline").join(name))?;
    let mut tarballs = Vec::new();
    for package in packages {
        let bytes = sh.read_binary_file(package.tarball(project))?;
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        let tarball = store.join(format!("{}-{:016x}.tgz", package.name(), hasher.finish()));
        sh.write_file(&tarball, bytes)?;
        tarballs.push(tarball);
    }
    announce(&format!("Enrolling in the profile `{name}`"));
    sh.cmd(dsh).args(["plugin", "--profile", name, "add"]).args(&tarballs).quiet().run()?;

    for package in packages {
        ensure!(profile.has_bundle(package.name())?, "DSH did not add {} to the profile's bundles", package.name());
        for earlier in project.select(&store, ".tgz", &[package.name().to_owned()])? {
            if !tarballs.contains(&earlier) {
                sh.remove_path(earlier)?;
            }
        }
    }
    Ok(())
}
