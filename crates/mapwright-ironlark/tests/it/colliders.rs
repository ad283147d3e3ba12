//! The `col_` split, and the advice on it.

use mapwright_diagnostic::Finding;
use mapwright_gltf::{Matrix, Part};
use mapwright_ironlark::codes::*;
use serde_json::json;

use crate::Case;
use crate::build::{Level, Shape, findings, quay, unpacked};

const SPAWN: &[[f64; 3]] = &[[-8.0, 2.0, -8.0]];

pub(crate) const CASES: &[Case] = &[
    (
        &NO_COLLIDERS,
        || Level::default().with("ground", &Shape::cube(), [0.0; 3]).findings(SPAWN),
        "col_ground",
    ),
    (&NO_COLLIDERS, || Level::default().with("", &Shape::cube(), [0.0; 3]).findings(&[]), "gltfpack"),
    (&COLLIDER_NEAR_MISS, || named("big wall-colonly"), "\"col_big_wall\""),
    (&COLLIDER_ON_MESH_DATA, || family(None, "wall", "col_wall"), "solid: \"wall\""),
    (&COLLIDER_WITHOUT_FACES, || family(Some(("col_house", false)), "col_wall", "Cube"), "\"col_house\""),
    (&COLLIDER_CHILD, || family(Some(("col_house", true)), "awning", "Cube"), "\"awning\""),
    (&COLLIDER_TRANSFORM, || transformed(Matrix::from_scale([-1.0, 1.0, 1.0])), "\"col_wing\""),
    (&COLLIDER_TRANSFORM, || transformed(Matrix::from_scale([1.0, 0.0, 1.0])), "\"col_wing\""),
    (&COLLIDER_TRANSFORM, sheared, "\"col_wing\""),
    (&COLLIDER_ATTRIBUTES, without_normals, "\"col_wall\""),
    (
        &COLLIDER_DENSE,
        || Level::with_ground().with("col_hill", &Shape::grid(1.0, 71), [0.0; 3]).findings(SPAWN),
        "10084",
    ),
    (&COLLIDER_COPY, copied, "\"col_statue\""),
    (
        &COLLIDER_EXTENT,
        || Level::with_ground().with("ground", &Shape::grid(20.0, 1), [0.0; 3]).findings(SPAWN).split_off(1),
        "20 m of the 40",
    ),
    (&SCENE_NOT_FIRST, second_scene, "the first, \"Old\""),
    (&GLTF_EXTENSION, quantized, "-noq"),
    (&GLTF_EXTENSION, || declaring("EXT_texture_webp", true), "not WebP"),
    (&GLTF_EXTENSION, || declaring("KHR_materials_sheen", true), "KHR_materials_sheen"),
    (&GLTF_EXTENSION, || declaring("ACME_fog", true), "ACME_fog"),
    (&COLLIDER_ATTRIBUTES, || unindexed(true), "without indices, so"),
    (&COLLIDER_ATTRIBUTES, || unindexed(false), "without indices and normals"),
];

fn named(name: &str) -> Vec<Finding> {
    Level::with_ground().with(name, &Shape::cube(), [0.0; 3]).findings(SPAWN)
}

/// An object whose grandparent, if it has one, has that name and perhaps a mesh.
fn family(top: Option<(&str, bool)>, name: &str, mesh_name: &str) -> Vec<Finding> {
    let mut level = Level::with_ground();
    let mesh = level.mesh(mesh_name, &Shape::cube());
    let top = top.map(|(name, has_mesh)| level.node(None, name, Matrix::IDENTITY, has_mesh.then_some(mesh)));
    let between = level.node(top, "between", Matrix::IDENTITY, None);
    level.node(Some(between), name, Matrix::IDENTITY, Some(mesh));
    level.findings(SPAWN)
}

fn transformed(matrix: Matrix) -> Vec<Finding> {
    Level::with_ground().with_matrix("col_wing", &Shape::cube(), matrix).findings(SPAWN)
}

fn sheared() -> Vec<Finding> {
    transformed(
        Matrix::from_scale([2.0, 1.0, 1.0]) * Matrix::from_trs([0.0; 3], [0.0, 0.4, 0.0, 1.0], [1.0; 3]),
    )
}

fn without_normals() -> Vec<Finding> {
    let (mut level, cube) = (Level::with_ground(), Shape::cube());
    let mesh = level.glb.add_mesh("Cube", &[Part::new(&cube.positions, &cube.triangles)]).unwrap();
    level.node(None, "col_wall", Matrix::IDENTITY, Some(mesh));
    level.findings(SPAWN)
}

fn copied() -> Vec<Finding> {
    let statue = Shape::grid(1.0, 6);
    Level::with_ground()
        .with("statue", &statue, [0.0; 3])
        .with("col_statue", &statue, [0.0; 3])
        .findings(SPAWN)
}

fn second_scene() -> Vec<Finding> {
    findings(unpacked(quay(), |json| {
        json["scenes"] = json!([{"name": "Old"}, {"nodes": [0, 1]}]);
        json["scene"] = json!(1);
    }))
}

fn quantized() -> Vec<Finding> {
    findings(unpacked(quay(), |json| {
        json["extensionsUsed"] = json!(["KHR_mesh_quantization", "KHR_materials_unlit"])
    }))
}

#[test]
fn only_the_exact_prefix_makes_a_collider() {
    let names = ["col_b.001", "col_", "Col_a", "col_b", "col_b", " col_c", "column"];
    let level =
        names.iter().fold(Level::with_ground(), |level, name| level.with(name, &Shape::cube(), [0.0; 3]));
    let map = level.read(SPAWN).map.unwrap();
    let colliders: Vec<&str> = map.colliders.iter().map(|collider| &*collider.name).collect();
    assert_eq!(colliders, ["col_", "col_b", "col_b", "col_b.001", "col_ground"]);
    assert_eq!(map.visual_triangles, 38);
}

#[test]
fn near_misses_are_told_from_ordinary_words() {
    for name in
        ["Col_a", "COL_a", "col-a", "col", "col.001", " col_a", "a_col", "a_col_b", "aCol_b", "colA", "UCX_a"]
    {
        assert!(named(name)[0].is(&COLLIDER_NEAR_MISS), "{name}");
    }
    for name in ["column", "COLUMN", "color_chart", "protocol_room", "Colosseum"] {
        assert_eq!(named(name), [], "{name}");
    }
}

#[test]
fn many_objects_share_one_finding() {
    let level =
        (0..40).fold(Level::with_ground(), |level, _| level.with("Col_a", &Shape::cube(), [3.0, 1.0, 2.0]));
    let [finding] = &level.findings(SPAWN)[..] else { panic!() };
    assert!(finding.message.ends_with("and 35 more"));
    assert_eq!(finding.get("position"), Some(&[3.0, 1.0, 2.0].into()));
}

fn declaring(extension: &str, is_required: bool) -> Vec<Finding> {
    findings(unpacked(quay(), |json| {
        json["extensionsUsed"] = json!([extension]);
        if is_required {
            json["extensionsRequired"] = json!([extension]);
        }
    }))
}

#[test]
fn lights_and_optional_extensions_are_fine() {
    assert_eq!(declaring("KHR_lights_punctual", true), []);
    assert_eq!(declaring("EXT_texture_webp", false), []);
    assert_eq!(declaring("ACME_fog", false), []);
}

fn unindexed(has_normals: bool) -> Vec<Finding> {
    let level = Level::with_ground().with("col_wall", &Shape::cube(), [5.0, 1.0, 5.0]);
    findings(unpacked(level.into_mod(SPAWN), |json| {
        let part = json["meshes"][1]["primitives"][0].as_object_mut().unwrap();
        part.remove("indices");
        part["attributes"].as_object_mut().unwrap().retain(|name, _| has_normals || name != "NORMAL");
    }))
}

#[test]
fn advice_on_indices_does_not_speak_of_normals() {
    let finding = unindexed(true).remove(0);
    assert!(!format!("{finding} {}", finding.help).to_lowercase().contains("normal"), "{finding:?}");
}

#[test]
fn a_finding_holds_every_object() {
    let add = |level: Level, x: u32| level.with(&format!("Col_{x}"), &Shape::cube(), [x.into(), 1.0, 0.0]);
    let findings = (0..150).fold(Level::with_ground(), add).findings(SPAWN);
    let finding = findings.iter().find(|finding| finding.is(&COLLIDER_NEAR_MISS)).unwrap();
    assert_eq!((finding.related.len(), finding.get("objects").unwrap().as_list().unwrap().len()), (149, 150));
    assert!(finding.related[148].label.ends_with(r#""Col_149" at Blender's X 149, Y 0, Z 1"#));
}
