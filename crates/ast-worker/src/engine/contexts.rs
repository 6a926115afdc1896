//! The surroundings in which fragments of each language parse.

use crate::Language;

/// Stands for the pattern in a frame.
pub(super) const HOLE: &str = "…";

/// Words that start a clause or a member. Parsed alone, they pass for names or for the start of something else.
pub(super) const DEPENDENT_WORDS: &[&str] = &[
    "case",
    "catch",
    "default",
    "elif",
    "else",
    "elsif",
    "ensure",
    "except",
    "finally",
    "private",
    "protected",
    "public",
    "rescue",
];

/// Kinds that are meant by `name=value`, written without spaces, although it parses alone as something else.
pub(super) const TIGHT_PAIRS: &[&str] = &["attribute", "jsx_attribute", "keyword_argument"];

pub(super) struct Contexts {
    /// Code with a [`HOLE`].
    pub(super) frames: &'static [&'static str],
    /// What completes a bare heading, such as `class $A`.
    pub(super) endings: &'static [&'static str],
    /// The kind that a fragment is given alone, without any error, and the kinds that may have been meant.
    pub(super) misread: &'static [(&'static str, &'static [&'static str])],
}

const NONE: Contexts = Contexts { frames: &[], endings: &[], misread: &[] };
const BRACES: Contexts = Contexts { endings: &[" {}", "() {}"], ..NONE };
const BARE_IF: (&str, &[&str]) = ("if_statement", &["if_statement"]);

pub(super) fn contexts(language: Language) -> Contexts {
    match language {
        Language::Bash => Contexts { frames: &["case x in … esac", "if x; then x; …\nfi"], ..NONE },
        Language::C | Language::Cpp => Contexts {
            frames: &[
                "void f() { …; }",
                "void f() { … }",
                "struct S { … };",
                "struct S s = { … };",
                "void f() { if (x) {} … }",
                "void f() { try {} … }",
                "…\n",
            ],
            misread: &[
                ("macro_type_specifier", &["call_expression"]),
                ("declaration", &["call_expression", "function_definition"]),
                BARE_IF,
            ],
            ..BRACES
        },
        Language::CSharp => Contexts {
            frames: &[
                "class C { … }",
                "class C { void F() { …; } }",
                "class C { object x = …; }",
                "try {} …",
                "switch (x) { … }",
                "… class C {}",
            ],
            misread: &[("local_function_statement", &["method_declaration"]), BARE_IF],
            ..BRACES
        },
        Language::Css => Contexts {
            frames: &["a { … }", "a { b: …; }"],
            endings: &[" {}"],
            misread: &[("pseudo_class_selector", &["declaration"])],
        },
        Language::Go => Contexts {
            frames: &[
                "func f() { … }",
                "var x = T{ … }",
                "type T struct { … }",
                "type T interface { … }",
                "func f() { switch x { … } }",
                "func f() { select { … } }",
            ],
            misread: &[
                ("type_conversion_expression", &["call_expression"]),
                ("qualified_type", &["selector_expression"]),
                ("labeled_statement", &["keyed_element"]),
            ],
            ..BRACES
        },
        Language::Html => Contexts { frames: &["<a … />"], ..NONE },
        Language::Java => Contexts {
            frames: &["class C { … }", "class C { Object x = …; }", "try {} …", "switch (x) { … }", "… class C {}"],
            misread: &[BARE_IF],
            ..BRACES
        },
        Language::JavaScript | Language::Tsx | Language::TypeScript => Contexts {
            frames: &[
                "x = { … }",
                "class C { … }",
                "interface I { … }",
                "x = …",
                "x = <a … />",
                "try {} …",
                "if (x) {} …",
                "switch (x) { … }",
                "… class C {}",
            ],
            misread: &[
                ("labeled_statement", &["pair", "property_signature", "public_field_definition"]),
                ("function_signature", &["function_declaration", "function_expression"]),
                ("export_statement", &["export_statement"]),
                BARE_IF,
            ],
            ..BRACES
        },
        Language::Json => Contexts { frames: &["{ … }", "[ … ]"], ..NONE },
        Language::Kotlin => Contexts { frames: &["class C { … }", "try {} …", "when (x) { … }"], ..BRACES },
        Language::Php => Contexts {
            frames: &["…;", "class C { … }", "$x = [ … ];", "try {} …", "if ($x) {} …", "switch ($x) { … }"],
            misread: &[BARE_IF],
            ..BRACES
        },
        Language::Python => Contexts {
            frames: &["x = { … }", "f(…)", "try: x\n…", "if x: x\n…", "…\ndef f(): x"],
            endings: &[": x", "(): x"],
            misread: &[("assignment", &["pair"])],
        },
        Language::Ruby => Contexts {
            frames: &["x = { … }", "begin\n…\nend", "if x\n…\nend", "case x\n…\nend"],
            endings: &["\nend"],
            ..NONE
        },
        Language::Rust => Contexts {
            frames: &["fn f() { … }", "match x { … }", "struct S { … }", "S { … }", "if x {} …", "type T = …;"],
            misread: &[("function_signature_item", &["function_item"])],
            ..BRACES
        },
        Language::Swift => {
            Contexts { frames: &["class C { … }", "do {} …", "switch x { … }", "f(…)"], ..BRACES }
        }
        Language::Yaml => NONE,
    }
}
