//! Triangles with x and z in whole fractions of a cell, so that no sample falls between two that share an edge.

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

/// One mesh at a time, with its vertices on the grid.
#[derive(Default)]
pub(super) struct Placed {
    pub vertices: Vec<Vertex>,
    in_turn: Vec<[u32; 3]>,
}

impl Placed {
    pub(super) fn load(&mut self, mesh: &Mesh, grid: &Grid) {
        let (scale, most) = (f64::from(UNITS) / grid.cell, 2 * FARTHEST * UNITS);
        // Shifted to be positive, a cast rounds it without a call.
        let snap = |metres: f64| ((metres * scale + f64::from(most) + 0.5) as i32).clamp(0, 2 * most) - most;
        self.vertices.clear();
        self.vertices.reserve(mesh.positions.len().min(3 * mesh.triangles.len()));
        mesh.for_each_point(|point @ [x, y, z]| {
            let y = if is_usable(point) { y as f32 + 0.0 } else { f32::NAN };
            self.vertices.push(Vertex { x: snap(x - grid.origin[0]), z: snap(z - grid.origin[1]), y });
        });
        if mesh.is_sparse() {
            let more = self.in_turn.len() as u32..mesh.triangles.len() as u32;
            self.in_turn.extend(more.map(|index| [0, 1, 2].map(|corner| 3 * index + corner)));
        }
    }

    /// The triangles of the mesh that was loaded, as indices into [`vertices`](Self::vertices).
    pub(super) fn triangles<'a>(&'a self, mesh: &Mesh<'a>) -> &'a [[u32; 3]] {
        if mesh.is_sparse() { &self.in_turn[..mesh.triangles.len()] } else { mesh.triangles }
    }

    #[inline]
    pub(super) fn corners(&self, [a, b, c]: [u32; 3]) -> Option<[Vertex; 3]> {
        let vertex = |index: u32| self.vertices.get(index as usize).copied();
        Some([vertex(a)?, vertex(b)?, vertex(c)?])
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Triangle {
    /// In the order that puts the inside on the positive side of each edge.
    pub corners: [Vertex; 3],
    /// Whether the mesh has them in the other order, which is that of a face that looks up.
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
    pub(super) fn new(corners @ [a, b, c]: [Vertex; 3], gait: &Gait) -> Option<Self> {
        let (area, [x, z]) = normal(corners);
        let (tilt, most) = (x * x + z * z, area as f64 * f64::from(gait.rise / UNITS as f32));
        let corners = if area < 0 { [a, c, b] } else { corners };
        (tilt + most * most > 0.0).then_some(Self {
            corners,
            is_reversed: area < 0,
            is_steep: tilt > most * most,
        })
    }

    /// `None` if it is upright, and so covers no point.
    #[inline]
    pub(super) fn face(&self) -> Option<Face> {
        let (area, rise) = normal(self.corners);
        let [a, b, c] = self.corners;
        let (low, high) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
        (area != 0).then(|| Face {
            corners: self.corners,
            gradient: rise.map(|part| part / area as f64),
            low,
            high,
        })
    }
}

/// A triangle that covers some ground.
pub(super) struct Face {
    corners: [Vertex; 3],
    gradient: [f64; 2],
    low: f32,
    high: f32,
}

impl Face {
    /// For each edge, a number that is negative if the point lies outside it, and what one unit along x adds.
    /// A point on an edge belongs to one of the triangles on its two sides.
    #[inline]
    pub(super) fn sides(&self, x: i32, z: i32) -> [(i64, i64); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)].map(|(from, to)| {
            let (across, down) = (i64::from(to.x - from.x), i64::from(to.z - from.z));
            let owns_edge = down > 0 || down == 0 && across < 0;
            (across * i64::from(z - from.z) - down * i64::from(x - from.x) - i64::from(!owns_edge), -down)
        })
    }

    #[inline]
    pub(super) fn covers(&self, x: i32, z: i32) -> bool {
        let [a, b, c] = self.sides(x, z);
        (a.0 | b.0 | c.0) >= 0
    }

    #[inline]
    pub(super) fn height(&self, x: i32, z: i32) -> f32 {
        let from = self.corners[0];
        let rise = self.gradient[0] * f64::from(x - from.x) + self.gradient[1] * f64::from(z - from.z);
        let height = (f64::from(from.y) + rise) as f32;
        if height < self.low {
            self.low
        } else if height > self.high {
            self.high
        } else {
            height
        }
    }
}
