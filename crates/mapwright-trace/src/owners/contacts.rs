//! What the small pieces touch.

use std::ops::Range;

use super::Areas;
use crate::grid::within;

/// For each small cell, the cells beside it and the sides that it shares with each.
pub(super) struct Contacts {
    starts: Vec<u32>,
    list: Vec<(u32, u32)>,
}

impl Contacts {
    pub(super) fn new(cells: &Areas, is_small: &[bool]) -> Self {
        let grid = &cells.grid;
        let mut runs: Vec<_> = grid.painted().filter(|&(_, _, cell)| is_small[cell as usize]).collect();
        runs.sort_by_key(|&(_, _, cell)| cell);
        let mut runs = runs.into_iter().peekable();
        let (mut starts, mut list) = (vec![0], Vec::new());
        for cell in 0..cells.list.len() as u32 {
            while let Some((y, Range { start, end }, _)) = runs.next_if(|run| run.2 == cell) {
                let beside = within(grid.row(y), start.saturating_sub(1)..grid.width.min(end + 1));
                let above = within(grid.row_above(y), start..end).filter(|_| y > 0);
                let below = within(grid.row(y + 1), start..end).filter(|_| y + 1 < grid.height());
                let others = beside.chain(above).chain(below).filter(|&(_, other)| other != cell);
                list.extend(others.map(|(columns, other)| (other, columns.len() as u32)));
            }
            starts.push(list.len() as u32);
        }
        Self { starts, list }
    }

    pub(super) fn of(&self, cell: u32) -> &[(u32, u32)] {
        &self.list[self.starts[cell as usize] as usize..self.starts[cell as usize + 1] as usize]
    }
}
