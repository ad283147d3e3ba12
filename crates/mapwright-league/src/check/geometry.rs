//! What a `.mapgeo` shows by itself.

use std::collections::BTreeMap;

use mapwright_container::mapgeo::{Defect, DefectKind, MapGeo};
use mapwright_diagnostic::{Code, Finding, Group, Place};

use super::at_mesh;
use crate::codes;

/// The code and the help for a mesh's defect. Defects with the same help are told together.
fn advice(defect: &Defect) -> (&'static Code, &'static str) {
    match defect.kind {
        _ if defect.is_harmless() => (
            &codes::BUFFER_OVERSIZED,
            "check the mesh's counts and vertex declaration; if they are right, the spare bytes do no harm",
        ),
        DefectKind::IndexOutOfRange { .. } => (
            &codes::INDEX_OUT_OF_RANGE,
            "indices count from 0 and stay below the vertex count: export the mesh again with all its vertices",
        ),
        DefectKind::SubmeshOutOfRange { .. } => (
            &codes::INDEX_OUT_OF_RANGE,
            "a range counts indices, not bytes or triangles: export the geometry again",
        ),
        DefectKind::UnsupportedFormat { .. } | DefectKind::NoPosition => (
            &codes::MAPGEO_INVALID,
            "give each vertex a position, and store each element as floats, half floats or four bytes",
        ),
        DefectKind::TooManySubmeshes { .. } => {
            (&codes::MAPGEO_INVALID, "split the mesh, or merge the submeshes that share a material")
        }
        _ => (
            &codes::MAPGEO_INVALID,
            "export the geometry again; a buffer or a declaration was dropped or cut short",
        ),
    }
}

const GRAPH_ADVICE: (&Code, &str) =
    (&codes::INDEX_OUT_OF_RANGE, "have the exporter build the scene graph again");

/// Verifies every buffer reference and every index.
pub(crate) fn check(name: &str, len: usize, geometry: &MapGeo<'_>, findings: &mut Vec<Finding>) {
    let finding = |(code, help): (&Code, &str), owner: &str, number: usize, defect: &Defect| {
        let message = format!("in {owner} {number}, {defect}");
        Finding::new(code, Place::offset(name, defect.offset), message).with_help(help)
    };
    let mut by_help: BTreeMap<&str, Group> = BTreeMap::new();
    for mesh in geometry.meshes() {
        for defect in geometry.defects(&mesh) {
            let advice @ (_, help) = advice(&defect);
            by_help
                .entry(help)
                .or_default()
                .add(|| at_mesh(finding(advice, "mesh", mesh.index, &defect), &mesh));
        }
    }
    let mut graphs = Group::default();
    for (number, graph) in geometry.scene_graphs().iter().enumerate() {
        if let Some(defect) = graph.defect() {
            graphs.add(|| finding(GRAPH_ADVICE, "scene graph", number, &defect).with_data("graph", number));
        }
    }
    findings.extend(by_help.into_values().chain([graphs]).filter_map(|group| group.finish("defect")));
    if geometry.ends_after_meshes() {
        let (place, message) =
            (Place::offset(name, len as u64), "the file ends after its last mesh, with no scene graph");
        let finding = Finding::new(&codes::SCENE_GRAPH_ABSENT, place, message);
        findings.push(finding.with_help("export it with a tool that writes the scene graph (bucket grid)"));
    }
}
