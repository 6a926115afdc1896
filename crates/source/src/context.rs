//! What a source works with: the call, the files, and a checker for claims.

use futures_util::future::join_all;
use sightline_observation_core::{
    FileError, FileErrorKind, FileKind, Files, ShownLine, Snapshot, SnapshotCache, Strength, Target, Verified, verify,
};
use sightline_transport::{FinishedCall, join, visible_lines};

use crate::{Config, Report};

/// The surroundings of one call.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The call.
    pub call: &'a FinishedCall,
    /// The file system.
    pub files: &'a dyn Files,
    /// The limits and server names.
    pub config: &'a Config,
    pub(crate) cache: &'a SnapshotCache,
}

/// A line that an output says is at a certain place.
#[derive(Clone, Copy, Debug)]
pub struct Claim<'a> {
    /// The line and its place.
    pub line: ShownLine<'a>,
    /// Whether the reader may have cut or invented it. If so, a mismatch drops this line and not the whole file.
    pub is_doubtful: bool,
}

/// Claims by file, in the order of the output.
#[derive(Clone, Debug, Default)]
pub struct Claims<'a> {
    files: Vec<(&'a str, Vec<Claim<'a>>)>,
    positions: foldhash::HashMap<&'a str, usize>,
}

impl<'a> Claim<'a> {
    /// `text` is line `number`, and was shown with that number.
    pub fn numbered(number: u32, text: &'a str) -> Self {
        Self { line: ShownLine { number, text, numbered: true }, is_doubtful: false }
    }

    /// `text` is line `number`, though the output did not say so beside it.
    pub fn unnumbered(number: u32, text: &'a str) -> Self {
        Self { line: ShownLine { number, text, numbered: false }, is_doubtful: false }
    }

    /// The lines of `code`, which starts on line `first`. The reader may have cut the first and the last.
    pub fn excerpt(first: u32, code: &'a str) -> Vec<Self> {
        let last = code.split('\n').count() - 1;
        let lines = code.split('\n').enumerate().filter(|(index, text)| *index < last || !text.is_empty());
        lines
            .map(|(index, text)| Self {
                is_doubtful: index == 0 || index == last,
                ..Self::unnumbered(first.saturating_add(index as u32), text)
            })
            .collect()
    }
}

impl<'a> Claims<'a> {
    /// The claims about the file at `path`, to add to.
    pub fn of(&mut self, path: &'a str) -> &mut Vec<Claim<'a>> {
        let position = *self.positions.entry(path).or_insert_with(|| {
            self.files.push((path, Vec::new()));
            self.files.len() - 1
        });
        &mut self.files[position].1
    }
}

impl Context<'_> {
    /// Checks each file's claims at their positions. Paths are taken from `directory`.
    pub async fn check(&self, claims: Claims<'_>, directory: &str, strength: Strength) -> Report {
        let (checked, passed_over) = claims.files.split_at(claims.files.len().min(self.config.max_evidence_files));
        let outcomes = checked.iter().map(|(path, claims)| async move {
            let snapshot = self.open(path, directory).await.map_err(|error| error.message)?;
            confirm(&snapshot, strength, claims)
        });
        let mut report: Report = join_all(outcomes).await.into_iter().collect();
        if !passed_over.is_empty() {
            report.reasons.push(self.too_many_files());
        }
        report
    }

    /// The text file that a process in `directory` opens by `path`, if it is within `maxSourceBytes`.
    pub async fn open(&self, path: &str, directory: &str) -> Result<Snapshot, FileError> {
        self.read(&self.locate(&join(directory, path)).await?).await
    }

    /// The whole lines of `output` that the model got, each with its index among the lines of `output`.
    pub fn visible<'o>(&self, output: &'o str) -> Vec<(u32, &'o str)> {
        let indexed = visible_lines(output, &self.call.text).into_iter().flat_map(|stretch| {
            let before = &output[..stretch.as_ptr().addr() - output.as_ptr().addr()];
            (before.matches('\n').count() as u32..).zip(stretch.split_terminator('\n'))
        });
        indexed.collect()
    }

    pub(crate) async fn read(&self, target: &Target) -> Result<Snapshot, FileError> {
        self.cache.get(self.files, target, self.config.max_source_bytes).await
    }

    /// Resolves an absolute path as the kernel does, where `link/..` is the parent of what the link leads to.
    pub(crate) async fn locate(&self, path: &str) -> Result<Target, FileError> {
        let (mut base, mut rest) = (self.call.directory.clone(), path);
        while let Some(at) = rest.find("/../").or_else(|| rest.strip_suffix("/..").map(str::len)) {
            let directory = self.files.resolve(&rest[..=at], &base).await?;
            if !self.is_a(FileKind::Directory, &directory).await {
                let message = format!("\"{}\" is not a directory", directory.path);
                return Err(FileError::new(FileErrorKind::NotFound, message));
            }
            base = directory.real_path;
            rest = &rest[at + 1..];
        }
        self.files.resolve(rest, &base).await
    }

    /// The nearest of `start` and the directories above it that holds `marker`.
    pub(crate) async fn find_upwards(&self, start: &str, marker: &str) -> Option<String> {
        let start = self.locate(start).await.ok()?.real_path;
        let parents = start.rmatch_indices(['/', '\\']).map(|(at, _)| &start[..=at]);
        let directories: Vec<_> = [start.as_str()].into_iter().chain(parents).collect();
        let found = join_all(directories.iter().map(|directory| async move {
            self.files.stat(&self.files.resolve(marker, directory).await.ok()?).await.ok()?
        }));
        Some(directories[found.await.iter().position(Option::is_some)?].to_owned())
    }

    pub(crate) async fn is_a(&self, kind: FileKind, target: &Target) -> bool {
        matches!(self.files.stat(target).await, Ok(Some(stat)) if stat.kind == kind)
    }

    pub(crate) fn too_many_files(&self) -> String {
        format!("files past maxEvidenceFiles ({}) were passed over", self.config.max_evidence_files)
    }
}

/// Checks claims about one file. At least one must hold, unless the file is empty.
pub(crate) fn confirm(snapshot: &Snapshot, strength: Strength, claims: &[Claim<'_>]) -> Result<Verified, String> {
    let path = &snapshot.target.path;
    let kept = claims.iter().filter(|claim| !claim.is_doubtful || claim.line.is_in(&snapshot.text));
    let verified = verify(snapshot, strength, kept.map(|claim| claim.line))
        .map_err(|mismatch| format!("\"{path}\": {mismatch}"))?;
    if verified.lines().is_empty() && snapshot.text.line_count() > 0 {
        return Err(format!("no whole line of \"{path}\" was shown"));
    }
    Ok(verified)
}

/// Splits the digits off the start of `text`.
pub(crate) fn leading_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// A line number in JSON.
pub(crate) fn json_number(value: &serde_json::Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
}
