//! Names that keep a map from being installed on Windows.

use mapwright_core::WindowsFault;
use mapwright_diagnostic::{Finding, WINDOWS_NAME, quote, windows_names};
use mapwright_manifest::coilbox::Entry;

use crate::Layout;

pub(crate) fn on_names(layout: &Layout) -> impl Iterator<Item = Finding> {
    id(layout).into_iter().chain(windows_names(layout.needed_files()))
}

/// Whether it is the warning on the id, and not that on the files.
#[cfg(feature = "library")]
pub(crate) fn is_on_id(finding: &Finding) -> bool {
    finding.is(&WINDOWS_NAME) && finding.get("id").is_some()
}

fn id(layout: &Layout) -> Option<Finding> {
    let id = &layout.document().manifest().id;
    let fault = WindowsFault::of(id)?;
    let message = format!("the id {} cannot name an imported map's folder on Windows: {fault}", quote(id));
    let finding = Finding::new(&WINDOWS_NAME, layout.document().place(Entry::Root, "id"), message);
    Some(finding.with_help(format!("choose another id, such as \"{id}-map\"")).with_data("id", id))
}
