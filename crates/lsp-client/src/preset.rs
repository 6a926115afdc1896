use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::Profile;

/// How to run a well-known server so that it writes nothing, fetches nothing and runs no code from the repository.
///
/// In `env` and in the profile's options, the caller replaces `${scratch}` with a private writable directory,
/// and `${companion}` with the path found for [`companion`](Self::companion). In the settings, `${sitePackages}` stands
/// for a list of the workspace's `site-packages` folders, which pyright would otherwise find by running its Python.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Preset {
    /// The server's usual name.
    pub name: String,
    /// The executable to look for.
    pub program: String,
    /// Its arguments.
    pub args: Vec<String>,
    /// Variables to add to its environment.
    pub env: BTreeMap<String, String>,
    /// The command that installs it.
    pub install: String,
    /// The language id for each file extension, written with its dot.
    pub languages: BTreeMap<String, String>,
    /// A file of the installation that must exist, relative to one of the directories above the executable.
    pub companion: Option<String>,
    /// Whether it cannot start without a writable directory.
    pub needs_scratch: bool,
    /// Names of which one must lie in a directory above a file, for the server to search beyond that file.
    pub project_files: Vec<String>,
    /// Globs over the names of files, and names of folders of installed packages. When one of those changes, only a
    /// restart makes sure that the server has noticed.
    pub restart_on: Vec<String>,
    /// How it takes the news that a file which is not open has changed.
    pub disk_changes: DiskChanges,
    /// Whether it may know nothing of a file until that file is opened.
    pub needs_files_opened: bool,
    /// Whether it counts a byte order mark as columns in the files that it reads from disk.
    pub counts_byte_order_mark: bool,
    /// Files with which a repository could make the server run its code in spite of the settings.
    pub hazards: Vec<Hazard>,
    /// How it behaves once it runs.
    pub profile: Profile,
}

/// What a server does when it is told of a change on disk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum DiskChanges {
    /// It applies the change before it answers the next request.
    Prompt,
    /// The same, except that it takes up a new file later, unless that is opened.
    NewFilesLate,
    /// It applies the change later. Open the file to be sure, and restart the server after a deletion.
    #[default]
    Late,
    /// It reads the disk whenever it parses, but its index keeps what it first found until the file is opened.
    IndexedOnce,
}

/// A file whose presence in a workspace makes a [`Preset`] unsafe to start there.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    /// The file's name.
    pub file: String,
    /// Text that it must contain to be a hazard. Empty for any content.
    #[serde(default)]
    pub containing: String,
}

impl Preset {
    /// All presets. Of two for one language, the preferred comes first.
    pub fn all() -> &'static [Preset] {
        static ALL: LazyLock<Vec<Preset>> =
            LazyLock::new(|| serde_json::from_str(include_str!("presets.json")).expect("a test parses presets.json"));
        &ALL
    }

    /// The preset for an executable, which may be a path, and may have a suffix as in `clangd-22` or `gopls.exe`.
    pub fn for_program(program: &str) -> Option<&'static Preset> {
        let name = program.rsplit(['/', '\\']).next()?;
        Self::all().iter().find(|preset| {
            name.strip_prefix(&preset.program).is_some_and(|suffix| {
                matches!(suffix, ".exe" | ".cmd") || suffix.chars().all(|each| matches!(each, '0'..='9' | '-' | '.'))
            })
        })
    }
}
