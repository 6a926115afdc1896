//! The languages, their names and their file extensions.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A language that a worker can be built with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// Bash.
    Bash,
    /// C.
    C,
    /// C++.
    Cpp,
    /// C#.
    CSharp,
    /// CSS.
    Css,
    /// Go.
    Go,
    /// HTML.
    Html,
    /// Java.
    Java,
    /// JavaScript, with JSX.
    JavaScript,
    /// JSON.
    Json,
    /// Kotlin.
    Kotlin,
    /// PHP.
    Php,
    /// Python.
    Python,
    /// Ruby.
    Ruby,
    /// Rust.
    Rust,
    /// Swift.
    Swift,
    /// TypeScript with JSX.
    Tsx,
    /// TypeScript.
    TypeScript,
    /// YAML.
    Yaml,
}

/// A name that belongs to no [`Language`].
#[derive(Debug, thiserror::Error)]
#[error("unknown language `{0}`; use one of {names}", names = Language::ALL.map(Language::name).join(", "))]
pub struct UnknownLanguage(String);

impl Language {
    /// Every language, in order of name.
    pub const ALL: [Self; 19] = [
        Self::Bash,
        Self::C,
        Self::Cpp,
        Self::CSharp,
        Self::Css,
        Self::Go,
        Self::Html,
        Self::Java,
        Self::JavaScript,
        Self::Json,
        Self::Kotlin,
        Self::Php,
        Self::Python,
        Self::Ruby,
        Self::Rust,
        Self::Swift,
        Self::Tsx,
        Self::TypeScript,
        Self::Yaml,
    ];

    /// The language that ast-grep gives to a file of this name, whatever the case of its extension.
    pub fn of_file(name: &str) -> Option<Self> {
        let (_, extension) = name.rsplit_once('.')?;
        Self::ALL
            .into_iter()
            .find(|language| language.extensions().iter().any(|known| known.eq_ignore_ascii_case(extension)))
    }

    /// The name, as the ast-grep CLI spells it.
    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    /// The languages that a file in this one can hold in `<script>` and `<style>` elements.
    pub fn embedded(self) -> &'static [Self] {
        match self {
            Self::Html => &[Self::Css, Self::JavaScript, Self::Tsx, Self::TypeScript],
            _ => &[],
        }
    }

    /// The file extensions, without their dot.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Bash => &["bash", "bats", "cgi", "command", "env", "fcgi", "ksh", "sh", "tmux", "tool", "zsh"],
            Self::C => &["c", "h"],
            Self::Cpp => &["cc", "hpp", "cpp", "c++", "hh", "cxx", "cu", "ino"],
            Self::CSharp => &["cs"],
            Self::Css => &["css", "scss"],
            Self::Go => &["go"],
            Self::Html => &["html", "htm", "xhtml"],
            Self::Java => &["java"],
            Self::JavaScript => &["cjs", "js", "mjs", "jsx"],
            Self::Json => &["json"],
            Self::Kotlin => &["kt", "ktm", "kts"],
            Self::Php => &["php"],
            Self::Python => &["py", "py3", "pyi", "bzl", "bazel"],
            Self::Ruby => &["rb", "rbw", "gemspec"],
            Self::Rust => &["rs"],
            Self::Swift => &["swift"],
            Self::Tsx => &["tsx"],
            Self::TypeScript => &["ts", "cts", "mts"],
            Self::Yaml => &["yaml", "yml"],
        }
    }

    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Bash => &["bash", "sh", "shell"],
            Self::C => &["c"],
            Self::Cpp => &["cpp", "c++", "cc", "cxx"],
            Self::CSharp => &["csharp", "c#", "cs"],
            Self::Css => &["css"],
            Self::Go => &["go", "golang"],
            Self::Html => &["html"],
            Self::Java => &["java"],
            Self::JavaScript => &["javascript", "js", "jsx"],
            Self::Json => &["json"],
            Self::Kotlin => &["kotlin", "kt"],
            Self::Php => &["php"],
            Self::Python => &["python", "py"],
            Self::Ruby => &["ruby", "rb"],
            Self::Rust => &["rust", "rs"],
            Self::Swift => &["swift"],
            Self::Tsx => &["tsx"],
            Self::TypeScript => &["typescript", "ts"],
            Self::Yaml => &["yaml", "yml"],
        }
    }
}

impl FromStr for Language {
    type Err = UnknownLanguage;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL
            .into_iter()
            .find(|language| language.names().iter().any(|known| known.eq_ignore_ascii_case(name)))
            .ok_or_else(|| UnknownLanguage(name.chars().take(40).collect()))
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
