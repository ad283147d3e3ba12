//! Triangles with x and z in whole fractions of a cell, so that no sample falls between two that share an edge.

use std::ops::Range;

use super::Surface;
use crate::Mesh;
use crate::gait::Gait;
use crate::grid::{FARTHEST, Grid};
use crate::mesh::is_usable;

/// A cell has two to this power of units.
pub(super) const BITS: u32 = 10;
pub(super) const UNITS: i32 = 1 << BITS;

#[derive(Clone, Copy, Default)]
pub(super) struct Vertex {
    pub x: i32,
    pub z: i32,
    /// In metres. Not a number for a vertex that is passed over.
    pub y: f32,
}

/// Puts the vertices of one mesh on the grid.
pub(super) struct Placer<'a> {
    mesh: &'a Mesh<'a>,
    origin: [f64; 2],
    units_per_metre: f64,
}

impl<'a> Placer<'a> {
    pub(super) fn new(mesh: &'a Mesh<'a>, grid: &Grid) -> Self {
        Self { mesh, origin: grid.origin, units_per_metre: f64::from(UNITS) / grid.cell }
    }

    #[inline(always)]
    pub(super) fn place(&self, position: [f32; 3]) -> Vertex {
        const MOST: f64 = (2 * FARTHEST * UNITS) as f64;
        /// Adding this leaves a number rounded in the low bits, without a call.
        const ROUND: f64 = (3_u64 << 51) as f64;
        let point @ [x, y, z] = self.mesh.place(position);
        let snap =
            |metres: f64| ((metres * self.units_per_metre).clamp(-MOST, MOST) + ROUND).to_bits() as i32;
        match is_usable(point) {
            true => Vertex { x: snap(x - self.origin[0]), z: snap(z - self.origin[1]), y: y as f32 + 0.0 },
            false => Vertex { x: 0, z: 0, y: f32::NAN },
        }
    }

    #[inline]
    pub(super) fn corners(&self, [a, b, c]: [u32; 3]) -> [Vertex; 3] {
        [
            self.place(self.mesh.position(a)),
            self.place(self.mesh.position(b)),
            self.place(self.mesh.position(c)),
        ]
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Triangle {
    pub corners: [Vertex; 3],
    /// Whether they have the order of a face that looks up, which puts the inside on the negative side of each edge.
    pub is_reversed: bool,
    pub is_steep: bool,
}

/// Twice the area seen from above, with a sign, and that times the rise along x and along z.
#[inline]
fn normal([a, b, c]: [Vertex; 3]) -> (i64, [f64; 2]) {
    let [ux, uz, vx, vz] = [b.x - a.x, b.z - a.z, c.x - a.x, c.z - a.z];
    let (uy, vy) = (f64::from(b.y) - f64::from(a.y), f64::from(c.y) - f64::from(a.y));
    let area = i64::from(ux) * i64::from(vz) - i64::from(uz) * i64::from(vx);
    (area, [uy * f64::from(vz) - vy * f64::from(uz), vy * f64::from(ux) - uy * f64::from(vx)])
}

impl Triangle {
    /// `None` for one without area or with an unusable corner.
    #[inline]
    pub(super) fn new(corners: [Vertex; 3], gait: &Gait) -> Option<Self> {
        let (area, [x, z]) = normal(corners);
        let (tilt, most) = (x * x + z * z, area as f64 * f64::from(gait.rise / UNITS as f32));

        (tilt + most * most > 0.0).then_some(Self {
            corners,
            is_reversed: area < 0,
            is_steep: tilt > most * most,
        })
    }

    /// What it is to the columns that it covers, but for the height.
    #[inline]
    pub(super) fn surface(&self, mesh: usize, is_mirrored: bool) -> Surface {
        Surface {
            height: 0.0,
            mesh: mesh as u32,
            faces_up: self.is_reversed != is_mirrored,
            is_steep: self.is_steep,
        }
    }

    /// For each edge, a number that is negative if the point lies outside it, and what one unit along x adds.
    /// A point on an edge belongs to one of the triangles on its two sides.
    #[inline]
    fn sides(&self, x: i32, z: i32) -> [(i64, i64); 3] {
        let [a, b, c] = self.corners;
        let (b, c) = if self.is_reversed { (c, b) } else { (b, c) };
        let side = |from: Vertex, to: Vertex| {
            let (across, down) = (i64::from(to.x - from.x), i64::from(to.z - from.z));
            let owns_edge = (down > 0) | (down == 0) & (across < 0);
            (across * i64::from(z - from.z) - down * i64::from(x - from.x) - i64::from(!owns_edge), -down)
        };
        [side(a, b), side(b, c), side(c, a)]
    }

    #[inline]
    pub(super) fn covers(&self, x: i32, z: i32) -> bool {
        let [a, b, c] = self.sides(x, z);
        (a.0 | b.0 | c.0) >= 0
    }

    /// Which of so many points it covers, in a row from `x`, `z` on with two to the power `bits` of units between them.
    #[inline]
    pub(super) fn covered(&self, x: i32, z: i32, bits: u32, points: i32) -> Range<i32> {
        let (mut from, mut to) = (0, i64::from(points));
        for (first, per_unit) in self.sides(x, z) {
            let step = per_unit << bits;
            match (first >= 0, first + step * i64::from(points - 1) >= 0) {
                (true, true) => {}
                (false, false) => return 0..0,
                (true, false) => to = to.min(first / -step + 1),
                (false, true) => from = from.max((step - first - 1) / step),
            }
        }
        from as i32..to.max(from) as i32
    }

    /// `None` if it is upright, and so covers no point.
    #[inline]
    pub(super) fn face(&self) -> Option<Face> {
        let (area, rise) = normal(self.corners);
        let [a, b, c] = self.corners;
        let (low, high) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
        (area != 0).then(|| Face {
            from: a,
            gradient: [rise[0] / area as f64, rise[1] / area as f64],
            low,
            high,
        })
    }
}

/// The plane of a triangle that covers some ground.
pub(super) struct Face {
    from: Vertex,
    gradient: [f64; 2],
    low: f32,
    high: f32,
}

impl Face {
    /// Its height, if that is the same everywhere.
    #[inline]
    pub(super) fn level(&self) -> Option<f32> {
        (self.low == self.high).then_some(self.low)
    }

    #[inline]
    pub(super) fn height(&self, x: i32, z: i32) -> f32 {
        let from = self.from;
        let rise = self.gradient[0] * f64::from(x - from.x) + self.gradient[1] * f64::from(z - from.z);
        let height = (f64::from(from.y) + rise) as f32;
        let height = if height < self.low { self.low } else { height };
        if height > self.high { self.high } else { height }
    }
}
