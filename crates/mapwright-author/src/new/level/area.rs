//! Which of a level's connected areas is meant for play.
//!
//! That is the largest, unless it is the roof over the rooms or scenery that the level was set on or hangs over.

use mapwright_gltf::Scene;
use mapwright_ironlark::walk::Ground;
use mapwright_ironlark::{is_collider, walk_meshes};

use super::survey::{Floor, Grid, Rival, rivals};

/// Square metres from which a closed place may be the level, and not just a hut in it.
const HALL: f64 = 50.0;
/// Square metres from which a plane is a backdrop even for a level without walls.
pub(super) const HORIZON: f64 = 20_000.0;
/// Metres above other ground from which a place hangs over it.
const ALOFT: f64 = 5.0;

/// Where one might play.
pub(super) struct Area {
    pub(super) shape: Rival,
    /// Whether it is a roof, or named as the place where those who fall die.
    pub(super) is_unfit: bool,
}

/// The areas in the order of their claim. The unfit come last.
pub(super) fn ranked(scene: &Scene, ground: &Ground) -> Vec<Area> {
    let mut rivals = rivals(ground);
    let Some(grid) = Grid::new(scene, ground, &mut rivals) else { return Vec::new() };
    let kills: Vec<bool> = walk_meshes(scene, is_collider).1.iter().map(|it| is_deadly(&it.name)).collect();
    let is_killing = |rival: &Rival| {
        kills.contains(&true)
            && ground.nearest(rival.min, |it| it == rival.region).is_some_and(|spot| kills[spot.mesh])
    };
    let is_unfit: Vec<bool> =
        (0..rivals.len()).map(|at| is_killing(&rivals[at]) || is_roof(at, &rivals, &grid)).collect();
    let mut open: Vec<usize> = (0..rivals.len()).collect();
    open.sort_by_key(|&at| is_unfit[at]);
    for at in 1..open.len() {
        let (first, next) = (open[0], open[at]);
        let (around, level) = (&rivals[first], &rivals[next]);
        let is_within = !is_unfit[next] && around.surrounds(level) && level.area >= HALL;
        if is_within && (is_backdrop_of(around, level) || hangs_over(next, first, &rivals, &grid)) {
            open[..=at].rotate_right(1);
        }
    }
    let mut rivals: Vec<_> = rivals.into_iter().map(Some).collect();
    open.iter().filter_map(|&at| Some(Area { shape: rivals[at].take()?, is_unfit: is_unfit[at] })).collect()
}

fn is_deadly(name: &str) -> bool {
    let letters = super::marks::short(name).to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let rest = ["colkill", "coldeath"].iter().find_map(|start| letters.strip_prefix(start));
    rest.is_some_and(|rest| ["plane", "floor", "zone", "box", "volume", "z"].contains(&rest))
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

/// Whether `around` has so much less built on it than `level` that it is only there to be seen.
fn is_backdrop_of(around: &Rival, level: &Rival) -> bool {
    let (is_vast, walls) = (around.area > 10.0 * level.area, level.by_walls as f64);
    let is_endless = is_vast && around.area > HORIZON;
    match level.by_walls {
        0 => around.is_flat() && is_endless && around.by_walls == 0,
        _ if around.is_flat() => walls > around.by_walls as f64 * if is_vast { 0.6 } else { 1.5 },
        _ => is_endless && walls > 1.5 * around.by_walls as f64,
    }
}

/// Whether a place is high over far wider ground, with nothing to hold it up. A bare one may be a cloud or a canopy,
/// and counts only over a bare plane.
fn hangs_over(top: usize, bottom: usize, rivals: &[Rival], grid: &Grid) -> bool {
    let (level, below) = (&rivals[top], &rivals[bottom]);
    let is_meant = level.by_walls > 0 || below.is_flat() && below.by_walls == 0;
    if !is_meant || below.area < 10.0 * level.area {
        return false;
    }
    let mut aloft = 0;
    for floors in &grid.cells {
        let of = |rival: usize| floors.iter().find(|floor| floor.rival == rival);
        match (of(top), of(bottom)) {
            (Some(_), Some(under)) if under.is_by_wall => return false,
            (Some(over), Some(under)) if over.height - under.height >= ALOFT => aloft += 1,
            _ => {}
        }
    }
    2 * aloft > level.cells
}
