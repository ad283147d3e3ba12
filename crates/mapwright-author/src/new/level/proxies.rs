//! The colliders that the author has made: converted, and put into a form that the game takes.

use std::collections::{BTreeSet, HashSet};

use mapwright_gltf::{Editor, Matrix, Mesh, Node, Part, Scene};
use mapwright_ironlark::rules::{DENSE, DENSE_IN_ALL, DETAILED};
use mapwright_ironlark::walk::Body;

use super::marks::{self, MARKER, Mark, NOT_SOLID, SOLID, is_near_miss, plain};
use super::roles::{Object, Role};
use super::{Error, Notes, signature};
use crate::colliders;
use crate::new::ironlark::unit_cube;

/// Half of what the check allows in all, which leaves room for the fitted ones.
const MOST_CONVERTED: u64 = DENSE_IN_ALL / 2;
/// Triangles that are written again with their transforms applied. Past that, the check's warning stands.
const MOST_COPIED: u64 = 1_000_000;

/// Carries out the roles.
pub(super) fn convert(
    scene: &Scene,
    objects: &[Object],
    editor: &mut Editor,
    body: &Body,
    notes: &mut Notes,
) -> Result<(), Error> {
    let heavy = too_detailed(scene, objects);
    let (has_child, has_drawn_below) = below(objects);
    let (mut thinned, mut allowance) = (HashSet::new(), MOST_COPIED);
    for (at, &Object { node, mark, role }) in objects.iter().enumerate() {
        let is_proxy = matches!(role, Role::Kept | Role::Converted);
        let name = collider_name(node, mark);
        let moves = is_proxy
            && editor.can_remove_mesh(node)
            && (heavy.contains(&at)
                || (has_drawn_below[at] || !is_usable(scene, node))
                    && spend(&mut allowance, scene.triangle_count(node)));
        if is_proxy && !moves {
            if role == Role::Converted {
                editor.rename_node(node, &name);
            }
        } else if is_proxy || matches!(role, Role::Stale | Role::Unused) {
            editor.rename_node(node, &format!("{}_origin", plain(&node.name)));
            editor.remove_mesh(node);
            if heavy.contains(&at) {
                thinned.insert(node.index);
                notes.add("too detailed for a collider, and so thinned", node);
            } else if is_proxy && scene.triangle_count(node) > 0 {
                add_in_place(editor, &name, scene, node)?;
            }
        } else if role.is_drawn() && is_near_miss(&node.name) || node.name.starts_with(MARKER) {
            let suffix = match mark {
                Some((Mark::NotSolid, _)) => NOT_SOLID,
                Some((Mark::DrawnAndSolid, _)) => SOLID,
                _ => "",
            };
            editor.rename_node(node, &(plain(&node.name) + suffix));
        }
        if role == Role::Empty
            && !matches!(mark, Some((Mark::Ignored, _)))
            && !has_child[at]
            && node.light.is_none()
            && is_box(node)
        {
            editor.rename_node(node, &plain(&node.name));
            add_box(editor, &name, node)?;
            notes.add("an empty marked as a collider, and so made a solid cube of 2 m times its scale", node);
        } else if node.name.starts_with(MARKER) && !has_child[at] && scene.triangle_count(node) == 0 {
            notes.add("named as a collider but without faces, and so not solid", node);
        }
        match (role, mark) {
            (Role::Drawn, Some((Mark::Unsure, _))) => {
                notes.add("named almost like a collider, and taken as drawn and solid; `col_` at the start hides it", node);
            }
            (Role::Converted, Some((Mark::Unsure, _))) => {
                notes.add("taken for a collider and hidden; `-solid` at the end keeps it drawn", node);
            }
            (Role::Unused, _) => notes.add("neither drawn nor solid, as in Godot", node),
            (Role::Kept, _) if signature::is_untouched(scene, node).is_some() => {
                notes.add("fitted earlier and edited since, so kept as yours", node);
            }
            _ => {}
        }
    }
    let drawn: BTreeSet<_> =
        objects.iter().filter(|it| it.role.is_drawn()).filter_map(|it| it.node.mesh).collect();
    for mesh in drawn.into_iter().map(|mesh| &scene[mesh]).filter(|mesh| mesh.name.starts_with(MARKER)) {
        editor.rename_mesh(mesh, &plain(&mesh.name));
    }
    if !thinned.is_empty() {
        // Nothing in the result could fit these again, so they get no signature.
        for collider in
            colliders::fit(scene, &|node| thinned.contains(&node.index), &|_| false, body)?.colliders
        {
            let part = Part::new(&collider.positions, &collider.triangles).with_computed_normals();
            editor.add_object(&collider.name, collider.matrix, &collider.name, part)?;
        }
    }
    Ok(())
}

fn spend(allowance: &mut u64, amount: u64) -> bool {
    allowance.checked_sub(amount).map(|left| *allowance = left).is_some()
}

/// The old name stays behind `col_`, so that it still tells which object the collider is for.
fn collider_name(node: &Node, mark: Option<(Mark, &str)>) -> String {
    let name = mark.filter(|_| node.name.is_empty()).map_or(&*node.name, |(_, name)| name);
    if name.starts_with(MARKER) { name.to_owned() } else { format!("{MARKER}{name}") }
}

/// Godot makes a shape of such an empty. glTF does not say which, and a box is the usual one.
fn is_box(empty: &Node) -> bool {
    marks::mark(&empty.name) == Some(Mark::SolidOnly) && empty.name.to_lowercase().contains("colonly")
}

/// For each object, whether it has a child, and whether anything below it is drawn.
fn below(objects: &[Object]) -> (Vec<bool>, Vec<bool>) {
    let (mut has_child, mut has_drawn) = (vec![false; objects.len()], vec![false; objects.len()]);
    for (at, object) in objects.iter().enumerate().rev() {
        if let Some(parent) = object.node.parent {
            has_child[parent.index()] = true;
            has_drawn[parent.index()] |= has_drawn[at] || object.role.is_drawn();
        }
    }
    (has_child, has_drawn)
}

/// The converted objects that are too dense to be colliders as they are. A `col_` object always keeps its shape.
fn too_detailed(scene: &Scene, objects: &[Object]) -> HashSet<usize> {
    let likeness = |object: &Object| {
        let mesh: &Mesh = &scene[object.node.mesh?];
        let bounds = mesh.bounds.filter(|_| mesh.triangle_count >= DETAILED)?;
        Some((mesh.triangle_count, [bounds.min, bounds.max].map(|corner| corner.map(f64::to_bits))))
    };
    let drawn: HashSet<_> = objects.iter().filter(|it| it.role.is_drawn()).filter_map(likeness).collect();
    let converted = || objects.iter().enumerate().filter(|(_, it)| it.role == Role::Converted);
    let total: u64 = converted().map(|(_, it)| scene.triangle_count(it.node)).sum();
    let is_heavy = |object: &Object| {
        scene.triangle_count(object.node) > DENSE
            || likeness(object).is_some_and(|like| total > MOST_CONVERTED || drawn.contains(&like))
    };
    converted().filter(|(_, it)| is_heavy(it)).map(|(at, _)| at).collect()
}

/// Whether the game can be trusted to make a collider of it.
fn is_usable(scene: &Scene, node: &Node) -> bool {
    let mut parts = node.mesh.iter().flat_map(|&mesh| &scene[mesh].primitives);
    let is_upright = |matrix: Matrix| matrix.determinant() > 0.0 && !matrix.has_shear();
    scene.triangle_count(node) > 0
        && node.placements().all(is_upright)
        && parts.all(|part| part.triangles().is_empty() || part.has_indices() && part.has_normals())
}

/// Adds the same triangles at the top of the scene, with their transforms applied.
fn add_in_place(editor: &mut Editor, name: &str, scene: &Scene, node: &Node) -> Result<(), Error> {
    add_triangles(editor, name, node.world.translation, scene.outward_triangles(node))
}

fn add_box(editor: &mut Editor, name: &str, empty: &Node) -> Result<(), Error> {
    let (corners, faces) = unit_cube();
    let side = 2.0f64.copysign(empty.world.determinant());
    let place = |corner: u32| empty.world.point(corners[corner as usize].map(|part| side * f64::from(part)));
    add_triangles(editor, name, empty.world.translation, faces.iter().map(|face| face.map(place)))
}

fn add_triangles(
    editor: &mut Editor,
    name: &str,
    origin: [f64; 3],
    triangles: impl Iterator<Item = [[f64; 3]; 3]>,
) -> Result<(), Error> {
    let positions: Vec<[f32; 3]> =
        triangles.flatten().map(|at| [0, 1, 2].map(|i| (at[i] - origin[i]) as f32)).collect();
    let faces: Vec<[u32; 3]> =
        (0..positions.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
    let part = Part::new(&positions, &faces).with_computed_normals();
    Ok(editor.add_object(name, Matrix::from_translation(origin), name, part)?)
}
