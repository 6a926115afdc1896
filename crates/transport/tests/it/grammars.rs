use rstest::rstest;
use sightline_transport::Selection::{Between, Last};
use sightline_transport::Step::{NumberAll, NumberNonEmpty, NumberWithNl, Raw, Select};
use sightline_transport::{CliCall, Dialect, MAX_COMMAND_BYTES, ReadPlan, Rejection, Step, bash, powershell};

const END: usize = usize::MAX;

fn plan(path: &str, steps: &[Step]) -> Result<ReadPlan, Rejection> {
    Ok(ReadPlan { path: path.to_owned(), steps: steps.to_vec() })
}

#[rstest]
#[case("cat f", &[])]
#[case("cat -- f", &[])]
#[case("  cat\t'f'\n", &[])]
#[case("head f", &[Select(Between(1, 10))])]
#[case("head -n 80 f", &[Select(Between(1, 80))])]
#[case("head -80 f", &[Select(Between(1, 80))])]
#[case("tail f", &[Select(Last(10))])]
#[case("tail -n 50 f", &[Select(Last(50))])]
#[case("tail -n +522 f", &[Select(Between(522, END))])]
#[case("sed -n '42p' f", &[Select(Between(42, 42))])]
#[case("sed -n '40,120p' f", &[Select(Between(40, 120))])]
#[case("sed -n \"40,120p\" f", &[Select(Between(40, 120))])]
#[case("sed -n 40,120p f", &[Select(Between(40, 120))])]
#[case("sed -n '40,$p' f", &[Select(Between(40, END))])]
#[case("cat -n f", &[NumberAll])]
#[case("cat -b f", &[NumberNonEmpty])]
#[case("nl -ba f", &[NumberWithNl])]
#[case("cat f | head -n 80", &[Select(Between(1, 80))])]
#[case("cat f|tail -n 80", &[Select(Last(80))])]
#[case("cat f | sed -n '20,80p'", &[Select(Between(20, 80))])]
#[case("cat f | nl -ba", &[NumberWithNl])]
#[case("cat f | head -n 9 | tail -n 2", &[Select(Between(1, 9)), Select(Last(2))])]
#[case("cat f | sed -n '2,3p' | nl -ba", &[Select(Between(2, 3)), NumberWithNl])]
#[case("cat f | nl -ba | sed -n '2,3p'", &[NumberWithNl, Select(Between(2, 3))])]
#[case("nl -ba f | sed -n '2,3p'", &[NumberWithNl, Select(Between(2, 3))])]
#[case("sed -n '2,3p' f | nl -ba", &[Select(Between(2, 3)), NumberWithNl])]
fn bash_accepts(#[case] command: &str, #[case] steps: &[Step]) {
    assert_eq!(bash::parse(command), plan("f", steps));
}

#[rstest]
#[case("cat '[id]/+page.svelte'", "[id]/+page.svelte")]
#[case("cat \"my docs\"/é.txt", "my docs/é.txt")]
#[case("cat '~/$x'", "~/$x")]
#[case("cat -- -n", "-n")]
fn bash_takes_quoted_characters_literally(#[case] command: &str, #[case] path: &str) {
    assert_eq!(bash::parse(command), plan(path, &[]));
}

#[test]
fn bash_rejects() {
    let commands = [
        "",
        "cat",
        "cat ''",
        "cat f1 f2",
        "cat -",
        "cat -- -",
        "cat '-n'",
        "cat -A f",
        "head -c 9 f",
        "tail -f f",
        "tail -5 f",
        "nl f",
        "sed -n '/a/p' f",
        "sed -n '1p;3p' f",
        "sed '1p' f",
        "sed -i -n '1p' f",
        "sed -n \"4,$p\" f",
        "npx cat f",
        "ssh host cat f",
        "docker exec box cat f",
        "git show HEAD:f",
        "rg --files",
        "python3 -c 'print(1)'",
        "node f",
        "awk 1 f",
        "cat f > g",
        "cat < f",
        "cat f 2>&1",
        "cat f; cat f",
        "cat f && cat f",
        "cat f || cat f",
        "cat f &",
        "cat f\ncat f",
        "cat $f",
        "cat \"$f\"",
        "cat $(ls)",
        "cat `ls`",
        "cat *.ts",
        "cat f?",
        "cat [id]/f",
        "cat {a,b}",
        "cat ~/f",
        "cat #f",
        "cat f # x",
        "cat f | head | tail | head",
        "cat f | nl -ba | nl -ba",
        "nl -ba f | nl -ba",
        "cat -n f | head",
        "head f | tail",
        "cat f | cat",
        "cat f | head g",
        "cat f | grep x",
        "cat f |",
        "X=1 cat f",
        "catf",
    ];
    for command in commands {
        assert!(bash::parse(command).is_err(), "{command}");
    }
}

#[rstest]
#[case("Get-Content f", &[])]
#[case("gc f", &[])]
#[case("cat 'f'", &[])]
#[case("TYPE -path \"f\"", &[])]
#[case("Get-Content f -Raw", &[Raw])]
#[case("Get-Content -Raw -LiteralPath f", &[Raw])]
#[case("Get-Content f -TotalCount 120", &[Select(Between(1, 120))])]
#[case("Get-Content f -Head 3", &[Select(Between(1, 3))])]
#[case("Get-Content -Tail 50 f", &[Select(Last(50))])]
#[case("Get-Content f | Select-Object -First 100", &[Select(Between(1, 100))])]
#[case("Get-Content f | Select-Object -Last 50", &[Select(Last(50))])]
#[case("Get-Content f | Select-Object -Skip 200 -First 100", &[Select(Between(201, 300))])]
#[case("Get-Content f | Select-Object -First 100 -Skip 200", &[Select(Between(201, 300))])]
#[case("Get-Content f | select-object -index 42", &[Select(Between(43, 43))])]
fn powershell_accepts(#[case] command: &str, #[case] steps: &[Step]) {
    assert_eq!(powershell::parse(command), plan("f", steps));
}

#[rstest]
#[case(r"Get-Content .\src\app.ts", "./src/app.ts")]
#[case(r"Get-Content 'C:\my docs\it''s.txt'", "C:/my docs/it's.txt")]
#[case(r"Get-Content \\server\share\f", "//server/share/f")]
#[case(r"Get-Content ..\PROGRA~1\f", "../PROGRA~1/f")]
#[case(r"Get-Content -LiteralPath '[id]\page.tsx'", "[id]/page.tsx")]
fn powershell_takes_windows_paths(#[case] command: &str, #[case] path: &str) {
    assert_eq!(powershell::parse(command), plan(path, &[]));
}

#[test]
fn powershell_rejects() {
    let arguments = [
        "",
        "a b",
        "a,b",
        "a, b",
        "'[id].ts'",
        "-Path '*.ts'",
        "f?",
        "Env:PATH",
        r"HKLM:\Software",
        "C:file",
        "f:stream",
        r"C:\f:stream",
        r"FileSystem::C:\f",
        r"\\?\C:\f",
        r"\\.\pipe\p",
        "~/f",
        "'~'",
        "NUL",
        r"a\con",
        "f.",
        "'f '",
        "$f",
        "\"$f\"",
        "$(ls)",
        "(ls)",
        "@('a')",
        "@args",
        "{f}",
        "f > g",
        "f 2>&1",
        "f; ls",
        "f && ls",
        "f # note",
        "a`tb",
        "f\nls",
        "f -Tot 3",
        "f -First 3",
        "f -TotalCount:3",
        "f -TotalCount 0x2",
        "f -Tail -1",
        "f –Raw",
        "‘f’",
        "f -Encoding utf8",
        "f -Stream s",
        "f -Wait",
        "f -AsByteStream",
        "f -Delimiter x",
        "f -ReadCount 2",
        "f -Filter x",
        "f -Include x",
        "f -Exclude x",
        "f -Force",
        "f -Nope",
        "f -Rawish",
        "f -Raw -Tail 1",
        "f -Raw -TotalCount 1",
        "f -Head 1 -Tail 1",
        "f -Raw | Select-Object -First 1",
        "f | Select-Object",
        "f | Select-Object -Skip 1",
        "f | Select-Object -First 1 -Last 1",
        "f | Select-Object -Index 1,2",
        "f | Select-Object -Property Length",
        "f | Select-Object -Unique",
        "f | Select-Object -ExpandProperty Length",
        "f | Select-Object -First 2 | Select-Object -Last 1",
        "f | Select-String x",
    ];
    let commands = arguments.map(|arguments| format!("Get-Content {arguments}"));
    for command in commands.iter().map(String::as_str).chain(["Select-String x f", "rg x f", "cmd /c type f"]) {
        assert!(powershell::parse(command).is_err(), "{command}");
    }
}

#[test]
fn a_command_just_over_the_limit_is_not_parsed() {
    let longest = format!("cat {}", "f".repeat(MAX_COMMAND_BYTES - 4));
    assert!(bash::parse(&longest).is_ok());
    assert_eq!(bash::parse(&format!("{longest}f")), Err(Rejection::TooLong));
    assert_eq!(powershell::parse(&format!("{longest}f")), Err(Rejection::TooLong));
}

#[rstest]
#[case(Dialect::Bash, "codegraph node 'a b'", None)]
#[case(Dialect::Bash, "A=1 npx -y @colbymchenry/codegraph@1.6.1 node 'a b' 2>&1 | head -n 50", None)]
#[case(Dialect::Bash, "cd pkg && ./node_modules/.bin/codegraph node \"a b\"", Some("pkg"))]
#[case(Dialect::PowerShell, r"C:\bin\codegraph.cmd node 'a b'", None)]
fn a_cli_call_is_found_behind_its_launchers(
    #[case] dialect: Dialect,
    #[case] command: &str,
    #[case] directory: Option<&str>,
) {
    let call = CliCall::parse(dialect, command).unwrap();
    assert_eq!((call.directory.as_deref(), call.program.as_str()), (directory, "codegraph"));
    assert_eq!(call.arguments, ["node", "a b"]);
}

#[test]
fn a_cli_call_has_no_other_source_of_output() {
    for command in ["codegraph node a; echo x", "codegraph node $x", "codegraph node a | sed s/a/b/"] {
        assert!(CliCall::parse(Dialect::Bash, command).is_err(), "{command}");
    }
}
