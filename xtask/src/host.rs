//! The two generations of DSH that everything is run on.

use clap::ValueEnum;

use crate::fetch::Tool;

/// The variable by which the harness selects its host.
pub(crate) const HOST_VARIABLE: &str = "DSH_HOST";

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Host {
    #[value(name = "0.1")]
    Old,
    #[value(name = "0.2")]
    New,
}

impl Host {
    /// The chosen host, or both.
    pub(crate) fn selection(choice: Option<Self>) -> Vec<Self> {
        choice.map_or(vec![Self::Old, Self::New], |host| vec![host])
    }

    pub(crate) fn generation(self) -> &'static str {
        match self {
            Self::Old => "0.1",
            Self::New => "0.2",
        }
    }

    pub(crate) fn tool(self) -> Tool {
        match self {
            Self::Old => Tool::OldHost,
            Self::New => Tool::NewHost,
        }
    }
}
