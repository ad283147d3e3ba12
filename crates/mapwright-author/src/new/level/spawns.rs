//! Spawn points that are far apart, on dry ground, and that the check has nothing against.

use mapwright_gltf::Scene;
use mapwright_ironlark::walk::{Ground, RoomySpot};
use mapwright_manifest::ironlark::SpawnPoint;

use super::area::Area;
use super::water::Water;
use super::{Error, pleasant};

/// Square metres from which a level gets four points, and not two.
const LARGE: f64 = 1000.0;
/// How many spots are tried when the first ones will not do, and in how many areas.
const TRIES: [usize; 2] = [24, 200];
const AREAS: usize = 4;
/// Metres above the ground, which suits a position that means the feet and one that means the middle.
const LIFT: f64 = 1.0;
/// Metres of free ground around a spot that are enough.
const ROOM: f64 = 0.75;

/// Tells of each point whether the check passes it.
pub(super) type Judge<'a> = dyn FnMut(&[SpawnPoint]) -> Result<Vec<bool>, Error> + 'a;

/// The points, and their region. If no area has two good ones, they are the best of the first, and the check says why.
pub(super) fn choose(
    scene: &Scene,
    ground: &Ground,
    areas: &[Area],
    judge: &mut Judge,
) -> Result<(Vec<SpawnPoint>, usize), Error> {
    let water = Water::of(scene);
    for area in areas.iter().take(AREAS) {
        let region = area.shape.region;
        let wanted = if area.shape.area >= LARGE { 4 } else { 2 };
        let mut footings = ground.footings(region);
        water.drain(&mut footings);
        let liked = pleasant::narrowed(footings, &area.shape);
        // What is pleasant may all be inside scenery.
        for is_choosy in [true, false] {
            let mut best = Vec::new();
            for count in [wanted].into_iter().chain(TRIES) {
                let mut spots =
                    if is_choosy { ground.spread_among(&liked, count) } else { ground.spread(region, count) };
                spots.retain(|spot| water.is_dry(spot));
                let verdicts = judge(&spots.iter().map(point).collect::<Vec<_>>())?;
                let good = spots.into_iter().zip(verdicts).filter(|(_, is_good)| *is_good).map(|it| it.0);
                best = far_apart(good.collect(), wanted);
                if best.len() == wanted {
                    break;
                }
            }
            if best.len() >= 2 {
                return Ok((best.iter().map(point).collect(), region));
            }
        }
    }
    let region = areas[0].shape.region;
    Ok((ground.spread(region, 2).iter().map(point).collect(), region))
}

fn point(&RoomySpot { spot, facing: [x, z], .. }: &RoomySpot) -> SpawnPoint {
    let mut position = spot.position;
    position[1] += LIFT.min(spot.headroom / 2.0);
    let yaw = libm::atan2(-x, -z).to_degrees().round().rem_euclid(360.0);
    SpawnPoint { position: position.map(|metres| (metres * 100.0).round() / 100.0 + 0.0), yaw: yaw + 0.0 }
}

/// Of the spots with some room, the two that are furthest apart, and then each furthest from those before.
fn far_apart(mut spots: Vec<RoomySpot>, count: usize) -> Vec<RoomySpot> {
    let enough = spots.iter().map(|it| it.room / 2.0).fold(0.0, f64::max).min(ROOM);
    if spots.iter().filter(|it| it.room >= enough).count() >= count {
        spots.retain(|it| it.room >= enough);
    }
    let apart = |a: &RoomySpot, b: &RoomySpot| {
        (0..3).map(|i| a.spot.position[i] - b.spot.position[i]).map(|d| d * d).sum::<f64>()
    };
    let reach = |at: usize| spots.iter().map(|it| apart(it, &spots[at])).fold(0.0, f64::max);
    if let Some(first) = (0..spots.len()).min_by(|&a, &b| reach(b).total_cmp(&reach(a))) {
        spots.swap(0, first);
    }
    for taken in 1..count.min(spots.len()) {
        let nearest =
            |at: usize| spots[..taken].iter().map(|it| apart(it, &spots[at])).fold(f64::MAX, f64::min);
        let furthest = (taken..spots.len()).max_by(|&a, &b| nearest(a).total_cmp(&nearest(b)));
        spots.swap(taken, furthest.unwrap_or(taken));
    }
    spots.truncate(count);
    spots
}
