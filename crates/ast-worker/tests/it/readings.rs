use rstest::rstest;
use sightline_ast_worker::Language::{self, *};
use sightline_ast_worker::{PatternError, Query};

use crate::{SEARCHER, matched};

#[rstest]
#[case(Bash, "echo $A", "ls; echo hi", "echo hi")]
#[case(C, "$A->b", "int f() { return a->b; }", "a->b")]
#[case(Cpp, "$A.size()", "int f() { return a.size(); }", "a.size()")]
#[case(CSharp, "Console.WriteLine($A)", "class A { void F() { Console.WriteLine(1); } }", "Console.WriteLine(1)")]
#[case(Css, "color: $V;", "a { color: red; top: 0; }", "color: red;")]
#[case(Go, "$A.Close()", "func f() { a.Close() }", "a.Close()")]
#[case(Html, "<b>$$$</b>", "<p><b>a</b></p>", "<b>a</b>")]
#[case(Java, "$A.equals($B)", "class A { void f() { a.equals(1); } }", "a.equals(1)")]
#[case(JavaScript, "$A == $A", "a == b; c == c", "c == c")]
#[case(Json, "[1, 2]", "[[1, 2], [3]]", "[1, 2]")]
#[case(Kotlin, "println($A)", "fun f() { println(1) }", "println(1)")]
#[case(Php, "$A->foo($B)", "<?php $a->foo(1);", "$a->foo(1)")]
#[case(Python, "x = $A", "x = 1\nf(x=2)", "x = 1")]
#[case(Ruby, "puts $A", "puts 1", "puts 1")]
#[case(Rust, "$A.unwrap()", "fn f() { a.unwrap(); }", "a.unwrap()")]
#[case(Swift, "print($A)", "func f() { print(1) }", "print(1)")]
#[case(Tsx, "<Foo $$$ />", "x = <Foo a=\"b\" />", "<Foo a=\"b\" />")]
#[case(TypeScript, "foo($A)", "foo(1); interface I { foo(a) }", "foo(1)")]
#[case(Yaml, "a: $V", "a: 1\nb: 2\n", "a: 1")]
fn a_sound_pattern_is_read_alone(
    #[case] language: Language,
    #[case] pattern: &str,
    #[case] text: &str,
    #[case] only: &str,
) {
    assert_eq!(matched(language, pattern, text), [only]);
    let plan = SEARCHER.plan(&Query::new(pattern), language).unwrap();
    assert_eq!((plan.readings.len(), &plan.readings[0].context, plan.flaw), (1, &None, None));
}

#[rstest]
#[case(Go, "fmt.Println($A)", "func f() { «fmt.Println(1)» }")]
#[case(Go, "os.$A", "func f() { g(«os.Args») }")]
#[case(Go, "Name: $V", "var a = T{«Name: 1», Age: 2}")]
#[case(Go, "case 1: $$$", "func f() { switch a { «case 1: b()» } }")]
#[case(C, "foo($A)", "void f() { x = «foo(1)»; }")]
#[case(C, "foo(*$A)", "void f() { x = «foo(*p)»; }")]
#[case(C, ".a = $V", "struct s b = { «.a = 1» };")]
#[case(Cpp, "std::move($A)", "void f() { x = «std::move(a)»; }")]
#[case(Cpp, "catch ($E) { $$$ }", "void f() { try {} «catch (A& a) { b(); }» }")]
#[case(Cpp, "void $M() const { $$$ }", "struct A { «void f() const { b(); c(); }» };")]
#[case(CSharp, "public void $M($$$) { $$$ }", "class A { «public void F() { G(); }» }")]
#[case(Css, "color: $V", "a { «color: red;» }")]
#[case(Html, "class=\"a\"", "<p «class=\"a\"» id=\"a\">b</p>")]
#[case(Java, "catch ($T $E) { $$$ }", "class A { void f() { try {} «catch (X e) { a(); }» } }")]
#[case(Java, "private int $F;", "class A { «private int a;» }")]
#[case(JavaScript, "a: 1", "x = {«a: 1», b: 1}")]
#[case(JavaScript, "a: 1,", "x = {«a: 1»}")]
#[case(JavaScript, "foo($$$A) { $$$ }", "class A { «foo(a) { b }» bar() {} }")]
#[case(JavaScript, "catch ($E) { $$$ }", "try { a() } «catch (e) { b() }»")]
#[case(JavaScript, "catch ($E)", "try { a() } «catch (e) { b() }»")]
#[case(JavaScript, "case 1: $$$", "switch (a) { «case 1: b()» }")]
#[case(Json, "\"a\": $V", "{«\"a\": [1]», \"b\": 2}")]
#[case(Kotlin, "catch ($E: $T) { $$$ }", "fun f() { try { a() } «catch (e: X) { b() }» }")]
#[case(Php, "'a' => $V", "<?php $a = [«'a' => 1»];")]
#[case(Python, "except $E: $$$", "try:\n a\n«except X:\n b»")]
#[case(Python, "except:", "try:\n a\n«except:\n b»")]
#[case(Python, "def $F($$$):", "«def f(a):\n b»")]
#[case(Python, "timeout=$T", "f(«timeout=1»)")]
#[case(Ruby, "a: $V", "x = {«a: 1»}")]
#[case(Rust, "Some($A) => $B", "fn f() { match a { «Some(b) => c,» None => d } }")]
#[case(Rust, "fn $F($$$)", "«fn f(a: B) { c }»")]
#[case(Swift, "catch { $$$ }", "func f() { do { try a() } «catch { b() }» }")]
#[case(Tsx, "className={$A}", "x = <a «className={b}» />")]
#[case(TypeScript, "name: string", "interface A { «name: string» }")]
#[case(TypeScript, "if ($A)", "«if (a) b();»")]
#[case(TypeScript, "export function $F($$$)", "«export function f(a) { b }»")]
fn a_fragment_is_read_in_context(#[case] language: Language, #[case] pattern: &str, #[case] marked: &str) {
    let expected = marked.split(['«', '»']).nth(1).unwrap();
    assert_eq!(matched(language, pattern, &marked.replace(['«', '»'], "")), [expected]);
    let plan = SEARCHER.plan(&Query::new(pattern), language).unwrap();
    assert!(plan.flaw.is_none() && plan.readings.iter().any(|reading| reading.context.is_some()), "{plan:?}");
}

#[rstest]
#[case(TypeScript, " \n", PatternError::Empty)]
#[case(TypeScript, "foo(", PatternError::Unbalanced("(".into()))]
#[case(Python, "foo(a]", PatternError::Unbalanced("]".into()))]
#[case(Go, "foo($A", PatternError::Unbalanced("(".into()))]
#[case(TypeScript, "a +", PatternError::Syntax("a +".into()))]
#[case(Rust, "$A +", PatternError::Syntax("$A +".into()))]
#[case(TypeScript, "$$$A", PatternError::OnlyList)]
#[case(TypeScript, "a(); b();", PatternError::SeveralNodes)]
fn an_unparsable_pattern_says_why(#[case] language: Language, #[case] pattern: &str, #[case] expected: PatternError) {
    assert_eq!(SEARCHER.plan(&Query::new(pattern), language), Err(expected));
}

#[test]
fn a_flawed_pattern_matches_as_in_the_cli_and_admits_its_flaw() {
    let pattern = "import $A from $B";
    assert_eq!(matched(TypeScript, pattern, "import a from 'b'"), ["import a from 'b'"]);
    assert!(SEARCHER.plan(&Query::new(pattern), TypeScript).unwrap().flaw.is_some());
}

#[test]
fn yaml_takes_broken_code_for_prose() {
    assert!(SEARCHER.plan(&Query::new("foo("), Yaml).unwrap().is_prose());
    assert!(!SEARCHER.plan(&Query::new("a: $B"), Yaml).unwrap().is_prose());
}

#[test]
fn the_language_table_agrees_with_ast_grep() {
    use ast_grep_language::{Language as _, SupportLang};
    for language in Language::ALL {
        let theirs: SupportLang = language.name().parse().unwrap();
        assert_eq!(language.name().to_uppercase().parse::<Language>().unwrap(), language);
        for extension in language.extensions() {
            let file = format!("a.b.{extension}");
            assert_eq!((Language::of_file(&file), SupportLang::from_path(&file)), (Some(language), Some(theirs)));
        }
    }
    assert!("cobol".parse::<Language>().unwrap_err().to_string().contains("typescript"));
}
