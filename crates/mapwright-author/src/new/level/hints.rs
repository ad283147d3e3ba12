//! Signs that players will not get where the author meant them to.

use mapwright_diagnostic::quote;
use mapwright_gltf::{Bounds, Node};
use mapwright_ironlark::is_collider;
use mapwright_manifest::ironlark::SpawnPoint;

use super::area::Area;
use super::survey::Rival;
use super::water::Water;
use super::{Built, marks};

/// A floor is worth a note from the first of these square metres if it is a tenth of where players start, and from the
/// second in any case.
const MUCH: [f64; 2] = [6.0, 50.0];
/// Metres of room that the top of a wall does not have.
const BROAD: f64 = 0.6;
/// Metres within which two heights are one storey.
const STOREY: f64 = 1.0;

/// The notes for a level whose players start at these points.
pub(super) fn of(built: &Built, points: &[SpawnPoint]) -> Vec<String> {
    let landings: Vec<_> = points.iter().filter_map(|point| built.ground.landing(point.position)).collect();
    let Some(first) = landings.first() else { return Vec::new() };
    let Some(Area { shape: start, .. }) = built.areas.iter().find(|it| it.shape.region == first.region)
    else {
        return Vec::new();
    };
    let regions = landings.iter().map(|spot| spot.region);
    cut_off(built, start, regions).into_iter().chain(on_a_box(built, start, first.position)).collect()
}

/// The largest floor that no player gets to.
fn cut_off(built: &Built, start: &Rival, regions: impl Iterator<Item = usize>) -> Option<String> {
    let (ground, reach) = (&built.ground, built.ground.reach(regions));
    let least = (start.area / 10.0).clamp(MUCH[0], MUCH[1]);
    let is_floor = |it: &Rival| {
        let is_walled = it.by_walls > 0 && it.is_indoors || it.by_walls.pow(2) >= 16 * it.cells;
        (is_walled || (it.min[1] - start.min[1]).abs() < STOREY) && !it.surrounds(start)
    };
    let fit = built.areas.iter().filter(|it| !it.is_unfit).map(|it| &it.shape);
    let mut floors: Vec<_> =
        fit.filter(|it| it.area >= least && !reach.contains(it.region) && is_floor(it)).collect();
    floors.sort_by(|a, b| b.area.total_cmp(&a.area));
    let water = Water::of(&built.scene);
    floors.into_iter().find_map(|floor| {
        let middle = ground.roomiest(floor.region, 1).pop().filter(|spot| water.is_dry(spot))?;
        let [x, y, z] = middle.spot.position;
        let [x, y, z] = [x, -z, y].map(|metres| (metres * 10.0).round() / 10.0 + 0.0);
        (middle.room >= BROAD).then(|| format!(
            "a floor of {:.0} m² around Blender's X {x}, Y {y}, Z {z} is cut off from where players start; \
             if it should not be, look for a gap, a tight or blocked door, or a hidden object that was exported",
            floor.area
        ))
    })
}

/// A room that is modelled as a cube is a solid block until its faces are turned inwards.
fn on_a_box(Built { scene, ground, .. }: &Built, start: &Rival, feet: [f64; 3]) -> Option<String> {
    if start.by_walls > 0 || start.is_indoors {
        return None;
    }
    let is_box = |node: &&Node| {
        scene.bounds([*node]).is_some_and(|Bounds { min, max }| {
            let is_under = [0, 2].iter().all(|&i| (min[i]..=max[i]).contains(&feet[i]));
            is_under && (max[1] - feet[1]).abs() < 0.1 && max[1] - min[1] > ground.body().height
        })
    };
    let node = scene.nodes.iter().filter(|node| !is_collider(node) && start.is_flat()).find(is_box)?;
    Some(format!(
        "players start on top of {}, which is solid; if it is meant as a room, turn its faces inwards with \
         Mesh > Normals > Flip in Blender's Edit Mode",
        quote(marks::short(&node.name))
    ))
}
