//! A lighthouse of eight sides, as a `.gltf` with its buffer in a side file.

use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

const STONE: [f32; 3] = [0.25, 0.24, 0.23];
const WHITE: [f32; 3] = [0.9, 0.88, 0.8];
const RED: [f32; 3] = [0.6, 0.06, 0.04];
const LAMP: [f32; 3] = [1.0, 0.8, 0.2];

/// From the ground up: a radius, its height, and the colour of the band below it.
const PROFILE: [(f32, f32, [f32; 3]); 10] = [
    (3.0, 0.0, STONE),
    (2.75, 1.0, STONE),
    (2.0, 1.0, STONE),
    (1.75, 4.0, WHITE),
    (1.5, 7.0, RED),
    (1.25, 10.0, WHITE),
    (1.75, 10.5, STONE),
    (1.0, 10.5, STONE),
    (1.0, 12.0, LAMP),
    (0.0, 14.0, RED),
];
const SINES: [f32; 8] = [0.0, DIAGONAL, 1.0, DIAGONAL, 0.0, -DIAGONAL, -1.0, -DIAGONAL];

/// The `.gltf` text and the `.bin` bytes.
pub(super) fn model() -> (String, Vec<u8>) {
    let corner = |(radius, height, _): (f32, f32, _), side: usize| {
        [radius * SINES[side % 8], height, radius * SINES[(side + 2) % 8]]
    };
    let mut vertices = Vec::new();
    for (&below, &above) in PROFILE.iter().zip(&PROFILE[1..]) {
        for side in 0..8 {
            let face = [(below, 0), (below, 1), (above, 0), (above, 0), (below, 1), (above, 1)];
            let used = if above.0 == 0.0 { &face[..3] } else { &face };
            vertices.extend(used.iter().map(|&(ring, step)| [corner(ring, side + step), above.2]));
        }
    }
    let bin: Vec<u8> =
        vertices.as_flattened().as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect();
    let (count, bytes, radius, top) = (vertices.len(), bin.len(), PROFILE[0].0, PROFILE[PROFILE.len() - 1].1);
    let gltf = format!(
        r#"{{
  "asset": {{ "version": "2.0" }},
  "scene": 0,
  "scenes": [{{ "nodes": [0] }}],
  "nodes": [{{ "name": "Lighthouse", "mesh": 0 }}],
  "meshes": [{{ "primitives": [{{ "attributes": {{ "POSITION": 0, "COLOR_0": 1 }}, "material": 0 }}] }}],
  "materials": [{{ "pbrMetallicRoughness": {{ "metallicFactor": 0 }} }}],
  "accessors": [
    {{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {count}, "min": [-{radius}, 0, -{radius}], "max": [{radius}, {top}, {radius}] }},
    {{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {count}, "byteOffset": 12 }}
  ],
  "bufferViews": [{{ "buffer": 0, "byteLength": {bytes}, "byteStride": 24, "target": 34962 }}],
  "buffers": [{{ "uri": "lighthouse.bin", "byteLength": {bytes} }}]
}}
"#
    );
    (gltf, bin)
}
