//! Workflow commands, which GitHub shows as annotations on the lines of a change.

use std::io::Write;
use std::path::Path;

use mapwright::Failure;
use mapwright::diagnostic::{Finding, Position, Report};

use super::{full_path, shown};
use crate::terminal::{BOLD, Screen, inert};

pub(crate) fn annotate(screen: &mut Screen, root: &Path, report: &Report) {
    for finding in &report.findings {
        command(screen, root, finding);
    }
    for note in &report.unchecked {
        screen.status(BOLD, "note", format_args!("{}: {note}", root.display()));
    }
}

pub(crate) fn annotate_failure(screen: &mut Screen, failure: &Failure) {
    let (file, message) = (property(&shown(&failure.path)), data(&failure.message));
    screen.raw(|out| writeln!(out, "::error file={file}::{message}"));
}

fn command(screen: &mut Screen, root: &Path, finding: &Finding) {
    let file = property(&full_path(root, &finding.place.file));
    let (line, within) = match &finding.place.position {
        Position::Text(span) => (format!(",line={},col={}", span.line, span.column), String::new()),
        Position::File => Default::default(),
        _ => (String::new(), format!("%0Aat {}", data(&finding.place.to_string()))),
    };
    let Finding { severity, code, message, help, .. } = finding;
    let (message, help) = (data(message), data(help));
    screen.raw(|out| {
        writeln!(out, "::{severity} file={file}{line},title={code}::{message}{within}%0Ahelp: {help}")
    });
}

fn data(text: &str) -> String {
    inert(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
