//! Bringing runs into the cache before they are followed.

use std::hint::black_box;

use crate::grid::Grid;

/// Runs that are read beyond the row at hand: some dozens of rows, and within a core's own cache.
const AHEAD: usize = 16 << 10;
const CACHE_LINE: usize = 64;

/// Following a piece or an edge from row to row waits for memory at each step, since no step is known
/// before the last. Read in order, the same memory arrives many times as fast.
#[derive(Default)]
pub(crate) struct ReadAhead {
    /// The first run that has not been read.
    next: usize,
}

impl ReadAhead {
    /// Reads on from the row above row `y`, in the grid and in `links`, which has `N` numbers for each run.
    #[inline]
    pub(crate) fn reach<const N: usize>(&mut self, y: u32, grid: &Grid, links: &[u32]) {
        let start = grid.range_above(y).start;
        let end = grid.runs.len().min(start + AHEAD);
        if self.next < end {
            let start = start.max(std::mem::replace(&mut self.next, end));
            touch(&grid.runs[start..end]);
            touch(&links[N * start..N * end]);
        }
    }
}

fn touch<T: Copy>(items: &[T]) {
    items.iter().step_by(CACHE_LINE / size_of::<T>()).for_each(|&item| _ = black_box(item));
}
