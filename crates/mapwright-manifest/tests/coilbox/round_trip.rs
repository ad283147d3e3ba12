//! Nothing that the author wrote is lost between `parse` and `to_json`.

use mapwright_manifest::coilbox::{Extra, Limits, LocationIndex, Manifest, Settings, WarpathEnds};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::{collection, option};
use serde_json::{Value, json};

use crate::fixtures::*;

fn read(edits: Value) -> Manifest {
    parse_edited(edits).value.unwrap().into_manifest()
}

fn written(manifest: &Manifest) -> Value {
    serde_json::from_str(&manifest.to_json()).unwrap()
}

#[test]
fn kept_keys_follow_their_entry_and_yield_to_fields() {
    let mut manifest = read(json!({
        "provinces/1/terrain": "wood", "provinces/1/battle/note": [1], "warpath": { "start": "x", "note": 1 }
    }));
    let kept: Vec<_> = manifest.locations[1].extra.iter().collect();
    assert_eq!(kept, [("terrain".into(), "\"wood\""), ("battle.note".into(), "[ 1 ]")]);

    manifest.locations.swap(0, 1);
    manifest.locations[0].battle = None;
    manifest.warpath = Some(WarpathEnds { start: LocationIndex(1), goal: LocationIndex(3) });
    let file = written(&manifest);
    assert_eq!(
        (&file["provinces"][0]["terrain"], file["provinces"][0].get("battle")),
        (&json!("wood"), None)
    );
    assert_eq!(file["warpath"], json!({ "start": "alder-fen", "goal": "mill", "note": 1 }));

    manifest.locations[0].extra = Extra::default();
    assert_eq!(written(&manifest)["provinces"][0].get("terrain"), None);
}

#[test]
fn kept_values_are_written_as_they_were_and_leave_the_layout_alone() {
    let own =
        format!(r#""x": [1e999, 12345678901234567890.0, "\ud800", {}{}]"#, "[".repeat(999), "]".repeat(999));
    let text = manifest().to_string().replacen('{', &format!("{{{own},"), 1);
    let plain = read(json!({})).to_json();
    let expected = format!("{},\n  {own}\n}}\n", plain.strip_suffix("\n}\n").unwrap());
    assert_eq!(parse(text).value.unwrap().manifest().to_json(), expected);
}

#[test]
fn a_profile_keeps_its_other_keys() {
    let checked = Settings::parse("profile.json", br#"{"title": "Fens"}"#, &Limits::default()).unwrap();
    let mut settings = checked.value.unwrap();
    settings.only_own_maps = true;
    assert_eq!(settings.to_json(), "{\n  \"onlyOwnMaps\": true,\n  \"title\": \"Fens\"\n}\n");
}

const OBJECTS: &[&str] = &[
    "",
    "/game",
    "/size",
    "/files",
    "/files/surround",
    "/warpath",
    "/factions/1",
    "/provinces/0",
    "/provinces/1/warpath",
    "/provinces/1/battle",
    "/provinces/1/battle/mapDownload",
    "/locations/0",
    "/models/0",
    "/models/1/model",
];

fn any_value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<i64>().prop_map(Value::from),
        "[ é\n\"]{0,3}".prop_map(Value::from)
    ];
    leaf.prop_recursive(2, 6, 2, |inner| {
        prop_oneof![
            collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            collection::btree_map("[ab]", inner, 0..3).prop_map(|members| json!(members)),
        ]
    })
}

fn id() -> impl Strategy<Value = &'static str> {
    select(&["carr", "mill", "B_2", "mil", "Alder Fen", "\"?"][..])
}

fn pairs() -> impl Strategy<Value = Vec<[&'static str; 2]>> {
    collection::vec([id(), id()].prop_filter("two ends", |[a, b]| a != b), 1..5)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn what_is_read_is_written_back_whole(
        lists in [pairs(), pairs(), pairs()],
        ends in [option::of(id()), option::of(id())],
        own_keys in collection::vec(
            (select(OBJECTS), select(&["note", "$schema", "colour", "Pos", "", "a.b", "é\""][..]), any_value()),
            0..8,
        ),
        ignored in option::of((
            select(&["files/surround", "files/surround/picture", "provinces/1/battle/mapDownload/searchUrl"][..]),
            any_value(),
        )),
    ) {
        let [crossings, blocked, roads] = lists;
        let [start, goal] = ends.map(|id| id.unwrap_or(ABSENT));
        let mut file = edited(manifest(), &json!({
            "background": "#ffffff", "provinces/2/id": "carr", "warpath/start": start, "warpath/goal": goal,
            "warpath/why": 1, "crossings": crossings, "blockedBorders": blocked, "roads": roads,
        }));
        for (object, key, value) in own_keys {
            file.pointer_mut(object).unwrap()[key] = value;
        }
        let file = ignored.into_iter().fold(file, |file, (path, value)| edited(file, &json!({ path: value })));

        let text = parse(format!("{file:#}")).value.unwrap().manifest().to_json();
        prop_assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), file);
        let again = parse(&text);
        prop_assert!(again.findings.iter().all(|finding| finding.code != "repeated-key"));
        prop_assert_eq!(again.value.unwrap().manifest().to_json(), text);
    }
}
