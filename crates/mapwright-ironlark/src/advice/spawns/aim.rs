//! From a place in a view from above to a good spawn point.

use mapwright_manifest::ironlark::SpawnPoint;
use mapwright_walk::{Ground, Patch, Reach, Spot};

use super::Surroundings;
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

/// How well ground suits, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// The moved point walks there and back.
    Own,
    Reached,
    CutOff,
}

/// Some ground near the pointer.
#[derive(Clone, Copy)]
struct Candidate {
    spot: Spot,
    patch: Patch,
    distance: f64,
    /// Less is better. Within a rank, it goes by height.
    order: (Rank, f64),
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
        let near = self.ground.around(self.at, snap).into_iter();
        let mut near: Vec<_> = near.filter_map(|(spot, patch)| self.candidate(spot, patch)).collect();
        let under = self.under(&near)?;
        if let Some((under, _)) = &under {
            // A wall has ground on top of it or under it, but a pointer in a wall means the floor beside it.
            near.retain(|it| it.distance <= snap / 2.0 && it.outranks(under, body.height));
        }
        let key = |it: &Candidate| {
            let is_other_storey = it.order.0 == Rank::Own && it.order.1 > body.height;
            (it.order.0, is_other_storey)
        };
        near.sort_by(|a, b| {
            key(a).cmp(&key(b)).then(a.distance.total_cmp(&b.distance)).then(a.order.1.total_cmp(&b.order.1))
        });
        let beside = self.beside(&near, under.is_some())?;
        Ok(beside.or(under.map(|(_, position)| position)))
    }

    fn candidate(&self, spot: Spot, patch: Patch) -> Option<Candidate> {
        let order = match self.own {
            Some(own) if own.region == spot.region => (Rank::Own, (patch.height - own.position[1]).abs()),
            _ if self.reach.contains(spot.region) => (Rank::Reached, -patch.height),
            _ if self.ground.regions().get(spot.region)?.is_inside => return None,
            _ => (Rank::CutOff, -patch.height),
        };
        Some(Candidate { spot, patch, distance: patch.distance(self.at), order })
    }

    /// The best storey that is good right at the pointer.
    fn under(&mut self, near: &[Candidate]) -> Result<Option<(Candidate, [f64; 3])>, Error> {
        let mut storeys: Vec<_> = near.iter().filter(|it| it.distance <= self.ground.cell_size()).collect();
        storeys.sort_by(|a, b| a.order.0.cmp(&b.order.0).then(a.order.1.total_cmp(&b.order.1)));
        for storey in storeys {
            if let Some(position) = self.stand(&storey.spot, self.at)? {
                return Ok(Some((*storey, position)));
            }
        }
        Ok(None)
    }

    /// The first that is good, and if possible has the whole body over ground.
    fn beside(&mut self, near: &[Candidate], needs_wall: bool) -> Result<Option<[f64; 3]>, Error> {
        let (inset, mut at_rim) = (self.ground.cell_size() / 2.0, None);
        for Candidate { spot, patch: Patch { min, size, .. }, .. } in near {
            let place = [0, 1].map(|i| rounded(self.at[i].max(min[i] + inset).min(min[i] + size - inset)));
            let Some(position @ [_, y, _]) = self.stand(spot, place)? else { continue };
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

impl Candidate {
    /// Whether this is the storey that is meant, and not the one `under` a pointer in its wall.
    fn outranks(&self, under: &Self, body_height: f64) -> bool {
        let rise = under.patch.height - self.patch.height;
        // Reached ground that stands in the open, as a terrace does, is no wall.
        let is_other_storey = rise <= -body_height || rise >= self.spot.headroom;
        self.order < under.order
            && (is_other_storey || under.order.0 == Rank::CutOff && self.order.0 != Rank::CutOff)
    }
}
