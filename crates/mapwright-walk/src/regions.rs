//! The floors that are joined by walking, and the drops between them.

use crate::field::{At, Field};
use crate::grid::{COMPASS, Cell, SIDES, ahead, union};
use crate::lists::Lists;
use crate::moves::Move;

/// A bit for each of the four sides.
const ALL_SIDES: u8 = 0b1111;

/// Ground in which a body can walk from anywhere to anywhere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// The square metres over which the body's axis can be.
    pub area: f64,
    /// The part of that with something solid above it.
    pub covered_area: f64,
    /// Whether it is sealed inside a solid, as the ground within a pillar is. It then does not count as walkable.
    pub is_inside: bool,
}

/// A place at which a body leaves the ground, and which way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ledge {
    pub at: At,
    pub way: [i8; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Regions {
    pub all: Vec<Region>,
    /// For each region, the first and the last cell of the rectangle around it.
    pub spans: Vec<[Cell; 2]>,
    /// For each open floor, its region.
    ids: Vec<u32>,
    /// For each floor, the sides on which a body walks on.
    sides: Vec<u8>,
    pub ledges: Vec<Ledge>,
    /// For each region, those that it drops to.
    pub below: Lists<u32>,
    /// And those that drop to it.
    pub above: Lists<u32>,
}

impl Regions {
    pub(crate) fn new(field: &Field) -> Self {
        let floors = field.floors.items.len();
        let (parents, sides) = ((0..floors as u32).collect(), vec![0; floors]);
        let mut joins = Joins { field, parents, sides, ledges: Vec::new(), exits: Vec::new() };
        field.open().for_each(|at| joins.join(at));
        let Joins { parents: mut ids, sides, ledges, exits, .. } = joins.with_borders();

        let (mut all, mut spans) = (Vec::<Region>::new(), Vec::new());
        // A parent comes before its children, so it has its region by then.
        field.open().for_each(|at| {
            let (floor, area, parent) = (field.floor(at), field.grid.area(at.column), ids[at.floor as usize]);
            let id = if parent == at.floor { all.len() as u32 } else { ids[parent as usize] };
            ids[at.floor as usize] = id;
            if id as usize == all.len() {
                all.push(Region { area: 0.0, covered_area: 0.0, is_inside: true });
                spans.push([[i32::MAX; 2], [i32::MIN; 2]]);
            }
            if sides[at.floor as usize] != ALL_SIDES || parent == at.floor {
                spans[id as usize] = union(spans[id as usize], [field.grid.cell_of(at.column); 2]);
            }
            let region = &mut all[id as usize];
            region.area += area;
            region.covered_area += if floor.ceiling.is_finite() { area } else { 0.0 };
            region.is_inside &= floor.is_buried;
        });
        let mut drops = Vec::new();
        for (from, to) in exits {
            all[ids[from as usize] as usize].is_inside &=
                to.is_some_and(|to| field.floors.items[to as usize].is_buried);
            drops.extend(to.map(|to| (ids[from as usize], ids[to as usize])).filter(|(from, to)| from != to));
        }
        drops.sort_unstable();
        drops.dedup();
        let climbs: Vec<_> = drops.iter().map(|&(from, to)| (to, from)).collect();
        let [below, above] = [drops, climbs].map(|pairs| Lists::group(all.len(), &pairs));
        Self { all, spans, ids, sides, ledges, below, above }
    }

    /// The region of an open floor.
    #[inline]
    pub(crate) fn of(&self, at: At) -> usize {
        self.ids[at.floor as usize] as usize
    }

    /// Whether a body cannot walk on from the floor on some side.
    pub(crate) fn is_border(&self, at: At) -> bool {
        self.sides[at.floor as usize] != ALL_SIDES
    }
}

/// A union-find of the floors, in which a parent has a lower number than its children.
struct Joins<'a> {
    field: &'a Field,
    parents: Vec<u32>,
    sides: Vec<u8>,
    ledges: Vec<Ledge>,
    /// From one floor down to another, or out of the level.
    exits: Vec<(u32, Option<u32>)>,
}

impl Joins<'_> {
    #[inline]
    fn root(&mut self, mut floor: u32) -> u32 {
        while self.parents[floor as usize] != floor {
            let grandparent = self.parents[self.parents[floor as usize] as usize];
            self.parents[floor as usize] = grandparent;
            floor = grandparent;
        }
        floor
    }

    #[inline]
    fn unite(&mut self, a: At, b: At) {
        let (a, b) = (self.root(a.floor), self.root(b.floor));
        self.parents[a.max(b) as usize] = a.min(b);
    }

    /// Joins a floor to the next along x and z, which is all that open ground needs.
    #[inline]
    fn join(&mut self, at: At) {
        let grid = &self.field.grid;
        let (first, cells) = grid.square(at.column);
        for (side, way) in SIDES.into_iter().enumerate().take(2) {
            let next = grid.column_at(ahead(first, way, cells));
            if let Some(to) = next.and_then(|column| self.field.step(at, column, 1.0)) {
                self.unite(at, to);
                self.sides[at.floor as usize] |= 1 << side;
                self.sides[to.floor as usize] |= 4 << side;
            }
        }
    }

    /// Tries the sides that are left, and the corner between two that are closed.
    fn with_borders(mut self) -> Self {
        let field = self.field;
        field.open().for_each(|at| {
            if self.sides[at.floor as usize] == ALL_SIDES {
                return;
            }
            let (first, cells) = field.grid.square(at.column);
            let rim = |way: Cell| [0, 1].map(|i| first[i] + if way[i] > 0 { cells - 1 } else { 0 });
            let mut sides = self.sides[at.floor as usize];
            for (side, way) in SIDES.into_iter().enumerate() {
                if sides & 1 << side == 0 && self.leave(at, rim(way), way) {
                    sides |= 1 << side;
                }
            }
            self.sides[at.floor as usize] = sides;
            for side in (0..4).filter(|side| sides & (1 << side | 1 << ((side + 1) % 4)) == 0) {
                self.leave(at, rim(COMPASS[2 * side + 1]), COMPASS[2 * side + 1]);
            }
        });
        self
    }

    /// Gives whether the body walks on.
    fn leave(&mut self, at: At, cell: Cell, way: Cell) -> bool {
        match self.field.stride(at, cell, way) {
            Move::Walk(to, _) => {
                self.unite(at, to);
                return true;
            }
            Move::Blocked => return false,
            Move::Drop(to) => self.exits.push((at.floor, Some(to.floor))),
            Move::Fall => self.exits.push((at.floor, None)),
            Move::Stuck => {}
        }
        self.ledges.push(Ledge { at, way: way.map(|part| part as i8) });
        false
    }
}
