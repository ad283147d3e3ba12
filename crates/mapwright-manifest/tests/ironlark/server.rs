use mapwright_manifest::ironlark::ServerConfig;

use crate::{Expected, FIELD, UNKNOWN, assert_raises, parse};

const FAULTS: &[(&str, Expected)] = &[
    ("map = 'a:b'", (UNKNOWN, "map", "[session]")),
    ("session.map = 'ironlark:core:badgrass'", (FIELD, "session.map", r#""ironlark:badgrass""#)),
    ("session.mods = ['quay']", (FIELD, "session.mods[0]", "colon")),
    ("session.addons = []", (UNKNOWN, "session.addons", "`mods`")),
    ("mods = ['a:b']", (FIELD, "mods", "[session]")),
    ("content.root = 1", (FIELD, "content.root", "quotes")),
    ("audio.muted_addons = []", (UNKNOWN, "audio.muted_addons", "`muted_mods`")),
    ("audio.gain.footsteps = 1", (UNKNOWN, "audio.gain.footsteps", "remove")),
    ("limits.memory = 1", (UNKNOWN, "limits.memory", "`memory_mb`")),
    ("grants.rule = [{ from = 'a' }]", (UNKNOWN, "grants.rule[0].from", "`verbs`")),
    ("mods.'a:b'.hooks = []", (UNKNOWN, r#"mods."a:b".hooks"#, "`disabled-hooks`")),
];

#[test]
fn each_fault_has_one_finding() {
    for &(text, expected) in FAULTS {
        assert_raises(ServerConfig::parse, text, expected);
    }
}

#[test]
fn every_key_is_optional_and_every_section_is_known() {
    assert_eq!(parse(ServerConfig::parse, "").value, Some(ServerConfig::default()));
    let text = "
        session = { map = 'acme:quay', gamemode = 'acme:tag', mods = [] }
        content.root = 'mine'
        grants.rule = [{ to = 'acme:tag', verbs = ['move'], over = 'bodies' }]
        limits.memory_mb = 64
        audio = { enabled = true, muted_mods = [], device = 'a', gain = { music = 0.5 } }
        mods.'acme:tag'.disabled-hooks = ['on_tick']";
    let config = serde_json::to_value(parse(ServerConfig::parse, text).value).unwrap();
    let expected =
        serde_json::json!({"map": "acme:quay", "gamemode": "acme:tag", "mods": [], "contentRoot": "mine"});
    assert_eq!(config, expected);
}
