//! Which parts of the map's area are taken, so that nothing is written over anything else.

use std::ops::Range;

use super::Pixel;
use crate::inside::edges;

const CELL: f32 = 2.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    Free,
    /// A line runs through. It is written over only for want of a better place.
    Crossed,
    /// A marker is there, which only a finding's number may cover.
    Marked,
    Taken,
    /// A name is there, through which not even a leader runs.
    Written,
}

#[derive(Clone)]
pub(super) struct Space {
    pub corner: Pixel,
    pub size: [f32; 2],
    columns: usize,
    taken: Vec<Use>,
    /// Which cells lie in an area. Empty until a leader needs to know.
    land: Vec<bool>,
}

impl Space {
    pub(super) fn new(corner: Pixel, size: [f32; 2]) -> Self {
        let [columns, rows] = size.map(|side| (side / CELL).ceil() as usize);
        Self { corner, size, columns, taken: vec![Use::Free; columns * rows], land: Vec::new() }
    }

    /// The cells under a box, row by row.
    fn cells(&self, centre: Pixel, size: [f32; 2]) -> impl Iterator<Item = Range<usize>> + use<> {
        let [across, down] = [0, 1].map(|axis| {
            let edge = |side: f32| {
                (centre[axis] - self.corner[axis] + side * size[axis]).clamp(0.0, self.size[axis])
            };
            (edge(-0.5) / CELL) as usize..(edge(0.5) / CELL).ceil() as usize
        });
        let columns = self.columns;
        down.map(move |row| row * columns + across.start..row * columns + across.end)
    }

    pub(super) fn take(&mut self, centre: Pixel, size: [f32; 2], purpose: Use) {
        self.cells(centre, size).flatten().for_each(|cell| self.taken[cell] = self.taken[cell].max(purpose));
    }

    pub(super) fn cross(&mut self, line: &[Pixel]) {
        for (from, to) in line.iter().zip(line.iter().skip(1)) {
            along(*from, *to).for_each(|at| self.take(at, [CELL; 2], Use::Crossed));
        }
    }

    /// The weightiest use under a box, if it is wholly inside and that is no worse than `most`.
    pub(super) fn worst(&self, centre: Pixel, size: [f32; 2], most: Use) -> Option<Use> {
        let is_inside = (0..2).all(|axis| {
            (size[axis] / 2.0..=self.size[axis] - size[axis] / 2.0)
                .contains(&(centre[axis] - self.corner[axis]))
        });
        let mut rows = self.cells(centre, size).filter_map(|row| self.taken[row].iter().copied().max());
        is_inside.then_some(())?;
        rows.try_fold(Use::Free, |worst, row| (row <= most).then_some(worst.max(row)))
    }

    /// Takes the first of the places where a box of that size is wholly inside and free, or else in no worse use than `most`.
    pub(super) fn find(
        &mut self,
        centres: impl Iterator<Item = Pixel> + Clone,
        size: [f32; 2],
        most: Use,
    ) -> Option<Pixel> {
        let first = |most: Use| centres.clone().find(|&centre| self.worst(centre, size, most).is_some());
        let centre = first(Use::Free).or_else(|| first(most))?;
        self.take(centre, size, Use::Taken);
        Some(centre)
    }

    /// Notes what the rings enclose. Each edge flips the cells to its right.
    pub(super) fn set_land(&mut self, rings: impl Iterator<Item = Vec<Pixel>>) {
        let mut land = vec![false; self.taken.len()];
        let in_cells = |at: &Pixel| [0, 1].map(|axis| (at[axis] - self.corner[axis]) / CELL);
        for ring in rings {
            for ([x1, y1], [x2, y2]) in edges(&ring, in_cells) {
                for row in y1.min(y2).ceil() as usize..y1.max(y2).ceil() as usize {
                    let column = (x1 + (x2 - x1) * (row as f32 - y1) / (y2 - y1)).round() as usize;
                    if let Some(cell) =
                        land.get_mut(row * self.columns + column).filter(|_| column < self.columns)
                    {
                        *cell ^= true;
                    }
                }
            }
        }
        for row in land.chunks_mut(self.columns) {
            (1..row.len()).for_each(|column| row[column] ^= row[column - 1]);
        }
        self.land = land;
    }

    /// How much of a box lies in an area, from 0 to 1.
    pub(super) fn land_share(&self, centre: Pixel, size: [f32; 2]) -> f32 {
        let cells = || self.cells(centre, size).flatten();
        cells().filter(|&cell| self.land.get(cell) == Some(&true)).count() as f32
            / cells().count().max(1) as f32
    }
}

/// Points of a line, at most a cell apart.
pub(super) fn along(from: Pixel, to: Pixel) -> impl Iterator<Item = Pixel> {
    let steps = ((to[0] - from[0]).abs().max((to[1] - from[1]).abs()) / CELL).ceil();
    (0..steps as u32)
        .map(move |step| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step as f32 / steps))
}
