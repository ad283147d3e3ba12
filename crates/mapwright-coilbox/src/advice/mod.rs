//! Warnings about what the game accepts without a word. Each kind gives one finding, however often it occurs.

mod cities;
mod factions;
mod heightmap;
mod names;
mod paint;
mod warpath;

use mapwright_diagnostic::{Finding, Value};
use mapwright_manifest::coilbox::LocationIndex;
use mapwright_trace::Strip;

use crate::Layout;
pub(crate) use cities::on_cities;
pub(crate) use factions::on_factions;
pub(crate) use heightmap::on_heightmap;
#[cfg(feature = "library")]
pub(crate) use names::is_on_id;
pub(crate) use names::on_names;

pub(crate) fn on_paint(layout: &Layout, strips: &[Strip]) -> impl Iterator<Item = Finding> {
    [
        paint::anchors(layout),
        paint::specks(layout),
        paint::strips(layout, strips),
        paint::narrow_borders(layout),
    ]
    .into_iter()
    .flatten()
}

/// For a map whose links are certain, and whose Warpath is valid or absent.
pub(crate) fn on_play(layout: &Layout) -> impl Iterator<Item = Finding> {
    [warpath::no_choice(layout), warpath::idle_kinds(layout), warpath::idle_scenarios(layout)]
        .into_iter()
        .flatten()
}

fn ids(layout: &Layout, locations: impl Iterator<Item = LocationIndex>) -> Value {
    locations.map(|index| &layout.location(index).id).collect()
}
