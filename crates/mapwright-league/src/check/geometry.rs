//! What a `.mapgeo` shows by itself.

use mapwright_container::mapgeo::{Defect, DefectKind, MapGeo};
use mapwright_diagnostic::{Code, Finding, Place};

use super::{Group, at_mesh};
use crate::codes;

/// Each kind of defect with its cure. The findings of one row are grouped.
const ROWS: [(&Code, &str); 7] = [
    (
        &codes::INDEX_OUT_OF_RANGE,
        "indices count from 0 and have 16 bits: split any mesh of more than 65,536 vertices, and export again",
    ),
    (&codes::INDEX_OUT_OF_RANGE, "a range counts indices, not bytes or triangles: export the geometry again"),
    (&codes::MAPGEO_INVALID, "export the geometry again; a buffer or a declaration was dropped or cut short"),
    (
        &codes::MAPGEO_INVALID,
        "give each vertex a position, and store each element as floats, half floats or four bytes",
    ),
    (&codes::MAPGEO_INVALID, "split the mesh, or merge the submeshes that share a material"),
    (
        &codes::BUFFER_OVERSIZED,
        "check the mesh's counts and vertex declaration; if they are right, the spare bytes do no harm",
    ),
    (&codes::INDEX_OUT_OF_RANGE, "have the exporter build the scene graph anew"),
];
const GRAPH_ROW: usize = 6;

fn row_of(defect: &Defect) -> usize {
    match defect.kind {
        _ if defect.is_harmless() => 5,
        DefectKind::IndexOutOfRange { .. } => 0,
        DefectKind::SubmeshOutOfRange { .. } => 1,
        DefectKind::UnsupportedFormat { .. } | DefectKind::NoPosition => 3,
        DefectKind::TooManySubmeshes { .. } => 4,
        _ => 2,
    }
}

/// Verifies every buffer reference and every index.
pub(crate) fn check(name: &str, len: usize, geometry: &MapGeo<'_>, findings: &mut Vec<Finding>) {
    let mut groups: [Group; ROWS.len()] = Default::default();
    let finding = |row: usize, owner: &str, number: usize, defect: &Defect| {
        let (code, help) = ROWS[row];
        let message = format!("in {owner} {number}, {defect}");
        Finding::new(code, Place::offset(name, defect.offset), message).with_help(help)
    };
    for mesh in geometry.meshes() {
        for defect in geometry.defects(&mesh) {
            let row = row_of(&defect);
            groups[row].add(|| at_mesh(finding(row, "mesh", mesh.index, &defect), &mesh));
        }
    }
    for (number, graph) in geometry.scene_graphs().iter().enumerate() {
        if let Some(defect) = graph.defect() {
            groups[GRAPH_ROW]
                .add(|| finding(GRAPH_ROW, "scene graph", number, &defect).with_data("graph", number));
        }
    }
    findings.extend(groups.into_iter().filter_map(Group::finish));
    if geometry.ends_after_meshes() {
        let (place, message) =
            (Place::offset(name, len as u64), "the file ends after its last mesh, with no scene graph");
        let finding = Finding::new(&codes::SCENE_GRAPH_ABSENT, place, message);
        findings.push(finding.with_help("export it with a tool that writes the scene graph (bucket grid)"));
    }
}
