//! The space around a mesh, cut along its main planes into cells that are solid or not.

use std::array::from_fn;

use glam::DVec3;

use crate::colliders::geometry::{Aabb, steps};
use crate::colliders::mesh::Mesh;

const MOST_CELLS: usize = 4_096;
/// Metres within which two planes are one.
const SAME: f64 = 0.02;

type Cell = [usize; 3];

pub(super) struct Grid {
    /// For each axis, the borders of the cells in rising order.
    cuts: [Vec<f64>; 3],
    solid: Vec<bool>,
}

impl Grid {
    /// Planes within `margin` of the mesh's outside make no cut.
    pub(super) fn new(
        mesh: &Mesh,
        tolerance: f64,
        margin: f64,
        is_solid: impl Fn(DVec3) -> bool,
    ) -> Option<Self> {
        let Aabb { min, mut max } = mesh.bounds();
        // A floor's top is where most of it is, whatever pebbles lie on it.
        let ground = (max.x - min.x) * (max.z - min.z);
        let floor = planes(mesh, 1, |part| part > 0.98).into_iter().next();
        if let Some((height, _)) = floor.filter(|&(at, area)| area > 0.4 * ground && max.y - at < tolerance) {
            max.y = height.max(min.y);
        }
        let cuts: [Vec<f64>; 3] = from_fn(|axis| {
            let (low, high) = (min[axis], max[axis]);
            let planes = planes(mesh, axis, |part| part.abs() > 0.98);
            let least = (0.01 * planes.iter().map(|plane| plane.1).sum::<f64>()).min(0.1);
            let mut cuts = vec![low, high];
            for (at, _) in planes.into_iter().filter(|plane| plane.1 >= least).take(MOST_CELLS / 32) {
                if at - low > margin
                    && high - at > margin
                    && cuts.iter().all(|it| (it - at).abs() > 2.0 * SAME)
                {
                    cuts.push(at);
                }
            }
            cuts.sort_by(f64::total_cmp);
            cuts
        });
        let mut grid = Self { cuts, solid: Vec::new() };
        if grid.counts().iter().product::<usize>() > MOST_CELLS.min(8 * mesh.len()) {
            return None;
        }
        grid.solid = grid.cells().map(|cell| is_solid(grid.span(cell, cell).centre())).collect();
        Some(grid)
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.span([0; 3], self.counts().map(|count| count - 1))
    }

    pub(super) fn is_solid_at(&self, point: DVec3) -> bool {
        self.is_solid(from_fn(|axis| {
            self.cuts[axis].partition_point(|&cut| cut <= point[axis]).wrapping_sub(1)
        }))
    }

    /// The solid cells, joined into few boxes: upwards first, so that a wall is one from floor to top.
    pub(super) fn boxes(&self) -> Vec<Aabb> {
        let (mut left, mut boxes) = (self.solid.clone(), Vec::new());
        for first in self.cells() {
            if !left[self.index(first)] {
                continue;
            }
            let mut last = first;
            for axis in [1, 0, 2] {
                while last[axis] + 1 < self.counts()[axis] {
                    let (mut from, mut to) = (first, last);
                    (from[axis], to[axis]) = (last[axis] + 1, last[axis] + 1);
                    if !between(from, to).all(|cell| left[self.index(cell)]) {
                        break;
                    }
                    last = to;
                }
            }
            between(first, last).for_each(|cell| left[self.index(cell)] = false);
            boxes.push(self.span(first, last));
        }
        boxes
    }

    /// The sides of solid cells that face empty space, but for the underside, which is seldom drawn.
    pub(super) fn outside(&self) -> impl Iterator<Item = Mesh> {
        let sides =
            self.solid_cells().flat_map(|cell| (0..6).map(move |side| (cell, side / 2, side % 2 == 1)));
        sides.filter_map(|(cell, axis, is_high)| {
            let mut next = cell;
            next[axis] = if is_high { cell[axis] + 1 } else { cell[axis].wrapping_sub(1) };
            let is_underside = axis == 1 && !is_high && cell[1] == 0;
            (!self.is_solid(next) && !is_underside).then(|| Mesh::side(&self.span(cell, cell), axis, is_high))
        })
    }

    pub(super) fn underside(&self) -> impl Iterator<Item = Mesh> {
        self.solid_cells()
            .filter(|cell| cell[1] == 0)
            .map(|cell| Mesh::side(&self.span(cell, cell), 1, false))
    }

    fn counts(&self) -> Cell {
        from_fn(|axis| self.cuts[axis].len() - 1)
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        between([0; 3], self.counts().map(|count| count - 1))
    }

    fn solid_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self.is_solid(cell))
    }

    fn index(&self, [x, y, z]: Cell) -> usize {
        let [across, _, deep] = self.counts();
        (y * deep + z) * across + x
    }

    fn is_solid(&self, cell: Cell) -> bool {
        (0..3).all(|axis| cell[axis] < self.counts()[axis]) && self.solid[self.index(cell)]
    }

    fn span(&self, first: Cell, last: Cell) -> Aabb {
        Aabb {
            min: DVec3::from_array(from_fn(|axis| self.cuts[axis][first[axis]])),
            max: DVec3::from_array(from_fn(|axis| self.cuts[axis][last[axis] + 1])),
        }
    }
}

/// The cells from one to another, the lowest first.
fn between(first: Cell, last: Cell) -> impl Iterator<Item = Cell> {
    let along = move |axis: usize| first[axis]..=last[axis];
    along(1).flat_map(move |y| along(2).flat_map(move |z| along(0).map(move |x| [x, y, z])))
}

/// The place and the area of each plane across an axis, the largest first. `faces` is given the normal's part
/// along the axis.
fn planes(mesh: &Mesh, axis: usize, faces: impl Fn(f64) -> bool) -> Vec<(f64, f64)> {
    let across = mesh.faces().filter(|face| faces(face.normal()[axis]));
    let mut all: Vec<_> = across.map(|face| (face.centre()[axis], face.area())).collect();
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    let largest_first = |a: &(f64, f64), b: &(f64, f64)| b.1.total_cmp(&a.1);
    let mut planes: Vec<_> = (all.chunk_by(|a, b| steps(a.0, SAME) == steps(b.0, SAME)))
        .filter_map(|same| {
            Some((same.iter().copied().min_by(largest_first)?.0, same.iter().map(|it| it.1).sum()))
        })
        .collect();
    planes.sort_by(largest_first);
    planes
}
