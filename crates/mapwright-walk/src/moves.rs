//! What happens to a body that walks on from a floor.

use std::f32::consts::SQRT_2;

use crate::field::{At, Field, Footing};
use crate::gait::MOST_CELLS;
use crate::grid::{COMPASS, Cell, ahead};

/// Metres within which a slide has come to level ground.
const LEVEL: f32 = 0.01;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Move {
    /// It comes to a floor from which it can walk back, so many cells on.
    Walk(At, i32),
    /// It drops or slides to a lower floor.
    Drop(At),
    /// It falls out of the level.
    Fall,
    /// It leaves the floor, and ends where it cannot stand.
    Stuck,
    Blocked,
}

impl Field {
    /// The floor of a neighbouring column onto which a body walks. The two are so many `cells` apart.
    #[inline]
    pub(crate) fn step(&self, from: At, column: u32, cells: f32) -> Option<At> {
        let here = self.floor(from);
        let to = if self.grid.is_plain(from.column) || self.grid.is_plain(column) {
            let index =
                self.floors.get(column).binary_search_by_key(&here.layer, |floor| floor.layer).ok()?;
            At { column, floor: self.floors.range(column).start + index as u32 }
        } else {
            let climb = self.gait.climb(cells);
            self.floor_below(column, here.height + climb).filter(|&to| {
                let there = self.floor(to);
                there.height >= here.height - climb
                    && there.ceiling - here.height >= self.gait.height
                    && here.ceiling - there.height >= self.gait.height
            })?
        };
        self.floor(to).is_open().then_some(to)
    }

    /// Walks from `cell`, which is in the column of `from`, towards the next cell that `way`.
    pub(crate) fn stride(&self, from: At, cell: Cell, way: Cell) -> Move {
        let is_diagonal = way[0] != 0 && way[1] != 0;
        let next = self.grid.column_at(ahead(cell, way, 1));
        if let Some(to) =
            next.and_then(|column| self.step(from, column, if is_diagonal { SQRT_2 } else { 1.0 }))
        {
            return Move::Walk(to, 1);
        }
        if self.grid.is_plain(from.column) {
            return Move::Blocked;
        }
        // Cracks, grooves and bevels that are narrower than the body do not stop it.
        let feet = self.floor(from).height;
        for cells in 1..=if is_diagonal { self.gait.width * 3 / 4 } else { self.gait.width } {
            match self.space(ahead(cell, way, cells), feet, feet) {
                None if cells == 1 => return Move::Blocked,
                None => break,
                Some(space) => {
                    let is_footing = |&to: &At| self.floor(to).is_open() && !self.grid.is_plain(to.column);
                    if let Some(to) =
                        space.at.filter(is_footing).filter(|_| space.height >= feet - self.gait.step)
                    {
                        return Move::Walk(to, cells);
                    }
                }
            }
        }
        let [clear, further] = [0, 1].map(|more| ahead(cell, way, self.gait.clear + more));
        if COMPASS[..4].iter().any(|&across| self.is_bridged(clear, across, feet))
            || self.is_bridged(further, [way[1], -way[0]], feet)
        {
            return Move::Blocked;
        }
        self.descend(cell, way, feet)
    }

    /// Whether a body at that height is carried by floors on both sides of a cell, as when it walks along a crack.
    fn is_bridged(&self, cell: Cell, across: Cell, feet: f32) -> bool {
        let carries = |cells: i32| {
            let column =
                self.grid.column_at(ahead(cell, across, cells)).filter(|&column| !self.grid.is_plain(column));
            let floor = column.and_then(|column| self.floor_below(column, feet + self.gait.step));
            floor
                .map(|at| self.floor(at))
                .is_some_and(|it| it.footing != Footing::Steep && it.height >= feet - self.gait.step)
        };
        let width = if across[0] != 0 && across[1] != 0 { self.gait.width * 3 / 4 } else { self.gait.width };
        (1..width)
            .find(|&left| carries(left))
            .is_some_and(|left| (1..=width - left).any(|right| carries(-right)))
    }

    /// Follows a body straight on from a ledge, through the air and down whatever is too steep to stand on.
    fn descend(&self, cell: Cell, way: Cell, start: f32) -> Move {
        let (clear, mut feet, mut level) = (self.gait.clear, start, 0);
        // The slope that it has just come down is within its radius, and is no wall.
        let mut trail = [start; MOST_CELLS + 1];
        for cells in 1.. {
            let behind = &mut trail[(cells % (clear + 1)) as usize];
            let stopped = if cells > clear + 1 { Move::Stuck } else { Move::Blocked };
            let Some(space) = self.space(ahead(cell, way, cells), feet, *behind) else { return stopped };
            if cells >= clear {
                let Some(at) = space.at else { return Move::Fall };
                if self.floor(at).is_open() {
                    return Move::Drop(at);
                }
                level += i32::from(space.height > feet - LEVEL);
                if level > 2 * clear {
                    return if feet < start - self.gait.step { Move::Stuck } else { Move::Blocked };
                }
                feet = feet.min(space.height);
            }
            *behind = feet;
        }
        Move::Stuck
    }
}
