use serde_json::json;

use crate::fixture::{Fixture, SCENARIO};

#[test]
fn details_are_in_map_units_and_ids() {
    let map = Fixture::new().set("size/width", 100).set("roads", json!([["c", "a"]])).map();
    let details = serde_json::to_value(&map).unwrap();
    assert_eq!(
        details["locations"][3]["outline"],
        json!([[[33.333, 60.0], [66.667, 60.0], [66.667, 120.0], [33.333, 120.0]]])
    );
    assert_eq!(details["locations"][0]["pos"], json!([13.889, 25.0]));
    assert_eq!(details["links"][1], json!(["c", "a", "road"]));
    assert_eq!(details["warpath"]["ranks"], json!({ "a": 0, "b": 1, "c": 1, "d": 2 }));
    assert_eq!(details["fingerprint"], map.fingerprint().to_string());
}

#[test]
fn the_fingerprint_covers_play_and_not_looks() {
    let base = Fixture::new().map();
    let expected = concat!(
        r#"{"factions":[{"id":"red"}],"game":"QW","links":[["a","b","border"],["a","c","border"],"#,
        r#"["b","d","border"],["c","d","border"]],"locations":[{"capital":true,"difficulty":1,"id":"a","owner":"red"},"#,
        r#"{"difficulty":1,"id":"b","owner":"neutral"},{"difficulty":1,"id":"c","owner":"neutral"},"#,
        r#"{"difficulty":1,"id":"d","owner":"neutral"}],"warpath":{"goal":"d","start":"a"}}"#
    );
    assert_eq!(base.fingerprint_text(), expected);
    assert_eq!(
        Fixture::new().set("title", "New").paint("aab ccd", &[]).map().fingerprint(),
        base.fingerprint()
    );
}

#[test]
fn the_fingerprint_keeps_battles_scenarios_and_the_accidents_of_javascript() {
    let battle = json!({ "mapName": "M", "disabledUnits": ["b", "a"], "modOptionValues": {}, "mapDownload": { "springName": "x" } });
    for (key, value, fragment) in [
        ("id", json!("constructor"), r#""id":"constructor","owner":"neutral","warpath":undefined"#),
        ("id", json!("__proto__"), r#""id":"__proto__","owner":"neutral","warpath":{}"#),
        ("battle", battle, r#""battle":{"disabledUnits":["a","b"],"mapName":"M","modOptionValues":{}}"#),
        (
            "scenario",
            json!("s.json"),
            r#"{"battle":{"mapName":"Gulch"},"difficulty":1,"id":"b","owner":"neutral","scenario":{"#,
        ),
    ] {
        let text = Fixture::new()
            .file("s.json", SCENARIO)
            .set(&format!("provinces/1/{key}"), value)
            .map()
            .fingerprint_text();
        assert!(text.contains(fragment), "{text}");
    }
}
