//! Heights at evenly spaced spots over a rectangle.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use crate::convert::limits::within;
use crate::convert::{Error, Limits};

/// Cells along each side. Thinning needs a power of two.
pub(super) const CELLS: usize = 256;
/// Spots along each side. They are numbered row by row.
pub(super) const SIDE: usize = CELLS + 1;
pub(super) const SPOTS: usize = SIDE * SIDE;
/// The height of a spot that has nothing on it.
pub(super) const NOTHING: f64 = f64::NEG_INFINITY;
/// The metres that a side may have.
const WALKABLE: RangeInclusive<f64> = 2.0..=100_000.0;
/// The share of a triangle by which a spot may miss it, so that none falls through a seam.
const SLACK: f64 = 1e-5;

/// A rectangle in X and Z, in metres.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub min: [f64; 2],
    pub max: [f64; 2],
}

impl Area {
    pub(super) fn size(self) -> [f64; 2] {
        [0, 1].map(|axis| self.max[axis] - self.min[axis])
    }

    pub(super) fn cell(self) -> [f64; 2] {
        self.size().map(|side| side / CELLS as f64)
    }

    pub(super) fn walkable(self) -> Result<Self, Error> {
        let size = self.size();
        if size.iter().all(|side| WALKABLE.contains(side)) { Ok(self) } else { Err(Error::Size(size)) }
    }

    pub(super) fn overlap(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].max(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].min(other.max[axis])),
        }
    }

    /// The point that far along each side, from 0 to 1.
    pub(super) fn at(self, share: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.min[axis] + share[axis] * self.size()[axis])
    }

    pub(super) fn spot(self, spot: usize) -> [f64; 2] {
        self.at([spot % SIDE, spot / SIDE].map(|steps| steps as f64 / CELLS as f64))
    }
}

#[derive(Clone)]
pub(super) struct Field {
    pub area: Area,
    pub heights: Vec<f64>,
}

impl Field {
    pub(super) fn sample(area: Area, height: impl Fn([f64; 2]) -> f64) -> Self {
        Self { area, heights: (0..SPOTS).map(|spot| height(area.spot(spot))).collect() }
    }

    /// At each spot, the highest of the triangles that face upwards and are not above its `ceiling`.
    pub(super) fn top(
        area: Area,
        triangles: impl Iterator<Item = [[f64; 3]; 3]>,
        ceiling: impl Fn(usize) -> f64,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let (mut heights, cell, mut steps) = (vec![NOTHING; SPOTS], area.cell(), 0);
        for corners in triangles {
            let corners =
                corners.map(|[x, y, z]| [(x - area.min[0]) / cell[0], y, (z - area.min[1]) / cell[1]]);
            steps += 1 + cover(corners, |spot, height| {
                if height > heights[spot] && height <= ceiling(spot) {
                    heights[spot] = height;
                }
            });
            within(steps, limits.max_ground_steps, "steps", "max_ground_steps")?;
        }
        Ok(Self { area, heights })
    }

    /// Gives each empty spot the height of the nearest one that has any.
    pub(super) fn filled(mut self) -> Result<Self, Error> {
        let mut front: VecDeque<_> = (0..SPOTS).filter(|&spot| self.heights[spot] != NOTHING).collect();
        if front.is_empty() {
            return Err(Error::NoGround);
        }
        while let Some(spot) = front.pop_front() {
            for next in beside(spot) {
                if self.heights[next] == NOTHING {
                    self.heights[next] = self.heights[spot];
                    front.push_back(next);
                }
            }
        }
        Ok(self)
    }

    pub(super) fn point(&self, spot: usize) -> [f64; 3] {
        let [x, z] = self.area.spot(spot);
        [x, self.heights[spot], z]
    }
}

/// The four spots around one, or fewer at an edge.
pub(super) fn beside(spot: usize) -> impl Iterator<Item = usize> {
    let (column, row) = (spot % SIDE, spot / SIDE);
    let before = [(column > 0).then(|| spot - 1), (row > 0).then(|| spot - SIDE)];
    before
        .into_iter()
        .chain([(column < CELLS).then_some(spot + 1), (row < CELLS).then_some(spot + SIDE)])
        .flatten()
}

/// Visits the spots under a triangle that faces upwards, whose X and Z are in cells. Gives the number tested.
fn cover([a, b, c]: [[f64; 3]; 3], mut visit: impl FnMut(usize, f64)) -> u64 {
    let turn = |p: [f64; 3], q: [f64; 3], x: f64, z: f64| (p[2] - z) * (q[0] - x) - (p[0] - x) * (q[2] - z);
    let whole = turn(b, c, a[0], a[2]);
    if whole <= 0.0 {
        return 0;
    }
    let [columns, rows] = [0, 2].map(|axis| {
        let (low, high) = (a[axis].min(b[axis]).min(c[axis]), a[axis].max(b[axis]).max(c[axis]));
        (low - 0.01).ceil() as usize..((high + 1.01) as usize).min(SIDE)
    });
    for row in rows.clone() {
        for column in columns.clone() {
            let shares = [(b, c), (c, a), (a, b)].map(|(p, q)| turn(p, q, column as f64, row as f64) / whole);
            if shares.iter().all(|&share| share >= -SLACK) {
                visit(row * SIDE + column, a[1] + shares[1] * (b[1] - a[1]) + shares[2] * (c[1] - a[1]));
            }
        }
    }
    (rows.len() * columns.len()) as u64
}
