//! Pieces as named objects that are neither dense nor copies.

use std::collections::{HashMap, HashSet};

use glam::DAffine3;
use mapwright_gltf::{Matrix, Scene};
use mapwright_ironlark::rules::DETAILED;

use super::mesh::Mesh;
use super::skip::label;
use super::{Collider, Piece};

/// The triangles of one collider, well short of what Ironlark's check calls dense.
const TILE: usize = 5_000;

pub(super) fn colliders(scene: &Scene, pieces: Vec<Piece>) -> Vec<Collider> {
    let drawn: HashSet<_> = scene.meshes.iter().map(|mesh| mesh.triangle_count).collect();
    let mut taken: HashSet<_> = scene.nodes.iter().map(|node| node.name.clone()).collect();
    let (mut numbers, mut colliders) = (HashMap::new(), Vec::new());
    for piece in pieces {
        let label = label(scene, &scene.nodes[piece.placed.node]);
        let stem = format!("col_{label}{}", if piece.is_ramp() { "_ramp" } else { "" });
        let number = numbers.entry(stem.clone()).or_insert(0);
        let mut pending = vec![piece.mesh];
        while let Some(mesh) = pending.pop() {
            if mesh.len() > TILE || mesh.len() >= DETAILED && drawn.contains(&mesh.len()) {
                pending.extend(halves(&mesh));
                continue;
            }
            let name = loop {
                *number += 1;
                let name = if *number == 1 { stem.clone() } else { format!("{stem}_{number}") };
                if taken.insert(name.clone()) {
                    break name;
                }
            };
            colliders.push(collider(name, &mesh));
        }
    }
    colliders
}

/// The two sides of a cut across its longest axis.
fn halves(mesh: &Mesh) -> [Mesh; 2] {
    let axis = mesh.bounds().size().max_position();
    let mut triangles = mesh.triangles.clone();
    triangles.sort_by(|&a, &b| mesh.face(a).centre()[axis].total_cmp(&mesh.face(b).centre()[axis]));
    let (low, high) = triangles.split_at(mesh.len() / 2);
    [high, low].map(|half| mesh.with(half.iter().copied()))
}

/// With its origin in its middle and its axes along its sides, so that it is easy to adjust in an editor.
fn collider(name: String, mesh: &Mesh) -> Collider {
    let turn = mesh.own_turn();
    let place = turn * DAffine3::from_translation(mesh.moved(&turn.inverse()).bounds().centre());
    let local = mesh.moved(&place.inverse());
    // To a hundredth of a millimetre, so that copies of a part come out equal and can share a mesh.
    let positions =
        local.points.iter().map(|&it| ((it * 1e5).round() / 1e5 + 0.0).as_vec3().to_array()).collect();
    let matrix = Matrix { axes: place.matrix3.to_cols_array_2d(), translation: place.translation.to_array() };
    Collider { name, positions, triangles: local.triangles, matrix }
}
