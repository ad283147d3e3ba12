//! How a fitted collider is known again, after a trip through Blender.
//!
//! Blender keeps the name of mesh data, and by default drops `extras`. So the mesh is named after its shape and
//! place, and one that no longer agrees with its name has been edited and is the author's.

use mapwright_gltf::{Node, Scene};
use mapwright_ironlark::rules::DENSE;

use super::marks::unnumbered;

const PREFIX: &str = "fitted_";
/// Unlike each other, so that no usual move or turn leaves the sum as it was.
const WEIGHTS: [f64; 3] = [1.0, 1.618, 0.707];

/// The number of triangles, and a sum of their middle and spread in millimetres.
fn measure(triangles: impl Iterator<Item = [[f64; 3]; 3]>) -> (usize, f64) {
    let along: Vec<f64> =
        triangles.flatten().map(|point| (0..3).map(|i| point[i] * WEIGHTS[i]).sum()).collect();
    let corners = along.len().max(1) as f64;
    let middle = along.iter().sum::<f64>() / corners;
    let spread = along.iter().map(|at| (at - middle).abs()).sum::<f64>() / corners;
    (along.len() / 3, 1000.0 * (middle + 2.3 * spread))
}

/// The name for a fitted mesh with these triangles in the world.
pub(super) fn name(triangles: impl Iterator<Item = [[f64; 3]; 3]>) -> String {
    let (count, sum) = measure(triangles);
    format!("{PREFIX}{count}_{}", sum.round() as i64)
}

/// Whether a fitted collider is as it was made. `None` for any other object.
pub(super) fn is_untouched(scene: &Scene, node: &Node) -> Option<bool> {
    let (count, sum) = unnumbered(&scene[node.mesh?].name, '.').strip_prefix(PREFIX)?.split_once('_')?;
    let (count, sum) = (count.parse::<u64>().ok()?, sum.parse::<i64>().ok()? as f64);
    let is_near = || (measure(scene.triangles(node)).1 - sum).abs() <= 2.0 + 1e-6 * sum.abs();
    Some(scene.triangle_count(node) == count && count <= DENSE && is_near())
}
