//! A hash of all that the images of a level are made from. Moving a spawn point seldom changes it.

use std::hash::{Hash, Hasher};

use mapwright_ironlark::walk::{Body, Patch};
use mapwright_ironlark::{Reading, Scene, Walk};
use xxhash_rust::xxh3::Xxh3;

use super::meshes::Meshes;

pub(super) fn stamp(meshes: &Meshes<'_>, reading: &Reading) -> u128 {
    let (mut hasher, frame) = (Xxh3::new(), meshes.frame);
    (meshes.detail, meshes.cut.map(|cut| cut.0.to_bits()), frame.size).hash(&mut hasher);
    numbers(&mut hasher, &[frame.project([0.0; 2]), frame.scale].concat());
    reading.environment.map(|light| (light.sun_direction.map(f64::to_bits), light.shadows)).hash(&mut hasher);
    scene(&mut hasher, meshes.scene);
    reading.walk.iter().for_each(|walk| ground(&mut hasher, walk));
    hasher.digest128()
}

fn scene(hasher: &mut Xxh3, scene: &Scene) {
    for node in &scene.nodes {
        let kind = (node.is_complete, mapwright_ironlark::is_collider(node));
        (&node.name, node.index, node.mesh, kind, node.placements().len()).hash(hasher);
        for matrix in node.placements() {
            numbers(hasher, matrix.axes.as_flattened());
            numbers(hasher, &matrix.translation);
        }
    }
    for mesh in &scene.meshes {
        mesh.primitives.len().hash(hasher);
        for part in &mesh.primitives {
            (part.triangles().as_flattened(), part.positions().len()).hash(hasher);
            part.positions().iter().for_each(|position| position.map(f32::to_bits).hash(hasher));
        }
    }
}

/// The ground itself follows from the scene and the body.
fn ground(hasher: &mut Xxh3, Walk { ground, reach, holes, hole_objects, .. }: &Walk) {
    let &Body { radius, height, step, slope } = ground.body();
    numbers(hasher, &[radius, height, step, slope, ground.cell_size()]);
    (0..ground.regions().len()).for_each(|region| reach.contains(region).hash(hasher));
    hole_objects.hash(hasher);
    for hole in holes {
        hole.patches.len().hash(hasher);
        for &Patch { min: [x, z], size, height } in &hole.patches {
            numbers(hasher, &[x, z, size, height]);
        }
    }
}

fn numbers(hasher: &mut Xxh3, numbers: &[f64]) {
    numbers.iter().for_each(|number| hasher.write_u64(number.to_bits()));
}
