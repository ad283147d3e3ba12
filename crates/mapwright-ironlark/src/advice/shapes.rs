//! Colliders that may not work, or that cost more than they need to.

use std::cmp::Reverse;
use std::collections::HashSet;

use mapwright_diagnostic::{Finding, Place};
use mapwright_gltf::{Matrix, Mesh, Primitive};

use super::{Objects, rounded};
use crate::codes::{COLLIDER_ATTRIBUTES, COLLIDER_COPY, COLLIDER_DENSE, COLLIDER_EXTENT, COLLIDER_TRANSFORM};
use crate::rules::{DENSE, DENSE_IN_ALL, DETAILED};
use crate::{Bounds, Node, Scene, is_collider};

/// The share of the visual extent that a lost Mirror modifier leaves, with some room.
const FAR_SHORT: f64 = 0.55;
/// Metres of missing extent that are not worth a word.
const MARGIN: f64 = 4.0;

pub(crate) fn on_shapes(file: &str, scene: &Scene, findings: &mut Vec<Finding>) {
    let objects = Objects { file, scene };
    findings.extend(transforms(&objects));
    findings.extend(attributes(&objects));
    findings.extend([dense, copies].iter().filter_map(|check| check(&objects)));
}

/// The colliders whose mesh has a fault. Each mesh is asked once.
fn colliders_by_mesh<'a>(objects: &Objects<'a>, has_fault: impl Fn(&Mesh) -> bool) -> Vec<&'a Node> {
    let faulty: Vec<bool> = objects.scene.meshes.iter().map(has_fault).collect();
    objects.filter(|node| is_collider(node) && node.mesh.is_some_and(|mesh| faulty[mesh.index()]))
}

fn transforms(objects: &Objects) -> Option<Finding> {
    let is_odd = |matrix: Matrix| matrix.determinant() <= 0.0 || matrix.has_shear();
    let nodes = objects.filter(|node| is_collider(node) && node.placements().any(is_odd));
    let fault = "mirrored, flattened or sheared, so the collision may end up elsewhere";
    let help = "select the object and its parents, and use Object > Apply > All Transforms";
    Some(objects.warn(&COLLIDER_TRANSFORM, &nodes, fault)?.with_help(help))
}

/// A finding for the colliders that lack normals, one for indices, and one for both.
fn attributes(objects: &Objects) -> Vec<Finding> {
    const NORMALS: &str =
        "export from Blender with Data > Mesh > Normals ticked, and let no later tool strip them";
    const INDICES: &str = "import the file into Blender and export it again, since Blender always writes indices, \
                           or add them with `gltf-transform weld`";
    const BOTH: &str = "import the file into Blender, which always writes indices, and export it again with \
                        Data > Mesh > Normals ticked";
    let lacks = |mesh: &Mesh, has: fn(&Primitive) -> bool| {
        mesh.primitives.iter().any(|part| !part.triangles().is_empty() && !has(part))
    };
    let kinds = [
        ([false, true], "normals", NORMALS),
        ([true, false], "indices", INDICES),
        ([true, true], "indices and normals", BOTH),
    ];
    let warn = |(lacking, what, help): ([bool; 2], &str, &str)| {
        let nodes = colliders_by_mesh(objects, |mesh| {
            [lacks(mesh, Primitive::has_indices), lacks(mesh, Primitive::has_normals)] == lacking
        });
        let fault = format!("exported without {what}, so the game may make no collider of it");
        Some(objects.warn(&COLLIDER_ATTRIBUTES, &nodes, &fault)?.with_help(help))
    };
    kinds.into_iter().filter_map(warn).collect()
}

fn dense(objects: &Objects) -> Option<Finding> {
    let triangles = |node: &Node| objects.scene.triangle_count(node);
    let mut nodes = objects.filter(is_collider);
    let total: u64 = nodes.iter().map(|node| triangles(node)).sum();
    if total <= DENSE_IN_ALL {
        nodes.retain(|node| triangles(node) > DENSE);
    }
    nodes.sort_by_key(|node| Reverse(triangles(node)));
    let fault = format!("the collision has {total} triangles, which slows loading; the densest first");
    let help = "build colliders from planes and boxes, or thin them with a Decimate modifier";
    Some(objects.warn(&COLLIDER_DENSE, &nodes, &fault)?.with_help(help).with_data("triangles", total))
}

fn copies(objects: &Objects) -> Option<Finding> {
    // A duplicate keeps these, however the exporter splits its vertices and materials.
    let likeness = |mesh: &Mesh| {
        let Bounds { min, max } = mesh.bounds.filter(|_| mesh.triangle_count >= DETAILED)?;
        Some((mesh.triangle_count, min.map(f64::to_bits), max.map(f64::to_bits)))
    };
    let visuals = objects.scene.nodes.iter().filter(|node| !is_collider(node));
    let drawn: HashSet<_> = visuals.filter_map(|node| likeness(&objects.scene[node.mesh?])).collect();
    let nodes = colliders_by_mesh(objects, |mesh| likeness(mesh).is_some_and(|key| drawn.contains(&key)));
    let help = "replace it with a few planes or boxes of about the same outline";
    Some(
        objects.warn(&COLLIDER_COPY, &nodes, "a copy of a visual mesh, with all its detail")?.with_help(help),
    )
}

/// Compares the box around the colliders with the one around the visual meshes.
pub(crate) fn on_extent(file: &str, solid: Bounds, drawn: Bounds) -> Option<Finding> {
    let (name, covered, whole) = [("X", 0), ("Y", 2)].into_iter().find_map(|(name, axis)| {
        let whole = drawn.max[axis] - drawn.min[axis];
        let covered = (solid.max[axis].min(drawn.max[axis]) - solid.min[axis].max(drawn.min[axis])).max(0.0);
        (covered < FAR_SHORT * whole && whole - covered > MARGIN).then_some((name, covered, whole))
    })?;
    let message = format!(
        "along Blender's {name} axis, the colliders cover {} m of the {} m that are drawn",
        rounded(covered),
        rounded(whole)
    );
    let help = "unless the rest is scenery, give it colliders; one that is disabled in viewports is exported \
                without its modifiers, so enable it or apply them";
    Some(Finding::new(&COLLIDER_EXTENT, Place::file(file), message).with_help(help))
}
