//! The may-edit decision, for hosts whose own policy knows only whole files.

use crate::{Change, FileErrorKind, Files, Ledger, LineSet, Snapshot, SnapshotCache, Stamp, Target, offload};

/// Lets edits of seen lines past a host's read-before-edit policy, and holds back the rest.
#[derive(Clone, Copy)]
pub struct Gate<'a> {
    /// What the session has seen.
    pub ledger: &'a Ledger,
    /// Where the files are.
    pub files: &'a dyn Files,
    /// Where snapshots are kept.
    pub snapshots: &'a SnapshotCache,
    /// The largest file to read.
    pub max_bytes: u64,
}

/// What the host's own policy says of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It has not been read, so the host would refuse.
    Unobserved,
    /// It may be changed while it has this stamp.
    Observed(Stamp),
}

/// The gate's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// The host's own answer stands.
    Keep,
    /// The change may be made while the file has this stamp.
    Allow(Stamp),
    /// The change may not be made, for this reason.
    Refuse(String),
}

impl Gate<'_> {
    /// Rules on a change. After [`Ruling::Allow`], the file is [sighted only](Ledger::is_sighted_only) unless all of
    /// it was seen, whatever the host goes on to believe.
    pub async fn rule(&self, target: &Target, change: &Change, standing: &Standing) -> Ruling {
        if *change == Change::Other {
            return self.without_evidence(target, standing);
        }
        let sighted_only = self.ledger.is_sighted_only(target);
        if !sighted_only && (!self.ledger.knows(target) || self.host_suffices(target, standing).await) {
            return Ruling::Keep;
        }
        let snapshot = match self.snapshots.reread(self.files, target, self.max_bytes).await {
            Ok(snapshot) => snapshot,
            Err(error) if error.kind == FileErrorKind::NotFound => return Ruling::Keep,
            Err(_) => return self.without_evidence(target, standing),
        };
        let coverage = self.ledger.coverage(&snapshot);
        let outdated = matches!(standing, Standing::Observed(stamp) if *stamp != snapshot.stamp);
        // Only a look taken after the change makes up for an outdated observation.
        if outdated && coverage.as_ref().is_none_or(|coverage| *coverage.stamp() != snapshot.stamp) {
            return Ruling::Keep;
        }
        let Some((coverage, mut unseen)) = coverage.zip(touched_lines(change, &snapshot).await) else {
            return self.without_evidence(target, standing);
        };
        unseen.subtract(coverage.seen());
        if unseen.is_empty() {
            let is_safe = coverage.is_whole() || self.ledger.mark_sighted_only(target);
            if is_safe { Ruling::Allow(snapshot.stamp) } else { Ruling::Keep }
        } else if outdated && !sighted_only {
            Ruling::Keep
        } else {
            Ruling::Refuse(format!("this changes lines of \"{}\" that you have not read: {unseen}", target.path))
        }
    }

    /// The ruling when nothing could be checked: the host's, unless only a sighting made the host trust the file.
    pub fn without_evidence(&self, target: &Target, standing: &Standing) -> Ruling {
        if *standing != Standing::Unobserved && self.ledger.is_sighted_only(target) {
            Ruling::Refuse(format!("only some lines of \"{}\" have been read", target.path))
        } else {
            Ruling::Keep
        }
    }

    async fn host_suffices(&self, target: &Target, standing: &Standing) -> bool {
        let Standing::Observed(stamp) = standing else { return false };
        self.files.stat(target).await.is_ok_and(|stat| stat.is_some_and(|stat| stat.stamp == *stamp))
    }
}

async fn touched_lines(change: &Change, snapshot: &Snapshot) -> Option<LineSet> {
    let (change, text) = (change.clone(), snapshot.text.clone());
    offload(text.as_str().len(), move || change.touched_lines(&text)).await
}
