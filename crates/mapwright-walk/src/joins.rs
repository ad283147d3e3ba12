//! Joins the floors between which a body walks, and finds the ledges.

use crate::field::{At, Field};
use crate::grid::{COMPASS, Cell, SIDES};
use crate::moves::Descent;

/// A bit for each of the four sides.
const ALL_SIDES: u8 = 0b1111;

/// A place at which the ground ends, and which way. The gap there may be too narrow to fall into.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ledge {
    pub at: At,
    pub way: [i8; 2],
}

/// A union-find of the open floors, in which a parent has a lower number than its children.
pub(crate) struct Joins<'a> {
    field: &'a Field,
    pub parents: Vec<u32>,
    /// For each floor, the sides on which a body walks on.
    sides: Vec<u8>,
    /// The floors from which it cannot do so on all sides.
    pub borders: Vec<At>,
    pub ledges: Vec<Ledge>,
    /// From one floor down to another, or out of the level.
    pub exits: Vec<(u32, Option<u32>)>,
}

impl<'a> Joins<'a> {
    pub(crate) fn new(field: &'a Field) -> Self {
        let (floors, (borders, ledges, exits)) = (&field.floors.items, Default::default());
        let sides = floors.iter().map(|floor| if floor.is_open() { 0 } else { ALL_SIDES }).collect();
        let mut joins =
            Self { field, parents: (0..floors.len() as u32).collect(), sides, borders, ledges, exits };
        joins.join_all();
        let mut column = 0;
        for floor in 0..floors.len() as u32 {
            if joins.sides[floor as usize] != ALL_SIDES {
                while field.floors.range(column).end <= floor {
                    column += 1;
                }
                joins.try_other_sides(At { column, floor });
            }
        }
        joins
    }

    #[inline]
    fn root(&mut self, mut floor: u32) -> u32 {
        while self.parents[floor as usize] != floor {
            let grandparent = self.parents[self.parents[floor as usize] as usize];
            self.parents[floor as usize] = grandparent;
            floor = grandparent;
        }
        floor
    }

    #[inline(always)]
    fn unite(&mut self, a: u32, b: u32) {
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

    /// Joins each floor to those before it along x and z, which is all that open ground needs.
    fn join_all(&mut self) {
        let grid = &self.field.grid;
        let (side, [[left, top], [right, bottom]]) = (grid.side() as u32, grid.span);
        for (z, x) in (top..=bottom).flat_map(|z| (left..=right).map(move |x| (z, x))) {
            let tile = grid.number([x, z]);
            let (first, corner) = (grid.columns_of(tile).start, [x << grid.shift, z << grid.shift]);
            for index in 0..if grid.slot(tile).is_some() { side } else { 1 } {
                let along = index as i32;
                self.join_across(first + index * side, [corner[0] - 1, corner[1] + along], 0);
                self.join_across(first + index, [corner[0] + along, corner[1] - 1], 1);
            }
            if grid.slot(tile).is_some() {
                self.join_within(first, side);
            }
        }
    }

    /// Joins a column to the one at a cell of another tile.
    #[inline]
    fn join_across(&mut self, column: u32, cell: Cell, side: u8) {
        let field = self.field;
        for floor in field.floors.range(column) {
            let at = At { column, floor };
            if field.floor(at).is_open()
                && let Some(to) = field.grid.column_at(cell).and_then(|next| field.step(at, next))
            {
                self.join(floor, to.floor, side);
            }
        }
    }

    /// Joins the columns of a detailed tile to each other.
    fn join_within(&mut self, first: u32, side: u32) {
        let (field, climb) = (self.field, self.field.gait.step);
        let (starts, floors) = (field.floors.starts(first..first + side * side), &field.floors.items[..]);
        for (index, ends) in (0..).zip(starts.windows(2)) {
            for floor in (ends[0]..ends[1]).filter(|&floor| floors[floor as usize].is_open()) {
                let before = [(index & (side - 1) != 0, 1), (index >= side, side)];
                for (way, (is_within, back)) in (0..).zip(before) {
                    if !is_within {
                        continue;
                    }
                    let (other, at) = ((index - back) as usize, At { column: first + index, floor });
                    let (start, end) = (starts[other], starts[other + 1]);
                    if end == start + 1
                        && floors[floor as usize].leads_to(&floors[start as usize], climb, field.gait.height)
                    {
                        self.join(floor, start, way);
                    } else if end > start
                        && let Some(to) = field.step(at, at.column - back)
                    {
                        self.join(floor, to.floor, way);
                    }
                }
            }
        }
    }

    /// `side` is that of `before` on which the other floor lies.
    #[inline(always)]
    fn join(&mut self, floor: u32, before: u32, side: u8) {
        self.unite(floor, before);
        self.sides[floor as usize] |= 4 << side;
        self.sides[before as usize] |= 1 << side;
    }

    /// Tries the sides that are left, and the corner between two that are closed.
    fn try_other_sides(&mut self, at: At) {
        let (first, cells) = self.field.grid.square(at.column);
        let end = |first: i32, way: i32| if way > 0 { first + cells - 1 } else { first };
        let rim = |way: Cell| [end(first[0], way[0]), end(first[1], way[1])];
        let mut sides = self.sides[at.floor as usize];
        for (side, way) in SIDES.into_iter().enumerate() {
            if sides & 1 << side == 0 && self.leave(at, rim(way), way) {
                sides |= 1 << side;
            }
        }
        for side in (0..4).filter(|side| sides & (1 << side | 1 << ((side + 1) % 4)) == 0) {
            self.leave(at, rim(COMPASS[2 * side + 1]), COMPASS[2 * side + 1]);
        }
        if sides != ALL_SIDES {
            self.borders.push(at);
        }
    }

    /// Gives whether the body walks on.
    fn leave(&mut self, at: At, cell: Cell, way: Cell) -> bool {
        let field = self.field;
        if let Some((to, _)) = field.stride(at, cell, way) {
            self.unite(at.floor, to.floor);
            return true;
        }
        let Some(descent) = (!field.grid.is_plain(at.column)).then(|| field.descend(at, way)).flatten()
        else {
            return false;
        };
        self.ledges.push(Ledge { at, way: [way[0] as i8, way[1] as i8] });
        // Most ledges only repeat the last, and those need no test of their gap.
        let exit = match descent {
            Descent::Drop(to) => (self.root(at.floor), Some(self.root(to.floor))),
            Descent::Fall => (self.root(at.floor), None),
            Descent::Stuck => return false,
        };
        if exit.1 != Some(exit.0) && self.exits.last() != Some(&exit) && field.opens_beyond(at, way) {
            self.exits.push(exit);
        }
        false
    }
}
