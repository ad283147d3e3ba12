//! Findings as people and CI runners read them.

mod github;
mod human;

use std::path::Path;

use mapwright::diagnostic::{Report, count};
use mapwright::{MapReport, Opened};

pub(crate) use github::{annotate, annotate_failure};
pub(crate) use human::{reasons, show};

use crate::Verdict;
use crate::options::Style;
use crate::terminal::Screen;

/// As [`show`], with notes that say which map they are about.
pub(crate) fn show_among_others(screen: &mut Screen, map: &MapReport, all: bool) {
    let mut report = map.report.clone();
    for note in &mut report.unchecked {
        *note = format!("{}: {note}", shown(&map.path));
    }
    show(screen, &map.root, &report, all);
}

/// Ends a command that needs a valid map and was given one with errors.
pub(crate) fn refuse(screen: &mut Screen, map: &Opened, style: &Style, consequence: &str) -> Verdict {
    if style.is_json() {
        screen.json(&MapReport::from(map));
    } else {
        show(screen, map.root(), map.report(), false);
        screen.verdict(
            false,
            format_args!("{} has {}, so {consequence}", map.path().display(), tally([map.report()])),
        );
    }
    Verdict::Failed
}

/// `2 errors and 1 warning`, without the kind of which there is none.
pub(crate) fn tally<'a>(reports: impl IntoIterator<Item = &'a Report> + Clone) -> String {
    let errors = reports.clone().into_iter().flat_map(Report::errors).count();
    let warnings = reports.into_iter().flat_map(Report::warnings).count();
    match (errors, warnings) {
        (0, 0) => "no warnings".to_owned(),
        (0, _) => count(warnings, "warning"),
        (_, 0) => count(errors, "error"),
        _ => format!("{} and {}", count(errors, "error"), count(warnings, "warning")),
    }
}

/// A file of the package at `root`, as a path that leads there from the working folder.
fn full_path(root: &Path, file: &str) -> String {
    // An entry of a zip may have an absolute name, which must not take the zip's place.
    let file = if root.is_file() { file.trim_start_matches('/') } else { file };
    // A finding about a whole folder, archive or image names `root` itself.
    let path =
        if file == "." || root.ends_with(file) && !root.is_dir() { root.to_owned() } else { root.join(file) };
    shown(&path)
}

/// A path without the `./` that a search of the working folder gives it.
pub(crate) fn shown(path: &Path) -> String {
    path.strip_prefix(".").ok().filter(|rest| *rest != Path::new("")).unwrap_or(path).display().to_string()
}
