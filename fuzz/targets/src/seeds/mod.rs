//! The inputs that each target starts from: the project's samples, and small files in every version.

pub(crate) mod archives;
pub(crate) mod bin_text;
pub(crate) mod coilbox;
pub(crate) mod edits;
pub(crate) mod geojson;
pub(crate) mod images;
pub(crate) mod ironlark;
pub(crate) mod league;
pub(crate) mod mods;
pub(crate) mod textures;

/// The maps of every format.
pub(crate) fn maps() -> Vec<Vec<u8>> {
    [coilbox::maps(), ironlark::mods(), league::maps()].concat()
}

/// A file of `docs/samples`.
fn sample(name: &str) -> Vec<u8> {
    let path = format!("{}/../../docs/samples/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read(&path).unwrap_or_else(|cause| panic!("{path}: {cause}"))
}
