//! What each format says of its ground, its starting places and its sun.

#[cfg(feature = "coilbox")]
mod coilbox;
#[cfg(feature = "league")]
mod league;

use mapwright_gltf::{Bounds, Primitive, Scene};
use mapwright_manifest::ironlark::Environment;

use super::field::Field;

/// A map in metres.
pub(super) struct Site {
    /// What the colliders should follow.
    pub ground: Field,
    /// The highest drawn surface.
    pub top: Field,
    /// The box around all that is drawn.
    pub bounds: Bounds,
    pub starts: Starts,
    pub environment: Environment,
    pub description: String,
}

pub(super) enum Starts {
    /// As near as can be to each of these points.
    Near(Vec<[f64; 2]>),
    /// At two far ends of the largest stretch of level ground, among the spots that are marked open.
    Apart(Vec<bool>),
}

/// The triangles of the parts that `keep` picks, anticlockwise from the front.
fn faces(scene: &Scene, keep: impl Fn(&Primitive) -> bool + Copy) -> impl Iterator<Item = [[f64; 3]; 3]> {
    let placed = scene.nodes.iter().filter_map(|node| Some((&scene[node.mesh?], node.world)));
    placed.flat_map(move |(mesh, matrix)| {
        let is_mirrored = matrix.determinant() < 0.0;
        let corners =
            mesh.primitives.iter().filter(move |part| keep(part)).flat_map(move |part| part.corners(matrix));
        corners.map(move |[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] })
    })
}
