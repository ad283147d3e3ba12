//! Workflow commands, which GitHub shows as annotations on the lines of a change.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use mapwright::Failure;
use mapwright::diagnostic::{Place, Position, Report, by_cause};

use super::paths::{Paths, shown};
use crate::terminal::{BOLD, Screen, inert};

/// An annotation for every place. GitHub shows only the first few, so each finding has one before any has two.
pub(crate) fn annotate(screen: &mut Screen, root: &Path, report: &Report) {
    let (findings, paths) = (by_cause(&report.findings), Paths::new(root));
    for finding in &findings {
        let help = format!("%0Ahelp: {}", data(&finding.help));
        command(screen, &paths, &finding.severity, finding.code, &finding.place, &finding.message, &help);
    }
    for finding in &findings {
        let mut about = &finding.message;
        for other in &finding.related {
            let (level, end): (&dyn Display, _) = if other.is_repeat {
                about = &other.label;
                (&finding.severity, String::new())
            } else {
                (&"notice", format!("%0Aabout: {}", data(about)))
            };
            command(screen, &paths, level, finding.code, &other.place, &other.label, &end);
        }
        if finding.omitted > 0 {
            screen.status(BOLD, "note", format_args!("{}: {}", finding.code, super::omitted(finding)));
        }
    }
    for note in &report.unchecked {
        screen.status(BOLD, "note", format_args!("{}: {note}", root.display()));
    }
}

pub(crate) fn annotate_failure(screen: &mut Screen, failure: &Failure) {
    let (file, message) = (property(&shown(&failure.path)), data(&failure.message));
    screen.raw(|out| writeln!(out, "::error file={file}::{message}"));
}

/// `end` is escaped already.
fn command(
    screen: &mut Screen,
    paths: &Paths,
    level: &dyn Display,
    code: &str,
    place: &Place,
    message: &str,
    end: &str,
) {
    let (file, message) = (property(&paths.of(&place.file)), data(message));
    let (line, within) = match &place.position {
        Position::Text(span) => (format!(",line={},col={}", span.line, span.column), String::new()),
        Position::File => Default::default(),
        _ => (String::new(), format!("%0Aat {}", data(&place.to_string()))),
    };
    screen.raw(|out| writeln!(out, "::{level} file={file}{line},title={code}::{message}{within}{end}"));
}

fn data(text: &str) -> String {
    inert(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
