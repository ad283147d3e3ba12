use mapwright_manifest::Color;
use mapwright_manifest::coilbox::{
    Document, Entry, FactionIndex, Limits, LocationIndex, WarpathEnds, default_id, same_game_family,
};
use serde_json::{Value, json};

use crate::fixtures::*;

fn errors(edits: Value) -> (Vec<String>, bool) {
    let checked = parse_edited(edits);
    (
        checked.findings.iter().filter(|finding| finding.is_error()).map(brief).collect(),
        checked.value.is_some(),
    )
}

#[track_caller]
fn assert_stops(edits: Value, expected: &[&str]) {
    assert_eq!(errors(edits), (expected.iter().map(|&error| error.into()).collect(), false));
}

#[track_caller]
fn assert_goes_on(edits: Value, expected: &[&str]) {
    assert_eq!(errors(edits), (expected.iter().map(|&error| error.into()).collect(), true));
}

#[test]
fn a_good_manifest_has_ids_defaults_and_indices() {
    let checked = parse_edited(json!({}));
    assert_eq!(checked.findings, []);
    let manifest = checked.value.unwrap().into_manifest();
    let locations: Vec<_> =
        manifest.locations.iter().map(|one| (&*one.id, manifest.owner_id(one), one.difficulty)).collect();
    assert_eq!(
        locations,
        [("alder-fen", "red", 1), ("B_2", "neutral", 3), ("carr", "neutral", 1), ("mill", "blue", 1)]
    );
    assert_eq!(manifest.crossings, [[LocationIndex(2), LocationIndex(0)]]);
    assert_eq!(manifest.warpath, Some(WarpathEnds { start: LocationIndex(0), goal: LocationIndex(3) }));
    assert_eq!(
        (manifest.background, manifest.player_faction),
        (Some(Color::new(255, 255, 255)), Some(FactionIndex(0)))
    );
}

#[test]
fn each_wrong_value_is_one_error_at_its_path() {
    for (edits, path) in wrong_values() {
        assert_eq!(errors(edits.clone()), (vec![path], false), "{edits}");
    }
}

#[test]
fn what_coilbox_takes_is_not_an_error() {
    for edits in harmless_edits() {
        assert_eq!(errors(edits.clone()), (vec![], true), "{edits}");
    }
}

#[test]
fn errors_follow_coilboxs_order_and_not_the_files() {
    let all: Vec<_> = parse("{}").findings.iter().map(brief).collect();
    assert_eq!(all, ["formatVersion", "id", "title", "game", "size", "files", "factions", "provinces"]);
    let twin = json!({ "anchor": [401, 0], "battle": null, "capital": true, "color": "#110000", "name": "ALDER fen",
                       "owner": "green", "scenario": "a.json", "warpath": { "kind": "Shop" } });
    assert_stops(
        json!({ "provinces/1": twin }),
        &[
            "duplicate-id alder-fen",
            "provinces[1] (\"ALDER fen\").owner",
            "scenario-and-battle alder-fen ALDER fen",
            "provinces[1] (\"ALDER fen\").capital",
            "warpath-kind ALDER fen Shop",
            "provinces[1] (\"ALDER fen\").battle",
            "duplicate-color #110000",
            "provinces[1] (\"ALDER fen\").anchor",
        ],
    );
    assert_stops(
        json!({ "provinces": [], "locations": [1], "warpath": 1 }),
        &["locations[0]", "warpath", "provinces"],
    );
}

#[test]
fn values_are_held_against_each_other() {
    assert_stops(json!({ "factions/0/playable": false }), &["factions", "playerFaction"]);
    assert_stops(json!({ "background": "#220000" }), &["provinces[1] (\"Birch\").color"]);
    assert_stops(json!({ "provinces/2/name": "北方" }), &["provinces[2] (\"北方\").id"]);
    assert_stops(json!({ "size/height": 0, "locations/0/pos": [999, -1] }), &["size.height"]);
    let nameless = json!({ "name": "N", "color": "#000000" });
    let neutral = json!({ "id": "neutral", "name": "N", "color": "#000000" });
    assert_stops(
        json!({ "factions": [nameless, nameless, neutral], "playerFaction": "", "provinces": [nameless], "locations": [] }),
        &["factions[0].id", "factions[1].id", "factions[1].id", "factions[2].id"],
    );
}

#[test]
fn ids_and_colours_are_each_used_once() {
    assert_stops(json!({ "locations/0/id": "carr" }), &["duplicate-id carr"]);
    assert_stops(
        json!({ "provinces/0/color": "#aa0000", "provinces/1/color": "#AA0000" }),
        &["duplicate-color #aa0000"],
    );
    assert_stops(json!({ "factions/1/id": "red", "locations/0/owner": "red" }), &["factions[1].id"]);
}

#[test]
fn a_map_needs_a_faction_and_a_location_of_either_kind() {
    let bare = |factions: Value| {
        json!({ "factions": factions, "playerFaction": ABSENT, "provinces": [], "crossings": [], "blockedBorders": [],
                "roads": [], "warpath": ABSENT, "locations/0/owner": ABSENT, "locations/0/capital": false })
    };
    assert_stops(bare(json!([])), &["factions"]);
    assert_stops(bare(json!(["red"])), &["factions[0]"]);
    assert_goes_on(bare(json!([{ "id": "red", "name": "R", "color": "#ff0000" }])), &["capital-count red R"]);
}

#[test]
fn every_position_lies_inside_the_map() {
    assert_stops(json!({ "locations/0/pos": [0, 200.5] }), &["locations[0] (\"Mill\").pos"]);
    assert_stops(json!({ "models/1/pos": [401, 0] }), &["models[1] (\"pine\").pos"]);
}

#[test]
fn only_a_higher_format_version_is_called_newer() {
    let is_newer = |version| {
        let finding = parse_edited(json!({ "formatVersion": version })).findings.remove(0);
        format!("{finding} {}", finding.help).contains("newer")
    };
    assert_eq!([2, 0].map(is_newer), [true, false]);
}

#[test]
fn a_blocked_pair_takes_no_crossing_either() {
    assert_goes_on(json!({ "crossings/0": ["carr", "B_2"] }), &["link-conflict carr B_2"]);
}

#[test]
fn errors_across_the_manifest_leave_a_value_with_the_pairs_that_survive() {
    let edits = json!({
        "locations/0/owner": "red", "roads": [["x", "x"], ["carr", "B_2"]], "warpath": { "start": "B_2", "goal": "B_2" }
    });
    assert_goes_on(
        edits.clone(),
        &[
            "capital-count red Reavers Alder Fen Mill",
            "capital-count blue Wardens",
            "unknown-location roads x",
            "unknown-location roads x",
            "link-conflict carr B_2",
            "warpath-same-location B_2 Birch",
            "warpath-kind-on-end start B_2 Birch shop",
            "warpath-kind-on-end goal B_2 Birch shop",
        ],
    );
    let document = parse_edited(edits).value.unwrap();
    assert_eq!(
        (&document.manifest().roads[..], document.manifest().warpath),
        (&[[2, 1].map(LocationIndex)][..], None)
    );
    assert_goes_on(
        json!({ "warpath": { "goal": "x" } }),
        &["warpath-unknown-location goal x", "warpath-one-end start"],
    );
    assert_goes_on(json!({ "warpath": { "start": "B_2" } }), &["warpath-one-end goal"]);
}

#[test]
fn a_bad_pair_stops_the_reading_but_comes_with_the_errors_across() {
    assert_stops(
        json!({ "locations/0/capital": false, "roads/0": [] }),
        &["capital-count blue Wardens", "roads[0]"],
    );
    assert_stops(json!({ "locations/0/capital": false, "roads/0": [], "towns": 1 }), &["towns"]);
}

#[test]
fn an_error_underlines_the_value_and_suggests_what_was_meant() {
    let cases = [
        (json!({ "roads/0/1": "Birch" }), "\"Birch\"", "did you mean \"B_2\""),
        (json!({ "warpath/start": "alder-fan" }), "\"alder-fan\"", "did you mean \"alder-fen\""),
        (json!({ "provinces/1/owner": "Wardens" }), "\"Wardens\"", "did you mean \"blue\""),
        (json!({ "provinces/1/owner": "nuetral" }), "\"nuetral\"", "did you mean \"neutral\""),
        (json!({ "provinces/1/warpath/kind": "elit" }), "\"elit\"", "did you mean \"elite\""),
        (json!({ "provinces/1/difficulty": "3" }), "\"3\"", "without quotes"),
        (
            json!({ "provinces/1/color": ABSENT, "provinces/1/colour": "#220000" }),
            "{",
            "where it says \"colour\"",
        ),
        (json!({ "files/picture": "art\\p.png" }), r#""art\\p.png""#, "write /"),
    ];
    for (edits, value, help) in cases {
        let finding = parse_edited(edits).findings.remove(0);
        assert_eq!(underlined(&finding.place), value);
        assert!(finding.help.contains(help), "{}", finding.help);
    }
}

#[test]
fn a_document_knows_where_its_values_are() {
    let text = edited(manifest(), &json!({ "roads": [["x", "mill"], ["mill", "B_2"]], "files/surround": 3 }))
        .to_string();
    let document = parse(&text).value.unwrap();
    let at = |entry, keys| &text[document.place(entry, keys).span().unwrap().bytes.clone()];
    assert_eq!(at(Entry::Root, "files.picture"), "\"p.png\"");
    assert_eq!(at(Entry::Root, "warpath.goal"), "\"mill\"");
    assert_eq!(at(Entry::Faction(FactionIndex(1)), "id"), "\"blue\"");
    assert_eq!(at(Entry::Location(LocationIndex(1)), "warpath.kind"), "\"shop\"");
    assert_eq!(at(Entry::Location(LocationIndex(3)), "pos"), "[10,20]");
    assert_eq!(at(Entry::Road(0), ""), r#"["mill","B_2"]"#);
    assert_eq!(at(Entry::Model(1), "model.file"), r#"{"game":"pine"}"#);
    assert_eq!(at(Entry::Model(9), "pos"), text);
    assert!(document.has(Entry::Root, "files.surround") && document.manifest().files.surround.is_none());
    assert!(!document.has(Entry::Model(1), "scale"));
}

#[test]
fn the_id_of_a_refused_manifest_can_be_had() {
    let peek = |text: &str| Document::peek_id(text.as_bytes(), &Limits::default());
    assert_eq!(
        [r#"{"id":"a-1"}"#, r#"{"id":"../a"}"#, r#"{"id":"a""#].map(peek),
        [Some("a-1".into()), None, None]
    );
}

#[test]
fn default_ids_keep_only_ascii_letters_and_digits() {
    let names = ["-A__b 2-", "Große Aue", "İnce", "\u{212a}iln", "山"];
    assert_eq!(names.map(default_id), ["a-b-2", "gro-e-aue", "i-nce", "kiln", ""]);
}

#[test]
fn a_game_family_ignores_versions() {
    let same = [
        ("Iron Age 1.2 beta3", " iron-age"),
        ("X-v2 War", "x2war"),
        ("1944 v1", "1944"),
        ("A\u{feff}9", "a"),
    ];
    let different =
        [("Iron Age", "Iron Age Two"), ("Civ2 War", "ci2war"), ("1944", "1945"), ("A\u{85}9", "a")];
    assert_eq!(same.map(|(a, b)| same_game_family(a, b)), [true; 4]);
    assert_eq!(different.map(|(a, b)| same_game_family(a, b)), [false; 4]);
}
