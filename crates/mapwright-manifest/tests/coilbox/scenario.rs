use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use mapwright_manifest::coilbox::{Game, Limits, share_code};
use serde_json::{Value, json};

use crate::fixtures::*;

fn export(edits: Value) -> Value {
    let payload = json!({ "scenario": scenario(), "game": { "shortname": " qw " }, "media": "???>>>" });
    edited(
        json!({ "format": "coilbox", "container": 1, "kind": "scenario", "kindVersion": 2, "payload": payload }),
        &edits,
    )
}

fn code(value: &Value) -> String {
    share_code::encode(&share_code::decode(&value.to_string(), &Limits::default()).unwrap().unwrap())
}

fn rebuilt(edits: Value) -> Value {
    let checked = parse_scenario(edited(scenario(), &edits));
    serde_json::to_value(checked.value.unwrap_or_else(|| panic!("{:?}", checked.findings)).content()).unwrap()
}

fn acting(action: Value) -> Value {
    json!({ "triggers": [{ "id": "t", "actions": [action] }] })
}

/// Each warning's message and help, with those of its related places.
fn warnings(edits: Value) -> String {
    let findings = parse_scenario(edited(scenario(), &edits)).findings;
    let lines = findings
        .iter()
        .flat_map(|one| [&one.message, &one.help].into_iter().chain(one.related.iter().map(|it| &it.label)));
    lines.cloned().collect::<Vec<_>>().join("\n")
}

#[test]
fn the_smallest_document_gets_every_default() {
    let expected = json!({
        "schemaVersion": 2, "runtimeVersion": 1, "teams": {}, "zones": [], "actors": [], "groups": [], "blueprints": [],
        "bases": [], "restrictions": {}, "vars": {}, "triggers": [], "objectives": [], "dialogue": [],
        "setup": { "gameName": "Quarry Wars 2.4", "mapName": "Gulch", "participants": [], "startPosType": 0, "modOptionValues": {} }
    });
    assert_eq!(rebuilt(json!({})), expected);
    assert_eq!(
        rebuilt(json!({ "schemaVersion": 9, "description": "x", "own": 1, "zones": null, "script": false })),
        expected
    );
}

#[test]
fn every_form_gives_the_same_content() {
    let export = export(json!({}));
    let forms = [
        format!("\u{feff}{}", scenario()),
        format!("\u{a0}{export:#}\r\n"),
        code(&export) + "\n",
        URL_SAFE_NO_PAD.encode(export.to_string()),
        STANDARD.encode(export.to_string()),
    ];
    let bare = parse_scenario(scenario()).value.unwrap();
    for text in forms {
        let checked = parse_scenario(&text);
        assert_eq!(checked.findings, []);
        let scenario = checked.value.unwrap();
        assert_eq!((scenario.name(), scenario.content()), ("Raid", bare.content()));
    }
}

#[test]
fn what_is_not_a_scenario_gets_one_error_with_its_cause() {
    let bare = |edits| edited(scenario(), &edits).to_string();
    let point = json!({ "x": 0, "z": 0 });
    let cases = [
        ("{,}".into(), "is not JSON"),
        ("[]".into(), "must be an object"),
        (format!("\u{a0}{}", scenario()), "unusual space"),
        (code(&scenario()), "format is missing"),
        (code(&export(json!({})))[..61].into(), "cut short"),
        (code(&export(json!({ "payload/media": " ".repeat(524_288) }))), "524,288"),
        (export(json!({ "kindVersion": 3 })).to_string(), "kindVersion"),
        (export(json!({ "kind": "challenge" })).to_string(), "kind must be"),
        (export(json!({ "payload/scenario/id": "" })).to_string(), "payload.scenario.id"),
        (bare(json!({ "setup/mapName": "", "script": 1 })), "no map yet"),
        (bare(json!({ "teams": { "a": 1 } })), "teams.a"),
        (bare(json!({ "objectives": [{ "id": "a" }, { "id": "a" }] })), "objectives[1] has the id"),
        (bare(json!({ "zones": [{ "id": "a", "shape": "ring" }] })), "one of box, circle"),
        (
            bare(json!({ "bases": [{ "id": "a", "blueprint": "b", "team": "t", "origin": point }] })),
            "no blueprint \"b\"",
        ),
        (bare(acting(json!({ "type": "camera_pan", "params": { "pos": { "x": 1 } } }))), "params.pos.z"),
        (
            bare(acting(
                json!({ "type": "give_orders", "params": { "group": "g", "orders": [{ "kind": "guard" }] } }),
            )),
            "target",
        ),
        (
            bare(json!({ "triggers": [{ "id": "t", "actions": [], "conditions": { "conditions": [3] } }] })),
            "conditions[0]",
        ),
    ];
    for (text, cause) in cases {
        let checked = parse_scenario(&text);
        let [finding] = &checked.findings[..] else { panic!("{cause}: {:?}", checked.findings) };
        assert!(
            checked.value.is_none() && finding.code == "scenario-invalid" && finding.message.contains(cause),
            "{finding}"
        );
    }
}

#[test]
fn wrong_values_take_their_defaults() {
    let content = rebuilt(json!({
        "teams": { "": { "startUnits": ["a", 1], "income": { "metal": "1" }, "noCommander": 1 }, "__proto__": {} },
        "vars": { "": 1, "a": "1", "b": 2, "__proto__": 3 },
        "restrictions": { "buildable": { "units": [], "mode": "Allow" }, "commands": "x" },
        "actors": [{ "id": "a", "unitDef": "u", "team": "t", "pos": { "x": 1, "y": 2, "z": 3 }, "facing": -1.5, "state": { "invulnerable": false } }],
        "triggers": [{ "id": "t", "name": "", "enabled": 0, "cooldown": 0, "conditions": [], "actions": [], "difficulty": { "atMost": "x" } }],
    }));
    assert_eq!(content["teams"], json!({ "": { "startUnits": ["a"] } }));
    assert_eq!(content["vars"], json!({ "b": 2 }));
    assert_eq!(content["restrictions"], json!({ "buildable": { "units": [], "mode": "deny" } }));
    assert_eq!(
        content["actors"],
        json!([{ "id": "a", "unitDef": "u", "team": "t", "pos": { "x": 1, "z": 3 }, "facing": 3, "state": { "invulnerable": false } }])
    );
    assert_eq!(
        content["triggers"],
        json!([{ "id": "t", "name": "t", "enabled": true, "repeat": false, "conditions": { "op": "all", "conditions": [] }, "actions": [] }])
    );
}

#[test]
fn a_step_keeps_its_known_parameters_or_else_all_that_are_usable() {
    let params = |kind: &str, params| {
        rebuilt(acting(json!({ "type": kind, "params": params })))["triggers"][0]["actions"][0]["params"]
            .take()
    };
    let supplies = json!({ "team": "t", "metal": { "var": "v", "x": 1 }, "energy": "9", "own": 1 });
    assert_eq!(params("set_income", supplies), json!({ "team": "t", "metal": { "var": "v" } }));
    assert_eq!(params("give_orders", json!({ "group": "g" })), json!({ "group": "g", "orders": [] }));
    assert_eq!(params("victory", json!(3)), json!({}));
    assert_eq!(params("toString", json!({ "a": 1 })), json!({}));
    let own = json!({ "a": [null, 1, { "__proto__": 1, "b": null }], "deep": [[[[[[[[1, [2]]]]]]]]] });
    assert_eq!(params("time_elapsed", own), json!({ "a": [1, {}], "deep": [[[[[[[[1]]]]]]]] }));
}

#[test]
fn nameless_blueprints_take_the_next_free_number() {
    let names = [json!(null), json!(" Blueprint 1 "), json!("b2"), json!("Blueprint 2"), json!(" ")];
    let blueprints: Vec<_> = names
        .iter()
        .enumerate()
        .map(|(n, name)| json!({ "id": format!("b{n}"), "name": name, "buildings": [] }))
        .collect();
    let content = rebuilt(json!({ "blueprints": blueprints }));
    let names: Vec<_> =
        content["blueprints"].as_array().unwrap().iter().map(|one| one["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["Blueprint 3", "Blueprint 1", "Blueprint 4", "Blueprint 2", "Blueprint 5"]);
}

#[test]
fn prefabs_stand_in_only_when_both_newer_keys_are_absent() {
    let at = json!({ "x": 1, "z": 2 });
    let buildings =
        json!([{ "def": "lab", "offset": at, "queue": ["bot"] }, { "def": "wall", "offset": at }]);
    let prefabs = json!([{ "id": "p", "name": "Camp", "team": "t", "origin": at, "buildings": buildings }]);
    let content = rebuilt(json!({ "prefabs": prefabs }));
    let placed =
        json!([{ "def": "lab", "offset": at, "facing": 0 }, { "def": "wall", "offset": at, "facing": 0 }]);
    assert_eq!(content["blueprints"], json!([{ "id": "p", "name": "Blueprint 1", "buildings": placed }]));
    assert_eq!(
        content["bases"],
        json!([{ "id": "p", "blueprint": "p", "team": "t", "origin": at, "buildings": [{ "queue": ["bot"] }] }])
    );
    assert_eq!(rebuilt(json!({ "prefabs": prefabs, "bases": null }))["blueprints"], json!([]));
}

#[test]
fn a_scenario_is_held_against_the_maps_game() {
    let passes = |text: Value, shortname, pinned: Option<&str>| {
        let mut game = Game::new(shortname);
        game.pinned_name = pinned.map(String::from);
        parse_scenario(text).value.unwrap().check_game(&game).is_none()
    };
    assert!(passes(export(json!({})), "QW", Some("QuarryWars v3")));
    assert!(
        passes(scenario(), "MM", None)
            && passes(export(json!({ "payload/game/shortname": " " })), "MM", None)
    );
    assert!(!passes(export(json!({})), "MM", None));
    assert!(!passes(scenario(), "QW", Some("Moon Miners 2.4")));
}

#[test]
fn a_dependence_on_difficulty_is_found() {
    let read = |edits| parse_scenario(edited(scenario(), &edits)).value.unwrap();
    let depends = |range| {
        read(json!({ "triggers": [{ "id": "t", "actions": [], "difficulty": range }] }))
            .depends_on_difficulty()
    };
    assert_eq!(
        [json!({ "atMost": "normal" }), json!({ "atLeast": "easy" }), json!(null)].map(depends),
        [true, false, false]
    );
}

#[test]
fn what_is_replaced_or_refers_to_nothing_is_warned_of() {
    let cases = [
        (
            json!({ "objectives": [{ "id": "o", "kind": "Secondary" }] }),
            "so \"primary\" is used instead\ndid you mean \"secondary\"?",
        ),
        (
            json!({ "vars": { "gold": "5" } }),
            "vars.gold must be a number, but is the text \"5\", so it is dropped",
        ),
        (json!({ "trigers": [] }), "did you mean \"triggers\"?"),
        (
            acting(json!({ "type": "enable_trigger", "params": { "trigger": "T" } })),
            "no trigger \"T\"\ndid you mean \"t\"?",
        ),
        (acting(json!({ "type": "victroy" })), "did you mean \"victory\"?"),
        (acting(json!({ "type": "unit_dead" })), "it is a condition"),
        (
            acting(json!({ "type": "set_var", "params": { "name": "a", "value": { "var": "b" } } })),
            "no variable \"b\"",
        ),
    ];
    for (edits, words) in cases {
        let said = warnings(edits);
        assert!(said.contains(words), "{said}");
    }
    let mut team = acting(json!({ "type": "victory", "params": { "team": "you" } }));
    assert_eq!(warnings(team.clone()), "");
    team["setup/participants"] = json!([{ "id": "me" }]);
    assert!(warnings(team).contains("no team \"you\""));
    assert_eq!(warnings(acting(json!({ "type": "summon_weather", "negate": null }))), "");
}
