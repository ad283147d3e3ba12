use mapwright_diagnostic::Text;
use mapwright_manifest::ironlark::{Archetype, Look, MOD_SCHEMA, ModId, ModManifest, Shape, Version};
use proptest::prelude::*;

use crate::{Expected, FIELD, UNKNOWN, assert_raises, parse, seeded, validator};

/// Whole files.
const VERSION_FAULTS: &[(&str, Expected)] = &[
    ("", (FIELD, "mod", "[mod]")),
    ("[mod]", (FIELD, "mod.version", "1.0.0")),
    ("[mod]\nVersion = '1.0.0'", (FIELD, "mod.version", "`Version`")),
    ("version = '1.0.0'", (UNKNOWN, "version", "[mod]")),
    ("mod.version = 1.2", (FIELD, "mod.version", "three")),
    ("mod.version = 'v1.2'", (FIELD, "mod.version", r#""1.2.0""#)),
    ("mod.version = '1.02.0'", (FIELD, "mod.version", "three")),
];

/// What follows a valid version.
pub(crate) const FAULTS: &[(&str, Expected)] = &[
    ("mod.name = 'Quay'", ("mod-key-ignored", "mod.name", "folder")),
    ("mod.kind = 'map'", (FIELD, "mod.kind", r#""pack""#)),
    ("colour = 1", (UNKNOWN, "colour", "`needs`")),
    ("[map]", (UNKNOWN, "map", "map.toml")),
    ("needs.tides = '1'", (FIELD, "needs.tides", "colon")),
    ("needs.'Acme:Tides' = '1'", (FIELD, r#"needs."Acme:Tides""#, r#""acme:tides""#)),
    ("needs.'a:b:c' = '1'", (FIELD, r#"needs."a:b:c""#, r#""a:c""#)),
    ("needs.'a:b/sound/c' = '1'", (FIELD, r#"needs."a:b/sound/c""#, r#""a:b""#)),
    ("needs.'a:b' = 'latest'", (FIELD, r#"needs."a:b""#, "^1.2")),
    ("needs.'a:b' = 1", (FIELD, r#"needs."a:b""#, "quotes")),
    ("mod.kind = 'pack'\nneeds.'a:b' = '1.0.0'", (FIELD, r#"needs."a:b""#, "=1.4.1")),
    ("mod.kind = 'pack'\nneeds.'a:b' = '=1.0'", (FIELD, r#"needs."a:b""#, "=1.4.1")),
    ("mod.kind = 'pack'\n[declares.server]", (FIELD, "declares", "pack")),
    ("declares.roles = ['map']", (FIELD, "declares.roles[0]", "map.toml")),
    ("declares.roles = 'gamemode'", (FIELD, "declares.roles", "brackets")),
    ("declares.sounds = ['gulls.wav']", (FIELD, "declares.sounds[0]", "extension")),
    ("declares.sounds = ['a_b']", (FIELD, "declares.sounds[0]", "hyphens")),
    ("declares.body-rows = ['hp']", (FIELD, "declares.body-rows[0]", r#""label""#)),
    ("declares.body_rows = []", (UNKNOWN, "declares.body_rows", "`body-rows`")),
    ("declares.channels = []", (UNKNOWN, "declares.channels", "protocol.proto")),
    ("declares.methods = []", (UNKNOWN, "declares.methods", "protocol.proto")),
    ("declares.actions = []", (UNKNOWN, "declares.actions", "default-bindings")),
    ("declares.server.wasm = 'a'", (UNKNOWN, "declares.server.wasm", "`hooks`")),
    ("declares.server.hooks = ['init']", (FIELD, "declares.server.hooks[0]", "never listed")),
    ("declares.server.hooks = ['on_jion']", (FIELD, "declares.server.hooks[0]", r#""on_join""#)),
    ("declares.server.hooks = ['on_tick', 'on_tick']", (FIELD, "declares.server.hooks[1]", "once")),
    (
        "declares.server.hooks = [{ name = 'a', default-bindings = [] }]",
        (FIELD, "declares.server.hooks[0]", "client"),
    ),
    ("declares.client.hooks = ['on_join']", (FIELD, "declares.client.hooks[0]", "server")),
    (
        "declares.client.hooks = [{ name = 'Jump', default-bindings = [] }]",
        (FIELD, "declares.client.hooks[0].name", "a-z"),
    ),
    (
        "declares.client.hooks = [{ name = 'on_tick', default-bindings = [] }]",
        (FIELD, "declares.client.hooks[0].name", "another"),
    ),
    (
        "declares.client.hooks = [{ name = 'a', default-bindings = [] }, { name = 'a', default-bindings = [] }]",
        (FIELD, "declares.client.hooks[1]", "once"),
    ),
    ("declares.client.hooks = [{ name = 'a' }]", (FIELD, "declares.client.hooks[0].default-bindings", "[]")),
    (
        "declares.client.hooks = [{ name = 'a', default-bindings = ['f'] }]",
        (FIELD, "declares.client.hooks[0].default-bindings[0]", "key:"),
    ),
    ("[[declares.archetype]]\nid = 'a'\n", (FIELD, "declares.archetype[0]", "scene")),
    ("[[declares.archetype]]\nscene = 'a.glb'", (FIELD, "declares.archetype[0].id", "id =")),
    (
        "[[declares.archetype]]\nid = 'a'\nshape = { kind = 'sphere', radius = 1 }\nscene = 'a.glb'",
        (FIELD, "declares.archetype[0].shape", "remove"),
    ),
    (
        "[[declares.archetype]]\nid = 'a'\nscene = 'a.glb'\nvisible = true",
        (FIELD, "declares.archetype[0].visible", "remove"),
    ),
    (
        "[[declares.archetype]]\nid = 'a'\nscene = 'a.glb'\nmaterial.color = '#000000'",
        (FIELD, "declares.archetype[0].material", "remove"),
    ),
    (
        "[[declares.archetype]]\nid = 'a'\nscene = '../a.glb'",
        (FIELD, "declares.archetype[0].scene", "beside"),
    ),
    (
        "[[declares.archetype]]\nid = 'a'\nshape = { kind = 'sphere', radius = 1 }\nmaterial.color = '#+fffff'",
        (FIELD, "declares.archetype[0].material.color", "rrggbb"),
    ),
    (
        "[[declares.archetype]]\nid = 'a'\nshape = { kind = 'sphere', radius = 1 }\nreplication = 'fast'",
        (FIELD, "declares.archetype[0].replication", r#""static""#),
    ),
    (
        "[[declares.archetype]]\nid = 'a'\nshape = { kind = 'sphere', radius = 1 }\nsolid = 0",
        (FIELD, "declares.archetype[0].solid", "true"),
    ),
    (
        "[[declares.archetype]]\nid = 'a'\nshape = { kind = 'sphere', radius = 1 }\nmass = 1",
        (UNKNOWN, "declares.archetype[0].mass", "remove"),
    ),
    (
        "[[declares.archetype]]\nid = 'a'\nshape = { kind = 'cone' }",
        (FIELD, "declares.archetype[0].shape.kind", r#""box""#),
    ),
    (
        "[[declares.archetype]]\nid = 'a'\nshape = { kind = 'box', size = [1, 0, 1] }",
        (FIELD, "declares.archetype[0].shape.size[1]", "metres"),
    ),
    (
        "[[declares.archetype]]\nid = 'a'\nshape = { kind = 'capsule', radius = 1 }",
        (FIELD, "declares.archetype[0].shape.length", "length"),
    ),
    (
        "[[declares.archetype]]\nid = 'a'\nshape = { kind = 'sphere', radius = 1, height = 1 }",
        (UNKNOWN, "declares.archetype[0].shape.height", "remove"),
    ),
];

const TIDY: &str = r##"[mod]
version = "0.3.0-beta.1+7"
description = "Tides and gulls."
authors = ["A. Mapper"]
"web site" = { host = "example.org" }

[needs]
"4-walls:a--b-" = "^1.2"
"acme:tides" = ">=2, <4"

[declares]
roles = ["gamemode"]
sounds = ["gulls"]
body-rows = ["label"]

[declares.server]

[declares.client]
hooks = [
    "on_tick",
    { name = "ring_bell", default-bindings = ["key:f", "pad:south"] },
]

[[declares.archetype]]
id = "bell"
scene = "bell.glb"
replication = "high-frequency"
interact = true

[[declares.archetype]]
id = "buoy"
shape = { kind = "capsule", radius = 0.5, length = 1.0 }
visible = false
material = { color = "#ff800040" }
contact = true
solid = false

[[declares.archetype]]
id = "post"
shape = { kind = "cylinder", radius = 0.5, height = 2.0 }
material = { color = "#0080ff" }
"##;

const PACK: &str = "[mod]\nversion = \"1.0.0\"\nkind = \"pack\"\n\n[needs]\n\"acme:quay\" = \"=1.4.1\"\n";

#[test]
fn each_fault_has_one_finding_and_the_schema_agrees() {
    let accepts = validator(MOD_SCHEMA);
    let whole = VERSION_FAULTS.iter().map(|&(text, expected)| (text.to_owned(), expected));
    let rest = FAULTS.iter().map(|&(text, expected)| (format!("mod.version = '1.0.0'\n{text}"), expected));
    for (text, expected) in whole.chain(rest) {
        assert_raises(ModManifest::parse, &text, expected);
        assert_eq!(accepts(&text), ![FIELD, UNKNOWN].contains(&expected.0), "{text}");
    }
}

#[test]
fn a_tidy_file_is_written_back_as_it_was() {
    let accepts = validator(MOD_SCHEMA);
    for text in [TIDY, PACK] {
        let checked = parse(ModManifest::parse, text);
        assert_eq!(checked.findings, []);
        assert_eq!(checked.value.unwrap().to_toml(), text);
        assert!(accepts(text), "{text}");
    }
}

#[test]
fn a_mod_cannot_need_itself() {
    let text = Text::new("mod.toml", PACK);
    let is_ok = |id: &str| ModManifest::draft(&text, Some(&id.parse().unwrap())).is_ok();
    assert_eq!((is_ok("acme:quay"), is_ok("acme:harbour")), (false, true));
}

#[test]
fn ids_follow_the_grammar() {
    for id in ["a:b", "4-walls:pad-", "ironlark:a--b"] {
        assert_eq!(id.parse::<ModId>().unwrap().to_string(), id);
    }
    for id in ["character", "a:", ":b", "-a:b", "a:B", "a:de_dust", "a:b.c", "a:b c", "a:é"] {
        assert!(id.parse::<ModId>().is_err(), "{id}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_mod_survives_writing(
        description in "[\\x00-\\x7fé]{0,20}",
        size in prop::array::uniform3(1e-9..1e9),
        color: Option<[u8; 4]>,
        visible: bool,
    ) {
        let mut manifest = ModManifest::new(Version::new(1, 2, 3));
        manifest.description = Some(description);
        let look = Look::Shape { shape: Shape::Box { size }, visible, color };
        manifest.declares.archetypes.push(Archetype::new("crate", look));
        prop_assert_eq!(parse(ModManifest::parse, &manifest.to_toml()).value, Some(manifest));
    }
}
