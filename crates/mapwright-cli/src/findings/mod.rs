//! Findings as people and CI runners read them.

mod github;
mod human;
mod paths;

use std::path::Path;

use mapwright::diagnostic::{Finding, Report, Tally, count};
use mapwright::source::Slashed;
use mapwright::{MapReport, Opened};

pub(crate) use github::annotate;
use human::Extent;
pub(crate) use human::reasons;
pub(crate) use paths::shown;

use crate::Verdict;
use crate::options::Style;
use crate::terminal::Screen;

/// Prints a report's findings and what the check did not reach, for a command that takes `--all`.
pub(crate) fn show(screen: &mut Screen, root: &Path, report: &Report, all: bool) {
    human::show(screen, root, &report.findings, report.unchecked.clone(), Extent::of_flag(all));
}

/// As [`show`], for a command that does not take `--all`.
pub(crate) fn show_brief(screen: &mut Screen, root: &Path, report: &Report) {
    human::show(
        screen,
        root,
        &report.findings,
        report.unchecked.clone(),
        Extent::Few("`mapwright check --all`"),
    );
}

/// As [`show`], with notes that say which map they are about.
pub(crate) fn show_among_others(screen: &mut Screen, map: &MapReport, all: bool) {
    let notes = map.report.unchecked.iter().map(|note| format!("{}: {note}", shown(&map.path))).collect();
    human::show(screen, &map.root, &map.report.findings, notes, Extent::of_flag(all));
}

/// Ends a command that needs a valid map and was given one with errors.
pub(crate) fn refuse(screen: &mut Screen, map: &Opened, style: &Style, consequence: &str) -> Verdict {
    if style.is_json() {
        screen.json(&MapReport::from(map));
    } else {
        show_brief(screen, map.root(), map.report());
        screen.verdict(
            false,
            format_args!("{} has {}, so {consequence}", map.path().slashed(), tally([map.report()])),
        );
    }
    Verdict::Failed
}

/// `2 errors and 1 warning`, without the kind of which there is none.
pub(crate) fn tally<'a>(reports: impl IntoIterator<Item = &'a Report>) -> String {
    Tally::of(reports).to_string()
}

fn omitted(finding: &Finding) -> String {
    format!("{}, too many to list", count(finding.omitted, "further place"))
}
