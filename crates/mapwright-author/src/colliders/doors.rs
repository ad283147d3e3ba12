//! Closed doors. Nothing in a map can open one, so a door that is solid seals its room for good.

use std::collections::BTreeSet;
use std::ops::Range;

use glam::{DAffine3, DVec3};
use mapwright_ironlark::walk::Body;
use rstar::RTree;

use super::geometry::{Aabb, Convex, turn_to};
use super::groups::Groups;
use super::mesh::Mesh;
use super::surface::Surface;

const HEIGHTS: Range<f64> = 0.8..6.0;
const WIDTHS: Range<f64> = 0.5..6.0;
const THICKEST: f64 = 0.45;
/// Metres by which handles and bands stand out from a leaf.
const FITTINGS: f64 = 0.35;

/// What an object's name says of doors.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Naming {
    /// The author has marked all of it as solid.
    Solid,
    Other,
    /// It may hold a door.
    Doorway,
    /// It may hold a door, or be one.
    Door,
}

/// A leaf. In the axes of `turn`, x runs along it and z through it.
#[derive(Clone, Copy)]
pub(super) struct Door {
    turn: DAffine3,
    leaf: Aabb,
}

impl Door {
    /// The mesh as a leaf, if it stands upright and is thin.
    fn of(mesh: &Mesh, thickest: f64) -> Option<Self> {
        if !HEIGHTS.contains(&mesh.bounds().size().y) {
            return None;
        }
        let turn = mesh.own_turn();
        let across = turn * turn_to(DVec3::Z);
        let doors = [turn, across].map(|turn| Self { turn, leaf: mesh.moved(&turn.inverse()).bounds() });
        doors.into_iter().find(|door| door.leaf.size().z <= thickest.min(door.leaf.size().x))
    }

    /// Where a line through the leaf at this place first meets a kept mesh, from either side.
    fn depths(
        &self,
        surface: &Surface,
        x: f64,
        y: f64,
        keep: impl Fn(usize) -> bool + Copy,
    ) -> Option<[f64; 2]> {
        let [a, b] =
            [-1.0, 1.0].map(|z| self.turn.transform_point3(DVec3::new(x, y, self.leaf.centre().z + z)));
        let depth = |from, to| Some(self.turn.inverse().transform_point3(surface.cast(from, to, keep)?.0).z);
        Some([depth(a, b)?, depth(b, a)?])
    }

    /// Whether the kept meshes fill its outline, which a frame or an arch does not.
    fn is_closed(&self, surface: &Surface, keep: impl Fn(usize) -> bool + Copy) -> bool {
        let middle = self
            .turn
            .transform_point3(self.leaf.centre().with_y(self.leaf.centre().y.min(self.leaf.min.y + 1.0)));
        WIDTHS.contains(&self.leaf.size().x) && surface.is_near(middle, 0.2, keep)
    }

    /// Whether the kept meshes are thicker than the leaf above it, and so far `aside` on its left and right.
    fn is_framed(&self, surface: &Surface, aside: f64, keep: impl Fn(usize) -> bool + Copy) -> bool {
        let (Aabb { min, max }, centre) = (self.leaf, self.leaf.centre());
        let is_thicker =
            |(x, y)| self.depths(surface, x, y, keep).is_some_and(|[a, b]| b - a > max.z - min.z + 0.01);
        [(min.x - aside, centre.y), (max.x + aside, centre.y), (centre.x, max.y + 0.08)]
            .into_iter()
            .all(is_thicker)
            && self
                .depths(surface, centre.x, centre.y, keep)
                .is_none_or(|[a, b]| a > min.z - FITTINGS && b < max.z + FITTINGS)
    }

    fn with_fittings(&self) -> Aabb {
        let margin = DVec3::new(0.05, 0.05, FITTINGS);
        Aabb { min: self.leaf.min - margin, max: self.leaf.max + margin }
    }

    /// Whether the points are on the leaf or fixed to it.
    fn holds(&self, points: &[DVec3]) -> bool {
        let (back, bounds) = (self.turn.inverse(), self.with_fittings());
        points.iter().all(|&point| bounds.is_near(back.transform_point3(point), 0.0))
    }

    fn is_handle(&self, point: DVec3) -> bool {
        (0.6..1.6).contains(&(point.y - self.leaf.min.y)) && self.holds(&[point])
    }

    /// Whether there is a floor on both sides, once `matrix` has placed it. A door to nowhere stays shut.
    pub(super) fn leads_on(&self, matrix: &DAffine3, world: &Surface, body: &Body) -> bool {
        let sill = self.leaf.centre().with_y(self.leaf.min.y);
        [-1.0, 1.0].into_iter().all(|side| {
            let aside = DVec3::Z * side * (self.leaf.size().z / 2.0 + 2.0 * body.radius);
            let foot = (*matrix * self.turn).transform_point3(sill + aside);
            world.cast(foot + DVec3::Y * 0.7, foot - DVec3::Y * 0.7, |_| true).is_some()
        })
    }
}

/// For each part of a mesh, the door that it belongs to.
/// `small` has the middles of what is too small to be a part.
pub(super) fn find(parts: &[Mesh], small: &[DVec3], surface: &Surface, naming: Naming) -> Vec<Option<Door>> {
    let knobs = parts.iter().map(Mesh::bounds).filter(|it| it.extent() < 0.6).map(|it| it.centre());
    let knobs = RTree::bulk_load(knobs.chain(small.iter().copied()).map(|it| it.to_array()).collect());
    let mut doors = vec![None; parts.len()];
    for members in leaves(parts, surface).into_iter().filter(|_| naming != Naming::Solid) {
        let is_leaf = |part: usize| members.binary_search(&part).is_ok();
        let Some(door) = Door::of(&Mesh::joined(members.iter().map(|&it| &parts[it])), THICKEST) else {
            continue;
        };
        if !door.is_closed(surface, is_leaf) || !door.is_framed(surface, 0.08, |part| !is_leaf(part)) {
            continue;
        }
        let around = door.with_fittings().moved(&door.turn);
        // Without a name, a handle or a wall on both sides tells a door from a panel between two posts.
        let has_handle = || knobs.locate_in_envelope(around.envelope()).any(|&it| door.is_handle(it.into()));
        let is_in_wall = || door.leaf.size().x < 2.1 && door.is_framed(surface, 0.45, |part| !is_leaf(part));
        if naming != Naming::Other
            || (1.8..3.5).contains(&door.leaf.size().y) && (has_handle() || is_in_wall())
        {
            let near = neighbours(surface, around).into_iter();
            near.filter(|&part| door.holds(&parts[part].points)).for_each(|part| doors[part] = Some(door));
        }
    }
    if naming == Naming::Door && doors.iter().all(Option::is_none) {
        // An object that is nothing but a leaf.
        let leaf = Door::of(&Mesh::joined(parts), THICKEST + FITTINGS);
        doors.fill(leaf.filter(|door| door.is_closed(surface, |_| true)));
    }
    doors
}

/// The upright slabs, with those that are alike and side by side together: planks, or a pair of leaves.
fn leaves(parts: &[Mesh], surface: &Surface) -> Vec<Vec<usize>> {
    let slabs: Vec<_> = parts.iter().map(|part| Door::of(part, THICKEST)).collect();
    let mut groups = Groups::new(parts.len());
    for (index, slab) in slabs.iter().enumerate() {
        let Some(Door { turn, leaf }) = slab.filter(|slab| slab.leaf.size().x < WIDTHS.end) else { continue };
        for other in neighbours(surface, leaf.grown(0.06).moved(&turn)) {
            let is_alike = |it: Door| {
                (it.leaf.size().z - leaf.size().z).abs() < 0.01 && (it.leaf.min.y - leaf.min.y).abs() < 0.1
            };
            if slabs[other].is_some_and(is_alike) {
                groups.join(index, other);
            }
        }
    }
    let mut leaves = groups.sort(0..parts.len());
    leaves.retain(|members| slabs[members[0]].is_some());
    leaves
}

fn neighbours(surface: &Surface, bounds: Aabb) -> BTreeSet<usize> {
    surface.within(bounds).map(|face| face.owner).collect()
}
