use std::collections::BTreeSet;

use mapwright_coilbox::{game, library};
use mapwright_source::Memory;
use serde_json::json;

use crate::build::{Install, archive, codes_of, game, map, plain, reading};
use crate::imports::import;

#[test]
fn every_code_is_raised_with_help() {
    let carrying = || archive("1", &[("a", plain("carried")), ("b", plain("carried"))]);
    let mut findings = Vec::new();
    for files in [
        Memory::new().with("game/modinfo.lua", ""),
        carrying().with("modinfo.lua", "\u{feff}return {"),
        carrying().with("modinfo.lua", "return {}"),
        carrying().with("modinfo.lua", "return { name = 'Textures', modtype = 0 }"),
        carrying().with("coilbox/maps/c/notes.txt", ""),
        archive("1", &[("a", map("isle", json!({"game": {"shortname": "X"}})))]),
    ] {
        findings.extend(reading(files).report.findings);
    }
    let games = [game(carrying())];
    for shortname in ["QW", "X"] {
        findings.extend(crate::models::find(json!({"shortname": shortname}), &["tower"], &games).findings);
    }
    let install = Install::new().bundling("a", &plain("bundled")).holding("held", &plain("isle"));
    findings.extend(install.library(&[]).unlisted.remove(0).unlisted.findings);
    for id in ["bundled", "carried", "held"] {
        findings.extend(import(&install, &plain(id), false, &games).report.errors().cloned());
    }

    assert!(findings.iter().all(|finding| !finding.help.is_empty()));
    let raised: BTreeSet<_> =
        codes_of(&findings).into_iter().chain(crate::games::with_model_of(9999)).collect();
    assert_eq!(
        raised,
        [game::codes::ALL, library::codes::ALL].concat().iter().map(|code| code.name).collect()
    );
}
