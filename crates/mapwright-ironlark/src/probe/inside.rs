//! Whether a mesh surrounds a point. It may be open, as the pieces of asset kits are at the bottom, and it may be a
//! room whose faces look inwards.

use std::f64::consts::FRAC_1_SQRT_2 as DIAGONAL;

use mapwright_gltf::Matrix;

use super::tree::Slabs;
use super::{Hit, Placement, Surfaces, triangle};
use crate::{Bounds, Error};

/// Level directions, as x and z. The opposite of each is four further on.
const WAYS: [[f64; 2]; 8] = [
    [1.0, 0.0],
    [DIAGONAL, DIAGONAL],
    [0.0, 1.0],
    [-DIAGONAL, DIAGONAL],
    [-1.0, 0.0],
    [-DIAGONAL, -DIAGONAL],
    [0.0, -1.0],
    [DIAGONAL, -DIAGONAL],
];
/// Metres across the widest thing without a top that is a pillar, and not a fence.
pub(crate) const PILLAR: f64 = 4.0;

/// How a mesh surrounds a point, from the weakest case on.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Shell {
    /// From above, and on half of the sides or more.
    Partial,
    /// Closely on all sides, and not from above.
    Tube,
    /// From above and on all sides, with openings elsewhere.
    Open,
    Closed,
}

#[derive(Clone, Copy)]
pub(crate) struct Enclosure<'a> {
    pub shell: Shell,
    /// The way out upwards.
    pub top: Hit<'a>,
    pub bounds: Bounds,
    /// Where a level line from the point first meets the mesh, in each of eight directions.
    pub sides: [Option<[f64; 3]>; 8],
}

/// What a line from a point passes through.
#[derive(Clone, Copy)]
pub(super) struct Crossings {
    /// The faces that it meets from behind, less those that it meets from the front.
    pub outwards: i64,
    /// The coordinate along the line of the first.
    pub first: f64,
}

impl Crossings {
    pub(super) const NONE: Self = Self { outwards: 0, first: f64::INFINITY };

    /// A mirroring transform reverses the corners of each face.
    pub(super) fn add(&mut self, at: f64, turn: i64, is_mirrored: bool) {
        self.outwards += if is_mirrored { turn } else { -turn };
        self.first = self.first.min(at);
    }
}

impl<'a> Surfaces<'a> {
    /// How one placement surrounds the point, given what lies `above` it.
    pub(super) fn enclosure(
        &mut self,
        index: usize,
        point: [f64; 3],
        above: Crossings,
    ) -> Result<Option<Enclosure<'a>>, Error> {
        let Placement { node, mesh, bounds, .. } = self.placements[index];
        let is_narrow = [0, 2].iter().any(|&axis| bounds.max[axis] - bounds.min[axis] <= PILLAR * 1.5);
        let is_between = bounds.min[1] <= point[1] && point[1] < bounds.max[1];
        if !is_between || above.outwards == 0 && !(is_narrow && above.first.is_infinite()) {
            return Ok(None);
        }
        let (mut sides, mut outwards, mut widths) = ([None; 8], 0, [0.0; 4]);
        for (side, way) in WAYS.into_iter().enumerate() {
            let crossings = self.along(index, point, way)?;
            outwards += usize::from(crossings.outwards > 0);
            widths[side % 4] += crossings.first;
            let first = [point[0] + way[0] * crossings.first, point[1], point[2] + way[1] * crossings.first];
            sides[side] = crossings.first.is_finite().then_some(first);
        }
        let is_covered = above.outwards > 0;
        let shell = if above.outwards != 0 && self.seams(mesh).hold(above.outwards) {
            // Some faces may be flipped, so most of them decide between a solid and a room.
            (outwards + usize::from(is_covered) > 4).then_some(Shell::Closed)
        } else if is_covered {
            (outwards >= 4).then_some(if outwards == 8 { Shell::Open } else { Shell::Partial })
        } else {
            (outwards == 8 && widths.iter().any(|&width| width <= PILLAR)).then_some(Shell::Tube)
        };
        let top = Hit { height: above.first.min(bounds.max[1]), node };
        Ok(shell.map(|shell| Enclosure { shell, top, bounds, sides }))
    }

    /// Turns the world so that the level line from the point becomes a vertical.
    fn along(&mut self, index: usize, point: [f64; 3], [x, z]: [f64; 2]) -> Result<Crossings, Error> {
        let Placement { mesh, matrix, .. } = self.placements[index];
        let turn = Matrix { axes: [[-z, x, 0.0], [0.0, 0.0, 1.0], [x, z, 0.0]], translation: [0.0; 3] };
        let (matrix, mut crossings) =
            (turn * Matrix::from_translation(point.map(|part| -part)) * matrix, Crossings::NONE);
        let (line, is_mirrored) =
            (Slabs::upright([0.0; 2], 0.0, [0.0, f64::INFINITY], &matrix), matrix.determinant() < 0.0);
        self.visit(mesh, &matrix, &line, |corners| {
            if let Some((distance, turn)) =
                triangle::meet(corners, [0.0; 3]).filter(|&(distance, _)| distance > 0.0)
            {
                crossings.add(distance, turn, is_mirrored);
            }
        })?;
        Ok(crossings)
    }
}
