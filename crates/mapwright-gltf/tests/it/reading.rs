use std::ptr;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use mapwright_gltf::LightKind;
use serde_json::{Value, json};

use crate::fixture::{SQUARE, document, package, scene};

#[test]
fn strips_and_fans_are_unrolled() {
    for (mode, expected) in [(5, [[0, 1, 2], [1, 3, 2]]), (6, [[1, 2, 0], [2, 3, 0]])] {
        let primitives = json!([{"attributes": {"POSITION": 0}, "mode": mode}]);
        let scene = scene(&package(&[("/meshes/0/primitives", primitives)]));
        assert_eq!(scene.meshes[0].primitives[0].triangles(), expected);
    }
}

#[test]
fn sparse_quantized_positions_are_decoded() {
    let indices = json!({"bufferView": 1, "byteOffset": 5, "componentType": 5121});
    let scene = scene(&package(&[
        ("/accessors/0/bufferView", Value::Null),
        ("/accessors/0/componentType", json!(5121)),
        ("/accessors/0/normalized", json!(true)),
        ("/accessors/0/sparse", json!({"count": 1, "indices": indices, "values": {"bufferView": 1}})),
    ]));
    assert_eq!(scene.meshes[0].primitives[0].positions()[2..], [[0.; 3], [0., 1. / 255., 2. / 255.]]);
}

#[test]
fn instances_are_placed_inside_their_node() {
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
    let scene = scene(&package(&[("/nodes/0/extensions", instancing), ("/nodes/0/scale", json!([3, 3, 3]))]));
    assert_eq!(scene.triangle_count(&scene.nodes[0]), 8);
    assert_eq!(scene.bounds(&scene.nodes).unwrap().max, [6., 0., 6.]);
}

#[test]
fn a_deep_chain_of_meshes_shares_one_copy_of_its_accessors() {
    let node =
        |at| json!({"mesh": at, "translation": [0, 1, 0], "children": &[at + 1][..(at < 4999).into()]});
    let mesh = document(&[])["meshes"][0].take();
    let scene =
        scene(&package(&[("/nodes", (0..5000).map(node).collect()), ("/meshes", vec![mesh; 5000].into())]));
    assert_eq!(scene.nodes[4999].world.translation, [0., 5000., 0.]);
    assert!(ptr::eq(scene.meshes[0].primitives[0].positions(), scene.meshes[4999].primitives[0].positions()));
}

#[test]
fn a_byte_order_mark_and_a_data_uri_change_nothing() {
    let escaped: String =
        package(&[]).get("a.bin").unwrap().iter().map(|byte| format!("%{byte:02x}")).collect();
    let text = document(&[("/buffers/0/uri", format!("data:,{escaped}").into())]);
    let scene = scene(&package(&[]).with("a.gltf", format!("\u{feff}{text:#}")));
    assert_eq!(scene.meshes[0].primitives[0].positions(), SQUARE);
    assert_eq!(scene.side_files, []);
}

#[test]
fn a_buffer_in_base64_needs_no_side_file() {
    let encoded = BASE64_STANDARD.encode(package(&[]).get("a.bin").unwrap());
    let mut files =
        package(&[("/buffers/0/uri", format!("data:application/octet-stream;base64,{encoded}").into())]);
    files.remove("a.bin");
    let part = &scene(&files).meshes[0].primitives[0];
    assert_eq!((part.positions(), part.triangles()), (&SQUARE[..], &[[0, 1, 2], [2, 1, 3]][..]));
}

#[test]
fn interleaved_attributes_are_parted_and_wide_indices_read() {
    let vertices = SQUARE.into_iter().flat_map(|[x, y, z]| [x, y, z, 0., 1., 0.]).flat_map(f32::to_le_bytes);
    let binary: Vec<u8> = vertices.chain([3, 1, 2].into_iter().flat_map(u32::to_le_bytes)).collect();
    let vectors =
        |at| json!({"bufferView": 0, "byteOffset": at, "count": 4, "componentType": 5126, "type": "VEC3"});
    let indices = json!({"bufferView": 1, "count": 3, "componentType": 5125, "type": "SCALAR"});
    let views = json!([
        {"buffer": 0, "byteLength": 96, "byteStride": 24},
        {"buffer": 0, "byteOffset": 96, "byteLength": 12},
    ]);
    let files = package(&[
        ("/meshes/0/primitives/0/attributes/NORMAL", json!(2)),
        ("/accessors", json!([vectors(0), indices, vectors(12)])),
        ("/bufferViews", views),
        ("/buffers/0/byteLength", json!(108)),
    ]);
    let part = &scene(&files.with("a.bin", binary)).meshes[0].primitives[0];
    assert_eq!((part.positions(), part.triangles()), (&SQUARE[..], &[[3, 1, 2]][..]));
    assert_eq!(part.normals().unwrap(), [[0., 1., 0.]; 4]);
}

#[test]
fn lights_have_their_kind_and_their_defaults() {
    let lights = json!([{"type": "directional", "color": [1, 0.5, 0], "intensity": 900}, {"type": "spot", "spot": {}}]);
    let lit = |light| json!({"extensions": {"KHR_lights_punctual": {"light": light}}});
    let scene = scene(&package(&[
        ("/extensions", json!({"KHR_lights_punctual": {"lights": lights}})),
        ("/nodes", json!([lit(1), lit(0), {}])),
        ("/scenes/0/nodes", json!([0, 1, 2])),
    ]));
    let found =
        scene.nodes.iter().map(|node| node.light.as_ref().map(|it| (it.kind, it.color, it.intensity)));
    let expected =
        [Some((LightKind::Spot, [1.; 3], 1.)), Some((LightKind::Directional, [1., 0.5, 0.], 900.)), None];
    assert_eq!(Vec::from_iter(found), expected);
}
