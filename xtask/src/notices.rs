//! The licence notices of the crates that are compiled into a package's binaries.

use std::{collections::BTreeMap, fmt::Write, fs};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::cargo::{self, Crate};

const NOTICE_FILES: [&str; 5] = ["licen", "copying", "copyright", "notice", "unlicense"];

/// A Markdown page for everything that `ours` link. A text that several crates share appears once.
pub(crate) fn render(sh: &Shell, ours: &[&str]) -> Result<String> {
    let (ours, format) = (cargo::package_options(ours), "{p}");
    let tree = cmd!(sh, "cargo tree {ours...} --edges normal,no-proc-macro --prefix none --format {format}").read()?;
    let mut linked = cargo::resolved(sh)?.packages;
    linked.retain(|candidate| {
        let version = format!("v{}", candidate.version);
        let is_listed = |line: &str| line.split(' ').take(2).eq([&candidate.name, &version]);
        candidate.source.is_some() && tree.lines().any(is_listed)
    });

    let mut page = String::from("# Third-party notices\n\nThe binaries in this package contain these Rust crates.\n\n");
    page.push_str("| Crate | Licence | Authors | Source |\n|---|---|---|---|\n");
    let mut users_by_text = BTreeMap::<String, Vec<&str>>::new();
    for Crate { name, version, license, authors, repository, .. } in &linked {
        let license = license.as_deref().with_context(|| format!("{name} declares no licence"))?;
        let source = repository.as_deref().unwrap_or_default();
        writeln!(page, "| {name} {version} | {license} | {} | {source} |", authors.join(", "))?;
    }
    for dependency in &linked {
        for text in notice_texts(sh, dependency)? {
            users_by_text.entry(text).or_default().push(&dependency.name);
        }
    }
    for (text, users) in users_by_text {
        write!(page, "\n## {}\n\n````text\n{text}\n````\n", users.join(", "))?;
    }
    Ok(page)
}

fn notice_texts(sh: &Shell, dependency: &Crate) -> Result<Vec<String>> {
    let mut files = sh.read_dir(dependency.folder())?;
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        file.is_file() && NOTICE_FILES.iter().any(|prefix| name.starts_with(prefix))
    });
    files.iter().map(|file| Ok(String::from_utf8_lossy(&fs::read(file)?).trim_end().to_owned())).collect()
}
