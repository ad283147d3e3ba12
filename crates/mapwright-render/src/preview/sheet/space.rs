//! Which parts of the map's area are taken, so that nothing is written over anything else.

use std::ops::Range;

use super::Pixel;

const CELL: f32 = 2.0;

pub(super) struct Space {
    pub corner: Pixel,
    pub size: [f32; 2],
    columns: usize,
    taken: Vec<bool>,
}

impl Space {
    pub(super) fn new(corner: Pixel, size: [f32; 2]) -> Self {
        let [columns, rows] = size.map(|side| (side / CELL).ceil() as usize);
        Self { corner, size, columns, taken: vec![false; columns * rows] }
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

    pub(super) fn take(&mut self, centre: Pixel, size: [f32; 2]) {
        self.cells(centre, size).for_each(|row| self.taken[row].fill(true));
    }

    /// Takes the first of the places where a box of that size is free and wholly inside.
    pub(super) fn find(&mut self, centres: impl IntoIterator<Item = Pixel>, size: [f32; 2]) -> Option<Pixel> {
        let centre = centres.into_iter().find(|&centre| {
            let is_inside = (0..2).all(|axis| {
                (size[axis] / 2.0..=self.size[axis] - size[axis] / 2.0)
                    .contains(&(centre[axis] - self.corner[axis]))
            });
            is_inside && self.cells(centre, size).all(|row| !self.taken[row].contains(&true))
        })?;
        self.take(centre, size);
        Some(centre)
    }
}
