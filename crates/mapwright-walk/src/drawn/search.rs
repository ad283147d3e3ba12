//! Finds the drawn floors that a body steps onto and falls through.

use super::outline::{Outline, SUNKEN};
use super::{Drawn, LEEWAY};
use crate::borders::Ledge;
use crate::grid::Cell;
use crate::{Hole, Reach};

/// A drawn floor over empty space.
#[derive(Clone, Copy)]
pub(super) struct Hollow {
    pub column: u32,
    pub sample: u32,
    /// The metres down to something solid.
    pub depth: f32,
    /// Whether something solid lies above it.
    is_covered: bool,
}

impl Drawn<'_> {
    /// `None` if no hollow floor that a body gets to is deep anywhere, not even a rim or a roof below a ledge.
    pub(super) fn holes(&self, ledges: &[Ledge], reach: &Reach) -> Option<Vec<Hole>> {
        let (mut is_seen, mut holes) = (vec![false; self.samples.items.len()], None::<Vec<Hole>>);
        for (first, drop, Ledge { at, way }) in self.entries(ledges) {
            if !is_seen[first.sample as usize] && self.ground.field.opens_beyond(at, way.map(i32::from)) {
                let below = self.ground.field.floor(at).height - self.ground.field.gait.step;
                let (floor, outline) = self.flood(first, below, reach, &mut is_seen);
                if floor.iter().any(|hollow| hollow.depth > LEEWAY) {
                    let is_scenery = self.is_scenery(&floor, &outline, drop);
                    holes.get_or_insert_default().extend((!is_scenery).then(|| self.hole(floor)).flatten());
                }
            }
        }
        // No ledge leads onto a bridge whose banks are gentle.
        for column in 0..self.grid.columns() {
            for sample in self.samples.range(column) {
                if !is_seen[sample as usize]
                    && self.samples.items[sample as usize].is_floor
                    && let Some(first) =
                        self.hollow(column, sample).filter(|it| it.depth > LEEWAY && self.is_over(it, reach))
                    && let (floor, outline) = self.flood(first, f32::INFINITY, reach, &mut is_seen)
                    && self.is_bridge(&floor, &outline)
                {
                    holes.get_or_insert_default().extend(self.hole(floor));
                }
            }
        }
        holes.iter_mut().for_each(|holes| holes.sort_by(|a, b| b.area.total_cmp(&a.area)));
        holes
    }

    /// The hollow floor beyond each ledge that has one, and the metres down to it. The least drops come first.
    fn entries(&self, ledges: &[Ledge]) -> Vec<(Hollow, f32, Ledge)> {
        let (field, step) = (&self.ground.field, self.ground.field.gait.step);
        let entry = |ledge: &Ledge| {
            let (feet, column) =
                (field.floor(ledge.at).height, self.grid.column_at(self.ground.past(ledge))?);
            // What lies under the solid ground there is out of reach.
            let bottom = field.space_past_ledge(self.grid.cell_of(column), feet, feet)?.height;
            let sample = self.floor_between(column, bottom.max(feet - SUNKEN), feet + step)?;
            Some((self.hollow(column, sample)?, (feet - self.height(sample)).max(0.0), *ledge))
        };
        let mut entries: Vec<_> = ledges.iter().filter_map(entry).collect();
        entries.sort_by(|a, b| a.1.total_cmp(&b.1));
        entries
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
        let space = field.space(cell, height, height)?;
        let depth = height - space.height;
        let depth = if depth.is_finite() { depth - self.ground.field.doubt(cell) } else { depth };
        // With cells wider than the body, a floor under a hill cannot be told from one in a cave.
        let is_seen_rightly = space.ceiling.is_infinite() || field.gait.width > 1;
        (depth > field.gait.step && is_seen_rightly).then_some(Hollow {
            column,
            sample,
            depth,
            is_covered: space.ceiling.is_finite(),
        })
    }

    fn is_over(&self, hollow: &Hollow, reach: &Reach) -> bool {
        let (field, height) = (&self.ground.field, self.height(hollow.sample));
        let below = field.space(self.grid.cell_of(hollow.column), height, height).and_then(|space| space.at);
        below.is_some_and(|at| field.floor(at).is_open() && reach.contains(self.ground.regions.of(at)))
    }

    /// All of the hollow floor that `first` is part of, as far as the solid ground lies `below` a height. Past that, as
    /// under a pitched roof, a body walks into what is drawn and does not fall.
    fn flood(
        &self,
        first: Hollow,
        below: f32,
        reach: &Reach,
        is_seen: &mut [bool],
    ) -> (Vec<Hollow>, Outline) {
        let (mut floor, mut outline, gait) = (vec![first], Outline::default(), &self.ground.field.gait);
        let mut next = 0;
        is_seen[first.sample as usize] = true;
        while let Some(&Hollow { column, sample, is_covered, .. }) = floor.get(next) {
            next += 1;
            let height = self.height(sample);
            self.grid.for_each_neighbour(column, |beside: Option<u32>, cell: Cell, side: Cell| {
                let samples = beside.map_or(0..0, |beside| self.samples.range(beside));
                if samples.len() == 1
                    && is_seen[samples.start as usize]
                    && (self.height(samples.start) - height).abs() <= gait.step
                {
                    return;
                }
                let is_far =
                    self.grid.is_plain(column) || beside.is_some_and(|beside| self.grid.is_plain(beside));
                let climb = gait.climb(if is_far { self.grid.side() } else { 1 << self.grid.grain } as f32);
                let onward =
                    beside.and_then(|beside| self.floor_between(beside, height - climb, height + climb));
                if onward.is_some_and(|sample| is_seen[sample as usize]) {
                    return;
                }
                // Far apart, two samples of one floor may lie above and below the solid ground.
                let is_in_view = |next: &Hollow| is_covered || !next.is_covered || climb < gait.height;
                if let Some(hollow) = beside
                    .zip(onward)
                    .and_then(|(beside, sample)| self.hollow(beside, sample))
                    .filter(|next| is_in_view(next) && self.height(next.sample) - next.depth < below)
                {
                    is_seen[hollow.sample as usize] = true;
                    return floor.push(hollow);
                }
                let (cell, height) = (
                    beside.map_or(cell, |it| self.grid.cell_of(it)),
                    onward.map_or(height, |it| self.height(it)),
                );
                outline.add(self.ground, reach, cell, height.min(below + gait.step), side);
            });
        }
        (floor, outline)
    }
}
