use serde_json::{Value, json};

use crate::fixture::{document, open, package};

/// The text with each integer followed by `ending`.
fn respelt(value: &Value, ending: &str) -> String {
    match value {
        Value::Number(number) if number.is_u64() => format!("{number}{ending}"),
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(|it| respelt(it, ending))).join(","))
        }
        Value::Object(members) => {
            let members = members.iter().map(|(key, value)| format!("{key:?}:{}", respelt(value, ending)));
            format!("{{{}}}", Vec::from_iter(members).join(","))
        }
        other => other.to_string(),
    }
}

#[test]
fn every_integer_may_have_a_fraction_or_an_exponent() {
    let moved = json!({"KHR_texture_transform": {"texCoord": 0, "offset": [0.5, 0]}});
    let texture = json!({"index": 0, "texCoord": 0, "extensions": moved});
    let extensions = json!({
        "KHR_lights_punctual": {"light": 0}, "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}},
    });
    let sparse = json!({
        "count": 1, "indices": {"bufferView": 1, "byteOffset": 1, "componentType": 5121},
        "values": {"bufferView": 0, "byteOffset": 0},
    });
    let mut gltf = document(&[
        ("/scene", json!(0)),
        (
            "/extensionsUsed",
            json!(["KHR_texture_transform", "KHR_lights_punctual", "EXT_mesh_gpu_instancing"]),
        ),
        ("/extensions", json!({"KHR_lights_punctual": {"lights": [{"type": "point"}]}})),
        ("/nodes", json!([{"children": [1]}, {"mesh": 0, "extensions": extensions}])),
        ("/meshes/0/primitives/0/mode", json!(4)),
        ("/meshes/0/primitives/0/material", json!(0)),
        ("/meshes/0/primitives/0/attributes/TEXCOORD_0", json!(2)),
        ("/accessors/0/sparse", sparse),
        ("/bufferViews/0/byteStride", json!(12)),
        ("/bufferViews/0/target", json!(34962)),
        (
            "/materials",
            json!([{"pbrMetallicRoughness": {"baseColorTexture": texture}, "normalTexture": texture}]),
        ),
        ("/textures", json!([{"source": 0, "sampler": 0}])),
        ("/samplers", json!([{"magFilter": 9728, "minFilter": 9987, "wrapS": 33071, "wrapT": 33648}])),
        ("/images", json!([{"uri": "a.png"}])),
    ]);
    let uvs = json!({"bufferView": 0, "byteOffset": 4, "count": 4, "componentType": 5126, "type": "VEC2"});
    gltf["accessors"].as_array_mut().unwrap().push(uvs);
    let read = |ending| {
        let files = package(&[]).with("a.gltf", respelt(&gltf, ending)).with("a.png", b"\x89PNG\r\n\x1a\n");
        let reading = open(&files).unwrap();
        assert_eq!(reading.report.findings, []);
        format!("{:?}", reading.scene.unwrap())
    };
    for ending in [".0", "e0", ".000E+0"] {
        assert_eq!(read(ending), read(""), "{ending}");
    }
}

#[test]
fn other_numbers_are_still_refused() {
    for number in [json!(4.5), json!(-4.0), json!(1e300), json!(4294967296.0)] {
        for pointer in ["/accessors/0/count", "/nodes/0/mesh", "/meshes/0/primitives/0/attributes/POSITION"] {
            assert!(
                !open(&package(&[(pointer, number.clone())])).unwrap().report.is_ok(),
                "{pointer}: {number}"
            );
        }
    }
}
