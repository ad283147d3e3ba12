//! The choice of map, the enabled mods, and joining.

use mapwright_diagnostic::Finding;
use mapwright_ironlark::codes::*;
use mapwright_ironlark::{Announcement, DecidedBy, Install, Limits, Session, Verdict, Workshop};
use mapwright_manifest::ironlark::codes::MANIFEST_UNKNOWN_KEY;
use mapwright_source::Memory;
use serde_json::json;

use crate::Case;
use crate::build::{Level, content_root, plain_mod, quay};

pub(crate) const CASES: &[Case] = &[
    (&MANIFEST_UNKNOWN_KEY, || hosting(&[], "session.addons = []"), "config/server.toml:1:9"),
    (&MAP_NOT_INSTALLED, || hosting(&[], "session.map = 'acme:qauy'"), "nearest installed id is acme:quay"),
    (&MAP_NOT_INSTALLED, || hosting(&[], "session.map = 'core:badgrass'"), "\"ironlark:badgrass\""),
    (&MAP_NOT_INSTALLED, || hosting(&[], "session.map = 'ironlark:freeroam'"), "without a map.toml"),
    (
        &MAP_NOT_INSTALLED,
        || hosting(&[("a/b", quay().with("map.toml", ""))], "session.map = 'a:b'"),
        "cannot be used: `map`",
    ),
    (&MAP_NOT_ENABLED, || hosting(&[], "[session]\nmap = 'acme:quay'\nmods = []"), "server.toml:3:8"),
    (&MOD_NOT_INSTALLED, || hosting(&[], "session.mods = ['a:b']"), "a:b, which `mods` lists"),
    (&MOD_NOT_INSTALLED, || hosting(&[("a/a", needing("a:b", "1"))], ""), "a:b, which a:a needs"),
    (&MOD_VERSION, || hosting(&[("a/a", needing("acme:quay", "2"))], ""), "at ^2, is installed at 1.0.0"),
    (&NEED_CYCLE, circle, ": a:b and a:c need"),
    (
        &CONTENT_DIFFERS,
        || joining("", &[("acme/quay", Level::with_ground().into_mod(&[]))]).report.findings,
        "same version",
    ),
    (&CONTENT_DIFFERS, unannounced, "does not announce"),
];

fn needing(id: &str, requirement: &str) -> Memory {
    plain_mod("1.0.0", &format!("[needs]\n'{id}' = '{requirement}'"))
}

/// The game's own two mods, `acme:quay` and `more`.
fn install(more: &[(&str, Memory)], config: &str) -> Install {
    let usual =
        [("ironlark/badgrass", quay()), ("ironlark/freeroam", plain_mod("0.1.0", "")), ("acme/quay", quay())];
    let workshop = Workshop::read(&content_root(&[&usual, more].concat()), &Limits::default());
    Install::new(workshop, Some(config.as_bytes()))
}

fn hosting(more: &[(&str, Memory)], config: &str) -> Vec<Finding> {
    install(more, config).session(None).report.findings
}

fn circle() -> Vec<Finding> {
    hosting(&[("a/a", needing("a:b", "1")), ("a/b", needing("a:c", "1")), ("a/c", needing("a:b", "1"))], "")
}

fn joining(host_config: &str, joiner: &[(&str, Memory)]) -> Verdict {
    let session = install(&[], host_config).session(Some(&"acme:quay".parse().unwrap()));
    install(joiner, "").workshop.join(&session.announcement)
}

fn unannounced() -> Vec<Finding> {
    joining("session.mods = []", &[("acme/quay", plain_mod("2.0.0", ""))]).report.findings
}

fn announced(session: &Session) -> Vec<String> {
    session.announcement.mods.iter().map(ToString::to_string).collect()
}

#[test]
fn the_flag_beats_the_configuration_which_beats_the_default() {
    let choice = |config, flag: Option<&str>| {
        let session =
            install(&[("a/b", quay())], config).session(flag.map(|id| id.parse().unwrap()).as_ref());
        assert_eq!(session.report.findings, []);
        (session.map.to_string(), session.decided_by)
    };
    assert_eq!(choice("", None), ("ironlark:badgrass".into(), DecidedBy::Default));
    assert_eq!(choice("session.map = 'a:b'", None), ("a:b".into(), DecidedBy::Config));
    assert_eq!(choice("session.map = 'a:b'", Some("acme:quay")), ("acme:quay".into(), DecidedBy::Flag));
}

#[test]
fn a_refused_configuration_does_not_blame_the_default_map() {
    let workshop = Workshop::read(&content_root(&[("acme/quay", quay())]), &Limits::default());
    let utf16: Vec<u8> = "session.map = 'acme:quay'".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let report = Install::new(workshop, Some(&utf16)).session(None).report;
    let codes: Vec<&str> = report.findings.iter().map(|finding| finding.code).collect();
    assert_eq!((codes, report.unchecked.len()), (vec!["manifest-toml"], 1));
}

#[test]
fn a_list_brings_its_needs_and_the_games_own_and_packs_go_unannounced() {
    let pack = plain_mod("1.0.0", "kind = 'pack'\n[needs]\n'a:b' = '=1.0.0'\n'a:c' = '=3.1.0'");
    let mods = [
        ("a/pack", pack),
        ("a/b", needing("a:c", "3")),
        ("a/c", plain_mod("3.1.0", "")),
        ("a/d", needing("a:x", "1")),
    ];
    let session = install(&mods, "session.mods = ['a:pack']").session(None);
    assert_eq!((session.mods.len(), &session.report.findings[..]), (5, &[][..]));
    assert_eq!(
        announced(&session),
        ["a:b@1.0.0", "a:c@3.1.0", "ironlark:badgrass@1.0.0", "ironlark:freeroam@0.1.0"]
    );
}

#[test]
fn the_same_files_join_without_a_word_even_through_json() {
    let host = install(&[], "").session(None).announcement;
    let sent: Announcement = serde_json::from_str(&serde_json::to_string(&host).unwrap()).unwrap();
    assert_eq!(sent, host);
    assert_eq!(install(&[("a/extra", quay())], "nonsense").workshop.join(&sent).report.findings, []);
}

#[test]
fn a_refusal_names_the_map_and_every_mod() {
    let mods =
        ["a:gone@1.0.0", "acme:quay@0.9.0", "ironlark:freeroam@0.1.0"].map(|text| text.parse().unwrap());
    let verdict = install(&[], "").workshop.join(&Announcement::new("a:isle".parse().unwrap(), mods.into()));
    let codes: Vec<&str> = verdict.report.errors().map(|finding| finding.code).collect();
    assert_eq!(codes, ["map-not-installed", "mod-not-installed", "mod-version"]);
    let json = serde_json::to_value(verdict).unwrap();
    assert_eq!((&json["ok"], &json["missingMap"]), (&json!(false), &json!("a:isle")));
    let expected = json!([
        {"id": "a:gone", "host": "1.0.0", "joiner": null},
        {"id": "acme:quay", "host": "0.9.0", "joiner": "1.0.0"},
    ]);
    assert_eq!(json["mismatches"], expected);
}

#[test]
fn files_that_the_game_never_opens_are_not_compared() {
    let with_sources = quay().with("quay.blend", "").with(".DS_Store", "");
    assert_eq!(joining("", &[("acme/quay", with_sources)]).report.findings, []);
}

#[test]
fn a_missing_map_is_one_finding_that_names_its_version() {
    let host = Announcement::new("a:isle".parse().unwrap(), vec!["a:isle@1.2.0".parse().unwrap()]);
    let verdict = install(&[], "").workshop.join(&host);
    let [finding] = &verdict.report.findings[..] else { panic!("{verdict:#?}") };
    assert_eq!(finding.message, "a:isle, the host's map at 1.2.0, is not installed");
    assert_eq!(verdict.mismatches.len(), 1);
}
