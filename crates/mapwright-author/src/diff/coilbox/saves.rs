//! A save holds ids and no fingerprint, so Coilbox fits it to any new version without a word.

use std::collections::HashSet;

use mapwright_coilbox::Layout;
use mapwright_diagnostic::quote;

use super::{Renames, renames};
use crate::diff::changes::Changes;

/// What a conquest that was saved on `old` would lose on `new`, in the phrases of [`compare`](crate::diff::compare).
///
/// Only the manifests count, so no file is read and either map may have errors.
pub fn save_losses(old: &Layout, new: &Layout) -> Vec<String> {
    losses([old, new], &renames([old, new])).into_phrases()
}

pub(super) fn losses(maps: [&Layout; 2], renames: &Renames<'_>) -> Changes {
    let [old, new] = maps.map(|map| map.manifest());
    let mut losses = Changes::default();
    if old.id != new.id {
        let (old, new) = (quote(&old.id), quote(&new.id));
        losses.say(format!(
            "everything: saves and challenge codes name the map {old}, and its id is now {new}"
        ));
        return losses;
    }
    let locations: HashSet<&str> = new.locations.iter().map(|location| location.id.as_str()).collect();
    for id in old.locations.iter().map(|location| location.id.as_str()).filter(|id| !locations.contains(id)) {
        if renames.contains_key(id) {
            losses.add("any capture or scenario win, unless \"id\" is set back to the old one, at", id);
        } else {
            losses.add("the owner of, and any incursion on, what is gone", id);
        }
    }
    let factions: HashSet<&str> = new.factions.iter().map(|faction| faction.id.as_str()).collect();
    for faction in old.factions.iter().filter(|faction| !factions.contains(faction.id.as_str())) {
        losses.add(
            "the land and incursions of each faction whose id is gone, and a player's place in it",
            &faction.id,
        );
    }
    losses
}
