//! What lies past the floors that are not linked on all sides: a crack, a wall or a ledge.

use crate::field::{At, Field};
use crate::grid::{COMPASS, Cell, SIDES};
use crate::links::{ALL_SIDES, Links};
use crate::moves::Descent;

/// A place at which the ground ends, and which way. The gap there may be too narrow to fall into.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ledge {
    pub at: At,
    pub way: [i8; 2],
}

pub(crate) struct Borders<'a> {
    field: &'a Field,
    /// With the links across cracks and corners.
    pub links: Links,
    /// The floors from which a body cannot walk on to some side.
    pub floors: Vec<At>,
    pub ledges: Vec<Ledge>,
    /// From one floor down to another, or out of the level.
    pub exits: Vec<(u32, Option<u32>)>,
}

impl<'a> Borders<'a> {
    pub(crate) fn new(field: &'a Field, links: Links) -> Self {
        let (floors, ledges, exits) = Default::default();
        let (mut borders, mut column, mut next) = (Self { field, links, floors, ledges, exits }, 0, 0);
        while let Some(skipped) = borders.links.sides[next..].iter().position(|&sides| sides != ALL_SIDES) {
            let floor = (next + skipped) as u32;
            column += field
                .floors
                .starts(column + 1..field.grid.columns())
                .iter()
                .take_while(|&&end| end <= floor)
                .count() as u32;
            borders.try_other_sides(At { column, floor });
            next += skipped + 1;
        }
        borders
    }

    /// Tries the sides that are left, and the corner between two that are closed.
    fn try_other_sides(&mut self, at: At) {
        let (first, cells) = self.field.grid.square(at.column);
        let end = |first: i32, way: i32| if way > 0 { first + cells - 1 } else { first };
        let rim = |way: Cell| [end(first[0], way[0]), end(first[1], way[1])];
        let mut sides = self.links.sides[at.floor as usize];
        for (side, way) in SIDES.into_iter().enumerate() {
            if sides & 1 << side == 0 && self.leave(at, rim(way), way) {
                sides |= 1 << side;
            }
        }
        for side in (0..4).filter(|side| sides & (1 << side | 1 << ((side + 1) % 4)) == 0) {
            self.leave(at, rim(COMPASS[2 * side + 1]), COMPASS[2 * side + 1]);
        }
        if sides != ALL_SIDES {
            self.floors.push(at);
        }
    }

    /// Gives whether the body walks on.
    fn leave(&mut self, at: At, cell: Cell, way: Cell) -> bool {
        let field = self.field;
        if let Some((to, _)) = field.stride(at, cell, way) {
            self.links.unite(at.floor, to.floor);
            return true;
        }
        let Some(descent) = (!field.grid.is_plain(at.column)).then(|| field.descend(at, way)).flatten()
        else {
            return false;
        };
        self.ledges.push(Ledge { at, way: [way[0] as i8, way[1] as i8] });
        // Most ledges only repeat the last, and those need no test of their gap.
        let exit = match descent {
            Descent::Drop(to) => (self.links.root(at.floor), Some(self.links.root(to.floor))),
            Descent::Fall => (self.links.root(at.floor), None),
            Descent::Stuck => return false,
        };
        if exit.1 != Some(exit.0) && self.exits.last() != Some(&exit) && field.opens_beyond(at, way) {
            self.exits.push(exit);
        }
        false
    }
}
