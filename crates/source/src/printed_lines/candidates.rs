//! The files that may explain an output: those that the command names, and those that the output's labels name.

use std::sync::atomic::AtomicUsize;

use foldhash::HashMap;
use futures_util::future::join_all;
use sightline_observation_core::{FileError, FileErrorKind, Snapshot, Target};
use sightline_transport::survey::{Fidelity, Mention, Printing, Role};
use sightline_transport::{Survey, is_absolute};

use super::{glob, prefixes};
use crate::Context;

/// How many paths may be looked at for each file that may be checked.
const LOOKS_PER_FILE: usize = 2;

#[derive(Default)]
pub(super) struct Candidates {
    pub(super) files: Vec<Candidate>,
    /// The files that each label may mean.
    pub(super) labels: HashMap<String, Vec<usize>>,
    /// Ways in which the command may have printed files whose content is not known.
    pub(super) unknown: Vec<Printing>,
    pub(super) reasons: Vec<String>,
    positions: HashMap<String, usize>,
}

pub(super) struct Candidate {
    pub(super) snapshot: Snapshot,
    /// The paths by which the command names it.
    pub(super) names: Vec<String>,
    /// How the command may have printed it with no label, since it last wrote it.
    pub(super) printings: Vec<Printing>,
    /// Whether the command may have changed it after its last search.
    pub(super) is_written_last: bool,
}

/// A mention's file, with its content unless it is only written.
struct Found {
    path: String,
    target: Target,
    content: Option<Result<Snapshot, FileError>>,
}

impl Candidates {
    pub(super) async fn gather(survey: &Survey, stretches: &[&str], context: &Context<'_>) -> Self {
        let mut candidates = Self::default();
        if !survey.label_directories.is_empty() {
            let lines: Vec<_> = stretches.iter().flat_map(|stretch| stretch.lines()).collect();
            candidates.add_labels(&prefixes::likely_labels(&lines, survey), survey, context).await;
        }
        candidates.add_mentions(survey, context).await;
        candidates
    }

    /// The files that the command itself names.
    pub(super) fn named(&self) -> impl Iterator<Item = usize> {
        (0..self.files.len()).filter(|&file| !self.files[file].names.is_empty())
    }

    async fn add_labels(&mut self, labels: &[&str], survey: &Survey, context: &Context<'_>) {
        let directories = &survey.label_directories;
        let are_known = directories.iter().all(|directory| directory.is_known() && directory.glob().is_none());
        let directories: Vec<_> =
            directories.iter().filter(|_| are_known).map(|directory| directory.literal()).collect();
        let limit = context.config.max_evidence_files;
        let mut rest = &labels[..labels.len().min(limit.saturating_mul(LOOKS_PER_FILE) / directories.len().max(1) + 1)];
        // A label's files are taken together: with one of them missing, the others would look certain.
        while !rest.is_empty() && self.files.len() < limit {
            let batch;
            (batch, rest) = rest.split_at(rest.len().min(limit - self.files.len()));
            let opened = join_all(batch.iter().map(|label| {
                let directories =
                    if is_absolute(label) { std::slice::from_ref(&context.call.directory) } else { &directories };
                join_all(directories.iter().map(|directory| context.open(label, directory)))
            }));
            for (label, opened) in batch.iter().zip(opened.await) {
                let opened = opened.into_iter().filter(|opened| !opened.as_ref().is_err_and(is_no_file));
                match opened.collect::<Result<Vec<_>, _>>() {
                    Ok(snapshots) if snapshots.is_empty() => {}
                    Ok(snapshots) if self.files.len() + snapshots.len() > limit => {
                        self.reasons.push(context.too_many_files())
                    }
                    Ok(snapshots) => {
                        let files = snapshots.into_iter().map(|snapshot| self.add(snapshot)).collect();
                        self.labels.insert((*label).to_owned(), files);
                    }
                    Err(error) => self.reasons.push(error.message),
                }
            }
        }
        if !rest.is_empty() {
            self.reasons.push(context.too_many_files());
        }
    }

    async fn add_mentions(&mut self, survey: &Survey, context: &Context<'_>) {
        let prints_unlabelled = survey.mentions.iter().any(|mention| matches!(mention.role, Role::Printed(_)));
        let mentions: Vec<_> = survey
            .mentions
            .iter()
            .enumerate()
            .filter(|(_, mention)| match mention.role {
                // Such a file is a rival for lines of others. A wildcard of them is not worth reading.
                Role::Named => prints_unlabelled && mention.path.glob().is_none(),
                Role::Written => prints_unlabelled || !self.labels.is_empty(),
                Role::Printed(_) => true,
            })
            .collect();
        let listings = AtomicUsize::new(glob::MAX_LISTINGS);
        let expanded = join_all(mentions.iter().map(|(_, mention)| self.paths(mention, &listings, context))).await;

        // The printed files come first, so that no rival takes their place within the limit.
        let mut wanted: HashMap<&str, bool> = HashMap::default();
        let mut by_priority: Vec<_> = mentions.iter().zip(&expanded).collect();
        by_priority.sort_by_key(|((_, mention), _)| mention.role == Role::Named);
        let mut to_read = 0;
        for ((_, mention), paths) in by_priority {
            for path in paths.iter().flatten() {
                let is_read = wanted.entry(path).or_default();
                if mention.role != Role::Written && !*is_read && to_read < context.config.max_evidence_files {
                    (*is_read, to_read) = (true, to_read + 1);
                }
            }
        }
        let found = join_all(wanted.into_iter().map(|(path, is_read)| async move {
            let target = context.locate(path).await.ok()?;
            let content = if is_read { Some(context.read(&target).await) } else { None };
            Some((path, Found { path: path.to_owned(), target, content }))
        }));
        let found: HashMap<_, _> = found.await.into_iter().flatten().collect();

        // A file that is gone may have been printed before the command removed it.
        let mut missing: HashMap<&str, Vec<Printing>> = HashMap::default();
        for ((position, mention), paths) in mentions.iter().zip(&expanded) {
            let Some(paths) = paths else {
                self.lose(
                    &mention.role,
                    format!("the files of \"{}\" are unknown or too many", mention.path.literal().replace('\0', "…")),
                );
                continue;
            };
            for file in paths.iter().filter_map(|path| found.get(path.as_str())) {
                match (&mention.role, &file.content) {
                    (Role::Written, _) => {
                        self.unknown.extend(missing.remove(&*file.target.key).unwrap_or_default());
                        self.write(&file.target, *position >= survey.mentions_before_last_search);
                    }
                    (Role::Printed(printing), Some(Err(error))) if is_no_file(error) => {
                        missing.entry(&file.target.key).or_default().push(printing.clone());
                    }
                    // A guess at an unknown program's arguments may well be a binary file.
                    (Role::Printed(printing), Some(Err(_))) if printing.fidelity == Fidelity::Rewritten => {}
                    (role, Some(Err(error))) => self.lose(role, error.message.clone()),
                    (role, Some(Ok(snapshot))) if self.has_room_for(snapshot, context) => {
                        self.name(snapshot, &file.path, role)
                    }
                    (role, _) => self.lose(role, context.too_many_files()),
                }
            }
        }
        self.reasons.dedup();
    }

    /// The paths that a mention means, or `None` if they cannot be known.
    async fn paths(&self, mention: &Mention, listings: &AtomicUsize, context: &Context<'_>) -> Option<Vec<String>> {
        let path = Some(&mention.path).filter(|path| path.is_known())?;
        if path.glob().is_none() {
            return Some(vec![path.literal()]);
        }
        let is_labelled = matches!(&mention.role, Role::Printed(printing) if printing.is_labelled_unless_alone);
        let paths = if is_labelled && !self.labels.is_empty() {
            glob::expand(path, 1, listings, context).await.unwrap_or_default()
        } else {
            glob::expand(path, context.config.max_evidence_files, listings, context).await?
        };
        // The shell leaves a pattern that matches nothing as it is.
        Some(if paths.is_empty() { vec![path.literal()] } else { paths })
    }

    fn has_room_for(&self, snapshot: &Snapshot, context: &Context<'_>) -> bool {
        self.files.len() < context.config.max_evidence_files || self.positions.contains_key(&snapshot.target.key)
    }

    fn add(&mut self, snapshot: Snapshot) -> usize {
        *self.positions.entry(snapshot.target.key.clone()).or_insert_with(|| {
            self.files.push(Candidate { snapshot, names: Vec::new(), printings: Vec::new(), is_written_last: false });
            self.files.len() - 1
        })
    }

    fn name(&mut self, snapshot: &Snapshot, path: &str, role: &Role) {
        let position = self.add(snapshot.clone());
        let file = &mut self.files[position];
        if !file.names.iter().any(|name| name == path) {
            file.names.push(path.to_owned());
        }
        if let Role::Printed(printing) = role
            && !file.printings.contains(printing)
        {
            file.printings.push(printing.clone());
        }
    }

    /// What was printed of a file before a write is no longer in it.
    fn write(&mut self, target: &Target, is_after_last_search: bool) {
        if let Some(&position) = self.positions.get(&target.key) {
            let file = &mut self.files[position];
            file.is_written_last |= is_after_last_search;
            if !file.printings.is_empty() {
                self.reasons.push(format!("the command may have changed \"{}\" after printing it", target.path));
                self.unknown.append(&mut file.printings);
            }
        }
    }

    fn lose(&mut self, role: &Role, reason: String) {
        if let Role::Printed(printing) = role {
            self.unknown.push(printing.clone());
            self.reasons.push(reason);
        }
    }
}

fn is_no_file(error: &FileError) -> bool {
    matches!(error.kind, FileErrorKind::NotFound | FileErrorKind::NotRegular)
}
