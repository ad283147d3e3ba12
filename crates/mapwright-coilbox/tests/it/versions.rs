//! Which changes to a map make a new version of it, and which do not.

use serde_json::{Value, json};

use crate::fixture::{Fixture, SCENARIO, grey};

fn base() -> Fixture {
    let blue = json!({ "id": "blue", "name": "Blue", "color": "#0000ff" });
    let fixture = Fixture::new();
    let factions = json!([fixture.manifest["factions"][0], blue]);
    (fixture.set("factions", factions).set("provinces/3/owner", "blue").set("provinces/3/capital", true))
        .set("locations", json!([{ "name": "Town", "id": "town", "pos": [5, 5] }]))
        .set("roads", json!([["town", "a"]]))
        .set("provinces/1/battle", json!({ "mapName": "Gulch" }))
        .set("provinces/2/scenario", "s.json")
        .file("s.json", SCENARIO)
        .file("renamed.json", SCENARIO.replace(r#""S""#, r#""Other","description":"x","updatedAt":"now""#))
        .file("rebuilt.json", SCENARIO.replace("QW 1", "QW 2"))
        .file("h.png", grey(3, 3))
}

fn is_new_version(path: &str, value: Value) -> bool {
    base().set(path, value).map().fingerprint() != base().map().fingerprint()
}

#[test]
fn what_changes_play_makes_a_new_version() {
    let reversed = |key: &str| base().manifest[key].as_array().unwrap().iter().rev().cloned().collect();
    for (path, value) in [
        ("game/shortname", json!("qw")),
        ("factions", reversed("factions")),
        ("factions/1/aggression", json!(0.35)),
        ("factions/1/aiKey", json!("lua:Easy")),
        ("factions/1/side", json!("Core")),
        ("factions/1/playable", json!(false)),
        ("provinces", reversed("provinces")),
        ("provinces/1/id", json!("bee")),
        ("provinces/1/owner", json!("red")),
        ("provinces/1/difficulty", json!(2)),
        ("provinces/1/battle/handicap", json!(0)),
        ("provinces/1/battle/disabledUnits", json!([])),
        ("provinces/1/warpath/kind", json!("elite")),
        ("provinces/2/scenario", json!("rebuilt.json")),
        ("roads", json!([["a", "town"]])),
        ("crossings", json!([["a", "b"]])),
        ("blockedBorders", json!([["a", "b"]])),
        ("warpath/start", json!("town")),
        ("warpath/goal", json!("town")),
    ] {
        assert!(is_new_version(path, value), "{path}");
    }
}

#[test]
fn looks_and_words_do_not() {
    for (path, value) in [
        ("id", json!("other")),
        ("description", json!("Wet.")),
        ("game/pinnedName", json!("QW 3")),
        ("size/width", json!(999)),
        ("files/heightmap", json!("h.png")),
        ("heightScale", json!(7)),
        ("towns", json!(true)),
        ("playerFaction", json!("blue")),
        ("factions/0/name", json!("Crimson")),
        ("factions/0/color", json!("#123456")),
        ("provinces/1/blurb", json!("Dry.")),
        ("provinces/1/anchor", json!([90, 30])),
        ("provinces/1/battle/mapDownload", json!({ "springName": "Gulch v1" })),
        ("provinces/2/scenario", json!("renamed.json")),
        ("locations/0/name", json!("City")),
        ("locations/0/pos", json!([9, 9])),
        ("crossings", json!([["a", "town"]])),
        ("models", json!([{ "model": { "game": "tree" }, "pos": [1, 1] }])),
    ] {
        assert!(!is_new_version(path, value), "{path}");
    }
}

#[test]
fn moving_a_capital_makes_a_new_version() {
    let two_lands = || base().set("provinces/1/owner", "red");
    let moved = two_lands().set("provinces/0/capital", false).set("provinces/1/capital", true);
    assert_ne!(moved.map().fingerprint(), two_lands().map().fingerprint());
}

#[test]
fn a_repaint_counts_only_if_it_changes_the_neighbours() {
    let fingerprint = |fixture: Fixture| fixture.map().fingerprint();
    let recoloured = base().paint("ax. cd.", &[]).set("provinces/1/color", "#0000ff");
    assert_eq!(fingerprint(recoloured.file("picture.png", grey(18, 12))), fingerprint(base()));
    assert_ne!(fingerprint(base().paint("abb ccd", &[])), fingerprint(base()));
}

#[test]
fn a_kind_counts_only_on_a_map_with_warpath_ends() {
    let conquest = || base().set("warpath", json!({}));
    let marked = conquest().set("provinces/1/warpath/kind", "shop");
    assert_eq!(marked.map().fingerprint(), conquest().map().fingerprint());
}

#[test]
fn the_first_playable_faction_is_offered_by_default() {
    let offered = |fixture: Fixture| serde_json::to_value(fixture.map()).unwrap()["playerFaction"].clone();
    assert_eq!(offered(base()), "red");
    assert_eq!(offered(base().set("factions/0/playable", false)), "blue");
}
