use std::fmt;

use crate::field::Field;
use crate::gait::{Gait, finest_cell};
use crate::grid::Grid;
use crate::limits::Budget;
use crate::mesh::{extent, least_steps};
use crate::regions::Regions;
use crate::{Body, Error, Limits, Mesh, Region};

/// A tile is 8 cells wide, and grows to 64.
const SHIFTS: [u32; 2] = [3, 6];

/// Where a body can stand and walk among solid triangles.
#[derive(Clone)]
pub struct Ground {
    pub(crate) body: Body,
    pub(crate) field: Field,
    pub(crate) regions: Regions,
    steps: u64,
}

/// A square of ground, seen from above.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    /// Its least x and z.
    pub min: [f64; 2],
    /// The metres along it: one cell near walls and ledges, and one tile elsewhere.
    pub size: f64,
    /// The height in its middle.
    pub height: f64,
}

impl Patch {
    /// The metres to it from that x and z, seen from above. 0 within it.
    pub fn distance(&self, point: [f64; 2]) -> f64 {
        let [x, z] =
            [0, 1].map(|i| (self.min[i] - point[i]).max(point[i] - self.min[i] - self.size).max(0.0));
        (x * x + z * z).sqrt()
    }
}

impl Ground {
    /// Finds the ground on the `solid` meshes, on any number of storeys.
    pub fn new(solid: &[Mesh], body: &Body, limits: &Limits) -> Result<Self, Error> {
        body.check()?;
        let (mut budget, least) = (Budget::new(limits), least_steps(solid));
        budget.begin(least)?;
        let extent = extent(solid).unwrap_or_default();
        let (mut cell, mut shift) = (finest_cell(body), SHIFTS[0]);
        loop {
            // Larger tiles lose little, so they grow before the cells do.
            let Some(grid) = Grid::over(extent, cell, shift, limits.max_tiles) else {
                (cell, shift) = if shift < SHIFTS[1] { (cell, shift + 1) } else { (2.0 * cell, shift) };
                continue;
            };
            let is_coarsest = grid.tiles() <= 16 && shift == SHIFTS[0];
            match Field::new(solid, grid, Gait::new(body, cell), &mut budget) {
                Ok(field) => {
                    let steps = budget.steps + 16 * field.floors.items.len() as u64;
                    return Ok(Self { body: *body, regions: Regions::new(&field), field, steps });
                }
                Err(limit) if is_coarsest => return Err(limit.into()),
                Err(limit) => budget.begin(least).map_err(|_| limit)?,
            }
            (cell, shift) = (2.0 * cell, SHIFTS[0].max(shift - 1));
        }
    }

    /// The body that it was found for.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// The square metres over which the body's axis can be, whether or not it can get there.
    pub fn area(&self) -> f64 {
        self.regions().iter().filter(|region| !region.is_inside).fold(0.0, |sum, region| sum + region.area)
    }

    /// Its regions. A region's id is its index here.
    pub fn regions(&self) -> &[Region] {
        &self.regions.all
    }

    /// The id of the region with the most area, of those that are not inside a solid.
    pub fn largest_region(&self) -> Option<usize> {
        let outside = self.regions().iter().enumerate().filter(|(_, region)| !region.is_inside);
        outside.min_by(|(_, a), (_, b)| b.area.total_cmp(&a.area)).map(|(id, _)| id)
    }

    /// All ground on which the body can stand, each square with the id of its region.
    pub fn patches(&self) -> impl Iterator<Item = (Patch, usize)> {
        let field = &self.field;
        field.open().map(|at| (field.grid.patch(at.column, field.floor(at).height), self.regions.of(at)))
    }

    /// The metres between two samples near walls and ledges.
    pub fn cell_size(&self) -> f64 {
        self.field.grid.cell
    }

    /// The metres between two samples on open ground.
    pub fn tile_size(&self) -> f64 {
        self.cell_size() * f64::from(self.field.grid.side())
    }

    /// Whether cells or tiles were made larger to stay within the [`Limits`].
    pub fn is_coarse(&self) -> bool {
        self.cell_size() > finest_cell(&self.body) || self.field.grid.shift > SHIFTS[0]
    }

    /// The work that it took, in the steps of [`Limits::max_steps`].
    pub fn steps(&self) -> u64 {
        self.steps
    }
}

impl fmt::Debug for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Ground");
        fields.field("body", &self.body).field("cell_size", &self.cell_size()).field("area", &self.area());
        fields.finish_non_exhaustive()
    }
}
