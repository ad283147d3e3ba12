//! Compressed geometry, from each codec's own encoder.

use mapwright_gltf::Scene;
use serde_json::{Value, json};

use crate::fixture::{SQUARE, package, scene};

const TRIANGLES: [[u32; 3]; 2] = [[0, 1, 2], [2, 1, 3]];

/// Encoders reorder the triangles, and start each at any corner.
#[track_caller]
fn assert_is_the_square(scene: &Scene) {
    let found: Vec<_> = scene.triangles(&scene.nodes[0]).collect();
    assert_eq!(found.len(), 2);
    for [a, b, c] in TRIANGLES.map(|triangle| triangle.map(|vertex| SQUARE[vertex as usize].map(f64::from))) {
        assert!([[a, b, c], [b, c, a], [c, a, b]].iter().any(|turned| found.contains(turned)), "{found:?}");
    }
}

#[cfg(feature = "draco")]
#[test]
fn draco_is_decoded_at_every_level() {
    use draco_core::{
        DataType, EncoderBuffer, EncoderOptions, FaceIndex, GeometryAttributeType, Mesh, MeshEncoder,
        PointAttribute, PointIndex,
    };

    let (mut mesh, mut positions) = (Mesh::new(), PointAttribute::new());
    positions.init(GeometryAttributeType::Position, 3, DataType::Float32, false, SQUARE.len());
    positions.buffer_mut().write(0, &package(&[]).get("a.bin").unwrap()[..48]);
    mesh.add_attribute(positions);
    mesh.set_num_faces(TRIANGLES.len());
    (0..).zip(TRIANGLES).for_each(|(face, corners)| mesh.set_face(FaceIndex(face), corners.map(PointIndex)));

    for level in [0, 7, 10] {
        let (mut encoder, mut options, mut out) =
            (MeshEncoder::new(), EncoderOptions::new(), EncoderBuffer::new());
        encoder.set_mesh(mesh.clone());
        options.set_compression_level(level);
        encoder.encode(&options, &mut out).unwrap();
        let extension =
            json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}});
        let files = package(&[
            ("/extensionsRequired", json!(["KHR_draco_mesh_compression"])),
            ("/meshes/0/primitives/0/extensions", extension),
            ("/accessors/0/bufferView", Value::Null),
            ("/accessors/1/bufferView", Value::Null),
            ("/bufferViews", json!([{"buffer": 0, "byteLength": out.data().len()}])),
            ("/buffers/0/byteLength", out.data().len().into()),
        ]);
        assert_is_the_square(&scene(&files.with("a.bin", out.data())));
    }
}

#[cfg(feature = "meshopt")]
#[test]
fn meshopt_is_decoded_in_both_index_modes() {
    use optimesh::{indexcodec, vertexcodec};

    let encoded = |encode: &dyn Fn(&mut [u8]) -> usize| {
        let mut stream = [0; 1024];
        let len = encode(&mut stream);
        stream[..len].to_vec()
    };
    let positions = Vec::from_iter(SQUARE.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
    let vertices = encoded(&|stream| vertexcodec::encode_vertex_buffer(stream, &positions, 4, 12));
    let view = |at: usize, stream: &[u8], mode: &str, count: usize, stride: usize| -> Value {
        let packed = json!({
            "buffer": 0, "byteOffset": at, "byteLength": stream.len(),
            "mode": mode, "count": count, "byteStride": stride,
        });
        json!({"buffer": 1, "byteLength": count * stride, "extensions": {"EXT_meshopt_compression": packed}})
    };
    for (mode, indices) in [
        ("TRIANGLES", encoded(&|stream| indexcodec::encode_index_buffer(stream, TRIANGLES.as_flattened()))),
        ("INDICES", encoded(&|stream| indexcodec::encode_index_sequence(stream, TRIANGLES.as_flattened()))),
    ] {
        let binary = [&vertices[..], &indices].concat();
        let views = [view(0, &vertices, "ATTRIBUTES", 4, 12), view(vertices.len(), &indices, mode, 6, 2)];
        let fallback =
            json!({"byteLength": 48, "extensions": {"EXT_meshopt_compression": {"fallback": true}}});
        let files = package(&[
            ("/extensionsRequired", json!(["EXT_meshopt_compression"])),
            ("/accessors/1/componentType", json!(5123)),
            ("/bufferViews", json!(views)),
            ("/buffers", json!([{"uri": "a.bin", "byteLength": binary.len()}, fallback])),
        ]);
        assert_is_the_square(&scene(&files.with("a.bin", binary)));
    }
}
