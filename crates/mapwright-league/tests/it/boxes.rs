//! Positions that are no numbers, and boxes that do not hold their meshes.

use mapwright_league::codes::*;
use mapwright_testkit::league::mapgeo::Mesh;

use crate::fixture::*;

fn verdict_with(change: impl FnOnce(&mut Mesh)) -> Vec<String> {
    verdict(&Arena::changed(|arena| change(&mut arena.geometry.meshes[0])).read())
}

/// An eighth of a turn about Y, and 1,000 along X.
fn turn(mesh: &mut Mesh) {
    let part = 0.5_f32.sqrt();
    mesh.transform[..13]
        .copy_from_slice(&[part, 0.0, -part, 0.0, 0.0, 1.0, 0.0, 0.0, part, 0.0, part, 0.0, 1000.0]);
}

#[test]
fn the_boxes_of_shipped_maps_pass() {
    let (tight, loose) = ([1000.0, 0.0, -70.7, 1141.4, 0.0, 141.4], [1000.0, 0.0, -70.7, 1212.1, 0.0, 141.4]);
    for bounds in [tight, loose] {
        let turned = |mesh: &mut Mesh| {
            turn(mesh);
            mesh.bounds = bounds;
        };
        assert_eq!(verdict_with(turned), CLEAN);
    }
    assert_eq!(verdict_with(|mesh| (mesh.region, mesh.transform[12]) = (7, 3000.0)), CLEAN);
    assert_eq!(verdict_with(|mesh| mesh.bounds[3] -= 0.5), CLEAN);
}

#[test]
fn a_box_that_misses_a_vertex_is_a_warning() {
    let changes: [fn(&mut Mesh); 5] = [
        turn,
        |mesh| mesh.bounds[5] -= 5.0,
        |mesh| mesh.bounds[0] = f32::NAN,
        |mesh| mesh.bounds.rotate_left(3),
        |mesh| (mesh.region, mesh.bounds) = (7, [900.0; 6]),
    ];
    for change in changes {
        assert_eq!(verdict_with(change), ["warning[mesh-box-wrong]"]);
    }
}

#[test]
fn any_vertex_that_is_not_finite_is_found() {
    for (vertex, number) in [(0, f32::NAN), (0, f32::INFINITY), (1, f32::NEG_INFINITY), (2, f32::NAN)] {
        let arena = Arena::changed(|arena| {
            arena.geometry.vertex_buffers[0][12 * vertex + 4..][..4].copy_from_slice(&number.to_le_bytes());
        });
        assert!(sole(&arena.read(), &MESH_NOT_FINITE).message.ends_with(&format!("vertex {vertex}")));
    }
}
