//! The options of `check` and `trace --lint` that say which findings are shown, how, and which of them fail.

use std::path::Path;

use clap::{Args, ValueEnum};
use mapwright::diagnostic::Report;

use super::explain::known_code;
use crate::findings;
use crate::terminal::Screen;

/// What the last line adds where only `--deny-warnings` fails a run.
pub(super) const DENIED: &str = ", and warnings are denied";

#[derive(Args)]
pub(super) struct Reporting {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: Format,
    /// Exit with 1 on warnings too
    #[arg(long)]
    pub(super) deny_warnings: bool,
    /// Leave out the warnings of this code; repeat for more
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = known_code)]
    pub(super) allow: Vec<String>,
    /// Show every finding and every place, not just the first few
    #[arg(long)]
    pub(super) all: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Human,
    Json,
    Github,
}

impl Reporting {
    /// Prints a report's findings, unless they go into JSON.
    pub(super) fn show(&self, screen: &mut Screen, root: &Path, report: &Report) {
        match self.format {
            Format::Human => findings::show(screen, root, report, self.all),
            Format::Github => findings::annotate(screen, &[(root, report)], &[]),
            Format::Json => {}
        }
    }
}
