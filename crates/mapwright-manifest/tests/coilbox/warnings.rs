use std::collections::BTreeSet;

use mapwright_diagnostic::Value;
use mapwright_manifest::coilbox::{Game, Limits, Settings, codes};
use serde_json::json;

use crate::fixtures::*;

#[test]
fn a_key_that_was_meant_to_count_is_warned_of() {
    let cases = [
        ("blocked_borders", "did you mean \"blockedBorders\""),
        ("heightmap", "into \"files\""),
        ("files/heightScale", "top level"),
        ("factions/0/agression", "did you mean \"aggression\""),
        ("provinces/0/pos", "\"anchor\""),
        ("provinces/0/mapName", "\"battle\""),
        ("locations/0/color", "no paint"),
        ("provinces/1/battle/difficulty", "location itself"),
        ("models/0/model/scale", "entry itself"),
    ];
    for (path, help) in cases {
        let findings = parse_edited(json!({ path: 1 })).findings;
        let [finding] = &findings[..] else { panic!("{path}: {findings:?}") };
        assert!(finding.is(&codes::MISTYPED_KEY) && finding.help.contains(help), "{path}: {}", finding.help);
        assert_eq!(underlined(&finding.place), format!("\"{}\"", path.rsplit('/').next().unwrap()));
    }
    let own = json!({ "$schema": "x", "note": 1, "provinces/0/terrain": "fen", "provinces/0/game": 1, "models/0/name": "Hut" });
    assert_eq!(parse_edited(own).findings, []);
}

#[test]
fn repeats_are_grouped_without_hiding_a_different_typo() {
    let point = |n| json!({ "name": format!("Åby {n}"), "pos": [1, 1], "dificulty": 2 });
    let mut points: Vec<_> = (0..500).map(point).collect();
    points.push(json!({ "name": "Mill", "pos": [1, 1], "owner": "blue", "capital": true, "Blurb": "" }));
    let findings = parse_edited(json!({ "locations": points })).findings;
    let summary: Vec<_> =
        findings.iter().map(|one| (one.code, one.get("count").cloned(), one.related.len())).collect();
    assert_eq!(
        summary,
        [("mistyped-key", Some(Value::Whole(501)), 500), ("mangled-id", Some(Value::Whole(500)), 499)]
    );
    assert!(findings[0].related[0].label.contains("did you mean \"blurb\""));
}

#[test]
fn only_a_default_id_that_loses_letters_is_warned_of() {
    let warns = |name| !parse_edited(json!({ "provinces/2/name": name })).findings.is_empty();
    assert_eq!(["Carré", "Carr\u{301}", "“Carr” —"].map(warns), [true, true, false]);
    assert_eq!(parse_edited(json!({ "provinces/1/name": "Björk" })).findings, []);
}

#[test]
fn the_last_of_a_repeated_key_counts() {
    let checked = parse(manifest().to_string().replacen('{', "{\"title\": 3,\n", 1));
    let [finding] = &checked.findings[..] else { panic!("{:?}", checked.findings) };
    assert!(finding.is(&codes::REPEATED_KEY) && finding.message.contains("on line 1"), "{finding}");
    assert_eq!(finding.place.span().unwrap().line, 2);
    assert_eq!(checked.value.unwrap().manifest().title, "The Fens");
}

#[test]
fn every_code_is_explained_and_can_be_raised() {
    let manifests = [
        json!({ "provinces/1/name": "", "provinces/1/id": "carr", "provinces/1/color": "#110000", "provinces/1/scenario": "a.json",
                "provinces/1/warpath/kind": "x", "Towns": 1, "locations/0/name": "Mühle" }),
        json!({ "locations/0/capital": false, "roads": [["x", "mill"], ["B_2", "carr"]], "warpath": { "goal": "x" } }),
        json!({ "warpath": { "start": "B_2", "goal": "B_2" } }),
    ];
    let odd = json!({ "script": 1, "triggers": [{ "id": "t", "actions": [{ "type": "spawn_group", "params": { "group": "g" } }] }] });
    let mut findings: Vec<_> = manifests.into_iter().flat_map(|edits| parse_edited(edits).findings).collect();
    findings.extend(["", r#"{"id":1,"id":1}"#].into_iter().flat_map(|text| parse(text).findings));
    findings.extend(parse_scenario("").findings);
    let scenario = parse_scenario(edited(scenario(), &odd)).drain_into(&mut findings).unwrap();
    let mut game = Game::new("MM");
    game.pinned_name = Some("Moon Miners".into());
    findings.extend(scenario.check_game(&game));
    findings.extend(Settings::parse("index.json", b"", &Limits::default()).unwrap().findings);

    let raised: BTreeSet<_> = findings.iter().map(|finding| finding.code).collect();
    assert_eq!(raised, codes::ALL.iter().map(|code| code.name).collect());
    assert!(findings.iter().all(|finding| !finding.help.is_empty()));
    assert!(codes::ALL.iter().all(|code| ![code.what, code.why, code.bad, code.good].contains(&"")));
}
