//! One hole, measured.

use std::collections::BTreeMap;

use super::search::Hollow;
use super::{Drawn, LEEWAY};
use crate::Patch;
use crate::spots::squared_distance;

/// A drawn floor that a body can walk onto, and through which it then falls by over 1 m.
///
/// A roof or a backdrop below a ledge is none. Nor is a long rim beside the solid ground: up to 2 m of a mesh
/// that is mostly solid, or 1 m of any other.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hole {
    /// The point of it that is nearest to its middle.
    pub position: [f64; 3],
    /// Its square metres.
    pub area: f64,
    /// The metres from `position` down to something solid, if there is anything.
    pub depth: Option<f64>,
    /// The indices of the drawn meshes that it is part of, from the one with the most of it.
    pub meshes: Vec<usize>,
    /// Its shape.
    pub patches: Vec<Patch>,
}

impl Drawn<'_> {
    /// `None` if too little of the floor is deep enough.
    pub(super) fn hole(&self, mut floor: Vec<Hollow>) -> Option<Hole> {
        floor.retain(|hollow| hollow.depth > LEEWAY);
        let patches: Vec<Patch> =
            floor.iter().map(|hollow| self.grid.patch(hollow.column, self.height(hollow.sample))).collect();
        let centre =
            |&Patch { min, size, height }: &Patch| [min[0] + size / 2.0, height, min[1] + size / 2.0];
        let (mut area, mut moment) = (0.0, [0.0; 3]);
        for patch in &patches {
            let (own, [x, y, z]) = (patch.size * patch.size, centre(patch));
            (area, moment) = (area + own, [moment[0] + x * own, moment[1] + y * own, moment[2] + z * own]);
        }
        if area < 2.0 * self.ground.body.radius * self.ground.body.radius {
            return None;
        }
        let middle = moment.map(|part| part / area);
        let distances = patches.iter().map(|patch| squared_distance(middle, centre(patch))).enumerate();
        let (index, _) = distances.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let (nearest, Patch { min, size, height }, mut shares) =
            (floor[index], patches[index], self.shares(&floor));
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let depth = nearest.depth + self.ground.field.doubt(self.grid.cell_of(nearest.column));
        Some(Hole {
            position: [
                middle[0].clamp(min[0], min[0] + size),
                height,
                middle[2].clamp(min[1], min[1] + size),
            ],
            area,
            depth: depth.is_finite().then_some(depth.into()),
            meshes: shares.into_iter().map(|(mesh, _)| mesh as usize).collect(),
            patches,
        })
    }

    /// The area that each mesh has of a floor.
    pub(super) fn shares(&self, floor: &[Hollow]) -> Vec<(u32, f64)> {
        let mut shares = BTreeMap::<u32, f64>::new();
        for run in floor.chunk_by(|a, b| self.mesh(a.sample) == self.mesh(b.sample)) {
            *shares.entry(self.mesh(run[0].sample)).or_default() +=
                run.iter().map(|hollow| self.grid.area(hollow.column)).sum::<f64>();
        }
        shares.into_iter().collect()
    }
}
