use std::ptr;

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
