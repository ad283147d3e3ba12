//! Which of a level's connected areas is meant for play.
//!
//! That is the largest, unless it is the roof over the rooms or a plane that the level was set on.

use mapwright_gltf::Scene;
use mapwright_ironlark::walk::Ground;

use super::survey::{Floor, Grid, Rival, rivals};

/// Square metres from which a closed place may be the level, and not just a hut in it.
const HALL: f64 = 50.0;
/// Square metres from which a plane is a backdrop even for a level without walls.
const HORIZON: f64 = 20_000.0;

/// Where to play.
pub(super) struct Area {
    pub(super) region: usize,
    /// On a vast plane, the least and greatest x and z of the little that is built on it.
    pub(super) built: Option<[[f64; 2]; 2]>,
}

/// The areas in the order of their claim. Roofs come last.
pub(super) fn ranked(scene: &Scene, ground: &Ground) -> Vec<Area> {
    let mut rivals = rivals(ground);
    let Some(grid) = Grid::new(scene, ground, &mut rivals) else { return Vec::new() };
    let mut open: Vec<usize> = (0..rivals.len()).collect();
    open.sort_by_cached_key(|&at| is_roof(at, &rivals, &grid));
    for at in 1..open.len() {
        if is_backdrop_of(&rivals[open[0]], &rivals[open[at]]) && !is_roof(open[at], &rivals, &grid) {
            open[..=at].rotate_right(1);
        }
    }
    let area = |rival: &Rival| {
        let is_small = |[min, max]: &[[f64; 2]; 2]| 10.0 * (max[0] - min[0]) * (max[1] - min[1]) < rival.area;
        let built = rival.built.filter(|built| rival.is_flat() && rival.area > HORIZON && is_small(built));
        Area { region: rival.region, built }
    };
    open.iter().map(|&at| area(&rivals[at])).collect()
}

fn is_roof(at: usize, rivals: &[Rival], grid: &Grid) -> bool {
    let top = &rivals[at];
    let is_bare = top.by_walls == 0;
    // A plane under a level is covered too, but nothing stands on it.
    let is_room = |below: &Rival| below.is_indoors && (below.by_walls > 0 || is_bare);
    let is_over_room = |floors: &&Vec<Floor>| {
        let own = floors.iter().filter(|floor| floor.rival == at).map(|floor| floor.height).reduce(f64::max);
        own.is_some_and(|own| {
            floors.iter().any(|it| it.rival != at && it.height < own && is_room(&rivals[it.rival]))
        })
    };
    // One lid may cover a maze and all the gaps in it.
    let share = if is_bare && top.is_flat() { 0.15 } else { 0.5 };
    (is_bare || !top.is_indoors)
        && grid.cells.iter().filter(is_over_room).count() as f64 >= share * top.cells as f64
}

/// Whether `plane` is flat, lies around `level`, and has less built on it.
fn is_backdrop_of(plane: &Rival, level: &Rival) -> bool {
    let surrounds = [0, 2].iter().all(|&i| plane.min[i] < level.min[i] && level.max[i] < plane.max[i]);
    let (is_vast, walls) = (plane.area > 10.0 * level.area, level.by_walls as f64);
    let is_livelier = match level.by_walls {
        0 => is_vast && plane.by_walls == 0 && plane.area > HORIZON,
        _ => walls > plane.by_walls as f64 * if is_vast { 0.6 } else { 1.5 },
    };
    plane.is_flat() && surrounds && level.area >= HALL && is_livelier
}
