//! Stepping stones, which are as small as clutter and yet the only ground where they are.

use glam::DVec3;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

use super::geometry::{Aabb, Convex};
use super::level::Level;
use super::mesh::Mesh;
use super::part::CLUTTER;
use super::surface::Surface;

/// Square metres of top that take a foot.
const FOOT: f64 = 0.02;
/// Metres across and up or down from one stone to the next, or to the bank.
const LEAP: DVec3 = DVec3::new(1.5, 0.65, 1.5);

/// Whether a small thing takes a foot, and does not lie on the `ground`.
pub(super) fn stands_alone(thing: &Mesh, ground: &Surface) -> bool {
    let top = top(&thing.bounds());
    has_footing(thing)
        && ground.cast(top + DVec3::Y * 0.1, top - DVec3::Y * (CLUTTER + 0.05), |_| true).is_none()
}

pub(super) fn has_footing(thing: &Mesh) -> bool {
    thing.area(|normal| normal.y > 0.7) >= FOOT
}

/// The places of the clutter that stands alone and that one gets to, stone by stone, from other ground.
pub(super) fn find(level: &Level, is_clutter: &[bool]) -> Vec<usize> {
    let mesh = |place: usize| level.parts[level.placed[place].part].close.moved(&level.placed[place].matrix);
    let bounds = |place: usize| level.bounds(&level.placed[place]);
    let reach = |place: usize| {
        let top = top(&bounds(place));
        Aabb { min: top - LEAP, max: top + LEAP }
    };
    let (mut stones, large): (Vec<_>, Vec<_>) = (0..is_clutter.len()).partition(|&it| is_clutter[it]);
    stones.retain(|&it| has_footing(&mesh(it)));

    let reaches =
        RTree::bulk_load(stones.iter().map(|&it| Rectangle::from_aabb(reach(it).envelope())).collect());
    let is_near = |bounds: Aabb| reaches.locate_in_envelope_intersecting(bounds.envelope()).next().is_some();
    let near =
        large.into_iter().filter(|&it| is_near(bounds(it))).map(mesh).map(|mesh| {
            mesh.with(mesh.triangles.iter().copied().filter(|&it| is_near(mesh.face(it).bounds())))
        });
    let ground = Surface::new(&near.collect::<Vec<_>>());
    stones.retain(|&it| stands_alone(&mesh(it), &ground));

    let is_by_bank = |&place: &usize| {
        let top = top(&bounds(place));
        let mut floors = ground.within(reach(place)).filter(|face| face.triangle.normal().y > 0.7);
        floors.any(|face| face.triangle.is_near(top, LEAP.x))
    };
    let (mut found, rest): (Vec<_>, Vec<_>) = stones.into_iter().partition(is_by_bank);
    let entry = |place: usize| GeomWithData::new(top(&bounds(place)).to_array(), place);
    let (mut rest, mut next) = (RTree::bulk_load(rest.into_iter().map(entry).collect()), 0);
    while let Some(&stone) = found.get(next) {
        found.extend(rest.drain_in_envelope(reach(stone).envelope()).map(|it| it.data));
        next += 1;
    }
    found
}

fn top(bounds: &Aabb) -> DVec3 {
    bounds.centre().with_y(bounds.max.y)
}
