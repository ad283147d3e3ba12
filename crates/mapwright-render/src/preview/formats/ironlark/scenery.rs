//! The sky and the far scenery, which would leave the level a dot in its own picture.

use mapwright_diagnostic::{list, quote};
use mapwright_ironlark::{Bounds, Node, Reading, Scene, is_collider, is_liquid};

use super::ground;
use crate::preview::drawing::{Extent, brief};

/// Metres above the level from which something may be a sky, and beside it from which something may be far.
const HIGH: f64 = 10.0;
const FAR: f64 = 30.0;
/// Metres above and below the level within which a face is still part of it.
const NEAR: f64 = 2.0;
/// Of a level without colliders, so many of the widest objects may be skies.
const SKIES: usize = 4;
/// Far scenery is cropped if it would make the picture so many times as wide. A sea is sooner, as it
/// cannot be a part of the level that lacks its colliders.
const VAST: f64 = 5.0;
const VAST_SEA: f64 = 2.0;

type Triangle = [[f64; 3]; 3];

#[derive(Default)]
pub(super) struct Scenery {
    /// The indices of the nodes that are skies, in order, and the box that they are around.
    skies: Vec<usize>,
    level: Option<Bounds>,
    /// Around all that is neither a sky nor far.
    pub extent: Option<Extent>,
    pub notes: Vec<String>,
}

impl Scenery {
    pub(super) fn of(reading: &Reading) -> Self {
        let Some(scene) = &reading.scene else { return Self::default() };
        let mut boxes: Vec<_> = scene.nodes.iter().filter_map(|it| Some((it, scene.bounds([it])?))).collect();
        boxes.sort_by(|a, b| width(&b.1).total_cmp(&width(&a.1)));
        let solid = scene.bounds(scene.nodes.iter().filter(|node| is_collider(node)));
        let level = solid.or_else(|| {
            (1..=SKIES.min(boxes.len())).rev().find_map(|count| {
                let rest = scene.bounds(boxes[count..].iter().map(|it| it.0))?;
                boxes[..count].iter().all(|it| is_sky(scene, it, &rest)).then_some(rest)
            })
        });
        let (skies, mut near): (Vec<_>, Vec<_>) =
            boxes.into_iter().partition(|it| level.is_some_and(|level| is_sky(scene, it, &level)));
        let mut notes = Vec::new();
        if !skies.is_empty() {
            notes.push(format!("the sky around the level is left out: {}", names(&skies)));
        }
        let around = |boxes: &[(&Node, Bounds)]| Extent::around(boxes.iter().flat_map(|it| corners(&it.1)));
        let mut extent = around(&near);
        if let Some(played) = solid.and_then(|solid| played(reading, &solid)) {
            let within = played.padded(FAR.max(played.span()));
            let is_far = |it: &mut (&Node, Bounds)| !corners(&it.1).iter().all(|&at| within.contains(at));
            let far: Vec<_> = near.extract_if(.., is_far).collect();
            let close = around(&near).map_or(played, |near| near.union(played));
            let vast = if far.iter().all(|it| is_sea(scene, it.0)) { VAST_SEA } else { VAST };
            if extent.is_some_and(|whole| whole.span() > vast * close.span()) {
                notes
                    .push(format!("scenery far from the colliders runs out of the picture: {}", names(&far)));
                extent = Some(close);
            }
        }
        let mut skies: Vec<_> = skies.iter().map(|it| it.0.index).collect();
        skies.sort_unstable();
        Self { skies, level, extent, notes }
    }

    /// Tells which triangles of a node are drawn. Of a sky that is only the floor that it may have.
    pub(super) fn shown(&self, node: &Node) -> impl Fn(&Triangle) -> bool + use<> {
        let level = self.level.filter(|_| self.skies.binary_search(&node.index).is_ok());
        move |corners| {
            level.is_none_or(|Bounds { min, max }| {
                let [a, b, c] = *corners;
                let rise = a[1].max(b[1]).max(c[1]) - a[1].min(b[1]).min(c[1]);
                rise < NEAR && (min[1] - NEAR..max[1] + NEAR).contains(&a[1])
            })
        }
    }
}

/// Around the colliders, the spawn points and the floor that is not solid, unless those are out of all proportion.
fn played(reading: &Reading, solid: &Bounds) -> Option<Extent> {
    let solid = Extent::around(corners(solid))?;
    let within = solid.padded(FAR.max(10.0 * solid.span()));
    let holes = reading.walk.iter().flat_map(|walk| &walk.holes).flat_map(|hole| &hole.patches);
    let holes = holes.flat_map(|patch| [patch.min, patch.min.map(|part| part + patch.size)]);
    let spawns = reading.spawn_points.iter().map(|spawn| ground(spawn.position));
    let more = Extent::around(holes.chain(spawns).filter(|&at| within.contains(at)));
    Some(more.map_or(solid, |more| solid.union(more)))
}

/// Whether a drawn object lies around the level, and over its middle only far above it.
fn is_sky(scene: &Scene, (node, bounds): &(&Node, Bounds), level: &Bounds) -> bool {
    let lowest = level.max[1] + HIGH.max(width(level) / 4.0);
    let surrounds = [0, 2].iter().all(|&i| bounds.min[i] < level.min[i] && level.max[i] < bounds.max[i]);
    if is_collider(node) || !surrounds || bounds.max[1] < lowest || width(bounds) < 1.25 * width(level) {
        return false;
    }
    let [x, z] = [0, 2].map(|i| level.min[i].midpoint(level.max[i]));
    let is_over_middle = |corners: &Triangle| {
        let sides = [0, 1, 2].map(|i| {
            let (from, to) = (corners[i], corners[(i + 1) % 3]);
            (to[0] - from[0]) * (z - from[2]) - (to[2] - from[2]) * (x - from[0])
        });
        sides.iter().all(|&side| side >= 0.0) != sides.iter().all(|&side| side <= 0.0)
    };
    let tops = scene.triangles(node).filter(is_over_middle).map(|[a, b, c]| a[1].max(b[1]).max(c[1]));
    tops.filter(|&top| top > level.max[1] + NEAR).reduce(f64::min).is_some_and(|top| top >= lowest)
}

fn is_sea(scene: &Scene, node: &Node) -> bool {
    node.mesh.iter().flat_map(|&mesh| &scene[mesh].primitives).all(|part| is_liquid(scene, node, part))
}

fn width(Bounds { min, max }: &Bounds) -> f64 {
    (max[0] - min[0]).max(max[2] - min[2])
}

fn corners(bounds: &Bounds) -> [[f64; 2]; 2] {
    [bounds.min, bounds.max].map(ground)
}

fn names(boxes: &[(&Node, Bounds)]) -> String {
    let name = |node: &Node| match node.name.is_empty() {
        true => format!("node {}", node.index),
        false => quote(&brief(&node.name)),
    };
    list(boxes.iter().map(|it| name(it.0)))
}
