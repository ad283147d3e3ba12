//! Solid ground that hangs in the air above the drawn one.

use super::{Drawn, LEEWAY};
use crate::Reach;
use crate::lists::count_while;

/// The share of a mesh's ground that must float. Less is a simple shape over a rough one.
const NEARLY_ALL: f64 = 0.9;
/// Square metres that are more than the top of a post or a railing.
const LEAST_AREA: f64 = 4.0;

/// A solid mesh on which a body walks over 1 m above what is drawn, nearly wherever it can get.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Floating {
    /// The index of the solid mesh.
    pub mesh: usize,
    /// The index of the drawn mesh that comes nearest to it from below.
    pub above: usize,
    /// The metres between the two there.
    pub gap: f64,
    /// The middle of the ground that floats.
    pub position: [f64; 3],
}

/// The ground of one mesh.
#[derive(Default)]
struct Tally {
    area: f64,
    floating_area: f64,
    moment: [f64; 3],
    /// The least gap, and the mesh below it.
    nearest: Option<(f32, u32)>,
}

impl Drawn<'_> {
    pub(super) fn floating(&self, reach: &Reach) -> Vec<Floating> {
        let (field, mut tallies) = (&self.ground.field, Vec::<Tally>::new());
        for column in (0..self.grid.tiles()).flat_map(|tile| self.grid.columns_of(tile)) {
            // Open ground needs no more than a sample for each tile, and narrow ground has ledges and so detail.
            let cell = self.grid.cell_of(column);
            let Some(solid) = field.grid.column_at(cell) else { continue };
            for at in field.open_in(solid).filter(|&at| reach.contains(self.ground.regions.of(at))) {
                let (floor, samples, area) =
                    (field.floor(at), self.samples.get(column), self.grid.area(column));
                if tallies.len() <= floor.mesh as usize {
                    tallies.resize_with(floor.mesh as usize + 1, Tally::default);
                }
                let tally = &mut tallies[floor.mesh as usize];
                tally.area += area;
                let overhead = floor.height + field.gait.height + LEEWAY;
                let Some(below) = samples[..count_while(samples, |sample| sample.height < overhead)].last()
                else {
                    continue;
                };
                let gap = floor.height - below.height;
                if gap > LEEWAY + self.ground.field.doubt(cell) {
                    let point = self.grid.point(column, floor.height);
                    tally.floating_area += area;
                    tally.moment = [0, 1, 2].map(|i| tally.moment[i] + point[i] * area);
                    tally.nearest =
                        tally.nearest.filter(|&(least, _)| least <= gap).or(Some((gap, below.mesh)));
                }
            }
        }
        let floats = |(mesh, Tally { area, floating_area, moment, nearest }): (usize, Tally)| {
            let (gap, above) = nearest.filter(|_| floating_area >= LEAST_AREA.max(NEARLY_ALL * area))?;
            let position = moment.map(|part| part / floating_area);
            Some(Floating { mesh, above: above as usize, gap: gap.into(), position })
        };
        tallies.into_iter().enumerate().filter_map(floats).collect()
    }
}
