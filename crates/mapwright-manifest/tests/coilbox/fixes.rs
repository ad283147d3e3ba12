//! Each fix is applied, and the file is checked again.

use mapwright_diagnostic::{Finding, Fix, apply_edits};
use mapwright_manifest::coilbox::{Json, Limits, Scenario, Settings, share_code};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};

use crate::fixtures::*;

fn applied(file: impl AsRef<[u8]>, fix: &Fix) -> Vec<u8> {
    apply_edits(file.as_ref(), &fix.edits).unwrap()
}

/// The title of the first finding's first fix, marked if it is certain, and the file after it.
#[track_caller]
fn first_fix(file: impl AsRef<[u8]>, findings: &[Finding]) -> (String, Vec<u8>) {
    let fix = findings[0].fixes.first().unwrap_or_else(|| panic!("no fix: {}", findings[0]));
    (format!("{}{}", fix.title, if fix.certain { "!" } else { "" }), applied(file, fix))
}

#[test]
fn each_fix_of_a_manifest_leaves_no_finding() {
    let cases = [
        (json!({ "formatVersion": ABSENT }), r#"add "formatVersion": 1"#),
        (json!({ "formatVersion": 2 }), "change 2 to 1"),
        (json!({ "provinces/1/difficulty": "3" }), r#"change "3" to 3!"#),
        (json!({ "towns": "true" }), r#"change "true" to true!"#),
        (json!({ "files/heightmap": null }), "remove `heightmap`!"),
        (json!({ "files/picture": "art\\p.png" }), r#"change "art\p.png" to "art/p.png"!"#),
        (json!({ "files/picture": "art//p.png" }), r#"change "art//p.png" to "art/p.png""#),
        (json!({ "id": "The Fens" }), r#"change "The Fens" to "the-fens""#),
        (json!({ "background": "#fff" }), r##"change "#fff" to "#ffffff""##),
        (json!({ "provinces/1/warpath/kind": "Shop" }), r#"change "Shop" to "shop"!"#),
        (json!({ "provinces/1/warpath/kind": "elit" }), r#"change "elit" to "elite""#),
        (json!({ "factions/1/id": "a\"b", "locations/0/owner": "Wardens" }), r#"change "Wardens" to "a"b""#),
        (json!({ "provinces/1/owner": "nuetral" }), r#"change "nuetral" to "neutral""#),
        (json!({ "playerFaction": "Red" }), r#"change "Red" to "red""#),
        (json!({ "playerFaction": "blue" }), "remove `playerFaction`"),
        (json!({ "roads/0/1": "Birch" }), r#"change "Birch" to "B_2""#),
        (json!({ "warpath/start": "alder-fan" }), r#"change "alder-fan" to "alder-fen""#),
        (json!({ "title": ABSENT, "titel": "Fens" }), "rename `titel` to `title`"),
        (json!({ "provinces/2/capital": true }), "remove `capital`"),
        (
            json!({ "provinces/2/capital": true, "provinces/2/owner": "red" }),
            r#"remove `capital` from all but "Alder Fen""#,
        ),
        (json!({ "provinces/1/scenario": "a.json" }), "remove `battle`"),
        (json!({ "roads/0": ["carr", "B_2"] }), "remove the road"),
        (json!({ "roads/0": ["carr", "carr"] }), "remove the pair"),
        (json!({ "warpath/goal": ABSENT }), "remove `warpath`"),
        (json!({ "warpath/goal": "B_2" }), "remove `kind`"),
        (json!({ "provinces/2/pos": [1, 1] }), "rename `pos` to `anchor`"),
        (json!({ "files/heightmap": ABSENT, "heightmap": "h.png" }), "move `heightmap` into `files`"),
        (json!({ "provinces/0/mapName": "Gulch" }), "move `mapName` into `battle`"),
        (json!({ "models/1/model/scale": 2 }), "move `scale` out of `model`"),
        (
            json!({ "provinces/0/Blurb": "", "provinces/2/dificulty": 2 }),
            "rename `Blurb` to `blurb` (and 1 more)",
        ),
    ];
    for (edits, title) in cases {
        let file = edited(manifest(), &edits);
        for text in [file.to_string(), format!("{file:#}")] {
            let findings = parse(&text).findings;
            assert_eq!(first_fix(&text, &findings).0, title);
            for fix in &findings[0].fixes {
                assert_eq!(parse(applied(&text, fix)).findings, [], "{}", fix.title);
            }
        }
    }
}

#[test]
fn a_fix_that_would_repeat_a_key_or_need_a_guess_is_not_offered() {
    let cases = [
        json!({ "provinces/1/Blurb": "" }),
        json!({ "heightmap": "other.png" }),
        json!({ "models/0/model/scale": 3 }),
        json!({ "heightScale": "NaN" }),
        json!({ "files/picture": "..\\p.png" }),
        json!({ "roads/0/0": "nowhere" }),
    ];
    for edits in cases {
        assert_eq!(parse_edited(edits.clone()).findings[0].fixes, [], "{edits}");
    }
    assert!(!parse_edited(json!({ "provinces/1/difficulty": "9" })).findings[0].fixes[0].certain);
}

#[test]
fn fixes_of_the_syntax_keep_the_layout() {
    let cases: [(&[u8], _, _); 17] = [
        (b"\xef\xbb\xbf{}\r\n", "remove the byte order mark!", "{}\r\n"),
        (b"\xff\xfe{\0\xe9\0}\0", "convert the file from UTF-16 to UTF-8!", "{é}"),
        (b"\0{\0}", "convert the file from UTF-16 to UTF-8!", "{}"),
        (b"{\"F\xe9ns\": 1}", "convert the file from Latin-1 to UTF-8", "{\"Féns\": 1}"),
        (br#"{"a": [1, ], "\",]": 2,}"#, "remove the trailing commas!", r#"{"a": [1 ], "\",]": 2}"#),
        (br#"{"a": [1,], 'b,]': 2}"#, "remove the trailing comma!", r#"{"a": [1], 'b,]': 2}"#),
        ("{\u{a0}}".as_bytes(), "replace the unusual space with an ordinary one!", "{ }"),
        (b"{\r\n  // why\r\n}", "remove the comment", "{\r\n}"),
        (b"{\"a\": 1 /* why */\n}", "remove the comment", "{\"a\": 1\n}"),
        ("{\"a\": “it’s”}".as_bytes(), "change the quotes to straight double ones", "{\"a\": \"it’s\"}"),
        (br#"{'a"b': 1}"#, "change the quotes to straight double ones", r#"{"a\"b": 1}"#),
        (b"{a : 1}", "change a to \"a\"", "{\"a\" : 1}"),
        (b"{\"a\": True}", "change True to true", "{\"a\": true}"),
        (b"{\"a\": fens }", "change fens to \"fens\"", "{\"a\": \"fens\" }"),
        (b"{\"a\": 1\n \"b\": 2}", "add a comma", "{\"a\": 1,\n \"b\": 2}"),
        (br#"{"a": "art\map"}"#, "change the backslash to /", r#"{"a": "art/map"}"#),
        (br#"{"a": "art\units"}"#, "change the backslash to /", r#"{"a": "art/units"}"#),
    ];
    for (bytes, title, expected) in cases {
        let (found, fixed) = first_fix(bytes, &parse(bytes).findings);
        assert_eq!((&*found, str::from_utf8(&fixed).unwrap()), (title, expected));
    }
}

#[test]
fn moved_and_merged_keys_keep_the_layout() {
    let cases = [
        (
            "{\r\n\t\"width\": 1,\r\n\t\"size\": {\r\n\t\t\"height\": 2\r\n\t}\r\n}",
            "{\r\n\t\"size\": {\r\n\t\t\"height\": 2,\r\n\t\t\"width\": 1\r\n\t}\r\n}",
        ),
        (r#"{"roads": [1, 2], "x": 0, "roads": [3]}"#, r#"{"x": 0, "roads": [1, 2, 3]}"#),
        (r#"{"roads": [1], "roads": []}"#, r#"{"roads": [1]}"#),
        (r#"{"id": 1, "id": 2, "id": 3}"#, r#"{"id": 3}"#),
    ];
    for (text, expected) in cases {
        let warning = parse(text).findings.pop().unwrap();
        assert_eq!(str::from_utf8(&applied(text, &warning.fixes[0])).unwrap(), expected);
    }
}

#[test]
fn each_fix_of_a_scenario_counts_in_the_stored_bytes() {
    let step = |kind, zone| json!({ "type": kind, "params": { "zone": zone } });
    let trigger = |conditions: Value, actions: Value| json!({ "triggers": [{ "id": "t", "conditions": { "conditions": conditions }, "actions": actions }] });
    let reveal = step("reveal_area", "landing");
    let cases = [
        (
            trigger(json!([]), json!(vec![step("reveal_area", "landng"); 30])),
            r#"change "landng" to "landing""#,
        ),
        (
            trigger(json!([]), json!([step("reveal_aera", "landing")])),
            r#"change "reveal_aera" to "reveal_area""#,
        ),
        (trigger(json!([reveal]), json!([reveal])), "move the step to `actions`"),
        (
            trigger(json!([]), json!([reveal, step("units_in_zone", "landing")])),
            "move the step to `conditions`",
        ),
        (json!({ "script": "true" }), r#"change "true" to true"#),
        (json!({ "zones/0/radius": "4" }), r#"change "4" to 4"#),
        (json!({ "zones/0/shape": "cirle" }), r#"change "cirle" to "circle""#),
        (json!({ "zones/0/radius": ABSENT, "zones/0/raduis": 4 }), "rename `raduis` to `radius`"),
        (json!({ "Triggers": [] }), "rename `Triggers` to `triggers`"),
        (
            json!({ "actors": [{ "id": "a", "unitDef": "u", "team": "t", "pos": { "x": 0, "z": 0 }, "facing": 5 }] }),
            "change 5 to 1",
        ),
    ];
    let zone = json!({ "id": "landing", "shape": "circle", "center": { "x": 0, "z": 0 }, "radius": 4 });
    let check = |bytes: &[u8]| Scenario::parse("raid.json", bytes, &Limits::default()).unwrap().findings;
    for (edits, title) in cases {
        let text = edited(edited(scenario(), &json!({ "zones": [zone] })), &edits).to_string();
        let bytes = [b"\xef\xbb\xbf{\"description\": \"\xe9\xf0\x9f\",", &text.as_bytes()[1..]].concat();
        let (found, fixed) = first_fix(&bytes, &check(&bytes));
        assert_eq!((&*found, check(&fixed)), (title, vec![]));
    }
}

#[test]
fn a_share_code_has_no_bytes_to_fix() {
    let document = edited(scenario(), &json!({ "script": "true" }));
    let export = json!({ "format": "coilbox", "container": 1, "kind": "scenario", "kindVersion": 2, "payload": { "scenario": document } });
    let export: Json = share_code::decode(&export.to_string(), &Limits::default()).unwrap().unwrap();
    assert_eq!(parse_scenario(share_code::encode(&export)).findings[0].fixes, []);
}

#[test]
fn a_switch_in_quotes_or_under_a_mistyped_key_is_turned_on() {
    let read = |bytes: &[u8]| Settings::parse("index.json", bytes, &Limits::default()).unwrap();
    for text in ["\u{feff}{\"onlyOwnMaps\": \"true\"}", "{\"onlyownmaps\": true}", "{\"onlyOwnMaps\": true,}"]
    {
        let fixed = read(&first_fix(text, &read(text.as_bytes()).findings).1);
        assert!(fixed.findings.is_empty() && fixed.value.unwrap().only_own_maps, "{text}");
    }
}

/// An object with some of those members, in any order.
fn object(members: &'static [&'static str]) -> impl Strategy<Value = String> {
    (subsequence(members, 0..=members.len()).prop_shuffle(), select(&[",", " ,\r\n  "][..]))
        .prop_map(|(members, comma)| members.join(comma))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_fix_breaks_the_json_or_repeats_a_key(
        outer in object(&[r#""mapName":"a""#, r#""handicap":1"#, r#""kind":"x""#, r#""Blurb":1"#, r#""description":1"#, r#""id":null"#]),
        inner in object(&[r#""blurb":1"#, r#""difficulty":1"#, r#""Handicap":1"#, r#""springName":1"#, r#""searchUrl":1"#]),
        has_battle: bool,
    ) {
        let battle = if has_battle { format!(r#""battle":{{{inner}}}"#) } else { String::new() };
        let members: Vec<_> = [outer, battle].into_iter().filter(|members| !members.is_empty()).collect();
        let text = format!(r#"{{"provinces":[{{{}}}]}}"#, members.join(","));
        for fix in parse(&text).findings.iter().flat_map(|finding| &finding.fixes) {
            let again = parse(applied(&text, fix)).findings;
            prop_assert!(again.iter().all(|finding| !["manifest-json", "repeated-key"].contains(&finding.code)), "{fix:?}");
        }
    }
}
