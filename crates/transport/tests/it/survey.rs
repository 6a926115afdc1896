use rstest::rstest;
use sightline_transport::survey::Role;
use sightline_transport::{Dialect, MAX_COMMAND_BYTES, Rejection, Survey};

fn survey(dialect: Dialect, command: &str) -> Result<Survey, Rejection> {
    Survey::of(dialect, command, "/w", Some("/home"))
}

/// The mentions, with `-` before a file that is only named, `>` before a written one, and `?` for an unknown one.
fn mentions(dialect: Dialect, command: &str) -> String {
    let mentions = survey(dialect, command).unwrap().mentions.into_iter().map(|mention| {
        let path = if mention.path.is_known() { mention.path.literal() } else { "?".to_owned() };
        match mention.role {
            Role::Printed(_) => path,
            Role::Named => format!("-{path}"),
            Role::Written => format!(">{path}"),
        }
    });
    mentions.collect::<Vec<_>>().join(" ")
}

#[rstest]
#[case("cd a && cat f", "/w/a/f")]
#[case("(cd a; cat f); cat g", "/w/a/f /w/g")]
#[case("false && cd a; cat f", "/w/a/f /w/f")]
#[case("cd a | true; cat f", "/w/f")]
#[case("D=~/a; cat \"$D/f\" ${D}/g $UNSET", "/home/a/f /home/a/g ?")]
#[case("for f in a b; do cat $f.{c,h}; done", "/w/a.c /w/a.h /w/b.c /w/b.h")]
#[case("show() { sed -n \"$2p\" \"$1\"; }; show f 3", "/w/f")]
#[case("sudo timeout 5 bash -lc 'cat f' # cat g", "/w/f")]
#[case("find src -name '*.go' | xargs cat", "/w/src/**/*.go")]
#[case("ls a; cat b | wc -l; grep -c x c; cat d > e", "-/w/a -/w/b -/w/c -/w/d >/w/e")]
#[case("sed -i s/a/b/ f; cat <<EOF\ncat g\nEOF", ">/w/f")]
fn bash_names(#[case] command: &str, #[case] expected: &str) {
    assert_eq!(mentions(Dialect::Bash, command), expected);
}

#[rstest]
#[case(r"$P = 'a\f'; (Get-Content $p -Encoding utf8)[1..2]", "/w/a/f")]
#[case(r"Set-Location C:\a; gc f, g", "C:/a/f C:/a/g")]
#[case("foreach ($f in 'a','b') { gc $f }", "/w/a /w/b")]
#[case("gci *.py | % { gc $_.FullName }", "/w/*.py")]
#[case("gc a | measure; 'x' | Set-Content b", "-/w/a >/w/b")]
fn powershell_names(#[case] command: &str, #[case] expected: &str) {
    assert_eq!(mentions(Dialect::PowerShell, command), expected);
}

#[rstest]
#[case("true")]
#[case("echo hello")]
#[case("cd a && ls -la && wc -l f && git status --short")]
fn a_command_that_prints_no_file_is_known_without_any_look(#[case] command: &str) {
    assert!(!survey(Dialect::Bash, command).unwrap().may_print_files());
}

#[rstest]
#[case::nested_substitutions("$(".repeat(10_000))]
#[case::nested_functions("f() ".repeat(5_000))]
#[case::nested_arrays("a=(".repeat(10_000))]
#[case::recursion("f() { f; f; }; f".to_owned())]
#[case::nested_loops("for a in 1 2 3 4 5 6 7 8 9; do ".repeat(12) + "cat f")]
#[case::wrappers("sudo ".repeat(5_000))]
#[case::evals("eval ".repeat(5_000))]
fn runaway_bash_is_refused(#[case] command: String) {
    assert_eq!(survey(Dialect::Bash, &command).unwrap_err(), Rejection::TooComplex);
}

#[rstest]
#[case("(".repeat(30_000))]
#[case("$a=".repeat(10_000))]
#[case("foreach($a in ".repeat(2_000))]
fn runaway_powershell_is_refused(#[case] command: String) {
    assert_eq!(survey(Dialect::PowerShell, &command).unwrap_err(), Rejection::TooComplex);
}

#[test]
fn a_variable_that_doubles_itself_becomes_unknown() {
    assert_eq!(mentions(Dialect::Bash, &format!("a=xx; {} cat $a", "a=$a$a; ".repeat(16))), "?");
}

#[test]
fn a_command_just_over_the_limit_is_not_surveyed() {
    let longest = format!("cat f #{}", "x".repeat(MAX_COMMAND_BYTES - 7));
    assert_eq!(mentions(Dialect::Bash, &longest), "/w/f");
    assert_eq!(survey(Dialect::Bash, &format!("{longest}x")).unwrap_err(), Rejection::TooLong);
}
