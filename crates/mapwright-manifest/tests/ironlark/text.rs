//! Files that are not TOML, or hardly.

use mapwright_manifest::ironlark::{MapManifest, ModManifest, ServerConfig, decode};
use proptest::prelude::*;

use crate::{UNKNOWN, assert_raises, parse, seeded};

pub(crate) const SYNTAX: &str = "manifest-toml";

#[test]
fn a_syntax_error_names_its_likely_cause() {
    for (line, help) in [
        ("gltf = quay.glb", "double quotes"),
        ("gltf = “quay.glb”", "curly"),
        ("gltf =\u{a0}'quay.glb'", "no-break"),
        ("gltf = \"art\\quay.glb\"", "backslash"),
        ("gltf = 'a'\ngltf = 'b'", "once"),
        ("```", "web page"),
        ("acme:quay = '1'", "colon"),
    ] {
        assert_raises(MapManifest::parse, &format!("[map]\n{line}\n"), (SYNTAX, "", help));
    }
}

#[test]
fn syntax_errors_come_together_and_without_guesses() {
    let findings =
        parse(MapManifest::parse, "[map]\nid = 1\ngltf = a\n[environment]\nshadows = True\n").findings;
    let found: Vec<_> =
        findings.iter().map(|finding| (finding.code, finding.place.span().unwrap().line)).collect();
    assert_eq!(found, [(UNKNOWN, 2), (SYNTAX, 3), (SYNTAX, 5)]);
}

#[test]
fn another_encoding_is_named() {
    let refusal = |bytes: &[u8]| decode("map.toml", bytes).findings[0].to_string();
    for text in ["\u{feff}[map]", "[map]"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert!(refusal(&text.encode_utf16().flat_map(order).collect::<Vec<_>>()).contains("UTF-16"));
        }
    }
    assert!(
        refusal(b"[map]\ngltf = 'caf\xe9'")
            .starts_with("map.toml:2:12: error[manifest-toml]: map.toml is not UTF-8")
    );
}

#[test]
fn deep_nesting_and_endless_faults_get_a_short_answer() {
    for text in [format!("a = {}", "[".repeat(50_000)), format!("{}a = 1", "a.".repeat(50_000))] {
        assert!(parse(ModManifest::parse, &text).findings.iter().any(|finding| finding.code == SYNTAX));
    }
    let text = format!("[map]\ngltf = 'a'\nspawn_points = [{}]", "1,".repeat(3000));
    let findings = parse(MapManifest::parse, &text).findings;
    assert_eq!(findings.len(), 1001);
    assert_eq!(findings[1000].related.len(), 1999);
    assert!(findings[1000].related[1998].label.contains("spawn_points[2999]"));
    let findings = parse(MapManifest::parse, &"a b\n".repeat(100)).findings;
    assert_eq!(findings.last().unwrap().related.last().unwrap().place.span().unwrap().line, 100);
}

#[test]
fn every_point_without_a_yaw_is_named() {
    let text = format!("[map]\ngltf = 'a.glb'\nspawn_points = [{}]", "{ position = [0, 0, 0] },".repeat(50));
    let finding = parse(MapManifest::parse, &text).findings.remove(0);
    assert_eq!(finding.related[48].label, "`map.spawn_points[49]` has no `yaw`");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_text_has_a_value_or_an_error(
        text in "(\\[?\\[?(map|mod|needs|session|gltf|version|spawns)\\]?\\]?|[ =.,{}'\"\n1é]){0,30}",
    ) {
        let verdicts = [
            (parse(MapManifest::parse, &text).is_ok(), parse(MapManifest::parse, &text).value.is_some()),
            (parse(ModManifest::parse, &text).is_ok(), parse(ModManifest::parse, &text).value.is_some()),
            (parse(ServerConfig::parse, &text).is_ok(), parse(ServerConfig::parse, &text).value.is_some()),
        ];
        prop_assert!(verdicts.iter().all(|(is_ok, has_value)| is_ok == has_value));
    }
}
