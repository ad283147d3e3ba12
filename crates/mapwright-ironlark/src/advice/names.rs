//! Where the `col_` marker is missing, misspelt or in the wrong place.

use mapwright_diagnostic::{Finding, Place, quote};

use super::Objects;
use crate::codes::{
    COLLIDER_CHILD, COLLIDER_NEAR_MISS, COLLIDER_ON_MESH_DATA, COLLIDER_WITHOUT_FACES, NO_COLLIDERS,
};
use crate::rules::{MARKER, is_marker_word, is_near_miss};
use crate::{Node, Scene, is_collider};

pub(crate) fn on_names(file: &str, scene: &Scene, findings: &mut Vec<Finding>) {
    let objects = Objects { file, scene };
    let checks = [no_colliders, near_misses, on_mesh_data, without_faces, children];
    findings.extend(checks.iter().filter_map(|check| check(&objects)));
}

fn is_visual(node: &Node) -> bool {
    node.mesh.is_some() && !is_collider(node)
}

fn is_solid(scene: &Scene, node: &Node) -> bool {
    is_collider(node) && (scene.triangle_count(node) > 0 || !node.is_complete)
}

/// Whether a tool has moved a `col_` node's mesh to an unnamed child, as `gltfpack -kn` does.
fn is_split(scene: &Scene) -> bool {
    let is_bare_marker = |node: &Node| node.mesh.is_none() && node.name.starts_with(MARKER);
    let mut unnamed = scene.nodes.iter().filter(|node| node.mesh.is_some() && node.name.is_empty());
    unnamed.any(|node| node.parent.is_some_and(|parent| is_bare_marker(&scene[parent])))
}

const KEEP_TOGETHER: &str = "run gltfpack with `-kn -vpf` or `-kn -noq`, which keep each name with its mesh";

fn no_colliders(&Objects { file, scene }: &Objects) -> Option<Finding> {
    if scene.nodes.iter().any(|node| is_solid(scene, node)) {
        return None;
    }
    let help = if is_split(scene) {
        KEEP_TOGETHER
    } else if !scene.meshes.is_empty() && scene.nodes.iter().all(|node| node.name.is_empty()) {
        "no object has a name, so a tool may have dropped them: gltfpack keeps them with `-kn -noq`"
    } else {
        "add a plane or a box over the ground and name the object `col_ground`, or let `mapwright new ironlark DIR \
         --from LEVEL` make the colliders; if there are some, see that the export is not limited to selected or \
         visible objects"
    };
    let message = "the map has no collider, so every body falls through it";
    Some(Finding::new(&NO_COLLIDERS, Place::file(file), message).with_help(help))
}

fn near_misses(objects: &Objects) -> Option<Finding> {
    let nodes = objects.filter(|node| is_visual(node) && is_near_miss(&node.name));
    let finding =
        objects.warn(&COLLIDER_NEAR_MISS, &nodes, "named almost like a collider, but drawn and not solid")?;
    let words = nodes[0].name.split([' ', '_', '-']).filter(|word| !word.is_empty() && !is_marker_word(word));
    let meant = [MARKER, &words.collect::<Vec<_>>().join("_")].concat();
    Some(finding.with_help(format!("start the object's name with exactly `col_`, as in {}", quote(&meant))))
}

fn on_mesh_data(objects: &Objects) -> Option<Finding> {
    let is_marked = |node: &Node| node.mesh.is_some_and(|mesh| objects.scene[mesh].name.starts_with(MARKER));
    let nodes = objects.filter(|node| is_visual(node) && is_marked(node));
    let fault = "`col_` is on the mesh data and not on the object, which is drawn and not solid";
    let help =
        "rename the object, with the orange icon in the Outliner, and not the green mesh data inside it";
    Some(objects.warn(&COLLIDER_ON_MESH_DATA, &nodes, fault)?.with_help(help))
}

fn without_faces(objects: &Objects) -> Option<Finding> {
    let nodes = objects.filter(|node| node.name.starts_with(MARKER) && !is_solid(objects.scene, node));
    let finding = objects.warn(
        &COLLIDER_WITHOUT_FACES,
        &nodes,
        "named as a collider, but without faces to stop a body",
    )?;
    let help = "put `col_` on each mesh object that should be solid: on an empty or a parent it does nothing";
    Some(finding.with_help(if is_split(objects.scene) { KEEP_TOGETHER } else { help }))
}

fn children(objects: &Objects) -> Option<Finding> {
    let scene = objects.scene;
    let mut is_below_marker: Vec<bool> = Vec::with_capacity(scene.nodes.len());
    for node in &scene.nodes {
        let parent = node.parent;
        is_below_marker
            .push(parent.is_some_and(|id| is_below_marker[id.index()] || scene[id].name.starts_with(MARKER)));
    }
    let below =
        scene.nodes.iter().zip(is_below_marker).filter(|(node, is_below)| *is_below && is_visual(node));
    let nodes: Vec<&Node> = below.map(|(node, _)| node).collect();
    let fault = "below a `col_` parent and taken as visual, though the game may hide it or make it solid";
    let help = "name the object `col_…` too if it should be solid, and otherwise clear its parent (Alt+P)";
    Some(objects.warn(&COLLIDER_CHILD, &nodes, fault)?.with_help(if is_split(scene) {
        KEEP_TOGETHER
    } else {
        help
    }))
}
