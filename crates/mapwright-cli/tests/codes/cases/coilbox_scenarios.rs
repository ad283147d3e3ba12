//! The scenario of a location.

use super::Case;
use super::isle::birch;
use crate::input::Input;

const SCENARIO: &str = r#"{
  "id": "raid",
  "name": "The Raid",
  "setup": { "gameName": "Quarry Wars 2.4", "mapName": "Dry Gulch" },
  "zones": [{ "id": "landing", "name": "Landing", "shape": "circle", "center": { "x": 9, "z": 9 }, "radius": 5 }],
  "triggers": [
    {
      "id": "ashore",
      "repeat": true,
      "conditions": {
        "op": "all",
        "conditions": [{ "type": "units_in_zone", "params": { "zone": "landing" } }]
      },
      "actions": [{ "type": "victory", "params": {} }]
    }
  ]
}
"#;

pub(super) const CASES: &[Case] = &[
    ("scenario-invalid", || edited("Dry Gulch", "")),
    ("scenario-invalid", || edited(r#""setup""#, r#""setpu""#)),
    ("scenario-invalid", || edited("circle", "cirlce")),
    ("scenario-wrong-game", || {
        raid().edit("map.json", r#""QW""#, r#""QW", "pinnedName": "Moon Miners 1.0""#)
    }),
    ("scenario-value-replaced", || edited("true", r#""true""#)),
    ("scenario-dangling-reference", || edited(r#""zone": "landing""#, r#""zone": "landng""#)),
    ("scenario-dangling-reference", || edited("victory", "victroy")),
    ("scenario-missing", || raid().edit("map.json", "raid.json", "Raid.json")),
    ("scenario-missing", || raid().without("raid.json")),
    ("scenario-never-played", || raid_with(r#""warpath": { "kind": "shop" }"#)),
    ("scenario-and-battle", || raid_with(r#""battle": { "mapName": "Dry Gulch" }"#)),
    ("mistyped-key", || edited("repeat", "repaet")),
];

fn raid() -> Input {
    birch(r#""scenario": "raid.json""#).file("raid.json", SCENARIO)
}

fn raid_with(keys: &str) -> Input {
    raid().edit("map.json", r#""raid.json""#, &format!(r#""raid.json", {keys}"#))
}

fn edited(from: &str, to: &str) -> Input {
    raid().edit("raid.json", from, to)
}
