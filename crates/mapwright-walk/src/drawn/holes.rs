//! Drawn floors that a body steps onto and falls through.

use std::collections::BTreeMap;

use super::outline::{Outline, SUNKEN};
use super::{Drawn, LEEWAY};
use crate::Patch;
use crate::grid::Cell;
use crate::regions::Ledge;
use crate::spots::squared_distance;

/// A drawn floor that a body can walk onto, and through which it then falls by over 1 m.
///
/// A roof or a backdrop below a ledge is none. Nor is a rim around the solid ground: up to 2 m of a mesh that is
/// mostly solid, or 1 m of any other.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hole {
    /// The point of it that is nearest to its middle.
    pub position: [f64; 3],
    /// Its square metres.
    pub area: f64,
    /// The metres from `position` down to something solid, if there is anything.
    pub depth: Option<f64>,
    /// The indices of the drawn meshes that it is part of, from the one with the most of it.
    pub meshes: Vec<usize>,
    /// Its shape.
    pub patches: Vec<Patch>,
}

/// A drawn floor over empty space.
#[derive(Clone, Copy)]
pub(super) struct Hollow {
    pub column: u32,
    pub sample: u32,
    /// The metres down to something solid.
    depth: f32,
}

impl Drawn<'_> {
    pub(super) fn holes(&self, ledges: &[Ledge]) -> Vec<Hole> {
        let (field, step) = (&self.ground.field, self.ground.field.gait.step);
        let entry = |ledge: &Ledge| {
            let (feet, column) =
                (field.floor(ledge.at).height, self.grid.column_at(self.ground.past(ledge))?);
            let climb = field.gait.climb((field.gait.clear + 1) as f32);
            let sample = self.floor_between(column, feet - SUNKEN, feet + step)?;
            Some((self.hollow(column, sample)?, self.height(sample) < feet - climb))
        };
        let mut entries: Vec<_> = ledges.iter().filter_map(entry).collect();
        // A floor is sunken only if no ledge leads onto it on the level.
        entries.sort_by_key(|&(_, is_sunken)| is_sunken);
        let (mut is_seen, mut holes) = (vec![false; self.samples.items.len()], Vec::new());
        for (first, is_sunken) in entries {
            if !std::mem::replace(&mut is_seen[first.sample as usize], true) {
                let (floor, outline) = self.flood(first, &mut is_seen);
                if !self.is_scenery(&floor, &outline, is_sunken) {
                    holes.extend(self.hole(floor));
                }
            }
        }
        holes.sort_by(|a: &Hole, b| b.area.total_cmp(&a.area));
        holes
    }

    #[inline]
    pub(super) fn height(&self, sample: u32) -> f32 {
        self.samples.items[sample as usize].height
    }

    #[inline]
    pub(super) fn mesh(&self, sample: u32) -> u32 {
        self.samples.items[sample as usize].mesh
    }

    /// `None` if the sample has something solid within a step below it, or no room for a body.
    #[inline]
    fn hollow(&self, column: u32, sample: u32) -> Option<Hollow> {
        let (field, cell, height) = (&self.ground.field, self.grid.cell_of(column), self.height(sample));
        let depth = height - field.space(cell, height, height)?.height;
        let depth = if depth.is_finite() { depth - self.ground.field.doubt(cell) } else { depth };
        (depth > field.gait.step).then_some(Hollow { column, sample, depth })
    }

    /// All of the hollow floor that `first` is part of.
    fn flood(&self, first: Hollow, is_seen: &mut [bool]) -> (Vec<Hollow>, Outline) {
        let (mut floor, mut outline, gait) = (vec![first], Outline::default(), &self.ground.field.gait);
        let mut next = 0;
        while let Some(&Hollow { column, sample, .. }) = floor.get(next) {
            next += 1;
            let height = self.height(sample);
            self.grid.for_each_neighbour(column, |beside: Option<u32>, cell: Cell, length| {
                let is_far =
                    self.grid.is_plain(column) || beside.is_some_and(|beside| self.grid.is_plain(beside));
                let climb = gait.climb(if is_far { self.grid.side() as f32 } else { 1.0 });
                match beside.and_then(|beside| {
                    Some((beside, self.floor_between(beside, height - climb, height + climb)?))
                }) {
                    Some((_, sample)) if is_seen[sample as usize] => {}
                    Some((beside, sample)) => match self.hollow(beside, sample) {
                        Some(hollow) => {
                            is_seen[sample as usize] = true;
                            floor.push(hollow);
                        }
                        None => outline.add_closed(length),
                    },
                    None => outline.add_end(self, cell, height, length),
                }
            });
        }
        (floor, outline)
    }

    /// `None` if too little of the floor is deep enough.
    fn hole(&self, mut floor: Vec<Hollow>) -> Option<Hole> {
        floor.retain(|hollow| hollow.depth > LEEWAY);
        let point = |hollow: &Hollow| self.grid.point(hollow.column, self.height(hollow.sample));
        let (mut area, mut moment, mut shares) = (0.0, [0.0; 3], BTreeMap::<u32, f64>::new());
        for hollow in &floor {
            let (own, point) = (self.grid.area(hollow.column), point(hollow));
            (area, moment) = (area + own, [0, 1, 2].map(|i| moment[i] + point[i] * own));
            *shares.entry(self.mesh(hollow.sample)).or_default() += own;
        }
        if area < 2.0 * self.ground.body.radius * self.ground.body.radius {
            return None;
        }
        let middle = moment.map(|part| part / area);
        let distances = floor.iter().map(|hollow| (squared_distance(middle, point(hollow)), hollow));
        let (_, nearest) = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let mut shares: Vec<_> = shares.into_iter().collect();
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let depth = nearest.depth + self.ground.field.doubt(self.grid.cell_of(nearest.column));
        let Patch { min, size, height } = self.grid.patch(nearest.column, self.height(nearest.sample));
        Some(Hole {
            position: [
                middle[0].clamp(min[0], min[0] + size),
                height,
                middle[2].clamp(min[1], min[1] + size),
            ],
            area,
            depth: depth.is_finite().then_some(depth.into()),
            meshes: shares.into_iter().map(|(mesh, _)| mesh as usize).collect(),
            patches: floor
                .iter()
                .map(|hollow| self.grid.patch(hollow.column, self.height(hollow.sample)))
                .collect(),
        })
    }
}
