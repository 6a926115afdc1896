//! `may_edit [FILE [WORD]]`: shows the lines of a file that hold a word, then says which edits that unlocks.

use sightline_observation_core::{
    Change, Files, Gate, Ledger, LocalFiles, Newlines, ShownLine, SnapshotCache, Standing, Strength, verify,
};

const MAX_BYTES: u64 = 8 << 20;

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().unwrap_or_else(|| "Cargo.toml".into());
    let word = arguments.next().unwrap_or_else(|| "[".into());

    let (ledger, snapshots) = (Ledger::default(), SnapshotCache::new(64 << 20));
    let target = LocalFiles.resolve(&path, ".").await?;
    let snapshot = snapshots.get(&LocalFiles, &target, MAX_BYTES).await?;
    let lines = (1..).zip(snapshot.text.lines()).map(|(number, text)| ShownLine { number, text, numbered: true });
    let (hits, others): (Vec<_>, Vec<_>) = lines.partition(|line| line.text.contains(&word));
    hits.iter().for_each(|hit| println!("{}:{}", hit.number, hit.text));
    ledger.record(&verify(&snapshot, Strength::Sighting, hits.iter().copied())?.credit("search"));

    let gate = Gate { ledger: &ledger, files: &LocalFiles, snapshots: &snapshots, max_bytes: MAX_BYTES };
    for line in hits.first().into_iter().chain(others.iter().find(|line| !line.text.is_empty())) {
        let change = Change::Replace { old: line.text.into(), new: String::new(), newlines: Newlines::Alike };
        println!("edit line {}: {:?}", line.number, gate.rule(&target, &change, &Standing::Unobserved).await);
    }
    println!("overwrite: {:?}", gate.rule(&target, &Change::Overwrite, &Standing::Unobserved).await);
    Ok(())
}
