//! The floors that are joined by walking, and the drops between them.

use crate::borders::{Borders, Ledge};
use crate::field::{At, Field};
use crate::grid::{Cell, union};
use crate::links::Links;
use crate::lists::Lists;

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

#[derive(Clone, Debug)]
pub(crate) struct Regions {
    pub all: Vec<Region>,
    /// For each region, the first and the last cell of the rectangle around it.
    pub spans: Vec<[Cell; 2]>,
    /// For each open floor, its region.
    ids: Vec<u32>,
    /// The floors from which a body cannot walk on to some side.
    pub borders: Vec<At>,
    pub ledges: Vec<Ledge>,
    /// For each region, those that it drops to.
    pub below: Lists<u32>,
    /// And those that drop to it.
    pub above: Lists<u32>,
}

impl Regions {
    pub(crate) fn new(field: &Field) -> Self {
        let Borders { links, floors: borders, ledges, exits, .. } = Borders::new(field, Links::new(field));
        let mut ids = links.parents;
        let mut all = number(field, &mut ids);
        let mut spans = vec![[[i32::MAX; 2], [i32::MIN; 2]]; all.len()];
        for at in &borders {
            let span = &mut spans[ids[at.floor as usize] as usize];
            *span = union(*span, [field.grid.cell_of(at.column); 2]);
        }
        let mut drops = Vec::new();
        let is_buried: Vec<bool> = all.iter().map(|region| region.is_inside).collect();
        for (from, to) in exits {
            let (from, to) = (ids[from as usize], to.map(|to| ids[to as usize]));
            all[from as usize].is_inside &= to.is_some_and(|to| is_buried[to as usize]);
            drops.extend(to.filter(|&to| to != from).map(|to| (from, to)));
        }
        drops.sort_unstable();
        drops.dedup();
        let climbs: Vec<_> = drops.iter().map(|&(from, to)| (to, from)).collect();
        let [below, above] = [drops, climbs].map(|pairs| Lists::group(all.len(), &pairs));
        Self { all, spans, ids, borders, ledges, below, above }
    }

    /// The region of an open floor.
    #[inline]
    pub(crate) fn of(&self, at: At) -> usize {
        self.ids[at.floor as usize] as usize
    }
}

/// Replaces the parent of each open floor with the id of its region, and measures the regions.
fn number(field: &Field, parents: &mut [u32]) -> Vec<Region> {
    let (grid, mut all) = (&field.grid, Vec::new());
    let plain = field.floors.range(grid.tiles() as u32 - 1).end as usize;
    let (tile, cell) = (grid.area(0), grid.cell * grid.cell);
    // A parent comes before its children, so it has its region by then.
    for (index, floor) in field.floors.items.iter().enumerate().filter(|(_, floor)| floor.is_open()) {
        let parent = parents[index] as usize;
        parents[index] = if parent == index { all.len() as u32 } else { parents[parent] };
        if parent == index {
            all.push(Region { area: 0.0, covered_area: 0.0, is_inside: true });
        }
        let (region, area) = (&mut all[parents[index] as usize], if index < plain { tile } else { cell });
        region.area += area;
        region.covered_area += if floor.ceiling.is_finite() { area } else { 0.0 };
        region.is_inside &= floor.is_buried;
    }
    all
}
