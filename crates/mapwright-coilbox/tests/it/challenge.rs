//! Making, decoding and checking challenge codes.

use mapwright_coilbox::challenge::{
    Challenge, Conquest, Length, Mode, Outcome, Reason, Rules, Skin, Warpath,
};
use mapwright_coilbox::play::Threat;
use mapwright_coilbox::{Limits, Reading, read};
use mapwright_source::Memory;
use serde_json::{Value, json};

/// A map of four points in a row, changed by `edit`.
fn reading(edit: impl FnOnce(&mut Value)) -> Reading {
    let mut manifest = json!({
        "formatVersion": 1, "id": "fens", "title": " The Fens ",
        "game": { "shortname": "QW", "pinnedName": "Quarry Wars 2" },
        "size": { "width": 9, "height": 9 }, "files": { "picture": "a.png", "provinces": "a.png" },
        "factions": [{ "id": "red", "name": "Red", "color": "#cc4433" }],
        "provinces": [],
        "locations": [
            { "name": "A", "pos": [1, 1], "owner": "red", "capital": true, "battle": { "mapName": "Home" } },
            { "name": "B", "pos": [2, 2], "battle": { "mapName": "Dry Gulch" } },
            { "name": "C", "pos": [3, 3], "warpath": { "kind": "shop" }, "battle": { "mapName": "Market" } },
            { "name": "D", "pos": [4, 4] }
        ],
        "roads": [["a", "b"], ["b", "c"], ["c", "d"]], "warpath": { "start": "a", "goal": "d" }
    });
    edit(&mut manifest);
    let mut image = Vec::new();
    let mut encoder = png::Encoder::new(&mut image, 1, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&[0; 4]).unwrap();
    read(&Memory::new().with("map.json", manifest.to_string()).with("a.png", image), &Limits::default())
        .unwrap()
}

fn envelope(mode: &str, settings: Value) -> Value {
    json!({ "format": "coilbox", "container": 1, "kind": "challenge", "kindVersion": 1,
            "payload": { "mode": mode, "settings": settings } })
}

/// The least that both modes take, with `more` on top.
fn settings(more: Value) -> Value {
    let mut settings = json!({ "game": { "shortname": "QW" }, "factionId": "me", "map": { "source": "handmade", "id": "fens" } });
    settings.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    settings
}

fn decode(text: impl ToString) -> Result<Challenge, Reason> {
    Challenge::decode(&text.to_string(), None, &Limits::default()).unwrap().map_err(|refusal| refusal.reason)
}

#[test]
fn a_conquest_is_written_as_coilbox_writes_it() {
    let map = reading(|_| {}).map.unwrap();
    let mut conquest = Conquest::default();
    (conquest.fog_of_war, conquest.threat_level) = (true, Threat::new(2));
    let written = Challenge::conquest(&map, conquest).to_json();
    let expected = r#"{"format":"coilbox","container":1,"kind":"challenge","kindVersion":1,"payload":{"mode":"conquest",
        "settings":{"game":{"shortname":"QW","pinnedName":"Quarry Wars 2"},"title":"The Fens",
        "map":{"source":"handmade","id":"fens","fingerprint":"DIGITS","title":"The Fens"},"fogOfWar":true,"threatLevel":2},
        "game":{"name":"Quarry Wars 2","shortname":"QW"}}}"#;
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    assert_eq!(squeezed(&written), squeezed(expected).replace("DIGITS", &map.fingerprint().to_string()));
    let plain = Challenge::conquest(&map, Conquest::default()).to_json();
    assert!(!plain.contains("fogOfWar") && !plain.contains("threatLevel") && !plain.contains("seed"));
}

#[test]
fn a_run_names_the_authors_battle_maps_and_comes_back_from_every_form() {
    let map = reading(|_| {}).map.unwrap();
    let challenge = Challenge::warpath(&map, Warpath::new(42)).unwrap();
    assert_eq!(Vec::from_iter(challenge.node_maps.clone()), [("b".into(), "Dry Gulch".into())]);
    let link = challenge.to_link().unwrap();
    for form in [
        challenge.to_json(),
        format!(" {}\r\n", challenge.to_code()),
        link.replace('.', "%2E") + "&x=1",
        link,
    ] {
        assert_eq!(decode(&form), Ok(challenge.clone()), "{form}");
    }
}

#[test]
fn an_old_code_in_the_old_envelope_is_read() {
    // {"format":"coilbox-challenge","formatVersion":1,"kind":"warpath","settings":{"game":{"shortname":"Q"},"factionId":"f"}}
    let code = "eyJmb3JtYXQiOiJjb2lsYm94LWNoYWxsZW5nZSIsImZvcm1hdFZlcnNpb24iOjEsImtpbmQiOiJ3YXJwYXRoIiwic2V0dGluZ3MiOnsiZ2FtZSI6eyJzaG9ydG5hbWUiOiJRIn0sImZhY3Rpb25JZCI6ImYifX0=";
    let challenge = decode(code).unwrap();
    assert_eq!((challenge.mode(), challenge.judge(None).outcome), (Mode::Warpath, Outcome::Generated));
}

#[test]
fn refusals_come_in_order() {
    let with = |changes: Value| {
        let mut code = envelope("conquest", settings(json!({})));
        code.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        code.to_string()
    };
    let cases = [
        ("".into(), Reason::Malformed),
        ("7".into(), Reason::Malformed),
        ("cbz1.AAAA".into(), Reason::Malformed),
        ("[]".into(), Reason::UnknownFormat),
        (with(json!({ "container": "2" })), Reason::UnknownFormat),
        (with(json!({ "container": 2, "kind": "scenario" })), Reason::UnsupportedVersion),
        (with(json!({ "kind": "scenario", "kindVersion": 2 })), Reason::UnknownFormat),
        (with(json!({ "kindVersion": 2, "payload": null })), Reason::UnsupportedVersion),
        (with(json!({ "format": "coilbox-challenge", "formatVersion": 0 })), Reason::UnsupportedVersion),
        (with(json!({ "payload": null })), Reason::Malformed),
        (with(json!({ "payload": [] })), Reason::WrongKind),
        (with(json!({ "payload": { "mode": "conquest" } })), Reason::Malformed),
        (
            envelope("conquest", settings(json!({ "game": { "shortname": "" } }))).to_string(),
            Reason::Malformed,
        ),
        (envelope("conquest", settings(json!({ "map": { "id": "fens" } }))).to_string(), Reason::Malformed),
        (envelope("warpath", settings(json!({ "factionId": "" }))).to_string(), Reason::Malformed),
    ];
    for (text, reason) in cases {
        assert_eq!(decode(&text), Err(reason), "{text}");
    }
    let elsewhere = Challenge::decode(
        &envelope("warpath", json!(null)).to_string(),
        Some(Mode::Conquest),
        &Limits::default(),
    );
    assert_eq!(elsewhere.unwrap().unwrap_err().reason, Reason::WrongKind);
}

#[test]
fn odd_settings_are_rounded_clamped_or_defaulted() {
    let run = |more| match decode(envelope("warpath", settings(more))).unwrap().rules {
        Rules::Warpath(run) => (run.seed, run.length, run.difficulty, run.ascension, run.skin),
        other => panic!("{other:?}"),
    };
    assert_eq!(
        run(json!({ "seed": "7", "length": "epic", "skin": 1 })),
        (0.0, Length::Standard, 2, 0, Skin::Galaxy)
    );
    assert_eq!(
        run(json!({ "seed": 0.5, "length": "long", "difficulty": 2.5, "ascension": 1e9, "skin": "theatre" })),
        (0.5, Length::Long, 3, 99, Skin::Theatre)
    );
    assert_eq!(
        run(json!({ "difficulty": -4, "ascension": -4 })),
        (0.0, Length::Standard, 1, 0, Skin::Galaxy)
    );

    let challenge =
        decode(envelope("conquest", settings(json!({ "title": " ", "fogOfWar": 1, "threatLevel": 7 }))))
            .unwrap();
    assert_eq!(challenge.title(), Some("fens"));
    assert!(matches!(challenge.rules, Rules::Conquest(it) if !it.fog_of_war && it.threat_level.get() == 3));
}

#[test]
fn only_the_first_256_good_battle_maps_are_read_and_numbers_come_first() {
    let entries: Vec<_> = (0..300).map(|n| format!(r#""n{n}":"M""#)).collect();
    let table = format!(r#"{{"":"M","bad":3,"none":"",{},"7":"M","07":"M"}}"#, entries.join(","));
    let code = envelope("conquest", settings(json!({ "nodeMaps": "TABLE" })))
        .to_string()
        .replace("\"TABLE\"", &table);
    let maps = decode(code).unwrap().node_maps;
    assert_eq!(maps.len(), 256);
    assert_eq!(
        ["7", "n254", "n255", "07", "bad"].map(|id| maps.contains_key(id)),
        [true, true, false, false, false]
    );
}

#[test]
fn a_challenge_is_checked_against_the_listed_map() {
    let original = reading(|_| {});
    let pinned = Challenge::warpath(original.map.as_ref().unwrap(), Warpath::new(1)).unwrap();
    let any_version = decode(envelope("warpath", settings(json!({})))).unwrap();
    let no_ends = reading(|map| map["warpath"] = json!({}));
    let cases = [
        (&pinned, None, Outcome::NotInstalled, r#"install "The Fens", a map for the game "Quarry Wars 2""#),
        (&pinned, Some(reading(|map| map["id"] = json!("Fens"))), Outcome::NotInstalled, "\"fens\""),
        (&pinned, Some(reading(|map| map["roads"][0][0] = json!("x"))), Outcome::Unreadable, "roads[0]"),
        (&pinned, Some(no_ends.clone()), Outcome::DifferentVersion, "same copy"),
        (&any_version, Some(no_ends.clone()), Outcome::ConquestOnly, "no Warpath start"),
        (&pinned, Some(reading(|map| map["title"] = json!("Renamed"))), Outcome::Accepted, "starts"),
        (&any_version, Some(original.clone()), Outcome::Accepted, "starts"),
    ];
    for (challenge, listed, outcome, words) in cases {
        let verdict = challenge.judge(listed.as_ref());
        assert_eq!((verdict.outcome, verdict.is_ok()), (outcome, outcome == Outcome::Accepted));
        assert!(verdict.message.contains(words), "{verdict}");
    }
    assert_eq!(Challenge::warpath(no_ends.map.as_ref().unwrap(), Warpath::new(1)), None);
}

#[test]
fn a_long_run_names_no_more_battle_maps_than_are_read() {
    let reading = reading(|manifest| {
        let mut last = "d".to_owned();
        for id in (0..300).map(|number| format!("p{number}")) {
            let point = json!({ "name": id, "pos": [0, 0], "battle": { "mapName": "Gulch" } });
            manifest["locations"].as_array_mut().unwrap().push(point);
            manifest["roads"].as_array_mut().unwrap().push(json!([last, id]));
            last = id;
        }
        manifest["warpath"]["goal"] = last.into();
    });
    let challenge = Challenge::warpath(&reading.map.unwrap(), Warpath::new(1)).unwrap();
    assert_eq!(challenge.node_maps.len(), 256);
    assert_eq!(decode(challenge.to_code()), Ok(challenge));
}

#[test]
fn a_link_has_a_longest_code() {
    let mut challenge = decode(envelope("conquest", settings(json!({})))).unwrap();
    let noise = |n: u64| format!("{:x}", n.pow(3).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    challenge.node_maps.insert("a".into(), (0..15_000).map(noise).collect());
    assert_eq!(challenge.to_link(), None);
    assert!(decode(challenge.to_code()).is_ok());
    assert_eq!(decode(format!("coilbox://import?code={}", challenge.to_code())), Err(Reason::Malformed));
}
