//! Where bodies appear: over level ground with room around it and nothing drawn above it.

use std::collections::BTreeMap;

use mapwright_ironlark::CheckedSpawn;
use mapwright_ironlark::walk::Ground;
use mapwright_manifest::ironlark::SpawnPoint;

use super::field::{Area, CELLS, Field, SIDE, SPOTS, beside};
use super::site::{Site, Starts};

/// Metres above the ground, enough whether the game puts a body's feet there or its middle.
const DROP: f64 = 2.0;
/// The same, where something is drawn in the way of that drop.
const SHORT_DROP: f64 = 0.9;
/// Metres by which the drawn surface may differ from the solid one.
const FLUSH: f64 = 0.4;
/// The metres that a body steps up.
const STEP: f64 = 0.3;
/// The rise for each metre that a body walks up.
const SLOPE: f64 = 0.8;
/// Metres of level ground on each side of a body.
const ROOM: f64 = 1.0;
/// Where League's two bases are, as shares of the open ground: bottom left and top right on the minimap.
const BASES: [[f64; 2]; 2] = [[0.1, 0.9], [0.9, 0.1]];
const MOST_SPAWNS: usize = 64;

/// At least one point. Each faces the middle of the map. Without the `ground` they may be cut off from each other.
pub(super) fn choose(site: &Site, solid: &Field, ground: Option<&Ground>) -> Vec<SpawnPoint> {
    let area = solid.area;
    let mut open: Vec<_> = (0..SPOTS).map(|spot| is_level(site, solid, spot)).collect();
    if let Starts::Apart(marked) = &site.starts {
        open.iter_mut().zip(marked).for_each(|(open, marked)| *open &= marked);
    }
    let choices: [&dyn Fn(&usize) -> bool; 3] =
        [&|&spot| has_room(solid, &open, spot), &|&spot| open[spot], &|&spot| is_inside(spot)];
    let points =
        |keep: &dyn Fn(&usize) -> bool| Vec::from_iter((0..SPOTS).filter(keep).map(|spot| solid.point(spot)));
    let joined = ground.into_iter().flat_map(|ground| choices.map(|keep| (ground, keep)));
    let joined = joined.map(|(ground, keep)| in_one_region(ground, points(keep)));
    let spots =
        joined.chain(choices.into_iter().map(points)).find(|spots| !spots.is_empty()).unwrap_or_default();

    let middle = area.at([0.5; 2]);
    let wanted = match &site.starts {
        Starts::Near(points) if points.is_empty() => vec![middle],
        Starts::Near(points) => points.iter().copied().take(MOST_SPAWNS).collect(),
        Starts::Apart(_) => BASES.map(|share| around(&spots).at(share)).to_vec(),
    };
    let mut points = Vec::new();
    for [x, z] in wanted {
        let distance = |spot: &[f64; 3]| (spot[0] - x) * (spot[0] - x) + (spot[2] - z) * (spot[2] - z);
        let nearest = spots.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        points.extend(nearest.map(|&spot| facing(spot, middle)).filter(|point| !points.contains(point)));
    }
    points
}

/// Brings each point that the check objects to so near the ground that nothing drawn can catch a body.
pub(super) fn lower(points: &mut [SpawnPoint], checked: &[CheckedSpawn]) {
    for (point, checked) in points.iter_mut().zip(checked) {
        if let (Some(_), Some(ground)) = (checked.fault, checked.ground_below) {
            point.position[1] = centimetres(ground + SHORT_DROP);
        }
    }
}

fn is_inside(spot: usize) -> bool {
    beside(spot).count() == 4
}

fn is_level(site: &Site, solid: &Field, spot: usize) -> bool {
    let (height, [across, down]) = (solid.heights[spot], solid.area.cell());
    let rise = STEP.max(SLOPE * across.max(down));
    is_inside(spot)
        && (site.top.heights[spot] - height).abs() <= FLUSH
        && beside(spot).all(|next| (solid.heights[next] - height).abs() <= rise)
}

fn has_room(solid: &Field, open: &[bool], spot: usize) -> bool {
    // On a map of a few metres, that would be all of it.
    let [across, down] = solid.area.cell().map(|cell| ((ROOM / cell).ceil() as usize).min(12));
    let rise = SLOPE * solid.area.cell().into_iter().fold(2.0 * ROOM, f64::max);
    let span = |at: usize, reach: usize| at.saturating_sub(reach)..=CELLS.min(at + reach);
    let rows = span(spot / SIDE, down);
    let mut near = rows.flat_map(|row| span(spot % SIDE, across).map(move |column| row * SIDE + column));
    open[spot] && near.all(|other| open[other] && (solid.heights[other] - solid.heights[spot]).abs() <= rise)
}

/// The most points at which a body stands and can walk from each to each.
fn in_one_region(ground: &Ground, points: Vec<[f64; 3]>) -> Vec<[f64; 3]> {
    let mut regions = BTreeMap::<usize, Vec<_>>::new();
    for point @ [x, y, z] in points {
        if let Some(spot) = ground.landing([x, y + SHORT_DROP, z]).filter(|spot| spot.headroom > 2.0 * DROP) {
            regions.entry(spot.region).or_default().push(point);
        }
    }
    regions.into_values().max_by_key(Vec::len).unwrap_or_default()
}

fn around(points: &[[f64; 3]]) -> Area {
    let extreme = |pick: fn(f64, f64) -> f64| {
        [0, 2].map(|axis| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or_default())
    };
    Area { min: extreme(f64::min), max: extreme(f64::max) }
}

fn facing([x, ground, z]: [f64; 3], [to_x, to_z]: [f64; 2]) -> SpawnPoint {
    let yaw = libm::atan2(x - to_x, z - to_z).to_degrees().round() + 0.0;
    SpawnPoint { position: [x, ground + DROP, z].map(centimetres), yaw }
}

fn centimetres(metres: f64) -> f64 {
    (metres * 100.0).round() / 100.0 + 0.0
}
