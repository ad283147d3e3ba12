use mapwright_coilbox::{Limits, read};
use serde_json::{Value, json};

use crate::fixture::Fixture;

const POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9000\n";

fn gltf(buffers: Value, images: Value) -> String {
    json!({ "asset": { "version": "2.0" }, "buffers": buffers, "images": images }).to_string()
}

fn glb(json: &str, binary: &[u8]) -> Vec<u8> {
    let json = format!("{json:0$}", json.len().next_multiple_of(4));
    let chunk = |kind: &[u8], body: &[u8]| [&(body.len() as u32).to_le_bytes(), kind, body].concat();
    let chunks = [chunk(b"JSON", json.as_bytes()), chunk(b"BIN\0", binary)].concat();
    [&b"glTF\x02\0\0\0"[..], &(chunks.len() as u32 + 12).to_le_bytes(), &chunks].concat()
}

/// With 8 bytes of its own, `m/t.bin` and `wood.png`.
fn tower() -> Vec<u8> {
    let buffers = json!([{ "byteLength": 8 }, { "uri": "t.bin", "byteLength": 4 }]);
    glb(&gltf(buffers, json!([{ "uri": "../wood.png" }])), &[0; 8])
}

fn placing(name: &str, bytes: impl Into<Vec<u8>>) -> Fixture {
    let fixture = Fixture::new().model(name, "").file(name, bytes);
    fixture.file("m/t.bin", [0; 4]).file("wood.png", "x").file("spare.png", "x").file("m/t.blend", "x")
}

fn needed(fixture: &Fixture) -> String {
    fixture.map().needed_files().join(" ").replace(" map.json picture.png provinces.png", "")
}

#[test]
fn the_side_files_of_a_glb_are_needed() {
    let fixture = placing("m/t.glb", tower());
    assert_eq!(fixture.codes(), [""; 0]);
    assert_eq!(needed(&fixture), "m/t.bin m/t.glb wood.png");
}

#[test]
fn only_text_that_is_called_gltf_costs_the_map_a_missing_side_file() {
    let text = gltf(json!([]), json!([{ "uri": "Wood.png" }, { "uri": "../out.png" }]));
    for (name, bytes, errors) in [
        ("t.gltf", text.clone().into_bytes(), 2),
        ("t.glb", glb(&text, &[]), 0),
        ("t.gltf", glb(&text, &[]), 0),
        ("t.glb", text.clone().into_bytes(), 0),
    ] {
        let is_binary = bytes.starts_with(b"glTF");
        let fixture = placing(name, bytes);
        assert_eq!((fixture.codes(), fixture.errors().len()), (vec!["file-missing"; 2], errors), "{name}");
        assert_eq!(fixture.first().fixes.is_empty(), is_binary);
    }
}

#[test]
fn a_model_that_cannot_name_its_side_files_keeps_only_those_named_after_it() {
    let text = gltf(json!([{ "uri": "t.bin", "byteLength": 4 }]), json!([]));
    for name in ["m/t.glb", "m/t.gltf"] {
        for (bytes, cause) in [
            (&b""[..], "is empty"),
            (&[7; 5000], "neither GLB nor glTF"),
            (POINTER.as_bytes(), "Git LFS pointer"),
            (&text.as_bytes()[..40], "cut short"),
            (br#"{"asset" 1}"#, "JSON is damaged"),
            (b"{}", "not glTF"),
            (br#"{"asset": {"version": "1.0"}}"#, "not 2.0"),
            (&tower()[..40], "ends after 40 of"),
        ] {
            let fixture =
                placing(name, bytes).file(".old/t.bin", "").file("m/t_wood.png", "").file("m/todo.png", "");
            assert_eq!(fixture.codes(), ["model-unreadable"], "{cause}");
            assert!(fixture.first().message.contains(cause), "{}", fixture.first());
            assert_eq!(needed(&fixture), format!("m/t.bin {name} m/t_wood.png"));
        }
    }
}

#[test]
fn data_that_is_cut_short_is_named_and_its_files_are_kept() {
    let whole = || placing("m/t.glb", tower());
    let embedded = |len: u32| {
        let uri = "data:application/octet-stream;base64,AAAAAA==";
        placing("m/t.gltf", gltf(json!([{ "uri": uri, "byteLength": len }]), json!([])))
    };
    assert_eq!(embedded(4).codes(), [""; 0]);
    for (fixture, cause) in [
        (whole().file("m/t.glb", &tower()[..tower().len() - 1]), "the file ends after"),
        (whole().file("m/t.bin", [0; 3]), "\"m/t.bin\" is cut short, with 3 of its 4 bytes"),
        (whole().file("m/t.bin", POINTER), "\"m/t.bin\" is a Git LFS pointer"),
        (whole().file("wood.png", POINTER), "loses a texture: \"wood.png\" is a Git LFS pointer"),
        (whole().file("wood.png", ""), "\"wood.png\" is empty"),
        (placing("m/t.glb", glb(&gltf(json!([{ "byteLength": 9 }]), json!([])), &[0; 8])), "8 of its 9"),
        (embedded(5), "buffer 0 is cut short, with 4 of its 5"),
    ] {
        assert_eq!(fixture.codes(), ["model-unreadable"], "{cause}");
        assert!(fixture.first().message.contains(cause), "{}", fixture.first());
        assert!(!needed(&fixture).contains("spare.png"));
    }
}

#[test]
fn a_large_glb_costs_only_its_json() {
    let fixture = placing("t.glb", glb(&gltf(json!([{ "byteLength": 100_000 }]), json!([])), &[0; 100_000]));
    let mut limits = Limits::default();
    (limits.max_file_bytes, limits.max_total_bytes) = (5000, 5000);
    assert_eq!(read(&fixture.source(), &limits).unwrap().report.findings, []);
}

#[test]
fn a_map_owns_the_side_files_of_a_glb_even_if_it_is_refused_or_they_are_misspelt() {
    let misspelt = glb(&gltf(json!([]), json!([{ "uri": "Wood.png" }])), &[]);
    for fixture in [placing("m/t.glb", tower()).set("title", 1), placing("t.glb", misspelt)] {
        let source = fixture.source();
        let own = fixture.read().own_files(&source, &Limits::default());
        assert!(own.contains(&"wood.png") && !own.contains(&"spare.png"), "{own:?}");
    }
}
