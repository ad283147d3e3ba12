//! The keys of each object of `map.json`, and the keys that often stray into it from elsewhere.

pub(super) struct Shape {
    pub(super) keys: &'static [&'static str],
    /// Keys that belong elsewhere, with the cure.
    strays: &'static [Stray],
}

impl Shape {
    pub(super) fn cure_for(&self, key: &str) -> Option<&'static str> {
        self.strays.iter().find(|(keys, _)| keys.contains(&key)).map(|&(_, cure)| cure)
    }
}

type Stray = (&'static [&'static str], &'static str);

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

const TO_ROOT: Stray = (ROOT_KEYS, "move it to the top level");
const TO_BATTLE: Stray = (BATTLE_KEYS, "move it into the location's \"battle\"");
const TO_KIND: Stray = (&["kind"], "move it into the location's \"warpath\"");
const TO_BLURB: Stray = (&["description"], "a location's description is its \"blurb\"");

pub(super) const ROOT: Shape = Shape {
    keys: ROOT_KEYS,
    strays: &[
        (GAME_KEYS, "move it into \"game\""),
        (SIZE_KEYS, "move it into \"size\""),
        (FILES_KEYS, "move it into \"files\""),
        (ENDS_KEYS, "move it into \"warpath\""),
    ],
};
pub(super) const GAME: Shape = Shape { keys: GAME_KEYS, strays: &[] };
pub(super) const SIZE: Shape = Shape { keys: SIZE_KEYS, strays: &[TO_ROOT] };
pub(super) const FILES: Shape = Shape { keys: FILES_KEYS, strays: &[TO_ROOT] };
pub(super) const SURROUND: Shape = Shape { keys: &["picture", "heightmap"], strays: &[] };
pub(super) const ENDS: Shape = Shape {
    keys: ENDS_KEYS,
    strays: &[
        (&["kind"], "a kind goes in the \"warpath\" of a location"),
        (&["end"], "did you mean \"goal\"?"),
    ],
};
pub(super) const FACTION: Shape = Shape {
    keys: &["id", "name", "color", "aggression", "aiKey", "side", "playable"],
    strays: &[(&["capital"], "set \"capital\": true on a location that the faction owns")],
};
pub(super) const PROVINCE: Shape = Shape {
    keys: PROVINCE_KEYS,
    strays: &[(&["pos"], "a province's marker is placed by \"anchor\""), TO_BATTLE, TO_KIND, TO_BLURB],
};
pub(super) const POINT: Shape = Shape {
    keys: POINT_KEYS,
    strays: &[
        (&["anchor"], "a point location is placed by \"pos\""),
        (&["color"], "a point location has no paint: list it under \"provinces\" to give it an area"),
        TO_BATTLE,
        TO_KIND,
        TO_BLURB,
    ],
};
pub(super) const MARKING: Shape = Shape {
    keys: &["kind"],
    strays: &[(ENDS_KEYS, "name the two ends in the \"warpath\" of the top level")],
};
pub(super) const BATTLE: Shape = Shape {
    keys: BATTLE_KEYS,
    strays: &[
        (&["difficulty", "scenario", "blurb"], "move it out of \"battle\", to the location itself"),
        (&["aiKey"], "did you mean \"enemyAiKey\"?"),
        (DOWNLOAD_KEYS, "move it into the battle's \"mapDownload\""),
    ],
};
pub(super) const DOWNLOAD: Shape = Shape { keys: DOWNLOAD_KEYS, strays: &[] };
pub(super) const MODEL: Shape =
    Shape { keys: MODEL_KEYS, strays: &[(SOURCE_KEYS, "move it into the entry's \"model\"")] };
pub(super) const SOURCE: Shape =
    Shape { keys: SOURCE_KEYS, strays: &[(MODEL_KEYS, "move it out of \"model\", to the entry itself")] };
