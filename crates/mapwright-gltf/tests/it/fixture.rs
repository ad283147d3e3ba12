use mapwright_gltf::codes::GLTF_NONCONFORMING;
use mapwright_gltf::{Detail, Error, Limits, Reading, Scene, read};
use mapwright_source::Memory;
use serde_json::{Value, json};

pub(crate) const SQUARE: [[f32; 3]; 4] = [[0., 0., 0.], [0., 0., 1.], [1., 0., 0.], [1., 0., 1.]];

/// A square of two triangles in `a.bin`, with `changes` set at their JSON pointers.
pub(crate) fn document(changes: &[(&str, Value)]) -> Value {
    let mut document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "floor", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "count": 4, "componentType": 5126, "type": "VEC3", "min": [0, 0, 0], "max": [1, 0, 1]},
            {"bufferView": 1, "count": 6, "componentType": 5121, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 6}],
        "buffers": [{"uri": "a.bin", "byteLength": 54}],
    });
    for (pointer, value) in changes {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        document.pointer_mut(parent).unwrap()[key] = value.clone();
    }
    document
}

pub(crate) fn package(changes: &[(&str, Value)]) -> Memory {
    let positions = SQUARE.as_flattened().iter().flat_map(|number| number.to_le_bytes());
    let binary: Vec<u8> = positions.chain([0, 1, 2, 2, 1, 3]).collect();
    Memory::new().with("a.gltf", document(changes).to_string()).with("a.bin", binary)
}

pub(crate) fn open(package: &Memory) -> Result<Reading, Error> {
    read(package, "a.gltf", Detail::Surface, &Limits::default())
}

/// The scene of a file that reads whole, though it may lack what only a stricter loader asks for.
pub(crate) fn scene(package: &Memory) -> Scene {
    let reading = open(package).unwrap();
    assert!(reading.report.findings.iter().all(|it| it.is(&GLTF_NONCONFORMING)), "{:?}", reading.report);
    reading.scene.unwrap()
}
