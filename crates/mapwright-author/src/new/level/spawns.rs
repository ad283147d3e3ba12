//! Spawn points that are far apart, on dry ground, and that the check has nothing against.

use mapwright_gltf::Scene;
use mapwright_ironlark::walk::{self, Ground, RoomySpot};
use mapwright_ironlark::{is_collider, is_liquid, walk_meshes};
use mapwright_manifest::ironlark::SpawnPoint;

use super::area::Area;
use super::{Error, Limits};

/// Square metres from which a level gets four points, and not two.
const LARGE: f64 = 1000.0;
/// How many spots are tried when the first ones will not do, and in how many areas.
const TRIES: [usize; 2] = [24, 200];
const AREAS: usize = 4;
/// Metres above the ground, which suits a position that means the feet and one that means the middle.
const LIFT: f64 = 1.0;
/// Metres of free ground around a spot that are enough.
const ROOM: f64 = 0.75;
/// Metres around what is built on a vast plane, within which players start.
const OUTSKIRTS: f64 = 10.0;

/// Tells of each point whether the check passes it.
pub(super) type Judge<'a> = dyn FnMut(&[SpawnPoint]) -> Result<Vec<bool>, Error> + 'a;

/// The points, and their region. If no area has two good ones, they are the best of the first, and the check says why.
pub(super) fn choose(
    scene: &Scene,
    ground: &Ground,
    areas: &[Area],
    limits: &Limits,
    judge: &mut Judge,
) -> Result<(Vec<SpawnPoint>, usize), Error> {
    for area in areas.iter().take(AREAS) {
        let fenced = area
            .built
            .map(|built| fence_in(scene, ground, area.region, built, limits))
            .transpose()?
            .flatten();
        let (ground, region) =
            fenced.as_ref().map_or((ground, area.region), |(ground, region)| (ground, *region));
        let wanted = if ground.regions()[region].area >= LARGE { 4 } else { 2 };
        let mut best = Vec::new();
        for count in [wanted].into_iter().chain(TRIES) {
            let spots = dry(scene, ground.spread(region, count));
            let verdicts = judge(&spots.iter().map(point).collect::<Vec<_>>())?;
            let good: Vec<_> =
                spots.into_iter().zip(verdicts).filter(|(_, is_good)| *is_good).map(|it| it.0).collect();
            best = far_apart(good, wanted);
            if best.len() == wanted {
                break;
            }
        }
        if best.len() >= 2 {
            return Ok((best.iter().map(point).collect(), area.region));
        }
    }
    let region = areas[0].region;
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

/// Without the spots under water or lava, where the ground of an island often has its far corners.
fn dry(scene: &Scene, mut spots: Vec<RoomySpot>) -> Vec<RoomySpot> {
    for node in scene.nodes.iter().filter(|node| !is_collider(node)) {
        let parts = node.mesh.iter().flat_map(|&mesh| &scene[mesh].primitives);
        let liquids = parts.filter(|part| is_liquid(scene, node, part));
        for corners in liquids.flat_map(|part| node.placements().flat_map(|matrix| part.corners(matrix))) {
            spots.retain(|RoomySpot { spot, .. }| {
                let [x, y, z] = spot.position;
                let sides = [0, 1, 2].map(|i| {
                    let (from, to) = (corners[i], corners[(i + 1) % 3]);
                    (to[0] - from[0]) * (z - from[2]) - (to[2] - from[2]) * (x - from[0])
                });
                let is_below = sides.iter().all(|&side| side >= 0.0) != sides.iter().all(|&side| side <= 0.0);
                !(is_below && (y..y + spot.headroom).contains(&corners[0][1]))
            });
        }
    }
    spots
}

/// The ground again with a wall around what is built, and the part of `region` inside that wall.
fn fence_in(
    scene: &Scene,
    ground: &Ground,
    region: usize,
    [min, max]: [[f64; 2]; 2],
    limits: &Limits,
) -> Result<Option<(Ground, usize)>, Error> {
    let Some(middle) =
        ground.nearest([min[0].midpoint(max[0]), 0.0, min[1].midpoint(max[1])], |it| it == region)
    else {
        return Ok(None);
    };
    let (min, max, y) = (min.map(|it| it - OUTSKIRTS), max.map(|it| it + OUTSKIRTS), middle.position[1]);
    let posts = [[min[0], min[1]], [max[0], min[1]], [max[0], max[1]], [min[0], max[1]]];
    let positions: Vec<[f32; 3]> = posts
        .iter()
        .flat_map(|&[x, z]| [[x, y - 2.0, z], [x, y + 4.0, z]])
        .map(|at| at.map(|it| it as f32))
        .collect();
    let triangles: Vec<[u32; 3]> = (0..8).map(|at| [at, (at + 1) % 8, (at + 2) % 8]).collect();
    let mut meshes = walk_meshes(scene, is_collider).0;
    meshes.push(walk::Mesh::new(&positions, &triangles));
    let fenced = Ground::new(&meshes, ground.body(), &limits.walk)?;
    let region = fenced
        .nearest(middle.position, |it| fenced.regions()[it].area > OUTSKIRTS * OUTSKIRTS)
        .map(|spot| spot.region);
    Ok(region.map(|region| (fenced, region)))
}
