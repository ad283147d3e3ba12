//! A level that cannot be what its author meant.

use mapwright_diagnostic::{Finding, Place};

use super::{Objects, rounded};
use crate::codes::{LEVEL_SCALE, NOTHING_DRAWN};
use crate::{Body, Bounds, Node, Scene, is_collider};

/// Warns of a level that is narrower than a body is tall. `bounds` is the box around all of it.
pub(crate) fn on_scale(file: &str, scene: &Scene, bounds: Bounds, body: &Body) -> Option<Finding> {
    let width = (bounds.max[0] - bounds.min[0]).max(bounds.max[2] - bounds.min[2]);
    if width >= body.height {
        return None;
    }
    let objects = Objects { file, scene };
    let node = scene.nodes.iter().find(|node| scene.triangle_count(node) > 0)?;
    let message = format!(
        "the whole level, with {} at {}, is {} cm wide, and a player is {} m tall",
        objects.label(node),
        super::in_blender(objects.centre(node)),
        rounded(width * 100.0),
        rounded(body.height),
    );
    let help = "the game takes one unit for a metre: scale everything up, by 100 if it came from a file in centimetres";
    let finding = Finding::new(&LEVEL_SCALE, Place::file(file), message).with_help(help);
    Some(finding.with_data("width", width).with_data("position", objects.centre(node)))
}

pub(crate) fn on_nothing_drawn(file: &str, scene: &Scene) -> Option<Finding> {
    if scene.nodes.iter().any(|node| node.mesh.is_some() && !is_collider(node)) {
        return None;
    }
    let objects = Objects { file, scene };
    let colliders: Vec<&Node> = objects.filter(|node| is_collider(node) && scene.triangle_count(node) > 0);
    let help = "a `col_` object is never drawn: keep a copy without `col_`, and see that the export is not limited to \
                selected objects";
    Some(
        objects
            .warn(&NOTHING_DRAWN, &colliders, "nothing is drawn, since the level has only colliders")?
            .with_help(help),
    )
}
