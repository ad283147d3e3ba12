//! Workflow commands, which GitHub shows as annotations on the lines of a change.

use std::env;
use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use mapwright::Failure;
use mapwright::diagnostic::{Place, Report, Severity, by_cause};
use mapwright::source::{Slashed, steps_to};

use super::paths::{Paths, shown};
use crate::terminal::{BOLD, Screen, inert};

/// An annotation for every failure, and for every place in the reports, each of which comes with its root.
///
/// GitHub keeps only the first ten of each level in a step. So errors go first, and within a level each finding of
/// the whole run has one before any has two.
pub(crate) fn annotate(screen: &mut Screen, reports: &[(&Path, &Report)], failures: &[Failure]) {
    for failure in failures {
        let (file, message) = (property(&in_repository(&failure.path)), data(&failure.message));
        screen.raw(|out| writeln!(out, "::error file={file}::{message}"));
    }
    let maps = Vec::from_iter(
        (reports.iter().filter(|(_, report)| !report.findings.is_empty()))
            .map(|(root, report)| (Paths::named(root, in_repository(root)), by_cause(&report.findings))),
    );
    let all = || maps.iter().flat_map(|(paths, findings)| findings.iter().map(move |one| (paths, one)));
    for level in [Severity::Error, Severity::Warning] {
        let of_level = || all().filter(|(_, finding)| finding.severity == level);
        for (paths, finding) in of_level() {
            let help = format!("%0Ahelp: {}", data(&finding.help));
            command(screen, paths, &level, finding.code, &finding.place, &finding.message, &help);
        }
        for (paths, finding) in of_level() {
            for other in finding.related.iter().filter(|other| other.is_repeat) {
                command(screen, paths, &level, finding.code, &other.place, &other.label, "");
            }
        }
    }
    for (paths, finding) in all() {
        let mut about = &finding.message;
        for other in &finding.related {
            if other.is_repeat {
                about = &other.label;
            } else {
                let end = format!("%0Aabout: {}", data(about));
                command(screen, paths, &"notice", finding.code, &other.place, &other.label, &end);
            }
        }
        if finding.omitted > 0 {
            screen.status(BOLD, "note", format_args!("{}: {}", finding.code, super::omitted(finding)));
        }
    }
    for (root, report) in reports {
        for note in &report.unchecked {
            screen.status(BOLD, "note", format_args!("{}: {note}", root.slashed()));
        }
    }
}

/// GitHub looks for a file from the top of the repository, whichever folder a step runs in.
fn in_repository(path: &Path) -> String {
    let below_top = || {
        let top = steps_to(env::var_os("GITHUB_WORKSPACE")?).ok()?;
        let steps = steps_to(Path::new(".").join(path)).ok()?;
        Some(steps.strip_prefix(&top[..])?.join("/"))
    };
    below_top().map_or_else(|| shown(path), |below| if below.is_empty() { ".".into() } else { below })
}

/// `end` is escaped already. The text names the place too, since the log shows nothing else.
fn command(
    screen: &mut Screen,
    paths: &Paths,
    level: &dyn Display,
    code: &str,
    place: &Place,
    message: &str,
    end: &str,
) {
    let mut place = place.clone();
    place.file = paths.of(&place.file);
    let (file, text) = (property(&place.file), data(&format!("{place}: {message}")));
    let line =
        place.span().map(|span| format!(",line={},col={}", span.line, span.column)).unwrap_or_default();
    screen.raw(|out| writeln!(out, "::{level} file={file}{line},title={code}::{text}{end}"));
}

fn data(text: &str) -> String {
    inert(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
