use rstest::rstest;
use sightline_source_guard::{Config, Guard, Unarmed};

use crate::fixture::Fixture;

const MANIFEST: &str = r#"{ "name": "harness" }"#;

fn launched_from(fixture: &Fixture, config: &Config, entry_point: &str) -> Guard {
    Guard::new(config).unwrap().or_launcher(fixture.path(entry_point).as_std_path(), &["harness"])
}

#[rstest]
#[case("staging/package.json", MANIFEST)]
#[case("staging/src/package.json", "\u{feff}{\r\n\"name\": \"harness\"}")]
fn a_source_checkout_is_protected(#[case] manifest: &str, #[case] contents: &str) {
    let fixture = Fixture::new();
    fixture.write(manifest, contents);
    let guard = launched_from(&fixture, &Config::default(), "staging/src/a.txt");
    assert!(fixture.denies(&guard, "staging/new.txt"));

    let configured = launched_from(&fixture, &fixture.config("main"), "staging/src/a.txt");
    assert_eq!(configured.protected().unwrap().root, fixture.path("main"));
}

#[rstest]
#[case::under_node_modules("staging/node_modules/harness/bin.js", "staging/node_modules/harness/package.json")]
#[case::in_no_repository("unpacked/bin.js", "unpacked/package.json")]
#[case::in_another_project("staging/tools/bin.js", "package.json")]
fn an_installed_copy_protects_nothing(#[case] entry_point: &str, #[case] manifest: &str) {
    let fixture = Fixture::new();
    fixture.write("staging/package.json", r#"{ "name": "another-project" }"#);
    fixture.write(entry_point, "");
    fixture.write(manifest, MANIFEST);
    let guard = launched_from(&fixture, &Config::default(), entry_point);
    assert!(matches!(guard.protected(), Err(Unarmed::InstalledCopy(_))));
    assert!(!fixture.denies(&guard, "staging/new.txt"));
}

#[cfg(unix)]
#[test]
fn the_real_path_of_the_entry_point_decides() {
    let fixture = Fixture::new();
    fixture.write("staging/package.json", MANIFEST);
    fixture.write("staging/node_modules/harness/bin.js", "");
    fixture.link("staging/node_modules/to-source", "staging/src/a.txt");
    fixture.link("staging/to-installed", "staging/node_modules/harness/bin.js");
    let armed = ["staging/node_modules/to-source", "staging/to-installed", "staging/virtual.js"]
        .map(|entry_point| launched_from(&fixture, &Config::default(), entry_point).protected().is_ok());
    assert_eq!(armed, [true, false, false]);
}
