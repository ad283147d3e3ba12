//! Which parts of the map's area are taken, so that nothing is written over anything else.

use std::ops::Range;

use super::Pixel;

const CELL: f32 = 2.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    Free,
    /// A line runs through. It is written over only for want of a better place.
    Crossed,
    /// A marker is there, which only a finding's number may cover.
    Marked,
    Taken,
}

pub(super) struct Space {
    pub corner: Pixel,
    pub size: [f32; 2],
    columns: usize,
    taken: Vec<Use>,
}

impl Space {
    pub(super) fn new(corner: Pixel, size: [f32; 2]) -> Self {
        let [columns, rows] = size.map(|side| (side / CELL).ceil() as usize);
        Self { corner, size, columns, taken: vec![Use::Free; columns * rows] }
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
            let steps = ((to[0] - from[0]).abs().max((to[1] - from[1]).abs()) / (2.0 * CELL)).ceil();
            for step in 0..steps as u32 {
                let at = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step as f32 / steps);
                self.take(at, [CELL; 2], Use::Crossed);
            }
        }
    }

    /// Takes the first of the places where a box of that size is wholly inside and free, or else in no worse use than `most`.
    pub(super) fn find(
        &mut self,
        centres: impl Iterator<Item = Pixel> + Clone,
        size: [f32; 2],
        most: Use,
    ) -> Option<Pixel> {
        let fits = |centre: Pixel, most: Use| {
            let is_inside = (0..2).all(|axis| {
                (size[axis] / 2.0..=self.size[axis] - size[axis] / 2.0)
                    .contains(&(centre[axis] - self.corner[axis]))
            });
            is_inside && self.cells(centre, size).flatten().all(|cell| self.taken[cell] <= most)
        };
        let first = |most: Use| centres.clone().find(|&centre| fits(centre, most));
        let centre = first(Use::Free).or_else(|| first(most))?;
        self.take(centre, size, Use::Taken);
        Some(centre)
    }
}
