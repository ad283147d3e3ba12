//! What happens to a body that walks on from a floor.

use crate::body::SLACK;
use crate::field::{At, Field, Stance};
use crate::gait::MOST_CELLS;
use crate::grid::{COMPASS, Cell, ahead};
use crate::lists::count_while;

/// Metres within which a slide has come to level ground.
const LEVEL: f32 = 0.01;

/// How it ends for a body that leaves its floor.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Descent {
    /// It drops or slides to a lower floor.
    Drop(At),
    /// It falls out of the level.
    Fall,
    /// It comes to a place where it cannot stand.
    Stuck,
}

impl Field {
    /// The floor of a neighbouring column onto which a body walks.
    #[inline(always)]
    pub(crate) fn step(&self, from: At, column: u32) -> Option<At> {
        let here = self.floor(from);
        if self.grid.is_plain(from.column) || self.grid.is_plain(column) {
            let below = count_while(self.floors.get(column), |floor| floor.layer <= here.layer) as u32;
            let to = At { column, floor: self.floors.range(column).start + below.checked_sub(1)? };
            return (self.floor(to).layer == here.layer && self.floor(to).is_open()).then_some(to);
        }
        let climb = self.gait.climb(1.0);
        let to = self.floor_below(column, here.height + climb)?;
        let there = self.floor(to);
        // A slope may rise by more than a step from one cell to the next, but a ledge may not.
        let is_ledge = || {
            let (lower, feet) =
                if there.height < here.height { (to, there.height) } else { (from, here.height) };
            self.is_near_obstacle(lower.column, feet, feet - self.gait.step + SLACK as f32)
        };
        let is_step = (there.height - here.height).abs() <= self.gait.step;
        (here.leads_to(there, climb, self.gait.height) && (is_step || !is_ledge())).then_some(to)
    }

    /// Walks from `cell`, which is in the column of `from`, that `way`. Gives the next floor, from which it can walk
    /// back, and the cells to it.
    pub(crate) fn stride(&self, from: At, cell: Cell, way: Cell) -> Option<(At, i32)> {
        if let Some(to) = self.grid.column_at(ahead(cell, way, 1)).and_then(|column| self.step(from, column))
        {
            return Some((to, 1));
        }
        // Cracks, grooves and bevels that are narrower than the body do not stop it.
        let (feet, width) =
            (self.floor(from).height, if self.grid.is_plain(from.column) { 0 } else { self.width(way) });
        for cells in 1..=width {
            let space = self.space(ahead(cell, way, cells), feet, feet)?;
            let is_footing = |&to: &At| self.floor(to).is_open() && !self.grid.is_plain(to.column);
            if let Some(to) = space.at.filter(|_| space.height >= feet - self.gait.step).filter(is_footing) {
                return Some((to, cells));
            }
        }
        None
    }

    /// The cells that way across the widest gap that carries a body.
    fn width(&self, way: Cell) -> i32 {
        if way[0] != 0 && way[1] != 0 { self.gait.width * 3 / 4 } else { self.gait.width }
    }

    /// Whether the gap beyond a ledge is wide enough for the body to fall into.
    pub(crate) fn opens_beyond(&self, from: At, way: Cell) -> bool {
        let (cell, feet) = (self.grid.cell_of(from.column), self.floor(from).height);
        let [clear, further] = [0, 1].map(|more| ahead(cell, way, self.gait.clear + more));
        !COMPASS[..4].iter().any(|&across| self.is_bridged(clear, across, feet))
            && !self.is_bridged(further, [way[1], -way[0]], feet)
    }

    /// Whether a body at that height is carried by floors on both sides of a cell, as when it walks along a crack.
    fn is_bridged(&self, cell: Cell, across: Cell, feet: f32) -> bool {
        let carries = |cells: i32| {
            let column =
                self.grid.column_at(ahead(cell, across, cells)).filter(|&column| !self.grid.is_plain(column));
            let floor = column.and_then(|column| self.floor_below(column, feet + self.gait.step));
            floor
                .map(|at| self.floor(at))
                .is_some_and(|it| it.stance != Stance::Steep && it.height >= feet - self.gait.step)
        };
        let width = self.width(across);
        (1..width)
            .find(|&left| carries(left))
            .is_some_and(|left| (1..=width - left).any(|right| carries(-right)))
    }

    /// Follows a body straight on from a ledge, through the air and down whatever is too steep to stand on.
    /// `None` if something stops it before it has left.
    pub(crate) fn descend(&self, from: At, way: Cell) -> Option<Descent> {
        let (cell, start) = (self.grid.cell_of(from.column), self.floor(from).height);
        let (clear, mut feet, mut level) = (self.gait.clear, start, 0);
        // The slope that it has just come down is within its radius, and is no wall.
        let mut trail = [start; MOST_CELLS + 1];
        for cells in 1.. {
            let behind = &mut trail[(cells % (clear + 1)) as usize];
            let stopped = (cells > clear + 1).then_some(Descent::Stuck);
            let Some(space) = self.space_past_ledge(ahead(cell, way, cells), feet, *behind) else {
                return stopped;
            };
            if cells >= clear {
                let Some(at) = space.at else { return Some(Descent::Fall) };
                if self.floor(at).is_open() {
                    return Some(Descent::Drop(at));
                }
                level += i32::from(space.height > feet - LEVEL);
                if level > 2 * clear {
                    return (feet < start - self.gait.step).then_some(Descent::Stuck);
                }
                feet = feet.min(space.height);
            }
            *behind = feet;
        }
        None
    }
}
