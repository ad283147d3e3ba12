//! Where a bad spawn point could go.

use std::ops::RangeInclusive;

use mapwright_walk::Spot;

use super::Surroundings;
use crate::advice::rounded;
use crate::{Body, Error, SpawnFault};

/// Metres above the ground at which authors put a point.
const USUAL_DROP: RangeInclusive<f64> = 0.01..=5.0;
/// The share of the largest region's area from which another is worth spawning in.
const WORTHWHILE: f64 = 0.25;
/// Spots that are tested in full for one point.
const MOST_TRIES: usize = 2000;

impl Surroundings<'_> {
    /// The point converted from Blender's axes, if that makes it a good one.
    pub(super) fn unconverted(&mut self, [x, y, z]: [f64; 3]) -> Result<Option<[f64; 3]>, Error> {
        let meant = [x, z, 0.0 - y];
        let found = self.diagnose(meant)?;
        let stands = found.problem.is_none()
            && found.below.is_some_and(|ground| USUAL_DROP.contains(&(z - ground.height)));
        Ok(stands.then_some(meant))
    }

    /// The good position nearest to `point` and clear of those `taken`. It is in the region `home` if there is one.
    pub(super) fn nearest_good(
        &mut self,
        point: [f64; 3],
        home: Option<usize>,
        taken: &[[f64; 3]],
    ) -> Option<[f64; 3]> {
        let (ground, body) = (self.ground?, self.body);
        let least = ground.regions()[ground.largest_region()?].area * WORTHWHILE;
        let keep = |region: usize| home.map_or(ground.regions()[region].area >= least, |home| region == home);
        let over = |spot: &Spot| position_over(spot.position, &body);
        let is_apart =
            |at: [f64; 3], other: &[f64; 3]| (0..3).any(|i| (at[i] - other[i]).abs() >= 2.0 * body.radius);
        let mut tries = 0..MOST_TRIES;
        let mut is_good = |spot: &Spot| {
            let at = over(spot);
            taken.iter().all(|other| is_apart(at, other))
                && tries.next().is_some()
                && matches!(self.fault(at), Ok(None))
                && !self.is_beside_visual(at)
        };
        let spot =
            ground.nearest_where([point[0], point[1] - body.height / 2.0, point[2]], keep, &mut is_good)?;
        // Open ground has one sample in a tile, and a point over that tile need only change its height.
        let mut below = spot;
        below.position = [point[0], spot.position[1], point[2]];
        let is_over = ground.landing(over(&below)) == Some(spot);
        Some(over(if is_over && is_good(&below) { &below } else { &spot }))
    }

    pub(super) fn fault(&mut self, point: [f64; 3]) -> Result<Option<SpawnFault>, Error> {
        Ok(self.diagnose(point)?.problem.map(|problem| problem.fault))
    }

    /// Whether a side of a body at that point is inside something drawn.
    pub(super) fn is_beside_visual(&mut self, point: [f64; 3]) -> bool {
        let sides = sides(point, &self.body);
        sides.into_iter().any(|side| matches!(self.fault(side), Ok(Some(SpawnFault::InsideVisual))))
    }
}

/// The spawn point for a body with its feet there. Its height is good whether it means the feet or the middle.
pub(super) fn position_over([x, y, z]: [f64; 3], body: &Body) -> [f64; 3] {
    [x, y + body.height / 2.0 + 0.1, z].map(rounded)
}

/// Four points on the rim of a body.
pub(super) fn sides([x, y, z]: [f64; 3], body: &Body) -> [[f64; 3]; 4] {
    [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]]
        .map(|[a, b]| [x + a * body.radius, y, z + b * body.radius])
}
