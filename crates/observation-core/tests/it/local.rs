use std::fs;

use sightline_observation_core::{FileErrorKind, Files, LocalFiles, SnapshotCache, Text};

#[tokio::test]
async fn only_regular_text_files_within_the_limit_are_read() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("large"), "12345").unwrap();
    fs::write(directory.path().join("latin"), b"\xE9").unwrap();
    let cases = [
        ("large", FileErrorKind::TooLarge),
        ("latin", FileErrorKind::NotText),
        (".", FileErrorKind::NotRegular),
        ("no/such", FileErrorKind::NotFound),
    ];
    for (name, kind) in cases {
        let target = LocalFiles.resolve(name, directory.path().to_str().unwrap()).await.unwrap();
        assert_eq!(SnapshotCache::new(0).get(&LocalFiles, &target, 4).await.unwrap_err().kind, kind);
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_write_is_guarded_and_keeps_the_link_and_the_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let directory = tempfile::tempdir().unwrap();
    let (file, link) = (directory.path().join("é f"), directory.path().join("link"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o751)).unwrap();
    symlink(&file, &link).unwrap();

    let target = LocalFiles.resolve(link.to_str().unwrap(), "/").await.unwrap();
    let stamp = LocalFiles.stat(&target).await.unwrap().unwrap().stamp;
    let written = LocalFiles.replace(&target, &Text::new("new").unwrap(), &stamp).await.unwrap();
    let late = LocalFiles.replace(&target, &Text::new("late").unwrap(), &stamp).await;

    assert_eq!(late.unwrap_err().kind, FileErrorKind::Stale);
    assert_eq!(LocalFiles.stat(&target).await.unwrap().unwrap().stamp, written);
    assert_eq!(fs::read_to_string(&file).unwrap(), "new");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o751);
    assert!(link.is_symlink());
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 2);
}

#[tokio::test]
async fn the_cache_stays_within_its_bytes_and_notices_changes() {
    let directory = tempfile::tempdir().unwrap();
    let cache = SnapshotCache::new(10_000);
    for round in 0..20 {
        let (name, content) = (format!("f{}", round % 7), "x".repeat(2000 + round));
        fs::write(directory.path().join(&name), &content).unwrap();
        let target = LocalFiles.resolve(&name, directory.path().to_str().unwrap()).await.unwrap();
        let snapshot = cache.get(&LocalFiles, &target, 1 << 20).await.unwrap();
        assert_eq!(snapshot.text.as_str(), content);
        assert!(cache.at(&target, &snapshot.stamp).is_some());
        assert!(cache.held_bytes() <= 10_000);
    }
}
