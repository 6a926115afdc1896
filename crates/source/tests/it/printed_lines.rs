//! What real commands get credited: many kinds that must be, and awkward ones that must not.

use crate::support::{Workspace, tool};

const CODE: &str = "fn one() {\n    first();\n}\n\nfn two() {\n    second();\n}\n";

fn workspace() -> Workspace {
    Workspace::new(&[
        ("a.rs", CODE),
        ("b.txt", "shared\nonly b\n"),
        ("c.txt", "only c\nshared\n"),
        ("cut.txt", "abc\nabc def\nxyz abc\nlast one\n"),
        ("left/same.txt", "twin 1\ntwin 2\n"),
        ("right/same.txt", "twin 1\ntwin 2\n"),
        ("src/my-file 2.py", "import os\nprint(os.name)\nexit()\n"),
        ("src/deep/util.go", "package util\nvar X = 1\n"),
        ("saved.log", "a.rs:2:    first();\n"),
        ("stamps.log", "plain\n1:plain\n"),
        ("gap.txt", "top\n\nbottom\n\n"),
        ("windows.txt", "\u{feff}bom é\r\nmixed\nend"),
        ("Makefile", "all:\n\ttrue\n"),
    ])
}

/// Each row is a command, ` => `, and what it is credited with. Every command gets a fresh workspace.
fn check(rows: &str) {
    let mut wrong = Vec::new();
    for (command, expected) in table(rows) {
        let workspace = workspace();
        let call = workspace.bash(&command.replace('⏎', "\n"));
        let credited = workspace.credited(&call);
        if credited != expected {
            wrong.push(format!("{command} => {credited}, not {expected}; printed {:?}", call.text));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn table(rows: &str) -> Vec<(&str, &str)> {
    let rows = rows.trim().lines().map(|row| row.rsplit_once(" =>").unwrap());
    rows.map(|(command, expected)| (command.trim(), expected.trim())).collect()
}

#[test]
fn files_are_found_however_they_are_named() {
    check(
        r#"
        cd src && cat deep/util.go => src/deep/util.go 1-2
        cd src/deep; cd ..; cat ../Makefile => Makefile 1-2
        cat src/my-file\ 2.py ~/Makefile => Makefile 1-2; src/my-file 2.py 1-3
        d=src; export f="$d/deep/util.go"; head -1 "$f" => src/deep/util.go 1
        cat "$(pwd)"/Make* src/*/*.{go,c} => Makefile 1-2; src/deep/util.go 1-2
        for f in src/deep/*.go Makefile; do echo "== $f"; tail -1 $f; done => Makefile 2; src/deep/util.go 2
        files=(Makefile a.rs); for f in "${files[@]}"; do head -n1 "$f"; done => Makefile 1; a.rs 1
        for r in 1,2 5,6; do sed -n "${r}p" a.rs; done => a.rs 1-2, 5-6
        if [ -f Makefile ]; then cat Makefile; else echo none; fi => Makefile 1-2
        cat missing 2>/dev/null || cat Makefile; exit 3 => Makefile 1-2
        find . -name '*.go' -exec cat {} \; => src/deep/util.go 1-2
        find src -name util.go | head -1 | xargs grep -n var => src/deep/util.go 2 #2
        find src -name '*.go' | while read -r f; do cat "$f"; done => src/deep/util.go 1-2
        find src -name '*.go' -exec grep -l var {} + | xargs head -1 => src/deep/util.go 1
        perl -ne 'print "$.: $_" if /second/' a.rs => a.rs 6 #6
        f=$(grep -rl package src | head -1); sed -n 2p $f => src/deep/util.go 2
        git init -q; cd src; cd "$(git rev-parse --show-toplevel)" && cat Makefile => Makefile 1-2
        bash -lc 'head -2 < a.rs' => a.rs 1-2
        echo "$(sed -n 1,2p a.rs)" => a.rs 1-2
        while IFS= read -r line; do echo "$line"; done < Makefile => Makefile 1-2
        python3 -c "print(open('a.rs').read())" => a.rs 1-7
        python3 - <<'EOF'⏎for i, l in enumerate(open('b.txt'), 1): print(f'{i:4}: {l}', end='')⏎EOF => b.txt 1-2 #1-2
        sed -i s/first/FIRST/ a.rs && sed -n 1,2p a.rs => a.rs 1-2
        head -1 a.rs; sed -i s/first/FIRST/ a.rs; grep -n FIRST a.rs => a.rs 2 #2
    "#,
    );
}

#[test]
fn labels_and_numbers_place_lines() {
    if tool("", "rg").is_none() {
        return;
    }
    check(
        r#"
        grep -n '}' a.rs => a.rs 3, 7 #3, 7
        grep -n -A2 one a.rs => a.rs 1-3 #1-3
        grep -n 'import os' src/*.py => src/my-file 2.py 1 #1
        grep -rn -C1 print src => src/my-file 2.py 1-3 #1-3
        grep -r -A1 print src => src/my-file 2.py 2-3
        grep -rn -A1 print src | grep -v print => src/my-file 2.py 3 #3
        grep -rh package src => src/deep/util.go 1
        grep shared b.txt c.txt => b.txt 1; c.txt 2
        grep -rn 'twin 1' left right => left/same.txt 1 #1; right/same.txt 1 #1
        grep -rn first a.rs Makefile | grep -n first | cut -c1-80 => a.rs 2 #2
        grep -n two a.rs | grep -n two => a.rs 5 #5
        rg --heading -n 'twin 2' left right => left/same.txt 2 #2; right/same.txt 2 #2
        rg --heading -n package src; head -1 a.rs => a.rs 1; src/deep/util.go 1 #1
        rg --vimgrep 'var' src => src/deep/util.go 2 #2
        git init -q; git add src; git -C src grep -n var => src/deep/util.go 2 #2
        head -1 left/same.txt right/same.txt => left/same.txt 1; right/same.txt 1
        awk 'NR>=5 {print}' a.rs => a.rs 5-7
        awk '/one/,/^}/' a.rs => a.rs 1-3
        awk 'NR<3 {printf "%4d  %s\n", NR, $0}' a.rs => a.rs 1-2 #1-2
        awk '/var/ {print FILENAME":"FNR": "$0}' src/deep/util.go => src/deep/util.go 2 #2
        cat -n a.rs | tail -1 => a.rs 7 #7
        nl -ba a.rs | grep -A1 second => a.rs 6-7 #6-7
        cd . && sed -n 5,7p a.rs | nl -ba => a.rs 5-7
        tail -3 a.rs | grep -n second => a.rs 6
        cat -n Makefile b.txt => Makefile 1-2 #1-2; b.txt 1-2
        sed -n 1,2p a.rs | cat -A => a.rs 1-2
    "#,
    );
}

#[test]
fn files_as_users_save_them_are_credited_like_clean_ones() {
    check(
        r#"
        cd . && cat windows.txt => windows.txt 1-3
        grep -n . windows.txt => windows.txt 1-3 #1-3
        grep -r . windows.txt Makefile => Makefile 1-2; windows.txt 1-3
        cat windows.txt; echo --- => windows.txt 1-3
        cat windows.txt Makefile => Makefile 1-2; windows.txt 1-3
        cd . && cat gap.txt => gap.txt 1-4
    "#,
    );
}

#[test]
fn repeated_and_blank_lines_are_not_guessed() {
    check(
        r#"
        grep -m1 '}' a.rs =>
        cd . && sed -n 4p a.rs =>
        sed -n 7p a.rs; echo =>
        sed -n '2p;7p' a.rs => a.rs 2
        cd . && sed -n 7p a.rs | nl -ba -v3 =>
        tail -5 a.rs | tail -3 | grep -n '}' =>
        grep top gap.txt; echo => gap.txt 1
        grep top gap.txt; echo; grep bottom gap.txt => gap.txt 1, 3
        sed -n '1p;4p' gap.txt => gap.txt 1
        sed -n 4p a.rs | nl -ba -v2; grep -n absent gap.txt =>
        grep first a.rs; tail -1 a.rs => a.rs 2
        sed -n 1,2p a.rs | nl -ba; grep -n second a.rs => a.rs 1-2, 6 #1-2, 6
    "#,
    );
}

#[test]
fn a_line_is_not_credited_to_another_file_that_has_it() {
    check(
        r#"
        cd left && cat same.txt => left/same.txt 1-2
        cd right && grep -rn 1 . => right/same.txt 1 #1
        cat left/same.txt; ls right/same.txt =>
        false && cd left; cd right 2>/dev/null; cat same.txt => right/same.txt 1-2
        cd left; false && cd ../right; cat same.txt =>
        cd left; cd missing; cd ..; cat left/same.txt =>
        test -f left/same.txt && cat left/same.txt || cat right/same.txt =>
        grep shared b.txt; wc -l c.txt =>
        grep shared b.txt; grep only c.txt => c.txt 1
        cat b.txt; cat c.txt > /dev/null => b.txt 1-2
        cat $(printf 'b.tx%s' t | tr a a); grep only c.txt =>
        grep -rh shared . --include=b.txt; grep only c.txt => c.txt 1
        grep -r shared b.txt Makefile | cut -d: -f2; grep -c x c.txt; grep absent c.txt =>
        cd . && cat saved.log => saved.log 1
        grep -r 1: stamps.log Makefile =>
        ln -s src/deep link; mv c.txt src/b.txt; cat link/../b.txt => src/b.txt 1-2
    "#,
    );
}

#[test]
fn text_that_the_command_spells_out_is_no_evidence() {
    check(
        r#"
        echo 'only b'; ls b.txt =>
        echo only b; grep absent b.txt =>
        echo "on"'ly'\ b; grep absent b.txt =>
        x=only; echo "$x b"; grep absent b.txt =>
        printf '%s %s\n' only b; grep absent b.txt =>
        printf 'shared\nonly\x20b\n'; grep absent b.txt =>
        echo -e 'shared\nonly b'; grep absent b.txt =>
        cat <<EOF; grep absent b.txt⏎shared⏎only b⏎EOF =>
        cat <<< 'only b'; grep absent b.txt =>
        echo shared | grep -n .; grep -n absent b.txt =>
        echo plain | grep -n .; grep absent stamps.log =>
        echo 'b.txt:2:only b'; grep -rn absent . =>
        python3 -c "print('b.txt:2:only b')" =>
        python3 -c "print('shared\nonly b')" b.txt =>
        awk 'BEGIN {print "only b"}' b.txt =>
        sed -n '1s/.*/only b/p' b.txt =>
        grep shared b.txt; echo 'only b' => b.txt 1
        cat > new.txt <<EOF⏎fresh⏎EOF⏎cat new.txt =>
    "#,
    );
}

#[test]
fn a_cut_line_is_no_other_line() {
    check(
        r#"
        sed -n 2p cut.txt | cut -c1-3 =>
        grep def cut.txt | cut -d' ' -f1 =>
        grep def cut.txt | head -c 3; echo =>
        grep xyz cut.txt | grep -o abc =>
        grep xyz cut.txt | tail -c 4 =>
        awk '/xyz/ {print $2}' cut.txt =>
        grep -r def cut.txt Makefile | cut -c1-11 =>
        grep -n def cut.txt | cut -c1-5 =>
        head -c 14 cut.txt => cut.txt 1-2
        grep -n . cut.txt | cut -c1-9 => cut.txt 1-3 #1-3
    "#,
    );
}

#[test]
fn a_file_changed_later_in_the_command_is_not_credited() {
    check(
        r#"
        cat b.txt; echo more >> b.txt =>
        cat b.txt && sed -i 's/only b/other/' b.txt =>
        grep -rn only b.txt c.txt; sed -i 's/shared/other/' b.txt => c.txt 1 #1
        cat left/same.txt; cp left/same.txt right/same.txt; rm left/same.txt =>
        cat b.txt; rm b.txt; grep absent c.txt =>
        cat b.txt Makefile; echo more >> b.txt => Makefile 1-2
    "#,
    );
}

#[test]
fn a_spill_preview_credits_only_its_whole_lines() {
    let workspace = workspace();
    let mut call = workspace.bash("cat cut.txt Makefile");
    // The seam joins the start of line 2 to the end of line 4, and the result is the text of line 3.
    for seam in ["xyz abc\n", "abc\n\n[...]\n\nne\n"] {
        call.text = format!("abc\n{seam}all:\n\ttrue\n\n\n(Omitted 9 bytes.)");
        assert_eq!(workspace.credited(&call), "Makefile 1-2; cut.txt 1");
    }

    let mut call = workspace.shell("bash", "tail -2 cut.txt", "abc\nlast one\n");
    call.arguments["command"] = "grep -v def cut.txt".into();
    call.value["stdout"]["truncated"] = true.into();
    assert_eq!(workspace.credited(&call), "cut.txt 4");
}

#[test]
fn powershell_commands() {
    let rows = table(
        r#"
        Get-Content a.rs -Encoding UTF8 | select -Skip 4 => a.rs 5-7
        (Get-Content src\deep\util.go)[1..1] => src/deep/util.go 2
        (gc a.rs -Raw) => a.rs 1-7
        $n=0; gc Makefile | % { $n++; "$n`t$_" } => Makefile 1-2 #1-2
        $c = gc a.rs; 4..6 | % { '{0:D4} | {1}' -f $_, $c[$_] } => a.rs 5-7
        $c = gc a.rs; foreach ($i in 1..2) { Write-Output ("L{0}: {1}" -f $i, $c[$i-1]) } => a.rs 1-2 #1-2
        foreach ($f in @('Makefile', 'b.txt')) { Write-Host "== $f"; Get-Content $f } => Makefile 1-2; b.txt 1-2
        $root = 'src'; gc (Join-Path $root 'deep/util.go') => src/deep/util.go 1-2
        if (Test-Path Makefile) { gc Makefile } else { 'none' } => Makefile 1-2
        [IO.File]::ReadAllLines("$PWD/Makefile") => Makefile 1-2
        Set-Location right; gc same.txt => right/same.txt 1-2
        gci src -Recurse -Filter *.go | gc => src/deep/util.go 1-2
        Select-String -Path a.rs -Pattern second -Context 1,1 => a.rs 5-7 #5-7
        gci left,right -Recurse -File | sls 'twin 2' => left/same.txt 2 #2; right/same.txt 2 #2
        sls first a.rs | % { "$($_.LineNumber):$($_.Line)" } => a.rs 2 #2
        sls var src/deep/util.go | select Filename,LineNumber,Line | ft -AutoSize => src/deep/util.go 2 #2
        sls first a.rs | select -ExpandProperty Line => a.rs 2
        gc a.rs | sls two => a.rs 5
        gc a.rs | sls two -Context 0,2 => a.rs 5-7
        gc a.rs | ? { $_ -match 'two' } => a.rs 5
        gc windows.txt; 'done' => windows.txt 1-3
        'only b'; gc b.txt | ? { $false } =>
        Write-Output "shared`nonly b"; Test-Path b.txt =>
        gc left/same.txt; (gc right/same.txt).Count =>
        (gc cut.txt)[1].Substring(0, 3) =>
        gc c.txt; Add-Content c.txt more =>
    "#,
    );
    let workspace = workspace();
    let Some(calls) = workspace.pwsh(&rows.iter().map(|row| row.0).collect::<Vec<_>>()) else {
        return;
    };
    let outcomes = rows.iter().zip(&calls).map(|(row, call)| (row, workspace.credited(call), &call.text));
    let wrong: Vec<_> =
        outcomes.filter(|(row, credited, _)| row.1 != credited).map(|wrong| format!("{wrong:?}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
