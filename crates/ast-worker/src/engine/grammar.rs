//! Which grammars this build has.

use ast_grep_language::SupportLang;

use crate::Language;

/// ast-grep's language, if its feature is on. Calling one whose feature is off would panic.
pub(super) fn grammar(language: Language) -> Option<SupportLang> {
    let (built, grammar) = match language {
        Language::Bash => (cfg!(feature = "bash"), SupportLang::Bash),
        Language::C => (cfg!(feature = "c"), SupportLang::C),
        Language::Cpp => (cfg!(feature = "cpp"), SupportLang::Cpp),
        Language::CSharp => (cfg!(feature = "csharp"), SupportLang::CSharp),
        Language::Css => (cfg!(feature = "css"), SupportLang::Css),
        Language::Go => (cfg!(feature = "go"), SupportLang::Go),
        Language::Html => (cfg!(feature = "html"), SupportLang::Html),
        Language::Java => (cfg!(feature = "java"), SupportLang::Java),
        Language::JavaScript => (cfg!(feature = "javascript"), SupportLang::JavaScript),
        Language::Json => (cfg!(feature = "json"), SupportLang::Json),
        Language::Kotlin => (cfg!(feature = "kotlin"), SupportLang::Kotlin),
        Language::Php => (cfg!(feature = "php"), SupportLang::Php),
        Language::Python => (cfg!(feature = "python"), SupportLang::Python),
        Language::Ruby => (cfg!(feature = "ruby"), SupportLang::Ruby),
        Language::Rust => (cfg!(feature = "rust"), SupportLang::Rust),
        Language::Swift => (cfg!(feature = "swift"), SupportLang::Swift),
        Language::Tsx => (cfg!(feature = "typescript"), SupportLang::Tsx),
        Language::TypeScript => (cfg!(feature = "typescript"), SupportLang::TypeScript),
        Language::Yaml => (cfg!(feature = "yaml"), SupportLang::Yaml),
    };
    built.then_some(grammar)
}
