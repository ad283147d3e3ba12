//! Tells a hole from a rim, a roof, a backdrop or a lake by what lies around it.

use super::search::Hollow;
use super::{Drawn, LEEWAY};
use crate::grid::Cell;
use crate::{Ground, Reach};

/// Metres below a ledge at which a floor still invites a body to step down.
pub(super) const SUNKEN: f32 = 4.0;
/// Metres from the solid ground to the corner of a rim: of a mesh that is mostly solid, and of any other.
const OVERHANG: f64 = 3.1;
const TRIM: f64 = 1.7;
/// A rim is at least so many times as long as it is wide.
const LONG: f64 = 12.0;
/// Square metres of a floor a little lower down that are more than a boat or a crate.
const TERRACE: f64 = 8.0;
/// Metres across the widest bridge. Anything wider over sloping ground is more likely water.
const BRIDGE: f64 = 10.0;
/// Cells that are searched for solid ground, however small the body.
const MOST_CELLS: f64 = 32.0;

/// The cells around a floor that is not solid.
#[derive(Default)]
pub(super) struct Outline {
    /// Those with solid ground or a wall.
    closed: u64,
    /// Those at which the floor ends in the air.
    open: u64,
    /// Those of the open ones that lie under a ledge, as the sides of a pit do.
    under_ledge: u64,
    /// And those that lie over ground.
    over_ground: u64,
    /// The sum of the ways to the closed ones. It is short if they lie on opposite sides.
    towards_solid: [i64; 2],
    /// The lowest height at which the floor meets ground that a body reaches.
    landing: Option<f32>,
}

impl Outline {
    /// Adds the cells along one `side` of a column of the floor, which would be at that height in them.
    pub(super) fn add(&mut self, ground: &Ground, reach: &Reach, cell: Cell, height: f32, side: Cell) {
        let (field, cells) = (&ground.field, u64::from((side[0] + side[1]).unsigned_abs()));
        match field.space(cell, height, height) {
            Some(space) if height - space.height - field.doubt(cell) > field.gait.step => {
                self.open += cells;
                self.under_ledge += if space.ceiling <= height + SUNKEN { cells } else { 0 };
                self.over_ground += if space.at.is_some() { cells } else { 0 };
            }
            space => {
                self.closed += cells;
                self.towards_solid = [0, 1].map(|i| self.towards_solid[i] + i64::from(side[i]));
                let at = space.and_then(|space| space.at).filter(|&at| field.floor(at).is_open());
                if at.is_some_and(|at| reach.contains(ground.regions.of(at))) {
                    self.landing = Some(self.landing.map_or(height, |lowest| lowest.min(height)));
                }
            }
        }
    }
}

impl Drawn<'_> {
    /// Whether the floor is narrow, starts on the ground, and has that fall away under it. A lake has no sides.
    pub(super) fn is_bridge(&self, floor: &[Hollow], outline: &Outline) -> bool {
        let Some(landing) = outline.landing else { return false };
        2 * outline.over_ground >= outline.closed
            && 2.0 * self.area(floor) <= BRIDGE * outline.over_ground as f64 * self.grid.cell
            && floor.iter().any(|hollow| self.height(hollow.sample) - hollow.depth < landing - LEEWAY)
    }

    /// `drop` is the least height from which a ledge leads onto the floor.
    pub(super) fn is_scenery(&self, floor: &[Hollow], outline: &Outline, drop: f32) -> bool {
        let (&Outline { closed, open, under_ledge, towards_solid: [x, z], .. }, gait) =
            (outline, &self.ground.field.gait);
        let (area, is_on_one_side) = (self.area(floor), 2 * (x.abs() + z.abs()) as u64 >= closed);
        if drop > gait.climb((gait.clear + 1) as f32) {
            let first = self.height(floor[0].sample);
            let flat = floor.iter().filter(|hollow| (self.height(hollow.sample) - first).abs() <= gait.step);
            let is_pitched = 2.0 * flat.map(|hollow| self.grid.area(hollow.column)).sum::<f64>() < area;
            // A roof or a backdrop ends in the air on most sides, and a pit or a room on few.
            let is_pit = 2 * (open - under_ledge) <= closed + under_ledge;
            let is_backdrop = !is_on_one_side && 2 * open > 3 * closed;
            if is_pitched || !is_pit && (drop > LEEWAY || area < TERRACE || is_backdrop) {
                return true;
            }
        }
        // A rim is about as long on its outside as on its inside.
        if 10 * open < 7 * closed {
            return false;
        }
        let (length, width) = (closed as f64 * self.grid.cell, 2.0 * self.ground.body.radius);
        match (length * length >= LONG * area, self.is_overhang(floor)) {
            (true, is_overhang) => self.is_near_solid(floor, if is_overhang { OVERHANG } else { TRIM }),
            // Anything shorter is a bridge, a landing or a balcony, unless it juts out only a little.
            (false, is_overhang) => {
                is_on_one_side && self.is_near_solid(floor, if is_overhang { 2.0 * width } else { width })
            }
        }
    }

    fn area(&self, floor: &[Hollow]) -> f64 {
        floor.iter().map(|hollow| self.grid.area(hollow.column)).sum()
    }

    /// Whether most of the floor is of meshes that have most of their area elsewhere.
    fn is_overhang(&self, floor: &[Hollow]) -> bool {
        let areas = self.areas.get_or_init(|| self.mesh_areas());
        let vote = |(mesh, part): (u32, f64)| if 2.0 * part < areas[mesh as usize] { part } else { -part };
        self.shares(floor).into_iter().map(vote).sum::<f64>() > 0.0
    }

    /// The area of each mesh, seen from above.
    fn mesh_areas(&self) -> Vec<f64> {
        let (mut areas, mut last_column) = (vec![0.0; self.meshes], vec![u32::MAX; self.meshes]);
        for column in 0..self.grid.columns() {
            for mesh in self.samples.get(column).iter().map(|sample| sample.mesh as usize) {
                if std::mem::replace(&mut last_column[mesh], column) != column {
                    areas[mesh] += self.grid.area(column);
                }
            }
        }
        areas
    }

    /// Whether all of the floor has something solid within so many metres, at its height or at that of its start.
    fn is_near_solid(&self, floor: &[Hollow], metres: f64) -> bool {
        let (field, most) = (&self.ground.field, (metres / self.grid.cell).ceil().min(MOST_CELLS) as i32);
        let is_near = |[x, z]: Cell| x.abs().max(z.abs()) <= most && x * x + z * z <= most * most;
        // The floor is in the order of a flood, so what was found for one cell mostly serves the next ones.
        let mut found: Vec<Cell> = Vec::new();
        floor.iter().all(|hollow| {
            let ([x, z], height) = (
                self.grid.cell_of(hollow.column),
                self.height(hollow.sample).min(self.height(floor[0].sample)),
            );
            found.iter().rev().take(8).any(|solid| is_near([solid[0] - x, solid[1] - z])) || {
                let is_solid = |&cell: &Cell| {
                    field.space(cell, height, height).is_none_or(|space| height - space.height <= LEEWAY)
                };
                let sides = |ring: i32| {
                    (-ring..ring).flat_map(move |at| [[at, -ring], [ring, at], [-at, ring], [-ring, -at]])
                };
                let mut around =
                    (1..=most).flat_map(sides).filter(|&offset| is_near(offset)).map(|[a, b]| [x + a, z + b]);
                around.find(is_solid).map(|solid| found.push(solid)).is_some()
            }
        })
    }
}
