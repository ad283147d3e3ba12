//! The keys of each object of `map.json`, and the keys that often stray into it from elsewhere.

use Remedy::{Manual, MoveInto, MoveOut, Rename};

pub(super) struct Shape {
    /// The keys that lead to it from the top level, or from its entry of a list.
    pub(super) within: &'static str,
    pub(super) keys: &'static [&'static str],
    strays: &'static [Stray],
}

impl Shape {
    /// The help for a key that belongs elsewhere, and what would fix it.
    pub(super) fn stray(&self, key: &str) -> Option<(&'static str, Remedy)> {
        self.strays.iter().find(|(keys, ..)| keys.contains(&key)).map(|&(_, help, remedy)| (help, remedy))
    }
}

/// Keys that belong elsewhere, with the help.
type Stray = (&'static [&'static str], &'static str, Remedy);

#[derive(Clone, Copy)]
pub(super) enum Remedy {
    Rename(&'static str),
    /// Into the object at that key.
    MoveInto(&'static str),
    /// To the object around this one.
    MoveOut,
    /// The author must decide.
    Manual,
}

const ROOT_KEYS: &[&str] = &[
    "formatVersion",
    "id",
    "title",
    "description",
    "game",
    "size",
    "files",
    "heightScale",
    "background",
    "towns",
    "factions",
    "playerFaction",
    "provinces",
    "locations",
    "crossings",
    "blockedBorders",
    "roads",
    "warpath",
    "models",
];
const GAME_KEYS: &[&str] = &["shortname", "pinnedName"];
const SIZE_KEYS: &[&str] = &["width", "height"];
const FILES_KEYS: &[&str] = &["picture", "provinces", "heightmap", "surround"];
const ENDS_KEYS: &[&str] = &["start", "goal"];
const SOURCE_KEYS: &[&str] = &["file", "game"];
const DOWNLOAD_KEYS: &[&str] = &["springName", "searchUrl"];
const MODEL_KEYS: &[&str] = &["model", "pos", "height", "rotation", "scale"];
const PROVINCE_KEYS: &[&str] = &[
    "name",
    "id",
    "owner",
    "scenario",
    "capital",
    "warpath",
    "difficulty",
    "battle",
    "blurb",
    "color",
    "anchor",
];
const POINT_KEYS: &[&str] =
    &["name", "id", "owner", "scenario", "capital", "warpath", "difficulty", "battle", "blurb", "pos"];
const BATTLE_KEYS: &[&str] = &[
    "mapName",
    "enemyAiCount",
    "startPosType",
    "handicap",
    "enemyAiKey",
    "mapDownload",
    "modOptionValues",
    "disabledUnits",
];

const TO_ROOT: Stray = (ROOT_KEYS, "move it to the top level", MoveOut);
const TO_BATTLE: Stray = (BATTLE_KEYS, "move it into the location's \"battle\"", MoveInto("battle"));
const TO_KIND: Stray = (&["kind"], "move it into the location's \"warpath\"", MoveInto("warpath"));
const TO_BLURB: Stray = (&["description"], "a location's description is its \"blurb\"", Rename("blurb"));

pub(super) const ROOT: Shape = Shape {
    within: "",
    keys: ROOT_KEYS,
    strays: &[
        (GAME_KEYS, "move it into \"game\"", MoveInto("game")),
        (SIZE_KEYS, "move it into \"size\"", MoveInto("size")),
        (FILES_KEYS, "move it into \"files\"", MoveInto("files")),
        (ENDS_KEYS, "move it into \"warpath\"", MoveInto("warpath")),
    ],
};
pub(super) const GAME: Shape = Shape { within: "game", keys: GAME_KEYS, strays: &[] };
pub(super) const SIZE: Shape = Shape { within: "size", keys: SIZE_KEYS, strays: &[TO_ROOT] };
pub(super) const FILES: Shape = Shape { within: "files", keys: FILES_KEYS, strays: &[TO_ROOT] };
pub(super) const SURROUND: Shape =
    Shape { within: "files.surround", keys: &["picture", "heightmap"], strays: &[] };
pub(super) const ENDS: Shape = Shape {
    within: "warpath",
    keys: ENDS_KEYS,
    strays: &[
        (&["kind"], "a kind goes in the \"warpath\" of a location", Manual),
        (&["end"], "did you mean \"goal\"?", Rename("goal")),
    ],
};
pub(super) const FACTION: Shape = Shape {
    within: "",
    keys: &["id", "name", "color", "aggression", "aiKey", "side", "playable"],
    strays: &[(&["capital"], "set \"capital\": true on a location that the faction owns", Manual)],
};
pub(super) const PROVINCE: Shape = Shape {
    within: "",
    keys: PROVINCE_KEYS,
    strays: &[
        (&["pos"], "a province's marker is placed by \"anchor\"", Rename("anchor")),
        TO_BATTLE,
        TO_KIND,
        TO_BLURB,
    ],
};
pub(super) const POINT: Shape = Shape {
    within: "",
    keys: POINT_KEYS,
    strays: &[
        (&["anchor"], "a point location is placed by \"pos\"", Rename("pos")),
        (&["color"], "a point location has no paint: list it under \"provinces\" to give it an area", Manual),
        TO_BATTLE,
        TO_KIND,
        TO_BLURB,
    ],
};
pub(super) const MARKING: Shape = Shape {
    within: "warpath",
    keys: &["kind"],
    strays: &[(ENDS_KEYS, "name the two ends in the \"warpath\" of the top level", Manual)],
};
pub(super) const BATTLE: Shape = Shape {
    within: "battle",
    keys: BATTLE_KEYS,
    strays: &[
        (&["difficulty", "scenario", "blurb"], "move it out of \"battle\", to the location itself", MoveOut),
        (&["aiKey"], "did you mean \"enemyAiKey\"?", Rename("enemyAiKey")),
        (DOWNLOAD_KEYS, "move it into the battle's \"mapDownload\"", MoveInto("mapDownload")),
    ],
};
pub(super) const DOWNLOAD: Shape = Shape { within: "battle.mapDownload", keys: DOWNLOAD_KEYS, strays: &[] };
pub(super) const MODEL: Shape = Shape {
    within: "",
    keys: MODEL_KEYS,
    strays: &[(SOURCE_KEYS, "move it into the entry's \"model\"", MoveInto("model"))],
};
pub(super) const SOURCE: Shape = Shape {
    within: "model",
    keys: SOURCE_KEYS,
    strays: &[(MODEL_KEYS, "move it out of \"model\", to the entry itself", MoveOut)],
};
