//! Which files a server takes for one project.

use std::collections::HashSet;

use futures_util::future::join_all;
use serde::Deserialize;
use sightline_lsp_client::{DiskChanges, Error};

use super::context::Context;
use super::plan::Plan;
use super::server::Server;
use super::text_search::read;
use crate::paths;

const MAX_DATABASE_BYTES: u64 = 256 << 20;

/// The files that the server is known to search along with `path`.
pub(super) async fn members(context: &Context, server: &Server, path: &str) -> Result<HashSet<String>, Error> {
    #[derive(Deserialize)]
    struct Compilation {
        directory: String,
        file: String,
    }
    if server.plan.rules.disk_changes != DiskChanges::IndexedOnce {
        return Ok(server.client.project_files(path, context.deadline()).await?.into_iter().collect());
    }
    // clangd uses the nearest database in a directory above the file, or in the `build` folder of one.
    let folders = paths::ancestors(path)
        .filter(|folder| paths::relative(folder, context.root()).is_some() && server.client.has_indexed());
    let databases: Vec<_> = folders
        .flat_map(|folder| {
            ["compile_commands.json", "build/compile_commands.json"].map(|name| paths::join(folder, name))
        })
        .collect();
    for database in databases {
        let text = read(context, &database, MAX_DATABASE_BYTES).await.unwrap_or_default();
        if let Ok(entries) = serde_json::from_str::<Vec<Compilation>>(&text) {
            return Ok(entries.iter().map(|entry| paths::join(&entry.directory, &entry.file)).collect());
        }
    }
    Ok(HashSet::new())
}

/// The directory of the nearest of `projects` above `path`.
pub(super) fn project_of<'a>(projects: &[String], path: &'a str) -> Option<&'a str> {
    paths::ancestors(path)
        .find(|&folder| projects.iter().any(|project| paths::ancestors(project).next() == Some(folder)))
}

pub(super) async fn lies_in_outer_project(context: &Context, plan: &Plan) -> bool {
    let names = &plan.rules.project_files;
    let candidates: Vec<_> = paths::ancestors(context.root())
        .flat_map(|folder| names.iter().map(move |name| paths::join(folder, name)))
        .collect();
    let found = join_all(candidates.iter().map(|path| context.quick_files.lstat(path, context.root()))).await;
    found.iter().any(|stat| matches!(stat, Ok(Some(_))))
}
