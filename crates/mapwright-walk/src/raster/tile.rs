//! The columns of one detailed tile at a time.

use std::ops::Range;

use super::cover::{bounds, margin};
use super::triangle::{BITS, Triangle, UNITS};
use super::{Obstacle, Surface};
use crate::footprint::Footprint;
use crate::gait::{Gait, NEAR};
use crate::grid::{Cell, Grid};

pub(super) struct Tile {
    /// Columns along it.
    side: i32,
    /// A column is two to this power of units wide.
    bits: u32,
    /// Units from its corner to the first sample, along x and along z.
    first: i32,
    columns: Vec<(Vec<Surface>, Vec<Obstacle>)>,
}

impl Tile {
    pub(super) fn new(grid: &Grid) -> Self {
        let (side, first) = (1 << grid.split(), (1 << grid.grain) / 2 * UNITS + UNITS / 2);
        Self {
            side,
            bits: BITS + grid.grain,
            first,
            columns: vec![Default::default(); (side * side) as usize],
        }
    }

    /// Along x and z, the first sample of the tile at `corner`, and the columns whose samples lie within the bounds.
    #[inline]
    fn within(&self, corner: Cell, [min, max]: [Cell; 2]) -> [(i32, Range<i32>); 2] {
        let along = |i: usize| {
            let first = corner[i] * UNITS + self.first;
            (
                first,
                (((min[i] - first - 1) >> self.bits) + 1).max(0)
                    ..(((max[i] - first) >> self.bits) + 1).min(self.side),
            )
        };
        [along(0), along(1)]
    }

    /// Gives the columns that it tried.
    pub(super) fn add_surface(&mut self, corner: Cell, triangle: &Triangle, surface: Surface) -> usize {
        let [(left, across), (top, down)] = self.within(corner, bounds(&triangle.corners, 0));
        let Some(face) = (!across.is_empty() && !down.is_empty()).then(|| triangle.face()).flatten() else {
            return 0;
        };
        let (x, mut cells) = (left + (across.start << self.bits), down.len());
        for row in down {
            let z = top + (row << self.bits);
            let covered = triangle.covered(x, z, self.bits, across.len() as i32);
            let columns = &mut self.columns[(row * self.side + across.start) as usize..][..across.len()];
            cells += covered.len();
            let columns = &mut columns[covered.start as usize..covered.end as usize];
            if let Some(height) = face.level() {
                columns.iter_mut().for_each(|(surfaces, _)| surfaces.push(Surface { height, ..surface }));
                continue;
            }
            for (index, (surfaces, _)) in covered.zip(columns) {
                surfaces.push(Surface { height: face.height(x + (index << self.bits), z), ..surface });
            }
        }
        cells
    }

    /// Gives the columns that it tried. They must be one cell wide.
    pub(super) fn add_wall(&mut self, corner: Cell, triangle: &Triangle, gait: &Gait) -> usize {
        let [(left, across), (top, down)] = self.within(corner, bounds(&triangle.corners, margin(gait)));
        let cells = |units: i32| f64::from(units) / f64::from(UNITS);
        let corners = triangle.corners.map(|at| [cells(at.x - left), at.y.into(), cells(at.z - top)]);
        let footprint = Footprint::new(corners, gait.radius);
        let mut tried = down.len();
        for row in down {
            let [from, to] = footprint.across(row.into());
            for column in across.start.max(from as i32)..across.end.min((to + 1.0) as i32) {
                tried += 1;
                let Some(part) = footprint.at([column.into(), row.into()]) else { continue };
                let stairs = if part.distance > NEAR { part.distance * gait.rise_of_stairs } else { 0.0 };
                let (from, to) = (part.low as f32 - gait.height, (part.high - stairs) as f32 - gait.step);
                if from < to {
                    self.columns[(row * self.side + column) as usize].1.push(Obstacle { from, to });
                }
            }
        }
        tried
    }

    /// Shows `each` the columns in turn, empties them, and adds up what it gives.
    #[inline]
    pub(super) fn drain(&mut self, mut each: impl FnMut(&mut [Surface], &mut [Obstacle]) -> usize) -> usize {
        let mut sum = 0;
        for (surfaces, obstacles) in &mut self.columns {
            sum += each(surfaces, obstacles);
            surfaces.clear();
            obstacles.clear();
        }
        sum
    }
}
