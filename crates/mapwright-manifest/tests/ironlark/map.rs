use mapwright_diagnostic::Text;
use mapwright_manifest::ironlark::{Environment, MAP_SCHEMA, MapManifest, SpawnPoint, file_in_mod};
use proptest::prelude::*;

use crate::{Expected, FIELD, UNKNOWN, assert_raises, data, parse, seeded, validator};

pub(crate) const FAULTS: &[(&str, Expected)] = &[
    ("", (FIELD, "map", "[map]")),
    ("[map]\ngltf = 'a.glb'\n[map.environment]", (UNKNOWN, "map.environment", "`[environment]`")),
    ("[map]", (FIELD, "map.gltf", "gltf =")),
    ("map = 1", (FIELD, "map", "[map]")),
    ("[map]\ngltf = 4", (FIELD, "map.gltf", "quotes")),
    ("gltf = 'a.glb'", (UNKNOWN, "gltf", "[map]")),
    (
        "[map]\ngltf = 'a.glb'\nspawn_points = [{ position = [0, 1, 0], rotation = 90 }]",
        (UNKNOWN, "map.spawn_points[0].rotation", "`yaw`"),
    ),
    ("[Map]\ngltf = 'a.glb'", (UNKNOWN, "Map", "`map`")),
    ("[map]\ngtlf = 'a.glb'", (UNKNOWN, "map.gtlf", "`gltf`")),
    ("[map]\ngltf = ''", (FIELD, "map.gltf", "beside")),
    ("[map]\ngltf = '/etc/a.glb'", (FIELD, "map.gltf", "beside")),
    ("[map]\ngltf = '../a.glb'", (FIELD, "map.gltf", "beside")),
    ("[map]\ngltf = '..\\a.glb'", (FIELD, "map.gltf", "beside")),
    ("[map]\ngltf = 'C:a.glb'", (FIELD, "map.gltf", "beside")),
    ("[map]\ngltf = 'file:///a.glb'", (FIELD, "map.gltf", "beside")),
    ("[map]\ngltf = 'art/a.glb'", ("gltf-subfolder", "map.gltf", r#""a.glb""#)),
    ("[map]\ngltf = 'a.glb'\nversion = '1.0.0'", (UNKNOWN, "map.version", "mod.toml")),
    ("version = 1\n[map]\ngltf = 'a.glb'\n", (UNKNOWN, "version", "mod.toml")),
    ("[map]\ngltf = 'a.glb'\nid = 'a'", (UNKNOWN, "map.id", "folders")),
    ("[map]\ngltf = 'a.glb'\nspawns = []", (UNKNOWN, "map.spawns", "rename")),
    ("[map]\ngltf = 'a.glb'\nspawn-points = []", (UNKNOWN, "map.spawn-points", "`spawn_points`")),
    ("[map]\ngltf = 'a.glb'\nname = 'A'", (UNKNOWN, "map.name", "mod.toml")),
    ("[map]\ngltf = 'a.glb'\nshadows = true", (UNKNOWN, "map.shadows", "[environment]")),
    ("[map]\ngltf = 'a.glb'\nspawn_points = 3", (FIELD, "map.spawn_points", "brackets")),
    ("[map]\ngltf = 'a.glb'\n[map.spawn_points]", (FIELD, "map.spawn_points", "[[map.spawn_points]]")),
    ("[map]\ngltf = 'a.glb'\nspawn_points = [[0, 1, 0]]", (FIELD, "map.spawn_points[0]", "position")),
    (
        "[map]\ngltf = 'a.glb'\nspawn_points = [{ yaw = 0 }]",
        (FIELD, "map.spawn_points[0].position", "position"),
    ),
    (
        "[map]\ngltf = 'a.glb'\nspawn_points = [{ position = [0, 1], yaw = 0 }]",
        (FIELD, "map.spawn_points[0].position", "[x, y, z]"),
    ),
    (
        "[map]\ngltf = 'a.glb'\nspawn_points = [{ position = [0, nan, 0], yaw = 0 }]",
        (FIELD, "map.spawn_points[0].position[1]", "nan"),
    ),
    (
        "[map]\ngltf = 'a.glb'\nspawn_points = [{ position = [0, 1, 0], yaw = 1e39 }]",
        (FIELD, "map.spawn_points[0].yaw", "3.4e38"),
    ),
    (
        "[map]\ngltf = 'a.glb'\nspawn_points = [{ position = [0, 1, 0], yaw = '90' }]",
        (FIELD, "map.spawn_points[0].yaw", "without quotes"),
    ),
    (
        "[map]\ngltf = 'a.glb'\nspawn_points = [{ position = [0, 1, 0], Yaw = 0 }]",
        (UNKNOWN, "map.spawn_points[0].Yaw", "`yaw`"),
    ),
    (
        "[map]\ngltf = 'a.glb'\nspawn_points = [{ position = [0, 1, 0], yaw = 0, team = 1 }]",
        (UNKNOWN, "map.spawn_points[0].team", "remove"),
    ),
    (
        "[map]\ngltf = 'a.glb'\nspawn_points = [{ position = [0, 1, 0] }, { position = [1, 1, 0] }]",
        ("yaw-omitted", "", "yaw = 0.0"),
    ),
    (
        "[map]\ngltf = 'a.glb'\nspawn_points = [{ position = [0, 1, 0], yaw = -1.57 }]",
        ("yaw-in-radians", "", "degrees"),
    ),
    (
        "[map]\ngltf = 'a.glb'\n[environment]\nspawn_points = []",
        (UNKNOWN, "environment.spawn_points", "[map]"),
    ),
    ("[map]\ngltf = 'a.glb'\n[environment]\nfog = true", (UNKNOWN, "environment.fog", "`shadows`")),
    ("[map]\ngltf = 'a.glb'\n[environment]\nshadows = 'yes'", (FIELD, "environment.shadows", "true")),
    (
        "[map]\ngltf = 'a.glb'\n[environment]\nsun_illuminance = inf",
        (FIELD, "environment.sun_illuminance", "inf"),
    ),
    (
        "[map]\ngltf = 'a.glb'\n[environment]\nsun_illuminance = -1",
        ("sun-illuminance", "environment.sun_illuminance", "0.0"),
    ),
    (
        "[map]\ngltf = 'a.glb'\n[environment]\nsun_direction = [0, 0, 0]",
        ("sun-direction", "environment.sun_direction", "-0.4"),
    ),
    (
        "[map]\ngltf = 'a.glb'\n[environment]\nsun_direction = [1, 2, 0]",
        ("sun-direction", "environment.sun_direction", "[-1.0, -2.0, 0.0]"),
    ),
];

const TIDY: &str = r#"[map]
gltf = "quay.glb"
spawn_points = [
    { position = [1.0, 2.0, -16.0], yaw = 450.0 },
]

[environment]
sun_direction = [-0.8, -0.4, 0.0]
sun_illuminance = 10000.0
shadows = true
"#;

#[test]
fn each_fault_has_one_finding_and_the_schema_agrees() {
    let accepts = validator(MAP_SCHEMA);
    for &(text, expected) in FAULTS {
        assert_raises(MapManifest::parse, text, expected);
        assert_eq!(accepts(text), ![FIELD, UNKNOWN].contains(&expected.0), "{text}");
    }
}

#[test]
fn every_spelling_gives_the_same_map() {
    let accepts = validator(MAP_SCHEMA);
    for text in [
        TIDY,
        &format!("\u{feff}{}", TIDY.replace('\n', "\r\n")),
        "map.gltf = 'quay.glb'\n[[map.spawn_points]]\nposition = [0x1, 2, -1_6]\nyaw = 4.5e2",
        "map = { gltf = 'quay.glb',\n spawn_points = [{ position = [1, 2, -16], yaw = 450, }] }\n[environment]",
    ] {
        let checked = parse(MapManifest::parse, text);
        assert_eq!(checked.findings, []);
        assert_eq!(checked.value.unwrap().to_toml(), TIDY);
        assert!(accepts(text), "{text}");
    }
}

#[test]
fn only_the_geometry_is_required_and_each_absent_key_has_its_default() {
    let read =
        |rest: &str| parse(MapManifest::parse, &format!("[map]\ngltf = 'a.glb'\n{rest}")).value.unwrap();
    assert_eq!([read(""), read("spawn_points = []")], [MapManifest::new("a.glb"), MapManifest::new("a.glb")]);
    let Environment { sun_direction, sun_illuminance, shadows, .. } =
        read("[environment]\nshadows = false").environment;
    assert_eq!((sun_direction, sun_illuminance, shadows), ([-0.8, -0.4, 0.0], 10000.0, false));
}

#[test]
fn one_run_lists_every_problem_in_the_order_of_the_file() {
    let text =
        "[map]\nversion = '2.1.0'\ngltf = 7\nid = 'é'\n[environment]\nshadows = 1\nspawns = [{ yaw = 0 }]";
    let findings = parse(MapManifest::parse, text).findings;
    let places: Vec<String> = findings.iter().map(|finding| finding.place.to_string()).collect();
    assert_eq!(places, ["2:1", "3:8", "4:1", "6:11", "7:1", "7:11"].map(|at| format!("file.toml:{at}")));
    let fixes: Vec<_> = findings.iter().filter_map(|finding| data(finding, "fix")).collect();
    assert_eq!(fixes, ["move-version", "remove", "move"]);
    assert_eq!(data(&findings[0], "version"), Some("2.1.0"));
    assert_eq!(data(&findings[4], "to"), Some("map.spawn_points"));
}

#[test]
fn a_move_is_certain_only_while_its_target_is_free() {
    let moves =
        |text| parse(MapManifest::parse, text).findings.iter().filter(|f| f.get("fix").is_some()).count();
    assert_eq!(moves("[map]\ngltf = 'a'\nspawns = []\nspawn_points = []"), 0);
    assert_eq!(moves("[map]\ngltf = 'a'\nspawns = []\n[environment]\nspawn_points = []"), 1);
}

#[test]
fn a_refused_file_still_has_a_draft() {
    let text = Text::new("map.toml", "[map]\ngltf = 'a'\nspawns = [\n1,\n{ position = [1, 2, 3], yaw = 4 }]");
    let draft = MapManifest::draft(&text).value.unwrap();
    assert_eq!(draft.manifest.spawn_points, [SpawnPoint { position: [1.0, 2.0, 3.0], yaw: 4.0 }]);
    assert_eq!(draft.manifest.environment, Environment::default());
    assert_eq!(draft.place("map.spawn_points[0]").to_string(), "map.toml:5:1");
}

#[test]
fn a_path_stays_inside_the_mod() {
    assert_eq!(file_in_mod("./art/../a b.glb").as_deref(), Some("a b.glb"));
    assert_eq!(file_in_mod("art\\a.glb").as_deref(), Some("art/a.glb"));
    assert_eq!(["art/../../quay/a.glb", ".", "art/"].map(file_in_mod), [None, None, None]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_map_survives_writing(
        name in "[a-z][^/\\\\:]{0,12}",
        points in prop::collection::vec((prop::array::uniform3(-3e38..3e38), -720.0..720.0), 0..4),
        illuminance in 0.0..1e-3,
        shadows: bool,
    ) {
        let mut map = MapManifest::new(name);
        map.spawn_points = points.into_iter().map(|(position, yaw)| SpawnPoint { position, yaw }).collect();
        (map.environment.sun_illuminance, map.environment.shadows) = (illuminance, shadows);
        prop_assert_eq!(parse(MapManifest::parse, &map.to_toml()).value, Some(map));
    }
}
