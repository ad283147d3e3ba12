//! What is drawn, held against what is solid.

mod floating;
mod hole;
mod outline;
mod search;

use std::cell::OnceCell;

use mapwright_core::LimitError;

pub use self::floating::Floating;
pub use self::hole::Hole;
use crate::borders::Ledge;
use crate::grid::{Cell, FARTHEST, Grid, ahead};
use crate::limits::Budget;
use crate::lists::{Lists, count_while};
use crate::mesh::{Extent, extent, least_steps};
use crate::raster::{Marks, Pass};
use crate::{Error, Ground, Limits, Mesh, Reach};

/// Metres by which a drawn floor may differ from the solid one, as grass, rubble and shallow water do.
const LEEWAY: f32 = 1.0;
/// A hole is wider than a body, so one sample in two by two cells finds it.
const GRAIN: u32 = 1;
/// Tiles beyond the solid ground within which a drawn floor is followed.
const BEYOND: u64 = 128;

/// Where the solid ground and the drawn one part.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Comparison {
    /// The largest first.
    pub holes: Vec<Hole>,
    /// In the order of the solid meshes.
    pub floating: Vec<Floating>,
    /// The work that it took, in the steps of [`Limits::max_steps`].
    pub steps: u64,
}

#[derive(Clone, Copy)]
struct Sample {
    height: f32,
    mesh: u32,
    is_floor: bool,
}

/// The drawn surfaces, on the cells of the solid ground.
struct Drawn<'a> {
    ground: &'a Ground,
    grid: Grid,
    /// From the lowest up.
    samples: Lists<Sample>,
    meshes: usize,
    /// The area of each mesh, once it is asked for.
    areas: OnceCell<Vec<f64>>,
}

impl Ground {
    /// Compares the ground within `reach` with the `drawn` meshes. `may_be_floor` is asked with the index of each, and
    /// is false for those that nobody expects to stand on, such as water.
    pub fn compare(
        &self,
        reach: &Reach,
        drawn: &[Mesh],
        may_be_floor: impl Fn(usize) -> bool,
        limits: &Limits,
    ) -> Result<Comparison, Error> {
        let (mut budget, least) = (Budget::new(limits), least_steps(drawn));
        budget.begin(least)?;
        let Some(extent) = extent(drawn) else { return Ok(Comparison::default()) };
        let (solid, span) = (&self.field.grid, span(&self.field.grid, extent, limits));
        let ledges: Vec<Ledge> = self
            .regions
            .ledges
            .iter()
            .copied()
            .filter(|ledge| reach.contains(self.regions.of(ledge.at)))
            .collect();
        let is_floor: Vec<bool> = (0..drawn.len()).map(may_be_floor).collect();
        let is_in_air = |cell, height| {
            self.field.space(cell, height, height).is_some_and(|space| height - space.height > LEEWAY)
        };
        let pass = Pass::new(
            drawn,
            solid.spanning(span, GRAIN),
            self.field.gait,
            Marks::Ends(&is_in_air),
            &mut budget,
        )?;
        // Detail past these ledges finds the holes. The rest only makes their outlines sharper, so it waits for one.
        let rough = pass.refined(ledges.iter().map(|ledge| self.past(ledge)), false, &budget)?;
        let mut sharp =
            pass.refined(self.regions.ledges.iter().map(|ledge| self.past(ledge)), true, &budget).ok();
        let first =
            sharp.take_if(|sharp| 4 * sharp.detailed.len() <= 5 * rough.detailed.len()).unwrap_or(rough);
        let mut drawn = Drawn::new(self, &pass, first, &is_floor, &mut budget)?;
        let mut holes = drawn.holes(&ledges, reach);
        if let Some(sharp) = sharp.filter(|_| holes.is_some())
            && let Ok(sharper) = Drawn::new(self, &pass, sharp, &is_floor, &mut budget)
        {
            (holes, drawn) = (sharper.holes(&ledges, reach), sharper);
        }
        let steps = budget.steps + 16 * drawn.samples.items.len() as u64;
        Ok(Comparison { holes: holes.unwrap_or_default(), floating: drawn.floating(reach), steps })
    }

    /// The first cell past a ledge in which the body has nothing of it under its feet.
    fn past(&self, ledge: &Ledge) -> Cell {
        ahead(self.field.grid.cell_of(ledge.at.column), ledge.way.map(i32::from), self.field.gait.clear + 1)
    }
}

/// The tiles of the solid ground, and as many beyond it as the drawn `extent` needs and the limits allow.
fn span(solid: &Grid, extent: Extent, limits: &Limits) -> [Cell; 2] {
    let (most, [first, last]) = (FARTHEST >> solid.shift, solid.span);
    let [min, max] =
        extent.map(|point| solid.cell_at(point).map(|cell| (cell >> solid.shift).clamp(-most, most)));
    let rim = (last[0] - first[0] + last[1] - first[1] + 2) as u64 * 2;
    let beyond = (limits.max_tiles / rim).min(BEYOND) as i32;
    [
        [0, 1].map(|i| min[i].clamp(first[i] - beyond, first[i])),
        [0, 1].map(|i| max[i].clamp(last[i], last[i] + beyond)),
    ]
}

impl<'a> Drawn<'a> {
    fn new(
        ground: &'a Ground,
        pass: &Pass,
        grid: Grid,
        is_floor: &[bool],
        budget: &mut Budget,
    ) -> Result<Self, LimitError> {
        let columns = grid.columns() as usize;
        budget.hold(4 * columns)?;
        let mut samples = Lists::with_capacity(columns, columns);
        pass.sample(&grid, budget, |surfaces, _| {
            for surface in surfaces {
                let is_floor = !surface.is_steep && is_floor[surface.mesh as usize];
                samples.items.push(Sample { height: surface.height, mesh: surface.mesh, is_floor });
            }
            samples.close();
            // Each may become a patch of a hole.
            surfaces.len() * (size_of::<Sample>() + 8)
        })?;
        Ok(Self { ground, grid, samples, meshes: is_floor.len(), areas: OnceCell::new() })
    }

    /// The number of the highest drawn floor of a column between two heights.
    #[inline]
    fn floor_between(&self, column: u32, low: f32, high: f32) -> Option<u32> {
        let samples = self.samples.get(column);
        let mut index = count_while(samples, |sample| sample.height <= high);
        while index > 0 && samples[index - 1].height >= low {
            index -= 1;
            if samples[index].is_floor {
                return Some(self.samples.range(column).start + index as u32);
            }
        }
        None
    }
}
