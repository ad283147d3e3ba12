//! What the findings of the reader and of the advice have in common.

use mapwright_diagnostic::quote;
use mapwright_manifest::coilbox::Location;

/// A location's name, with a province's colour.
pub(crate) fn describe(location: &Location) -> String {
    match location.color() {
        Some(color) => format!("{} ({color})", quote(&location.name)),
        None => quote(&location.name),
    }
}
