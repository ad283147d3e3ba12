//! From a place in a view from above to a good spawn point.

use mapwright_manifest::ironlark::SpawnPoint;
use mapwright_walk::{Ground, Reach, Spot};

use super::Surroundings;
use super::candidates::{Candidate, Place, places};
use super::fixes::{position_over, sides};
use crate::advice::rounded;
use crate::probe::Steps;
use crate::{Error, Limits, Reading, SpawnFault};

/// Metres within which a point snaps to ground beside the pointer, or so many of a large body's radii.
const SNAP: f64 = 2.0;
const SNAP_RADII: f64 = 4.0;
/// Metres by which ground may lie over the cut, since models are not exact.
const SLACK: f64 = 0.01;

/// Where a spawn point is wanted, as seen from above.
#[derive(Clone, Copy, Debug, Default)]
pub struct Aim<'a> {
    /// The x and z of the pointer.
    pub at: [f64; 2],
    /// The height at which the view is cut. Ground above it is passed over.
    pub below: Option<f64>,
    /// The map's spawn points, which tell what ground is reached.
    pub points: &'a [SpawnPoint],
    /// The index of the one that is moved.
    pub moved: Option<usize>,
}

impl Reading {
    /// The position for a spawn point on the walkable ground that is aimed at, to the centimetre. The check has nothing
    /// against it, unless it is cut off from the other points.
    ///
    /// Of several storeys, a moved point keeps its own. Otherwise reached ground comes first, and then the highest. A
    /// pointer in a wall or beside the ground gives the nearest good spot within 2 m, or four radii of a large body.
    /// `None` if there is no such spot, or no [`walk`](Self::walk).
    pub fn land(&self, aim: &Aim, limits: &Limits) -> Result<Option<[f64; 3]>, Error> {
        let (Some(scene), Some(walk)) = (&self.scene, &self.walk) else { return Ok(None) };
        let (ground, steps) = (&walk.ground, Steps::new(limits.max_spawn_steps));
        let mut level = Surroundings::new(scene, Some(ground), *ground.body(), &steps);
        let (reach, own) = starts(&mut level, ground, aim)?;
        Search { level, ground, at: aim.at.map(rounded), below: aim.below, reach, own }.run()
    }
}

/// The ground that bodies reach, and where the moved point stands. The reading may be of other points.
fn starts(level: &mut Surroundings, ground: &Ground, aim: &Aim) -> Result<(Reach, Option<Spot>), Error> {
    let mut spots = Vec::new();
    for point in aim.points {
        let found = level.diagnose(point.position)?;
        spots.push(found.landing.filter(|_| found.inside.is_none()));
    }
    let regions: Vec<usize> = spots.iter().flatten().map(|spot| spot.region).collect();
    let instead = ground.largest_region().filter(|_| regions.is_empty());
    Ok((ground.reach(regions.into_iter().chain(instead)), aim.moved.and_then(|index| *spots.get(index)?)))
}

struct Search<'a> {
    level: Surroundings<'a>,
    ground: &'a Ground,
    at: [f64; 2],
    below: Option<f64>,
    reach: Reach,
    own: Option<Spot>,
}

impl Search<'_> {
    fn run(&mut self) -> Result<Option<[f64; 3]>, Error> {
        let body = self.level.body;
        let snap = SNAP.max(SNAP_RADII * body.radius);
        let mut near = self.ground.around(self.at, snap);
        near.retain(|(spot, _)| {
            self.reach.contains(spot.region) || !self.ground.regions()[spot.region].is_inside
        });
        let mut near: Vec<_> = near
            .into_iter()
            .map(|(spot, patch)| Candidate::new(spot, patch, self.own, &self.reach))
            .collect();
        let under = self.under(&near)?;
        if let Some((under, _)) = &under {
            // A wall has ground on top of it or under it, but a pointer in a wall means the floor beside it.
            near.retain(|it| it.outranks(under, body.height));
        }
        let reach = if under.is_some() { snap / 2.0 } else { snap };
        let places = places(&near, self.at, reach, &body);
        let beside = self.beside(&places, under.is_some())?;
        Ok(beside.or(under.map(|(_, position)| position)))
    }

    /// The best storey that is good right at the pointer.
    fn under(&mut self, near: &[Candidate]) -> Result<Option<(Candidate, [f64; 3])>, Error> {
        let mut storeys: Vec<_> =
            near.iter().filter(|it| it.patch.distance(self.at) <= self.ground.cell_size()).collect();
        storeys.sort_by(|a, b| a.order.0.cmp(&b.order.0).then(a.order.1.total_cmp(&b.order.1)));
        for storey in storeys {
            if let Some(position) = self.stand(&storey.spot, self.at)? {
                return Ok(Some((*storey, position)));
            }
        }
        Ok(None)
    }

    /// The first that is good, and if possible has the whole body over ground.
    fn beside(&mut self, places: &[Place], needs_wall: bool) -> Result<Option<[f64; 3]>, Error> {
        let mut at_rim = None;
        for place in places {
            let Some(position @ [_, y, _]) = self.stand(&place.ground.spot, place.at)? else { continue };
            if needs_wall && !self.is_in_wall([self.at[0], y, self.at[1]])?
                || self.level.is_beside_visual(position)
            {
                continue;
            }
            if !self.is_at_rim(position)? {
                return Ok(Some(position));
            }
            at_rim = at_rim.or(Some(position));
        }
        Ok(at_rim)
    }

    /// The position at that x and z on the storey of `spot`, if it is a good one.
    fn stand(&mut self, spot: &Spot, [x, z]: [f64; 2]) -> Result<Option<[f64; 3]>, Error> {
        let (body, [across, sampled, down]) = (self.level.body, spot.position);
        // Open ground has one sample in a tile, and may slope from there.
        let doubt = ((x - across).abs() + (z - down).abs()) * body.rise().max(1.0);
        for lift in [0.0, doubt, -doubt] {
            let found = self.level.colliders.around([x, sampled + body.height / 2.0 + lift, z])?.below;
            let Some(height) = found.map(|found| found.hit.height) else { continue };
            if (height - sampled).abs() > doubt + body.step + SLACK
                || self.below.is_some_and(|cut| height > cut + SLACK)
            {
                continue;
            }
            let position = position_over([x, height, z], &body);
            // The check sees a point in 32 bits, as the game does.
            let found = self.level.diagnose(position.map(|part| f64::from(part as f32)))?;
            if found.problem.is_none() && found.landing.is_some_and(|landing| landing.region == spot.region) {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    fn is_in_wall(&mut self, point: [f64; 3]) -> Result<bool, Error> {
        let (body, [x, y, z]) = (self.level.body, point);
        let feet = y - body.height / 2.0;
        let cuts = |triangle| body.is_cut_by(triangle, [x, feet, z], feet);
        Ok(self.level.colliders.find([x, z], body.radius, [feet, feet + body.height], cuts)?.is_some()
            || matches!(
                self.level.fault(point)?,
                Some(SpawnFault::InsideCollider | SpawnFault::InsideVisual)
            ))
    }

    fn is_at_rim(&mut self, position: [f64; 3]) -> Result<bool, Error> {
        let body = self.level.body;
        for side in sides(position, &body) {
            let below = self.level.colliders.around(side)?.below;
            if below.is_none_or(|below| position[1] - below.hit.height > body.height) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
