//! What lies under water or lava, as the far corners and the flattest ground of an island often do.

use mapwright_gltf::Scene;
use mapwright_ironlark::walk::{Footing, RoomySpot};
use mapwright_ironlark::{is_collider, is_liquid};

/// Pairs of a footing and a triangle that are compared. Past that, only the chosen spots are.
const MOST_PAIRS: usize = 100_000_000;

pub(super) struct Water(Vec<[[f64; 3]; 3]>);

impl Water {
    pub(super) fn of(scene: &Scene) -> Self {
        let mut triangles = Vec::new();
        for node in scene.nodes.iter().filter(|node| !is_collider(node)) {
            let parts = node.mesh.iter().flat_map(|&mesh| &scene[mesh].primitives);
            let liquids = parts.filter(|part| is_liquid(scene, node, part));
            triangles
                .extend(liquids.flat_map(|part| node.placements().flat_map(|matrix| part.corners(matrix))));
        }
        Self(triangles)
    }

    pub(super) fn is_dry(&self, RoomySpot { spot, .. }: &RoomySpot) -> bool {
        !self.covers(spot.position, spot.headroom)
    }

    pub(super) fn drain(&self, footings: &mut Vec<Footing>) {
        if self.0.len().saturating_mul(footings.len()) <= MOST_PAIRS {
            footings.retain(|it| !self.covers(it.position, it.headroom.into()));
        }
    }

    fn covers(&self, [x, y, z]: [f64; 3], headroom: f64) -> bool {
        self.0.iter().filter(|corners| (y..y + headroom).contains(&corners[0][1])).any(|corners| {
            let sides = [0, 1, 2].map(|i| {
                let (from, to) = (corners[i], corners[(i + 1) % 3]);
                (to[0] - from[0]) * (z - from[2]) - (to[2] - from[2]) * (x - from[0])
            });
            sides.iter().all(|&side| side >= 0.0) != sides.iter().all(|&side| side <= 0.0)
        })
    }
}
