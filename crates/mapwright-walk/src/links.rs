//! Links each open floor to those beside it, which is all that open ground needs.

use crate::field::{At, Field};
use crate::grid::Cell;

/// A bit for each of the four sides.
pub(crate) const ALL_SIDES: u8 = 0b1111;

/// A union-find of the open floors, in which a parent has a lower number than its children.
pub(crate) struct Links {
    pub parents: Vec<u32>,
    /// For each floor, the sides on which a body walks on. One that is not open has them all.
    pub sides: Vec<u8>,
}

impl Links {
    pub(crate) fn new(field: &Field) -> Self {
        let (grid, floors) = (&field.grid, &field.floors.items);
        let sides = floors.iter().map(|floor| if floor.is_open() { 0 } else { ALL_SIDES }).collect();
        let mut links = Self { parents: (0..floors.len() as u32).collect(), sides };
        let (side, [[left, top], [right, bottom]]) = (grid.side(), grid.span);
        for (z, x) in (top..=bottom).flat_map(|z| (left..=right).map(move |x| (z, x))) {
            let (columns, corner) = (grid.columns_of(grid.number([x, z])), [x * side, z * side]);
            if columns.len() == 1 {
                links.across(field, columns.start, [corner[0] - 1, corner[1]], 0);
                links.across(field, columns.start, [corner[0], corner[1] - 1], 1);
                continue;
            }
            for along in 0..side {
                links.across(
                    field,
                    columns.start + (along * side) as u32,
                    [corner[0] - 1, corner[1] + along],
                    0,
                );
                links.across(field, columns.start + along as u32, [corner[0] + along, corner[1] - 1], 1);
            }
            for row in columns.clone().step_by(side as usize) {
                links.along(field, row + 1, row, side as u32 - 1, 0);
            }
            links.along(
                field,
                columns.start + side as u32,
                columns.start,
                columns.len() as u32 - side as u32,
                1,
            );
        }
        links
    }

    #[inline]
    pub(crate) fn root(&mut self, mut floor: u32) -> u32 {
        while self.parents[floor as usize] != floor {
            let grandparent = self.parents[self.parents[floor as usize] as usize];
            self.parents[floor as usize] = grandparent;
            floor = grandparent;
        }
        floor
    }

    #[inline(always)]
    pub(crate) fn unite(&mut self, a: u32, b: u32) {
        let (of_a, of_b) = (self.parents[a as usize], self.parents[b as usize]);
        if of_a == a && of_b < a {
            self.parents[a as usize] = of_b;
        } else if of_a != of_b {
            let (of_a, of_b) = (self.root(a), self.root(b));
            for floor in [of_a, of_b, a] {
                self.parents[floor as usize] = of_a.min(of_b);
            }
        }
    }

    /// Links a column to the one at a cell of another tile.
    #[inline(always)]
    fn across(&mut self, field: &Field, column: u32, cell: Cell, side: u8) {
        if !field.floors.range(column).is_empty()
            && let Some(before) = field.grid.column_at(cell)
        {
            self.columns(field, column, before, side);
        }
    }

    /// Links so many detailed columns from `first` on, each to its twin from `before` on.
    #[inline]
    fn along(&mut self, field: &Field, first: u32, before: u32, count: u32, side: u8) {
        let (floors, step, height) = (&field.floors.items[..], field.gait.step, field.gait.height);
        let pairs = field
            .floors
            .starts(first..first + count)
            .array_windows()
            .zip(field.floors.starts(before..before + count).array_windows());
        for (index, (&[start, end], &[other, other_end])) in pairs.enumerate() {
            if start == end || other == other_end {
                continue;
            }
            if end != start + 1 || other_end != other + 1 {
                self.columns(field, first + index as u32, before + index as u32, side);
                continue;
            }
            let (here, there) = (&floors[start as usize], &floors[other as usize]);
            if here.is_open() && here.leads_to(there, step, height) {
                self.link(start, other, side);
            } else if here.is_open() && there.is_open() {
                self.columns(field, first + index as u32, before + index as u32, side);
            }
        }
    }

    fn columns(&mut self, field: &Field, column: u32, before: u32, side: u8) {
        for floor in field.floors.range(column) {
            let at = At { column, floor };
            if field.floor(at).is_open()
                && let Some(to) = field.step(at, before)
            {
                self.link(floor, to.floor, side);
            }
        }
    }

    /// `side` is that of `before` on which the other floor lies.
    #[inline(always)]
    fn link(&mut self, floor: u32, before: u32, side: u8) {
        self.unite(floor, before);
        self.sides[floor as usize] |= 4 << side;
        self.sides[before as usize] |= 1 << side;
    }
}
