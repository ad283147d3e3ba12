//! Telling from a zip's names which game it is for.

use std::path::Path;

use mapwright_league::FileKind;
use mapwright_source::{Source, Zip, ZipOptions};

use super::search::IRONLARK_MANIFEST;

pub(super) enum Holds {
    /// The folder of each mod that has a `map.toml`.
    Ironlark(Vec<String>),
    Coilbox,
    Fantome,
    LeagueFiles,
    Nothing,
}

pub(super) fn recognise(zip: &Zip) -> Holds {
    let names = || zip.names().iter().filter(|name| !name.starts_with("__MACOSX/"));
    let mut mods: Vec<&str> = names()
        .filter_map(|name| name.strip_suffix(IRONLARK_MANIFEST))
        .filter(|folder| folder.is_empty() || folder.ends_with('/'))
        .collect();
    mods.sort_unstable();
    // As on disk, nothing is sought inside a map's folder.
    mods.dedup_by(|inner, outer| inner.starts_with(*outer));
    // A manifest that Coilbox would overlook still shows which game the zip is meant for.
    let is_coilbox = |name: &String| {
        name.rsplit(['/', '\\'])
            .next()
            .is_some_and(|last| last.eq_ignore_ascii_case(mapwright_coilbox::MANIFEST))
    };
    let is_pair =
        |name: &String| matches!(FileKind::of_name(name), Some(FileKind::Geometry | FileKind::Materials));
    if !mods.is_empty() {
        Holds::Ironlark(mods.into_iter().map(String::from).collect())
    } else if names().any(is_coilbox) {
        Holds::Coilbox
    } else if names().any(|name| name.eq_ignore_ascii_case("META/info.json")) {
        Holds::Fantome
    } else if names().any(is_pair) {
        Holds::LeagueFiles
    } else {
        Holds::Nothing
    }
}

/// Some packers of League mods write wrong checksums, and the mod managers take them.
pub(super) fn open_fantome(path: &Path) -> Result<Zip, mapwright_source::Error> {
    let mut options = ZipOptions::default();
    options.verify_checksums = false;
    Zip::with_options(path, &options)
}
