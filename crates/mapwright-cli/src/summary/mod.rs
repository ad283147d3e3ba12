//! Maps, libraries, workshops and traces, summed up for people.

mod library;
mod neighbours;
mod trace;
mod workshop;

use mapwright::Summary;
use mapwright::zip::LeftOut;

pub(crate) use self::library::library;
pub(crate) use self::neighbours::Neighbours;
pub(crate) use self::trace::trace;
pub(crate) use self::workshop::workshop;
use crate::terminal::{BOLD, Screen};

/// The rows of a table that are shown.
pub(crate) fn max_rows(all: bool) -> usize {
    if all { usize::MAX } else { 24 }
}

/// What `inspect` shows before the findings.
pub(crate) fn map(screen: &mut Screen, summary: Summary) {
    screen.heading(summary.title);
    screen.fields(summary.fields);
    screen.blank();
    for table in summary.tables {
        titled(screen, &table.title, table.header.into_iter().chain(table.rows), table.more);
    }
    if let Some(note) = summary.note {
        screen.status(BOLD, "note", note);
        screen.blank();
    }
}

/// The files that a zip or an install does without.
pub(crate) fn left_out(screen: &mut Screen, files: &[LeftOut]) {
    left_out_rows(screen, files.iter().map(|file| [file.name.clone(), file.reason.to_string()]));
}

/// The same, from each file's name and reason.
pub(crate) fn left_out_rows(screen: &mut Screen, rows: impl ExactSizeIterator<Item = [String; 2]>) {
    Page { screen, all: false }.section("Left out", None, rows);
}

struct Page<'a> {
    screen: &'a mut Screen,
    all: bool,
}

impl Page<'_> {
    /// A table under a title, cut short where it is long. Nothing, where it has no rows.
    fn section<const N: usize>(
        &mut self,
        title: &str,
        header: Option<[&str; N]>,
        rows: impl ExactSizeIterator<Item = [String; N]>,
    ) {
        let (total, shown) = (rows.len(), max_rows(self.all));
        if total > 0 {
            let header = header.map(|header| header.map(String::from));
            titled(
                self.screen,
                title,
                header.into_iter().chain(rows.take(shown)),
                total.saturating_sub(shown),
            );
        }
    }
}

fn titled(screen: &mut Screen, title: &str, rows: impl Iterator<Item: AsRef<[String]>>, more: usize) {
    screen.heading(title);
    screen.table(rows);
    if more > 0 {
        screen.line(format_args!("  and {more} more"));
    }
    screen.blank();
}
