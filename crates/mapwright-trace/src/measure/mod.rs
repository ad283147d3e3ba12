//! The bounds, centre of gravity and anchor of each piece, from its runs.

mod anchor;

use std::ops::Range;

use self::anchor::Search;
use crate::grid::{Grid, NONE};
use crate::owners::{Area, Areas};
use crate::read_ahead::ReadAhead;
use crate::threads::Threads;
use crate::{Bounds, Pixel};

pub(crate) struct Measures {
    pub(crate) bounds: Bounds,
    /// The sums of x and of y over all pixels.
    pub(crate) sums: [u64; 2],
    /// The anchor of a main piece, and the first pixel of any other.
    pub(crate) anchor: Pixel,
}

pub(crate) fn measure(pieces: &Areas, is_main: &[bool], threads: Threads) -> Vec<Measures> {
    let runs = &pieces.grid.runs;
    let (mut first_run, mut next_run) = (vec![NONE; pieces.list.len()], vec![0; runs.len()]);
    for (index, (run, next)) in runs.iter().zip(&mut next_run).enumerate().rev() {
        if let Some(first) = first_run.get_mut(run.value as usize) {
            *next = std::mem::replace(first, index as u32);
        }
    }
    let parts = threads.split(pieces.list.len(), |part| {
        let (mut shape, mut search) = (Shape::default(), Search::default());
        let mut ahead = ReadAhead::default();
        let measures = part.map(|piece| {
            let area = &pieces.list[piece];
            ahead.reach::<1>(area.first.y, &pieces.grid, &next_run);
            let (bounds, sums) = shape.gather(&pieces.grid, area, first_run[piece], &next_run);
            let mean = sums.map(|sum| sum as f64 / f64::from(area.pixels));
            let anchor = if is_main[piece] { search.anchor(&shape, bounds.y, mean) } else { area.first };
            Measures { bounds, sums, anchor }
        });
        measures.collect::<Vec<_>>()
    });
    parts.into_iter().flatten().collect()
}

/// The runs of one piece, row by row from its top.
#[derive(Default)]
struct Shape {
    spans: Vec<Range<i32>>,
    starts: Vec<u32>,
    /// By row: from the start of its first span to the end of its last.
    extents: Vec<Range<i32>>,
}

impl Shape {
    fn gather(&mut self, grid: &Grid, area: &Area, mut run: u32, next_run: &[u32]) -> (Bounds, [u64; 2]) {
        self.spans.clear();
        self.starts.clear();
        self.extents.clear();
        let (mut left, mut right, mut sums) = (u32::MAX, 0, [0, 0]);
        let mut y = area.first.y;
        while run != NONE {
            let first = self.spans.len();
            self.starts.push(first as u32);
            let row_end = grid.range(y).end as u32;
            while run < row_end {
                let (start, end) = (grid.runs[run as usize - 1].end, grid.runs[run as usize].end);
                self.spans.push(start as i32..end as i32);
                (left, right) = (left.min(start), right.max(end));
                let length = u64::from(end - start);
                sums = [sums[0] + length * u64::from(start + end - 1) / 2, sums[1] + length * u64::from(y)];
                run = next_run[run as usize];
            }
            self.extents.push(self.spans[first].start..self.spans[self.spans.len() - 1].end);
            y += 1;
        }
        self.starts.push(self.spans.len() as u32);
        (Bounds { x: left, y: area.first.y, width: right - left, height: y - area.first.y }, sums)
    }

    fn rows(&self) -> usize {
        self.starts.len() - 1
    }

    fn row(&self, row: usize) -> &[Range<i32>] {
        &self.spans[self.starts[row] as usize..self.starts[row + 1] as usize]
    }
}
