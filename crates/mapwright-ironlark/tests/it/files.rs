//! Where a mod lies, and the files that it names.

use mapwright_diagnostic::Finding;
use mapwright_gltf::codes::{FILE_MISSING, GLTF_INVALID};
use mapwright_ironlark::codes::*;
use mapwright_ironlark::{Error, Limits, SpawnFault, read};
use mapwright_manifest::ironlark::codes::{MANIFEST_FIELD, MANIFEST_TOML};
use mapwright_source::Memory;
use serde_json::json;

use crate::Case;
use crate::build::{HOME, MOD, check, findings, quay, unpacked};

pub(crate) const CASES: &[Case] = &[
    (&MOD_ID, || lying_in("workshop/Acme/de_dust"), "workshop/acme/de-dust/"),
    (&OUTSIDE_WORKSHOP, || lying_in("home/My Quay"), "workshop/<author>/my-quay/"),
    (&OUTSIDE_WORKSHOP, || lying_in(""), "workshop/<author>/<mod>/"),
    (&OUTSIDE_WORKSHOP, || lying_in("workshop/quay"), "author's folder"),
    (&OUTSIDE_WORKSHOP, || lying_in("Workshop/acme/quay"), "on Linux"),
    (&OLDER_LAYOUT, || lying_in("workshop/acme/maps/quay"), "`maps` folder"),
    (&OLDER_LAYOUT, || lying_in("workshop/acme/port/maps/quay"), "workshop/acme/quay/"),
    (&OLDER_LAYOUT, || lying_in("workshop/acme/port/quay"), "three folders"),
    (&FILE_CASE, || renamed("quay.glb", "Quay.GLB"), "map.toml:2:8"),
    (&FILE_CASE, || renamed("mod.toml", "Mod.toml"), "Linux"),
    (&FILE_MISSING, || renamed("quay.glb", "quay2.glb"), "did you mean \"quay2.glb\""),
    (&FILE_MISSING, || renamed("map.toml", "map.toml.txt"), "Windows hides"),
    (&FILE_MISSING, || naming("quay", "quay.glb"), "whole name, \"quay.glb\""),
    (&FILE_MISSING, || naming("\u{ee}le-au-roi.glb", "i\u{302}le-au-roi.glb"), "accents"),
    (&FILE_MISSING, || renamed("mod.toml", "addon.toml"), "retired"),
    (&FILE_MISSING, || declaring("[declares]\nsounds = ['gulls']", "a", vec![]), "mod.toml:4:11"),
    (
        &FILE_MISSING,
        || declaring("[[declares.archetype]]\nid = 'a'\nscene = 'a.glb'", "b", vec![]),
        "mod.toml:5:9",
    ),
    (&GLTF_INVALID, || findings(quay().with("quay.glb", "glTF")), "quay.glb"),
    (&MANIFEST_FIELD, || declaring("[needs]\n'acme:quay' = '1'", "a", vec![]), "itself"),
    (&MANIFEST_TOML, || findings(quay().with("map.toml", "[map]\ngltf = other.glb")), "map.toml:2:8"),
    (&MOD_CODE_MISSING, || declaring("[declares.server]", "quay_client.wasm", vec![]), "mod.toml:3:1"),
    (&PACK_WITH_MAP, || declaring("kind = 'pack'", "a", vec![]), "mod.toml:3:8"),
    (&SOUND_LIMIT, || sounding("gulls.wav", wav(96_000, 3, 1)), "96000 Hz and has 3 channels"),
    (&SOUND_LIMIT, || sounding("gulls.wav", wav(8000, 1, 16)), "16.00 seconds"),
    (&SOUND_LIMIT, || sounding("gulls.ogg", ogg(44_100, 20)), "20.00 seconds"),
    (&SOUND_LIMIT, || sounding("gulls.ogg", vec![0; (4 << 20) + 1]), "larger than 4 MiB"),
];

fn lying_in(path: &str) -> Vec<Finding> {
    read(&quay(), &path.split('/').collect::<Vec<_>>(), &Limits::default()).unwrap().report.findings
}

fn renamed(from: &str, to: &str) -> Vec<Finding> {
    let mut files = quay();
    let bytes = files.remove(from).unwrap();
    findings(files.with(to, bytes))
}

fn naming(written: &str, file: &str) -> Vec<Finding> {
    let manifest = format!("map.gltf = '{written}'");
    findings(Memory::new().with("mod.toml", MOD).with("map.toml", manifest).with(file, ""))
}

fn declaring(rest: &str, file: &str, bytes: Vec<u8>) -> Vec<Finding> {
    findings(quay().with("mod.toml", [MOD, rest].concat()).with(file, bytes))
}

fn sounding(file: &str, bytes: Vec<u8>) -> Vec<Finding> {
    declaring("[declares]\nsounds = ['gulls']", file, bytes)
}

/// Silence in 8-bit samples.
fn wav(hertz: u32, channels: u8, seconds: u32) -> Vec<u8> {
    let rate = hertz * u32::from(channels);
    let format =
        [&[1, 0, channels, 0][..], &hertz.to_le_bytes(), &rate.to_le_bytes(), &[channels, 0, 8, 0]].concat();
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let samples = vec![128; (rate * seconds) as usize];
    chunk(b"RIFF", &[b"WAVE".to_vec(), chunk(b"fmt ", &format), chunk(b"data", &samples)].concat())
}

/// The first and the last page of a stereo Vorbis stream.
fn ogg(hertz: u32, seconds: u32) -> Vec<u8> {
    let page = |samples: u32, body: &[u8]| {
        [&b"OggS\0\0"[..], &u64::from(samples).to_le_bytes(), &[0; 12], &[1, body.len() as u8], body].concat()
    };
    [page(0, &[&b"\x01vorbis\0\0\0\0\x02"[..], &hertz.to_le_bytes()].concat()), page(hertz * seconds, &[0])]
        .concat()
}

#[test]
fn a_good_map_resolves_whole() {
    let reading = check(&quay());
    assert_eq!((reading.report.findings, reading.report.unchecked), (vec![], vec![]));
    let expected = json!({
        "id": "acme:quay", "version": "1.0.0", "description": null, "geometry": "quay.glb",
        "spawnPoints": [{"position": [0.0, 2.0, 0.0], "yaw": 90.0, "groundBelow": 0.0, "insideCollider": null, "fault": null}],
        "environment": {"sunDirection": [-0.8, -0.4, 0.0], "sunIlluminance": 10000.0, "shadows": true},
        "colliders": [{"name": "col_ground", "triangles": 2}], "visualTriangles": 2, "lights": 0,
        "bounds": {"min": [-10.0, 0.0, -10.0], "max": [10.0, 0.0, 10.0]},
        "walkableArea": 404.01, "reachableArea": 404.01, "cellSize": 0.15,
        "body": {"radius": 0.3, "height": 1.8, "step": 0.3, "slope": 45.0},
        "extensionsRequired": [], "isComplete": true,
    });
    assert_eq!(serde_json::to_value(reading.map).unwrap(), expected);
}

#[test]
fn a_mod_outside_a_workshop_is_a_map_without_an_id() {
    let reading = read(&quay(), &["quay"], &Limits::default()).unwrap();
    assert_eq!((reading.report.id, reading.map.unwrap().id), (None, None));
}

#[test]
fn a_refused_manifest_keeps_its_scene_and_its_spawn_points() {
    for line in ["version = 1", "shadows = yes"] {
        let text =
            format!("[map]\ngltf = './quay.glb'\nspawns = [{{ position = [50, 2, 0], yaw = 0 }}]\n{line}");
        let reading = check(&quay().with("map.toml", text));
        assert!(reading.map.is_none() && !reading.report.is_ok());
        assert_eq!(reading.scene.unwrap().nodes.len(), 2);
        assert_eq!(reading.spawn_points[0].fault, Some(SpawnFault::NoGround));
    }
}

#[test]
fn the_needed_files_leave_out_the_sources() {
    let declares = "[declares]\nserver = {}\nsounds = ['bell', 'gulls']\n[[declares.archetype]]\nid = 'a'\nscene = 'a.glb'";
    let files = unpacked(quay(), |_| {})
        .with("mod.toml", [MOD, declares].concat())
        .with("a.glb", quay().remove("quay.glb").unwrap())
        .with("bell.wav", wav(48_000, 2, 1))
        .with("gulls.ogg", ogg(48_000, 15))
        .with("gulls.wav", wav(48_000, 1, 1))
        .with("protocol.proto", "")
        .with("quay_server.wasm", "")
        .with("quay.blend", "");
    let reading = check(&files);
    assert_eq!((reading.report.findings, reading.report.unchecked), (vec![], vec![]));
    let needed = "a.glb bell.wav gulls.ogg gulls.wav map.toml mod.toml protocol.proto quay.bin quay.gltf quay_server.wasm";
    assert_eq!(reading.needed_files.join(" "), needed);
}

#[test]
fn a_sound_cut_anywhere_gets_an_answer() {
    for whole in [wav(8, 1, 1), ogg(8000, 1)] {
        for length in 0..whole.len() {
            assert_eq!(sounding("gulls.wav", whole[..length].to_vec()), []);
        }
    }
}

#[test]
fn a_limit_is_an_error_and_no_verdict() {
    let refusal = |files: Memory, lower: fn(&mut Limits)| {
        let mut limits = Limits::default();
        lower(&mut limits);
        read(&files, &HOME, &limits).unwrap_err()
    };
    let name = |error| match error {
        Error::Limit(limit) => limit.name.unwrap(),
        other => panic!("{other}"),
    };
    assert_eq!(name(refusal(quay(), |limits| limits.max_manifest_bytes = 8)), "max_manifest_bytes");
    assert_eq!(name(refusal(quay(), |limits| limits.max_spawn_steps = 2)), "max_spawn_steps");
    assert_eq!(name(refusal(quay(), |limits| limits.geometry.max_triangles = 1)), "max_triangles");
}

#[test]
fn the_gltf_files_of_a_mod_share_the_limits() {
    let declares = "[[declares.archetype]]\nid = 'a'\nscene = 'a.glb'";
    let with_scene =
        quay().with("mod.toml", [MOD, declares].concat()).with("a.glb", quay().remove("quay.glb").unwrap());
    let mut limits = Limits::default();
    limits.geometry.max_triangles = 3;
    assert!(read(&quay(), &HOME, &limits).is_ok());
    assert!(read(&with_scene, &HOME, &limits).unwrap_err().to_string().contains("limit of 3 triangles"));
}

#[test]
fn a_damaged_archetype_keeps_the_side_files_named_after_it() {
    let about = format!("{MOD}[[declares.archetype]]\nid = 'crate'\nscene = 'crate.gltf'\n");
    let files =
        quay().with("mod.toml", about).with("crate.bin", [0]).with("wood.png", "").with("crate.blend", "");
    let needed = |gltf: &str| {
        let reading = check(&files.clone().with("crate.gltf", gltf));
        assert!(reading.report.is_ok() && reading.report.warnings().count() == 1, "{:?}", reading.report);
        reading.needed_files.join(" ")
    };
    assert_eq!(needed(r#"{"asset":"#), "crate.bin crate.gltf map.toml mod.toml quay.glb");
    let no_scene = r#"{"asset": {"version": "2.0"}, "buffers": [{"uri": "crate.bin", "byteLength": 1}]}"#;
    assert_eq!(needed(no_scene), "crate.bin crate.gltf map.toml mod.toml quay.glb");
}
