use draco_core::{
    DataType, EncoderBuffer, EncoderOptions, FaceIndex, GeometryAttributeType, Mesh, MeshEncoder,
    PointAttribute, PointIndex,
};
use mapwright::author::new;
use mapwright::source::Memory;
use optimesh::{indexcodec, vertexcodec};
use serde_json::{Value, json};

use super::sample;
use crate::bundle;

const MOD: &str = "ironlark/workshop/mapwright/lantern-isle";
const CORNERS: [[f32; 3]; 4] = [[-9.0, 0.0, -9.0], [-9.0, 0.0, 9.0], [9.0, 0.0, -9.0], [9.0, 1.0, 9.0]];
const FACES: [[u32; 3]; 2] = [[0, 1, 2], [2, 1, 3]];

pub(crate) fn manifests() -> Vec<Vec<u8>> {
    [&format!("{MOD}/map.toml"), &format!("{MOD}/mod.toml"), "ironlark/config/server.toml"].map(sample).into()
}

pub(crate) fn models() -> Vec<Vec<u8>> {
    let lighthouse =
        ["lighthouse.gltf", "lighthouse.bin"].map(|name| (name, sample(&format!("coilbox/models/{name}"))));
    mods().into_iter().chain([bundle::join(&Memory::from_iter(lighthouse))]).collect()
}

pub(crate) fn mods() -> Vec<Vec<u8>> {
    let scaffold = new::ironlark(&new::Options::new("isle")).unwrap().files;
    [scaffold, plain(), draco(0), draco(7), draco(10), meshopt()].iter().map(bundle::join).collect()
}

/// With the marks of other engines.
pub(crate) fn levels() -> Vec<Vec<u8>> {
    let marked = |mark: &str| {
        let mut files = plain();
        let text = String::from_utf8(files.remove("a.gltf").unwrap()).unwrap();
        bundle::join(&files.with("a.gltf", text.replace("col_ground", mark)))
    };
    ["UCX_Ground", "ramp-col", "wall-colonly", "fern-nocol"].map(marked).into_iter().chain(mods()).collect()
}

/// A sparse accessor, a strip, instances and a light.
fn plain() -> Memory {
    let indices = FACES.as_flattened().iter().flat_map(|index| index.to_le_bytes());
    let mut document = document();
    document["bufferViews"] = json!([{"buffer": 0, "byteLength": 48, "byteStride": 12}, {"buffer": 0, "byteOffset": 48, "byteLength": 24}]);
    document["accessors"][0]["bufferView"] = 0.into();
    document["accessors"][0]["sparse"] =
        json!({"count": 1, "indices": {"bufferView": 1, "componentType": 5125}, "values": {"bufferView": 0}});
    document["accessors"][1]["bufferView"] = 1.into();
    document["meshes"][0]["primitives"] =
        json!([{"attributes": {"POSITION": 0}, "indices": 1}, {"attributes": {"POSITION": 0}, "mode": 5}]);
    document["extensions"] = json!({"KHR_lights_punctual": {"lights": [{"type": "point"}]}});
    document["nodes"][0]["extensions"] = json!({
        "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}},
        "KHR_lights_punctual": {"light": 0},
    });
    as_mod(document, positions().into_iter().chain(indices).collect())
}

fn draco(level: i32) -> Memory {
    let (mut mesh, mut attribute) = (Mesh::new(), PointAttribute::new());
    attribute.init(GeometryAttributeType::Position, 3, DataType::Float32, false, CORNERS.len());
    attribute.buffer_mut().write(0, &positions());
    mesh.add_attribute(attribute);
    mesh.set_num_faces(FACES.len());
    (0..).zip(FACES).for_each(|(face, corners)| mesh.set_face(FaceIndex(face), corners.map(PointIndex)));
    let (mut encoder, mut options, mut stream) =
        (MeshEncoder::new(), EncoderOptions::new(), EncoderBuffer::new());
    encoder.set_mesh(mesh);
    options.set_compression_level(level);
    options.set_attribute_int(0, "quantization_bits", 11);
    encoder.encode(&options, &mut stream).unwrap();

    let mut document = document();
    document["bufferViews"] = json!([{"buffer": 0, "byteLength": stream.data().len()}]);
    document["meshes"][0]["primitives"][0]["extensions"] =
        json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}});
    as_mod(document, stream.data().into())
}

fn meshopt() -> Memory {
    let mut streams = vec![0; 1024];
    let middle = vertexcodec::encode_vertex_buffer(&mut streams, &positions(), CORNERS.len(), 12);
    let end = middle + indexcodec::encode_index_buffer(&mut streams[middle..], FACES.as_flattened());
    streams.truncate(end);
    let view = |(start, end, mode, count, stride): (usize, usize, &str, usize, usize)| {
        let packed = json!({
            "buffer": 0, "byteOffset": start, "byteLength": end - start,
            "mode": mode, "count": count, "byteStride": stride, "filter": "NONE",
        });
        json!({"buffer": 0, "byteLength": count * stride, "extensions": {"EXT_meshopt_compression": packed}})
    };
    let mut document = document();
    document["bufferViews"] =
        [(0, middle, "ATTRIBUTES", 4, 12), (middle, end, "TRIANGLES", 6, 4)].map(view).into();
    document["accessors"][0]["bufferView"] = 0.into();
    document["accessors"][1]["bufferView"] = 1.into();
    as_mod(document, streams)
}

fn positions() -> Vec<u8> {
    CORNERS.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn document() -> Value {
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "Ground", "mesh": 0, "children": [1]}, {"name": "col_ground", "mesh": 0, "scale": [2, 1, 2]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"type": "VEC3", "componentType": 5126, "count": 4, "min": CORNERS[0], "max": CORNERS[3]},
            {"type": "SCALAR", "componentType": 5125, "count": 6},
        ],
    })
}

fn as_mod(mut document: Value, buffer: Vec<u8>) -> Memory {
    document["buffers"] = json!([{"uri": "a.bin", "byteLength": buffer.len()}]);
    Memory::new()
        .with("mod.toml", sample(&format!("{MOD}/mod.toml")))
        .with("map.toml", "[map]\ngltf = 'a.gltf'\nspawn_points = [{ position = [1, 2, 1], yaw = 90 }]\n")
        .with("a.gltf", document.to_string())
        .with("a.bin", buffer)
}
