//! Each fix is applied, and the game or the map is checked again.

use mapwright_coilbox::game::find_models;
use mapwright_coilbox::{Limits, read};
use mapwright_diagnostic::{Finding, apply_edits};
use mapwright_source::{Memory, Source};
use serde_json::json;

use crate::build::{archive, game, map, reading};

/// The files after the fix of the one finding that `check` gives, which must then give none.
#[track_caller]
fn resolve(files: Memory, title: &str, check: impl Fn(&Memory) -> Vec<Finding>) -> Memory {
    let findings = check(&files);
    let [Finding { fixes, code, .. }] = &findings[..] else { panic!("{findings:?}") };
    assert_eq!((fixes[0].title.as_str(), fixes[0].certain), (title, *code == "modinfo-byte-order-mark"));
    let file = &fixes[0].edits[0].file;
    let bytes = apply_edits(&files.read(file, u64::MAX).unwrap(), &fixes[0].edits).unwrap();
    let fixed = files.with(file, bytes);
    assert_eq!(check(&fixed), []);
    fixed
}

fn check_game(files: &Memory) -> Vec<Finding> {
    reading(files.clone()).report.findings
}

#[test]
fn modinfo_keeps_its_layout_and_its_bytes() {
    let good = b"return {\r\n\tmodtype = 1,\r\n\tname = 'caf\xe9', -- why\r\n\tx = 2 }";
    let cases: [(&[u8], &str); 6] = [
        (&[b"\xef\xbb\xbf", &good[..]].concat(), "remove the byte order mark"),
        (&good[7..], "add \"return\""),
        (b"return {\r\n\tmodtype = 1,\r\n\tname = 'caf\xe9' -- why\r\n\tx = 2 }", "add \",\""),
        (b"return {\r\n\tname = 'caf\xe9', -- why\r\n\tx = 2 }", "add modtype = 1"),
        (
            b"return {\r\n\tmodtype = '\xe9',\r\n\tname = 'caf\xe9', -- why\r\n\tx = 2 }",
            "change the modtype to 1",
        ),
        (
            b"return {\r\n\tmodtype = nil,\r\n\tname = 'caf\xe9', -- why\r\n\tx = 2 }",
            "change the modtype to 1",
        ),
    ];
    for (bad, title) in cases {
        let fixed = resolve(Memory::new().with("modinfo.lua", bad), title, check_game);
        assert_eq!(*fixed.read("modinfo.lua", u64::MAX).unwrap(), good[..]);
    }
}

#[test]
fn a_carried_map_takes_the_shortname_of_its_game() {
    let files = archive("1", &[("a", map("isle", json!({"game": {"shortname": "X"}})))]);
    let fixed = resolve(files, r#"change "X" to "QW""#, check_game);
    assert_eq!(game(fixed).maps.len(), 1);
}

#[test]
fn a_map_takes_the_names_of_the_game_given() {
    let games = [game(archive("1", &[]).with("objects3d/Tower.s3o", ""))];
    let check =
        |files: &Memory| find_models(&read(files, &Limits::default()).unwrap().map.unwrap(), &games).findings;
    let tower = json!({"model": {"game": "towr"}, "pos": [1, 1]});
    for (keys, title) in [
        (json!({"models": [tower, tower]}), r#"change "towr" to "Tower""#),
        (json!({"game": {"shortname": "Quarry"}}), r#"change "Quarry" to "QW""#),
        (
            json!({"game": {"shortname": "QW", "pinnedName": "Woods 1"}}),
            r#"change "Woods 1" to "Quarry Wars 1""#,
        ),
    ] {
        resolve(map("isle", keys), title, check);
    }
}
