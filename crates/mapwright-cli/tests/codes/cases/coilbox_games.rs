//! Games that carry maps, or whose models a map uses.

use super::Case;
use super::coilbox_zips::zipped;
use super::isle::{edited, isle, with_model};
use crate::input::Input;

const MODINFO: &str = r#"return {
  name = "Quarry Wars",
  shortname = "QW",
  version = "2.4",
  modtype = 1,
}
"#;
const AGAINST_GAME: &str = "check isle --game quarry.sdd";

pub(super) const CASES: &[Case] = &[
    ("modinfo-missing", || {
        zipped(game().rename("modinfo.lua", "quarry/modinfo.lua"))
            .rename("isle.zip", "quarry.sdz")
            .run("check quarry.sdz")
    }),
    ("modinfo-syntax", || game().edit("modinfo.lua", r#""QW","#, r#""QW""#)),
    ("modinfo-field", || game().edit("modinfo.lua", "  modtype = 1,\n", "")),
    ("modinfo-byte-order-mark", || game().prepend("modinfo.lua", "\u{feff}")),
    ("game-not-searched", || game().edit("modinfo.lua", "modtype = 1", "modtype = 0")),
    ("settings-ignored", || game().file("coilbox/maps/index.json", r#"{ "onlyOwnMaps": "true" }"#)),
    ("carried-wrong-game", || carrying(game(), "isle", edited("QW", "MM"))),
    ("carried-file-too-large", || {
        carrying(game(), "isle", with_model("file", "tower.glb"))
            .huge_file("coilbox/maps/isle/tower.glb", 300)
    }),
    ("folder-passed-over", || game().rename("coilbox/maps/isle/map.json", "coilbox/maps/isle/Map.json")),
    ("windows-name", || {
        zipped(carrying(game(), "aux", edited(r#""isle""#, r#""cove""#)))
            .rename("isle.zip", "quarry.sdz")
            .run("check quarry.sdz")
    }),
    ("map-hidden", || carrying(game(), "isle-2", isle())),
    ("game-not-given", || edited("QW", "Quarry Wars").and(game()).run(AGAINST_GAME)),
    ("game-model-not-found", || {
        with_model("game", "towr").and(game().file("objects3d/tower.s3o", "")).run(AGAINST_GAME)
    }),
];

/// `quarry.sdd`, which carries the map `isle`.
pub(super) fn game() -> Input {
    carrying(Input::new("quarry.sdd").file("modinfo.lua", MODINFO), "isle", isle())
}

fn carrying(game: Input, folder: &str, map: Input) -> Input {
    map.files
        .into_iter()
        .fold(game, |game, (name, bytes)| game.file(&format!("coilbox/maps/{folder}/{name}"), bytes))
}
