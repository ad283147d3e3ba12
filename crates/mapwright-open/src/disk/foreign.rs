//! What to do with something that was taken for a Coilbox map.

use std::path::Path;

use mapwright_source::{Source, Zip};

use crate::recognise::{Kind, is_fantome, is_pair_file, recognise, split};

const IRONLARK: &str = "this is for Ironlark, not Coilbox, and needs no import: put its files in the game's \
                        assets/workshop/<author>/<mod>/";
const IRONLARK_PACKED: &str =
    "this is for Ironlark, not Coilbox, and needs no import: unpack it into the game's assets folder";
const LEAGUE: &str = "this is for League of Legends, not Coilbox: a League mod manager installs such files";
const GAME: &str = "this is a game, not a map: put it in the engine's games folder as a .sdd, .sdz or .sd7, and \
                    Coilbox lists the maps that it carries";

/// What the folder, zip or file at `path` is and what to do with it, if it is known not to be for Coilbox's import.
///
/// Only names are looked at.
pub fn instead_of_import(path: impl AsRef<Path>) -> Option<&'static str> {
    let path = path.as_ref();
    if path.is_dir() {
        let found = Vec::from_iter(super::find(path).ok()?.packages.iter().map(|package| package.found.kind));
        return advice(&found);
    }
    let name = path.file_name()?.to_string_lossy();
    let named = || Kind::of_named_file(&name).and_then(|kind| advice(&[kind]));
    let Ok(zip) = Zip::new(path) else { return named() };
    // The import refuses backslashes, but what the zip holds is plain all the same.
    let names = Vec::from_iter(zip.names().iter().map(|name| name.replace('\\', "/")));
    let mut found = Vec::from_iter(recognise(&names).iter().map(|found| found.kind));
    #[cfg(feature = "league")]
    {
        found.retain(|&kind| kind != Kind::LeagueTree || names.iter().any(|name| is_pair_file(name)));
        found.extend(is_fantome(&names).then_some(Kind::Fantome));
    }
    // A mod need not be a map.
    found.extend(
        names
            .iter()
            .filter(|name| split(name).1 == "mod.toml")
            .find_map(|name| Kind::of_named_file(split(name).1)),
    );
    match advice(&found) {
        Some(IRONLARK) if names.iter().any(|name| name.starts_with("workshop/")) => Some(IRONLARK_PACKED),
        advice => advice,
    }
}

/// Nothing if there is a Coilbox map among them.
fn advice(found: &[Kind]) -> Option<&'static str> {
    let of = |kind: &Kind| match kind {
        Kind::GameFolder | Kind::GameArchive => Some(GAME),
        #[cfg(feature = "ironlark")]
        Kind::Ironlark | Kind::IronlarkConfig => Some(IRONLARK),
        #[cfg(feature = "league")]
        Kind::LeagueFile | Kind::LeagueTree | Kind::Wad | Kind::Fantome => Some(LEAGUE),
        _ => None,
    };
    let is_coilbox =
        |kind: &Kind| matches!(kind, Kind::Coilbox | Kind::Misnamed(mapwright_coilbox::MANIFEST));
    found.iter().find_map(of).filter(|_| !found.iter().any(is_coilbox))
}
