//! The three DSH packages.

use std::path::PathBuf;

use clap::ValueEnum;

use crate::project::Project;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Package {
    #[value(alias = "dsh-fs-observation-bridge")]
    Bridge,
    #[value(alias = "dsh-coding-tools")]
    Tools,
    #[value(alias = "dsh-source-guard")]
    Guard,
}

impl Package {
    pub(crate) const ALL: [Self; 3] = [Self::Bridge, Self::Tools, Self::Guard];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Bridge => "dsh-fs-observation-bridge",
            Self::Tools => "dsh-coding-tools",
            Self::Guard => "dsh-source-guard",
        }
    }

    /// The id of the row that it adds to a profile.
    pub(crate) fn row(self) -> &'static str {
        match self {
            Self::Bridge => "fs-observation-bridge",
            Self::Tools => "dsh-coding-tools",
            Self::Guard => "source-guard",
        }
    }

    /// Its folder in `shims`.
    pub(crate) fn shim(self) -> &'static str {
        match self {
            Self::Bridge => "bridge",
            Self::Tools => "tools",
            Self::Guard => "guard",
        }
    }

    pub(crate) fn tarball(self, project: &Project) -> PathBuf {
        project.dist().join(format!("{}-{}.tgz", self.name(), env!("CARGO_PKG_VERSION")))
    }
}
