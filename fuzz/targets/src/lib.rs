//! What each fuzz target does with its input. A target panics when it has found a fault.

mod archives;
mod art;
mod bin_text;
mod bundle;
mod checksums;
mod containers;
mod dispatch;
mod geojson;
mod levels;
mod manifests;
mod mods;
mod readers;
mod seeds;
mod textures;
mod tracing;

pub use archives::{folder_and_zip, sevenz, zip};
pub use art::art;
pub use bin_text::bin_text;
pub use containers::{mapgeo, navgrid, property_bin, wad};
pub use dispatch::{any_map, edits};
pub use geojson::geojson;
pub use levels::{gltf_editor, playable};
pub use manifests::{challenge, map_json, modinfo, scenario, toml_manifests};
pub use mods::{mod_description, modpkg};
pub use readers::{coilbox, gltf, ironlark, league, over_game};
pub use textures::texture;
pub use tracing::{fast_and_slow, one_thread_and_many, trace};

/// One fuzz target.
#[derive(Debug)]
pub struct Target {
    /// Its name for `cargo fuzz`, and of its folders of seeds and findings.
    pub name: &'static str,
    /// Tries one input.
    pub run: fn(&[u8]),
    /// Makes the inputs that it starts from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

macro_rules! targets {
    ($($name:ident from $seeds:path,)*) => {
        &[$(Target { name: stringify!($name), run: $name, seeds: $seeds }),*]
    };
}

/// Every target.
pub const TARGETS: &[Target] = targets![
    map_json from seeds::coilbox::manifests,
    scenario from seeds::coilbox::scenarios,
    toml_manifests from seeds::ironlark::manifests,
    trace from seeds::images::files,
    art from seeds::images::drawings,
    geojson from seeds::geojson::files,
    gltf from seeds::ironlark::models,
    gltf_editor from seeds::ironlark::models,
    playable from seeds::ironlark::levels,
    zip from seeds::archives::zips,
    sevenz from seeds::archives::sevenzs,
    modinfo from seeds::coilbox::modinfos,
    challenge from seeds::coilbox::challenges,
    property_bin from seeds::league::bins,
    bin_text from seeds::bin_text::texts,
    mapgeo from seeds::league::geometries,
    navgrid from seeds::league::grids,
    texture from seeds::textures::files,
    wad from seeds::league::wads,
    modpkg from seeds::mods::packages,
    mod_description from seeds::mods::descriptions,
    coilbox from seeds::coilbox::maps,
    ironlark from seeds::ironlark::mods,
    league from seeds::league::maps,
    over_game from seeds::league::mods_and_games,
    any_map from seeds::maps,
    edits from seeds::edits::maps_and_changes,
    fast_and_slow from seeds::images::drawings,
    one_thread_and_many from seeds::images::drawings,
    folder_and_zip from seeds::coilbox::maps,
];

/// Writes a value as JSON to nowhere, which visits all of it.
fn visit(value: &impl serde::Serialize) {
    // A lazy view may meet damage only now, and that is a refusal like any other.
    let _ = serde_json::to_writer(std::io::sink(), value);
}
