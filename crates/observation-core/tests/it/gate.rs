use rstest::rstest;
use sightline_observation_core::{
    Change, Files, Gate, Ledger, LedgerLimits, LineRange, LineSet, LocalFiles, Newlines, Ruling, Seen, Snapshot,
    SnapshotCache, Standing,
};

struct Scene {
    directory: tempfile::TempDir,
    ledger: Ledger,
    snapshots: SnapshotCache,
}

impl Scene {
    /// A file of which line 2 has been seen.
    async fn new(content: &str, limits: LedgerLimits) -> Self {
        let directory = tempfile::tempdir().unwrap();
        let scene = Self { directory, ledger: Ledger::new(limits), snapshots: SnapshotCache::new(1 << 20) };
        scene.show(&scene.write(content).await, 2, 2);
        scene
    }

    async fn write(&self, content: &str) -> Snapshot {
        std::fs::write(self.directory.path().join("f"), content).unwrap();
        self.file().await
    }

    async fn file(&self) -> Snapshot {
        let target = LocalFiles.resolve("f", self.directory.path().to_str().unwrap()).await.unwrap();
        self.snapshots.reread(&LocalFiles, &target, 1 << 20).await.unwrap()
    }

    fn show(&self, file: &Snapshot, start: u32, end: u32) {
        self.ledger.record(&Seen::new(file, "grep", LineRange::new(start, end).into(), LineSet::default()));
    }

    async fn rule(&self, change: &Change, standing: Standing) -> Ruling {
        let gate = Gate { ledger: &self.ledger, files: &LocalFiles, snapshots: &self.snapshots, max_bytes: 1 << 20 };
        gate.rule(&self.file().await.target, change, &standing).await
    }
}

fn replace(old: &str) -> Change {
    Change::Replace { old: old.into(), new: "2".into(), newlines: Newlines::Alike }
}

#[rstest]
#[case::the_seen_line("one\ntwo\nthree\n", "two", true)]
#[case::with_its_ending("\u{feff}one\r\ntwo\r\nthree\r\n", "two\n", true)]
#[case::another_line("one\ntwo\nthree\n", "three", false)]
#[case::into_the_next_line("one\r\ntwo\r\nthree\r\n", "two\nt", false)]
#[case::an_unseen_twin("one\ntwo\ntwo\n", "two", false)]
#[tokio::test]
async fn a_sighting_admits_only_its_lines(#[case] content: &str, #[case] old: &str, #[case] admitted: bool) {
    let scene = Scene::new(content, LedgerLimits::default()).await;
    let ruling = scene.rule(&replace(old), Standing::Unobserved).await;
    assert_eq!(ruling == Ruling::Allow(scene.file().await.stamp), admitted, "{ruling:?}");
}

#[tokio::test]
async fn an_edit_of_one_hit_never_leads_to_an_overwrite() {
    let scene = Scene::new("one\ntwo\nthree\n", LedgerLimits::default()).await;
    let before = scene.file().await;
    assert!(matches!(scene.rule(&replace("two"), Standing::Unobserved).await, Ruling::Allow(_)));
    let coverage = scene.ledger.coverage(&before).unwrap();
    let after = scene.write("one\n2\nthree\n").await;
    scene.ledger.record(&replace("two").credit(Some((&before.text, &coverage)), &after, "edit"));

    let observed = || Standing::Observed(after.stamp.clone());
    for change in [Change::Overwrite, Change::Other, replace("three")] {
        assert!(matches!(scene.rule(&change, observed()).await, Ruling::Refuse(_)), "{change:?}");
    }
    assert!(matches!(scene.rule(&replace("2"), observed()).await, Ruling::Allow(_)));
    scene.ledger.forget(&["grep", "edit"]);
    assert!(matches!(scene.rule(&Change::Overwrite, observed()).await, Ruling::Refuse(_)));
    scene.show(&after, 1, 3);
    assert_eq!(scene.rule(&Change::Overwrite, observed()).await, Ruling::Keep);
}

#[tokio::test]
async fn a_change_from_outside_voids_a_sighting_until_the_next_one() {
    let scene = Scene::new("one\ntwo\n", LedgerLimits::default()).await;
    let outdated = Standing::Observed(scene.file().await.stamp);
    let changed = scene.write("uno!\ntwo\n").await;
    assert_eq!(scene.rule(&replace("two"), Standing::Unobserved).await, Ruling::Keep);
    assert_eq!(scene.rule(&replace("two"), outdated.clone()).await, Ruling::Keep);
    scene.show(&changed, 2, 2);
    assert_eq!(scene.rule(&replace("uno"), outdated.clone()).await, Ruling::Keep);
    assert_eq!(scene.rule(&replace("two"), outdated).await, Ruling::Allow(changed.stamp));
}

#[tokio::test]
async fn with_no_room_for_a_mark_nothing_is_admitted() {
    let scene = Scene::new("one\ntwo\n", LedgerLimits { marks: 0, ..LedgerLimits::default() }).await;
    assert_eq!(scene.rule(&replace("two"), Standing::Unobserved).await, Ruling::Keep);
}
