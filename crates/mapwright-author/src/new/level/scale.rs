//! What a level's size and slopes say about its export.

use mapwright_diagnostic::quote;
use mapwright_gltf::{Bounds, Node, Scene};
use mapwright_ironlark::walk::Body;

/// Metres. A level under the first is a model of one, and no room has walls past the second.
const NARROWEST: f64 = 2.0;
const TALLEST_ROOM: f64 = 150.0;
/// Metres from the origin past which 32-bit positions are more than a metre apart.
const FURTHEST: f64 = 1.7e7;

fn size(Bounds { min, max }: Bounds) -> [f64; 3] {
    [0, 1, 2].map(|i| max[i] - min[i])
}

fn metres(length: f64) -> f64 {
    (length * 1000.0).round() / 1000.0
}

/// Why a level is too small for anyone, if it is.
pub(super) fn too_small(scene: &Scene) -> Option<String> {
    let width = size(scene.bounds(&scene.nodes)?).into_iter().fold(0.0, f64::max);
    (width < NARROWEST).then(|| format!(
        "the whole level is {} m wide; glTF counts in metres, so scale it up in Blender, by 100 if a metre became a centimetre",
        metres(width)
    ))
}

/// Names an object that reaches further than any game can follow, if there is one.
pub(super) fn too_far(scene: &Scene) -> Option<String> {
    let is_far = |Bounds { min, max }| min.into_iter().chain(max).any(|at: f64| at.abs() > FURTHEST);
    scene.bounds(&scene.nodes).filter(|&all| is_far(all))?;
    let node = scene.nodes.iter().find(|&node| scene.bounds([node]).is_some_and(is_far))?;
    Some(format!(
        "{} reaches over {} km from the origin; check its location and scale",
        quote(&node.name),
        FURTHEST / 1000.0
    ))
}

/// A hint for a level that has been modelled in centimetres and exported as metres.
pub(super) fn too_large(scene: &Scene, body: &Body) -> Option<String> {
    let [x, height, z] = size(scene.bounds(&scene.nodes)?);
    // A real level of that height has something of a player's size too.
    let is_small = |[a, b, _]: [[f64; 3]; 3]| {
        (1e-3..2.0 * body.height).contains(&(0..3).map(|i| (a[i] - b[i]).abs()).sum())
    };
    let has_detail = |node: &Node| {
        scene.triangles(node).take(64).filter(|&corners| is_small(corners)).count() * 2
            > scene.triangle_count(node).min(64) as usize
    };
    (height > TALLEST_ROOM && !scene.nodes.iter().any(has_detail)).then(|| format!(
        "the level is {:.0} m wide and {height:.0} m high, with nothing of a player's size in it; if those are centimetres, scale it by 0.01 in Blender",
        x.max(z)
    ))
}

/// A hint for a level that is flat in the way that one with Z up would be.
pub(super) fn on_its_side(scene: &Scene) -> Option<String> {
    let [x, y, z] = size(scene.bounds(&scene.nodes)?);
    (z < x.min(y) / 2.0)
        .then(|| "the level seems to stand on its side; tick Transform > +Y Up in Blender's export".into())
}

/// Why a body stands nowhere in a finished level.
pub(super) fn why_no_ground(scene: &Scene, body: &Body) -> String {
    let Some(bounds) = scene.bounds(scene.nodes.iter().filter(|node| scene.triangle_count(node) > 0)) else {
        return "the scene has no faces; see that the export is not limited to selected or visible objects"
            .into();
    };
    if !scene.nodes.iter().any(mapwright_ironlark::is_collider) {
        return "nothing in the level is solid: its objects are marked `-nocol`, named as liquids or too small".into();
    }
    let [x, y, z] = size(bounds).map(metres);
    let cause = on_its_side(scene).unwrap_or_else(|| {
        format!(
            "nowhere is it {} m wide, with a slope of at most {}° and {} m of headroom, so check its scale",
            metres(4.0 * body.radius),
            body.slope,
            body.height
        )
    });
    format!("it is {x} by {z} m and {y} m high; {cause}")
}
