//! The part of an area in which it is good to start: near what is built, away from brinks, and flat.

use std::collections::HashSet;

use mapwright_ironlark::walk::Footing;

use super::area::HORIZON;
use super::survey::Rival;

/// Metres of free ground around a spot, and from a brink, that are enough.
const ROOM: f32 = 1.0;
const SAFE: f32 = 5.0;
/// The gradients of 10, 20 and 30 degrees.
const FLAT: [f32; 3] = [0.18, 0.37, 0.58];
/// Metres around what is built on a vast plane, within which players start.
const OUTSKIRTS: f64 = 10.0;
/// Metres between players that are far apart in any level.
const APART: f64 = 30.0;
/// Square metres from which what rises out of a vast plane is an island, and the level.
const ISLAND: f64 = 1000.0;
/// Metres by which ground may differ from a plane and still be part of it.
const LEVEL: f64 = 0.1;

/// Each wish is given up if it would leave the players close together.
pub(super) fn narrowed(mut footings: Vec<Footing>, shape: &Rival) -> Vec<Footing> {
    let most = |footings: &[Footing], of: fn(&Footing) -> f32| footings.iter().map(of).fold(0.0, f32::max);
    keep_near_built(&mut footings, shape);
    let room = ROOM.min(most(&footings, |it| it.room) / 2.0);
    prefer(&mut footings, |it| it.room >= room);
    let safe = SAFE.min(most(&footings, |it| it.brink) / 3.0);
    for metres in [safe, safe / 2.0] {
        if prefer(&mut footings, |it| it.brink >= metres) {
            break;
        }
    }
    for gradient in FLAT {
        if prefer(&mut footings, |it| it.gradient <= gradient) {
            break;
        }
    }
    footings
}

fn area<'a>(footings: impl IntoIterator<Item = &'a Footing>) -> f64 {
    footings.into_iter().map(|it| f64::from(it.area)).sum()
}

/// The diagonal of the rectangle around them.
fn span<'a>(footings: impl Iterator<Item = &'a Footing>) -> f64 {
    let (mut min, mut max) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
    for &Footing { position: [x, _, z], .. } in footings {
        (min, max) = ([min[0].min(x), min[1].min(z)], [max[0].max(x), max[1].max(z)]);
    }
    libm::hypot((max[0] - min[0]).max(0.0), (max[1] - min[1]).max(0.0))
}

/// Keeps only the good ones if they are spread widely enough, and tells whether they are.
fn prefer(footings: &mut Vec<Footing>, is_good: impl Fn(&Footing) -> bool) -> bool {
    let wanted = APART.min(span(footings.iter()) / 2.5);
    let is_wide = span(footings.iter().filter(|it| is_good(it))) > wanted;
    if is_wide {
        footings.retain(is_good);
    }
    is_wide
}

fn keep_near_built(footings: &mut Vec<Footing>, shape: &Rival) {
    let mut built = shape.built.clone();
    let is_vast = shape.area > HORIZON;
    let plane = is_vast.then(|| plane(footings)).flatten();
    if let Some(plane) = plane {
        let is_raised = |it: &Footing| it.position[1] > plane + LEVEL;
        if area(footings.iter().filter(|it| is_raised(it))) >= ISLAND && built.is_empty() {
            return footings.retain(is_raised);
        }
        let relief = footings.iter().filter(|it| (it.position[1] - plane).abs() > LEVEL);
        built.extend(relief.map(|it| [it.position[0], it.position[2]]));
    }
    // Any other ground is meant for play, so less of it is given up.
    let outskirts =
        if plane.is_some() { OUTSKIRTS } else { (shape.area.sqrt() / 3.0).clamp(OUTSKIRTS, 50.0) };
    let cell = |at: [f64; 2]| at.map(|part| (4.0 * part / outskirts).floor() as i64);
    let disc = || (-3..=3).flat_map(|x| (-3..=3).map(move |z| [x, z])).filter(|[x, z]| x * x + z * z <= 9);
    let cells: HashSet<_> = built.into_iter().map(cell).collect();
    let near: HashSet<_> =
        cells.iter().flat_map(|&[x, z]| disc().map(move |by| [x + by[0], z + by[1]])).collect();
    let is_near = |it: &Footing| near.contains(&cell([it.position[0], it.position[2]]));
    if plane.is_some() && span(footings.iter().filter(|it| is_near(it))) > OUTSKIRTS {
        footings.retain(is_near);
    } else {
        prefer(footings, is_near);
    }
}

/// The height of the plane that most of the ground lies in, if there is one.
fn plane(footings: &[Footing]) -> Option<f64> {
    let mut by_height: Vec<_> = footings.iter().collect();
    by_height.sort_by(|a, b| a.position[1].total_cmp(&b.position[1]));
    let mut left = area(footings) / 2.0;
    let median = by_height.into_iter().find(|it| {
        left -= f64::from(it.area);
        left <= 0.0
    });
    let height = median?.position[1];
    let level = area(footings.iter().filter(|it| (it.position[1] - height).abs() <= LEVEL));
    (level >= 0.75 * area(footings)).then_some(height)
}
