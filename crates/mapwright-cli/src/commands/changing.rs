//! What `rename` and `sync` share: saving a change, and the verdict on the changed map.

use anyhow::Result;
use mapwright::author::fix::Fixed;
use mapwright::diagnostic::quote;
use mapwright::source::Slashed;
use mapwright::{MapReport, Opened, Options};
use serde::Serialize;

use crate::findings::tally;
use crate::interrupt;
use crate::options::explained;
use crate::terminal::{Screen, progress};

/// A changed map's report, with what was done to it.
#[derive(Serialize)]
pub(super) struct Changed<'a, T> {
    #[serde(flatten)]
    pub(super) map: MapReport,
    pub(super) changes: &'a T,
    pub(super) written: bool,
}

/// The map with the changed files, if there are any. It is checked before they are saved, so a failure leaves none.
pub(super) fn checked(map: &Opened, fixed: &Fixed, options: &Options) -> Result<Option<Opened>> {
    let check =
        || progress("checking", 1, |_| map.with_files(fixed.files.clone(), options)).map_err(explained);
    (!fixed.fixes.is_empty()).then(check).transpose()
}

/// Ctrl-C waits until all the files are in place.
pub(super) fn save(map: &Opened, fixed: &Fixed) -> Result<()> {
    let _deferred = interrupt::defer();
    map.save(fixed).map_err(explained)
}

/// The last line. `lead` goes before the verdict.
pub(super) fn verdict(screen: &mut Screen, map: &Opened, lead: &str) {
    let report = map.report();
    let name = report.id.as_deref().map_or_else(|| map.path().slashed(), quote);
    let verb = if report.is_ok() { "passes, with" } else { "has" };
    screen.verdict(report.is_ok(), format_args!("{lead}{name} {verb} {}", tally([report])));
}
