//! A good manifest and a good scenario, and ways to break them.

use mapwright_diagnostic::{Checked, Finding};
use mapwright_manifest::coilbox::{Document, Limits, Scenario};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

/// As the value of an edit, removes the key.
pub(crate) const ABSENT: &str = "<absent>";

/// Has every key.
pub(crate) fn manifest() -> Value {
    json!({
        "formatVersion": 1, "id": "fens", "title": "The Fens", "description": "Wet.",
        "game": { "shortname": "QW", "pinnedName": "Quarry Wars 2.4" },
        "size": { "width": 400, "height": 200 },
        "files": { "picture": "p.png", "provinces": "q.png", "heightmap": "h.png",
                   "surround": { "picture": "sp.png", "heightmap": "sh.png" } },
        "heightScale": 12.5, "background": "#FFFFFF", "towns": true,
        "factions": [
            { "id": "red", "name": "Reavers", "color": "#cc4433", "aggression": 0.5, "aiKey": "lua:Raid", "side": "Core" },
            { "id": "blue", "name": "Wardens", "color": "#3344cc", "playable": false }
        ],
        "playerFaction": "red",
        "provinces": [
            { "name": "Alder Fen", "color": "#110000", "owner": "red", "capital": true, "anchor": [0, 200] },
            { "name": "Birch", "id": "B_2", "color": "#220000", "difficulty": 3, "blurb": "Trees.", "warpath": { "kind": "shop" },
              "battle": { "mapName": "Gulch", "enemyAiCount": 2, "startPosType": 1, "handicap": 25, "enemyAiKey": "lua:X",
                          "mapDownload": { "springName": "Gulch v1", "searchUrl": "https://example.org" },
                          "modOptionValues": { "tech": "2" }, "disabledUnits": ["nuke"] } },
            { "name": "Carr", "color": "#330000", "scenario": "raid.JSON" }
        ],
        "locations": [{ "name": "Mill", "pos": [10, 20], "owner": "blue", "capital": true }],
        "crossings": [["carr", "alder-fen"]], "blockedBorders": [["B_2", "carr"]], "roads": [["mill", "carr"]],
        "warpath": { "start": "alder-fen", "goal": "mill" },
        "models": [
            { "model": { "file": "hut.glb" }, "pos": [1, 2], "height": -3, "rotation": 90, "scale": 2 },
            { "model": { "game": "pine" }, "pos": [3, 4] }
        ]
    })
}

/// Has only what a scenario must.
pub(crate) fn scenario() -> Value {
    json!({ "id": "raid", "name": "Raid", "setup": { "gameName": "Quarry Wars 2.4", "mapName": "Gulch" } })
}

/// The value with each member of `edits` put at the `/`-separated path that is its key.
pub(crate) fn edited(mut value: Value, edits: &Value) -> Value {
    for (path, new) in edits.as_object().unwrap() {
        let path = format!("/{path}");
        let (parent, key) = path.rsplit_once('/').unwrap();
        match value.pointer_mut(parent).unwrap() {
            Value::Array(list) => list[key.parse::<usize>().unwrap()] = new.clone(),
            Value::Object(object) if new == ABSENT => drop(object.remove(key)),
            parent => parent[key] = new.clone(),
        }
    }
    value
}

pub(crate) fn parse(text: impl AsRef<[u8]>) -> Checked<Document> {
    Document::parse("map.json", text.as_ref(), &Limits::default()).unwrap()
}

pub(crate) fn parse_edited(edits: Value) -> Checked<Document> {
    parse(format!("{:#}", edited(manifest(), &edits)))
}

pub(crate) fn parse_scenario(text: impl ToString) -> Checked<Scenario> {
    Scenario::parse("raid.json", text.to_string().as_bytes(), &Limits::default()).unwrap()
}

/// A `manifest-field` as its path, and any other error as its code and the texts in its data.
pub(crate) fn brief(finding: &Finding) -> String {
    assert!(!finding.help.is_empty() && !finding.message.ends_with('.'), "{finding}");
    let data =
        finding.data.iter().flat_map(|(_, value)| value.as_list().unwrap_or(std::slice::from_ref(value)));
    let words = data.filter_map(|value| value.as_str());
    let code = Some(finding.code).filter(|&code| code != "manifest-field");
    code.into_iter().chain(words).collect::<Vec<_>>().join(" ")
}

/// The part of its line that a finding underlines.
pub(crate) fn underlined(place: &mapwright_diagnostic::Place) -> &str {
    let span = place.span().unwrap();
    &span.excerpt[span.highlight.clone()]
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// Edits that break one value, which a schema can see too, with the path of the only error.
pub(crate) fn wrong_values() -> Vec<(Value, String)> {
    let birch = |rest| format!("provinces[1] (\"Birch\").{rest}");
    let hut = |rest| format!("models[0] (\"hut.glb\").{rest}");
    let table = [
        ("formatVersion", json!([2, 0, "1", ABSENT]), "formatVersion".into()),
        ("id", json!(["", "a_b", "fén", "a\n", ABSENT]), "id".into()),
        ("title", json!(["", 3, ABSENT]), "title".into()),
        ("description", json!([null, 1]), "description".into()),
        ("game", json!(["QW", [], ABSENT]), "game".into()),
        ("game/shortname", json!(["", ABSENT]), "game.shortname".into()),
        ("game/pinnedName", json!([null]), "game.pinnedName".into()),
        ("size", json!([[400, 200], ABSENT]), "size".into()),
        ("size/height", json!([0, ABSENT]), "size.height".into()),
        ("size/width", json!([0, -1, "9", ABSENT]), "size.width".into()),
        (
            "files/picture",
            json!(["", "/a", "a/", "a//b", "../a", "a/..", "a\\b", "C:a", "my.x-2:a", ABSENT]),
            "files.picture".into(),
        ),
        ("files", json!(["p.png", ABSENT]), "files".into()),
        ("files/provinces", json!(["https://example.org/q.png", ABSENT]), "files.provinces".into()),
        ("files/heightmap", json!(["", null]), "files.heightmap".into()),
        ("heightScale", json!([0]), "heightScale".into()),
        ("background", json!(["", "#fff", "ffffff", "#+fffff", "#ffffff "]), "background".into()),
        ("towns", json!([1, null]), "towns".into()),
        ("factions/1/name", json!([""]), "factions[1].name".into()),
        ("factions/1/color", json!(["blue", ABSENT]), "factions[1].color".into()),
        ("factions/0/aggression", json!([-0.1, 1.1]), "factions[0].aggression".into()),
        ("factions/0/aiKey", json!([1]), "factions[0].aiKey".into()),
        ("factions/0/side", json!([null]), "factions[0].side".into()),
        ("factions/0/playable", json!([0]), "factions[0].playable".into()),
        ("playerFaction", json!([0]), "playerFaction".into()),
        ("provinces", json!([{}, ABSENT]), "provinces".into()),
        ("provinces/1", json!([null, []]), "provinces[1]".into()),
        ("provinces/1/name", json!(["", ABSENT]), "provinces[1].name".into()),
        ("provinces/1/id", json!(["a b", 2]), birch("id")),
        ("provinces/1/owner", json!([1]), birch("owner")),
        ("provinces/1/blurb", json!([[]]), birch("blurb")),
        ("provinces/1/color", json!(["#220", ABSENT]), birch("color")),
        ("provinces/1/capital", json!(["true"]), birch("capital")),
        ("provinces/1/difficulty", json!([0, 6, 2.5]), birch("difficulty")),
        ("provinces/1/scenario", json!(["", "a.lua", "../a.json"]), birch("scenario")),
        ("provinces/1/warpath", json!(["shop"]), birch("warpath")),
        ("provinces/1/warpath/kind", json!([1]), birch("warpath.kind")),
        ("provinces/1/anchor", json!([[1], [1, 2, 3], ["1", 2], [-1, 0]]), birch("anchor")),
        ("provinces/1/battle", json!([{ "handicap": -1 }]), birch("battle.mapName")),
        ("provinces/1/battle/enemyAiCount", json!([0, 9]), birch("battle.enemyAiCount")),
        ("provinces/1/battle/startPosType", json!([-1, 0.5]), birch("battle.startPosType")),
        ("provinces/1/battle/handicap", json!([301]), birch("battle.handicap")),
        ("provinces/1/battle/enemyAiKey", json!([""]), birch("battle.enemyAiKey")),
        (
            "provinces/1/battle/mapDownload",
            json!([{}, { "springName": "" }, "x"]),
            birch("battle.mapDownload"),
        ),
        ("provinces/1/battle/modOptionValues", json!([{ "a": 1 }, []]), birch("battle.modOptionValues")),
        ("provinces/1/battle/disabledUnits", json!([["a", 1], "a"]), birch("battle.disabledUnits")),
        ("locations", json!([null]), "locations".into()),
        ("locations/0/pos", json!([ABSENT]), "locations[0] (\"Mill\").pos".into()),
        ("models", json!([{}]), "models".into()),
        ("models/0", json!(["hut.glb"]), "models[0]".into()),
        ("models/0/pos", json!([[1], ABSENT]), hut("pos")),
        ("models/0/height", json!(["3"]), hut("height")),
        ("models/0/model/file", json!(["../a.glb"]), "models[0] (\"../a.glb\").model.file".into()),
        ("models/0/model", json!([{}, "hut.glb", ABSENT]), "models[0].model".into()),
        ("models/0/model/game", json!([null]), hut("model")),
        ("models/0/model/file", json!(["a.obj"]), "models[0] (\"a.obj\").model.file".into()),
        ("models/0/model/file", json!(["x/a:b.glb"]), "models[0] (\"x/a:b.glb\")".into()),
        ("models/1/model/game", json!([" "]), "models[1].model.game".into()),
        ("models/0/rotation", json!(["90"]), hut("rotation")),
        ("models/0/scale", json!([0]), hut("scale")),
        ("warpath/start", json!([1]), "warpath.start".into()),
        ("crossings", json!(["carr"]), "crossings".into()),
        ("blockedBorders/0", json!([["carr", "carr"]]), "blockedBorders[0]".into()),
        ("warpath/goal", json!([1]), "warpath.goal".into()),
        ("roads", json!([null, {}]), "roads".into()),
        ("roads/0", json!([["mill"], ["mill", 1], ["mill", "mill"], "mill"]), "roads[0]".into()),
    ];
    let cases = |(key, values, path): (&'static str, Value, String)| {
        values
            .as_array()
            .unwrap()
            .iter()
            .map(|value| (json!({ key: value }), path.clone()))
            .collect::<Vec<_>>()
    };
    table.into_iter().flat_map(cases).collect()
}

/// Edits that look wrong, but that Coilbox takes.
pub(crate) fn harmless_edits() -> Vec<Value> {
    vec![
        json!({}),
        json!({ "formatVersion": 1.0, "title": " ", "description": "", "playerFaction": "", "remark": null }),
        json!({ "files/picture": "./a..b/c:d", "files/surround": 3, "warpath": { "start": "", "goal": "" } }),
        json!({ "provinces/2/id": "", "provinces/2/owner": "neutral", "provinces/2/warpath": { "kind": "" } }),
        json!({ "provinces/1/difficulty": 5.0, "provinces/1/battle/startPosType": 1e300, "provinces/1/battle/handicap": -0.0 }),
        json!({ "provinces/1/battle/mapDownload/springName": 3, "provinces/1/battle/modOptionValues": { "": "" } }),
        json!({ "models/0/model/file": ".GLTF", "locations/0/pos": [400, 0], "factions/1/color": "#CC4433" }),
    ]
}
