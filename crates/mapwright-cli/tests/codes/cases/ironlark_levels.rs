//! An Ironlark map's glTF file, its colliders and its spawn points.

use serde_json::{Value, json};

use super::Case;
use super::quay::{Level, ground, quay};
use crate::input::Input;

pub(super) const CASES: &[Case] = &[
    ("gltf-invalid", || quay().change("quay.glb", |glb| glb.truncate(100))),
    ("gltf-invalid", || ground().set("children", json!([1])).into_text_map()),
    ("file-missing", || ground().into_text_map().rename("quay.bin", "quay2.bin")),
    ("gltf-image-missing", || textured().into_text_map()),
    ("gltf-file-case", || ground().into_text_map().edit("quay.gltf", "quay.bin", "Quay.BIN")),
    ("scene-not-first", || ground().change(second_scene).into_map()),
    ("gltf-extension", || {
        ground().change(|gltf| gltf["extensionsUsed"] = json!(["KHR_mesh_quantization"])).into_map()
    }),
    ("gltf-extension", || requiring("EXT_texture_webp")),
    ("gltf-extension", || requiring("ACME_fog")),
    ("gltf-nonconforming", || ground().set("skin", json!(7)).set("camera", json!(3)).into_text_map()),
    ("gltf-nonconforming", || ground().change(|gltf| remove(&mut gltf["accessors"][1], "min")).into_map()),
    ("no-colliders", || Level::new().plane("ground", 10.0, 1).into_map()),
    ("collider-near-miss", || ground().cube("Col_wall").cube("floor-colonly").into_map()),
    ("collider-on-mesh-data", || {
        ground().cube("wall").change(|gltf| gltf["meshes"][1]["name"] = json!("col_wall")).into_map()
    }),
    ("collider-without-faces", || {
        ground().cube("col_house").change(|gltf| remove(&mut gltf["nodes"][2], "mesh")).into_map()
    }),
    ("collider-child", || {
        let house = ground().cube("awning").cube("col_house").set("children", json!([2]));
        house.change(|gltf| gltf["scenes"][0]["nodes"] = json!([0, 1, 3])).into_map()
    }),
    ("collider-transform", || ground().cube("col_wing").set("scale", json!([-1, 1, 1])).into_map()),
    ("collider-attributes", || {
        ground()
            .change(|gltf| remove(&mut gltf["meshes"][0]["primitives"][0]["attributes"], "NORMAL"))
            .into_map()
    }),
    ("collider-attributes", || {
        ground().change(|gltf| remove(&mut gltf["meshes"][0]["primitives"][0], "indices")).into_map()
    }),
    ("collider-dense", || ground().plane("col_hill", 1.0, 71).into_map()),
    ("collider-copy", || ground().plane("statue", 1.0, 6).plane("col_statue", 1.0, 6).into_map()),
    ("collider-extent", || ground().plane("meadow", 20.0, 1).into_map()),
    ("floor-not-solid", || {
        ground().plane("terrace", 3.0, 1).set("translation", json!([13, 0, 0])).into_map()
    }),
    ("collider-floating", || ground().set("translation", json!([0, -10.7, 0])).into_map()),
    ("level-scale", || Level::new().plane("col_ground", 0.1, 1).drawn("ground").into_map()),
    ("nothing-drawn", || Level::new().plane("col_ground", 10.0, 1).into_map()),
    ("spawn-no-ground", || spawning(ground(), "0.0, -2.0, 0.0")),
    ("spawn-inside-collider", || spawning(ground().cube("col_crate"), "5.0, 0.5, 5.0")),
    ("spawn-visual-ground", || spawning(ground().cube("balcony"), "5.0, 4.0, 5.0")),
    ("spawn-long-fall", || spawning(ground(), "3.0, 40.0, 2.0")),
    ("spawn-steep", || {
        let cliff = ground().plane("col_cliff", 3.0, 1).set("rotation", json!([0, 0, 0.6, 0.8]));
        spawning(cliff.drawn("cliff"), "0.4, 3.0, 0.0")
    }),
    ("spawn-cramped", || spawning(ground().cube("col_crate"), "3.9, 1.0, 5.0")),
    ("spawn-inside-visual", || spawning(ground().cube("bush"), "5.0, 1.0, 5.0")),
    ("spawns-disconnected", || {
        let wall =
            ground().cube("col_wall").set("translation", json!([5, 1, 0])).set("scale", json!([0.1, 1, 10]));
        spawning(wall, "0.0, 2.0, 0.0], yaw = 0.0 },\n    { position = [8.0, 1.0, 0.0")
    }),
    ("fallback-no-ground", || {
        Level::new()
            .plane("col_ground", 10.0, 1)
            .set("translation", json!([30, 0, 0]))
            .drawn("ground")
            .into_map()
            .file("map.toml", "[map]\ngltf = \"quay.glb\"\n")
    }),
];

fn spawning(level: Level, position: &str) -> Input {
    level.into_map().edit("map.toml", "0.0, 2.0, 0.0", position)
}

fn requiring(extension: &str) -> Input {
    let require = |gltf: &mut Value| {
        gltf["extensionsUsed"] = json!([extension]);
        gltf["extensionsRequired"] = json!([extension]);
    };
    ground().change(require).into_map()
}

fn textured() -> Level {
    ground().change(|gltf| gltf["images"] = json!([{ "uri": "grass.png" }]))
}

fn second_scene(gltf: &mut Value) {
    gltf["scenes"] = json!([{ "name": "Sketch" }, { "name": "Quay", "nodes": [0, 1] }]);
    gltf["scene"] = json!(1);
}

fn remove(object: &mut Value, key: &str) {
    object.as_object_mut().unwrap().remove(key);
}
