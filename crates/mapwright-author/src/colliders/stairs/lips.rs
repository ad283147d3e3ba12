//! The edges from which a level surface drops to another by about a step.

use std::collections::HashMap;

use glam::DVec3;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use crate::colliders::geometry::{Aabb, Triangle, plan};
use crate::colliders::mesh::Mesh;
use crate::colliders::surface::Surface;

/// The upward part of a tread's normal, at least.
const LEVEL: f64 = 0.97;
const LEAST_DROP: f64 = 0.07;
/// Metres out from an edge at which the next tread is looked for: past ever larger bevels.
const BEYOND: [f64; 3] = [0.13, 0.26, 0.4];
/// Metres by which the bits of a worn edge may be out of line.
const RAGGED: f64 = 0.1;

/// The front edge of a tread.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lip {
    /// Anticlockwise around the tread, seen from above.
    pub ends: [DVec3; 2],
    /// Metres down to the surface in front of it.
    pub drop: f64,
    /// The mesh that it is on.
    pub owner: usize,
}

impl Lip {
    pub(super) fn middle(&self) -> DVec3 {
        self.ends[0].midpoint(self.ends[1])
    }

    pub(super) fn width(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }

    pub(super) fn along(&self) -> DVec3 {
        plan(self.ends[1] - self.ends[0]).normalize_or_zero()
    }

    /// The level direction that leads down from it.
    pub(super) fn out(&self) -> DVec3 {
        self.along().cross(DVec3::Y)
    }

    /// Points along it, about a body's width apart unless it is very long.
    pub(super) fn samples(&self) -> impl Iterator<Item = DVec3> {
        let count = (self.width() / 0.5).ceil().clamp(1.0, 16.0);
        (0..count as u8).map(move |it| self.ends[0].lerp(self.ends[1], (f64::from(it) + 0.5) / count))
    }

    /// Takes in a bit that continues it in a straight line.
    fn absorb(&mut self, bit: &Self) -> bool {
        let (start, along) = (self.ends[0], self.along());
        let is_in_line = |end: &DVec3| (*end - start).reject_from_normalized(along).length() < RAGGED;
        let fits = along.dot(bit.along()) > 0.5
            && (self.drop - bit.drop).abs() < 0.06
            && (self.middle().y - bit.middle().y).abs() < 0.05
            && bit.ends.iter().all(is_in_line);
        if fits {
            let [from, to] = bit.ends.map(|end| (end - start).dot(along));
            self.ends = [from.min(0.0), to.max(self.width())].map(|distance| start + along * distance);
        }
        fits
    }
}

/// The bits of lips on one mesh that drop by `most` at most.
pub(super) fn bits(mesh: &Mesh, owner: usize, most: f64, world: &Surface) -> Vec<Lip> {
    let edges = |[a, b, c]: [u32; 3]| [[a, b], [b, c], [c, a]];
    let rises: HashMap<_, _> = mesh
        .triangles
        .iter()
        .flat_map(|&it| edges(it).map(|edge| (edge, mesh.face(it).normal().y)))
        .collect();
    let treads = mesh.triangles.iter().filter(|&&it| mesh.face(it).normal().y > LEVEL);
    let rims =
        treads.flat_map(|&it| edges(it)).filter(|&[a, b]| rises.get(&[b, a]).is_none_or(|&up| up < 0.94));
    let rims = rims.map(|ends| Lip { ends: ends.map(|end| mesh.points[end as usize]), drop: 0.0, owner });
    rims.filter(|rim| (rim.ends[0].y - rim.ends[1].y).abs() < 0.08)
        .flat_map(|rim| drops(rim, most, world))
        .collect()
}

/// The stretches of a rim that have a tread below them.
fn drops(rim: Lip, most: f64, world: &Surface) -> Vec<Lip> {
    let lines = BEYOND.map(|beyond| rim.ends.map(|end| end + rim.out() * beyond));
    let below = lines.into_iter().flatten().flat_map(|it| [it + DVec3::Y * LEAST_DROP, it - DVec3::Y * most]);
    let below = Aabb::around(below).grown(0.01);
    let treads: Vec<_> =
        world.within(below).map(|it| it.triangle).filter(|it| it.normal().y > LEVEL).collect();
    if treads.iter().all(|tread| tread.centre().y > rim.ends[0].y - LEAST_DROP / 2.0) {
        return Vec::new();
    }
    // What lies below can change only where the line crosses the edge of a tread.
    let crossing = |[from, to]: [DVec3; 2], [a, b]: [DVec3; 2]| {
        let across = (to - from).cross(b - a).y;
        let shares = [(a - from).cross(b - a).y / across, (a - from).cross(to - from).y / across];
        shares.iter().all(|share| (0.0..=1.0).contains(share)).then_some(shares[0])
    };
    let edges = treads.iter().flat_map(Triangle::edges);
    let crossings = edges.filter_map(|edge| lines.into_iter().find_map(|line| crossing(line, edge)));
    let mut shares: Vec<_> = crossings.chain([0.0, 1.0]).collect();
    shares.sort_by(f64::total_cmp);
    shares.dedup_by(|next, last| (*next - *last) * rim.width() < 0.01);
    let stretch = |pair: &[f64]| {
        let bit = Lip { ends: [pair[0], pair[1]].map(|share| rim.ends[0].lerp(rim.ends[1], share)), ..rim };
        let (drop, beyond) = BEYOND.into_iter().find_map(|beyond| {
            let point = bit.middle() + rim.out() * beyond;
            let (hit, face) = world.cast(point + DVec3::Y * 0.3, point - DVec3::Y * most, |_| true)?;
            // Behind a tread, the floor is seen from within the next step.
            let above = world.cast(point, point + DVec3::Y * most, |_| true);
            let drop = point.y - hit.y;
            let is_buried =
                drop >= LEAST_DROP && above.is_some_and(|(_, face)| face.triangle.normal().y > 0.0);
            (face.triangle.normal().y > LEVEL && !is_buried).then_some((drop, beyond))
        })?;
        // The top of a riser lies under its tread, and is none itself.
        let top = bit.middle() - rim.out() * 0.01;
        let is_bare = || world.cast(top + DVec3::Y * 0.02, top + DVec3::Y * 0.1, |_| true).is_none();
        // Where a tread ends at a wall, the floor is seen from within that wall or behind it.
        let is_open = |point: DVec3| {
            let [from, to] = [-0.03, beyond].map(|out| point + rim.out() * out + DVec3::Y * 0.15);
            world.cast(from, to, |_| true).is_none()
        };
        (drop >= LEAST_DROP && is_bare() && bit.samples().any(is_open)).then_some(Lip { drop, ..bit })
    };
    shares.windows(2).filter_map(stretch).collect()
}

/// Joins bits end to end where `may_join` allows it for their meshes.
pub(super) fn join(mut bits: Vec<Lip>, may_join: impl Fn(usize, usize) -> bool) -> Vec<Lip> {
    bits.sort_by(|a, b| b.width().total_cmp(&a.width()));
    let ends = bits
        .iter()
        .enumerate()
        .flat_map(|(index, bit)| bit.ends.map(|it| GeomWithData::new(it.to_array(), index)));
    let ends = RTree::bulk_load(ends.collect());
    let (mut is_taken, mut lips) = (vec![false; bits.len()], Vec::new());
    for (first, mut lip) in bits.iter().copied().enumerate() {
        if std::mem::replace(&mut is_taken[first], true) {
            continue;
        }
        let mut pending = lip.ends.to_vec();
        while let Some(end) = pending.pop() {
            for near in ends.locate_in_envelope(Aabb::around([end]).grown(2.0 * RAGGED).envelope()) {
                let bit = &bits[near.data];
                if !is_taken[near.data] && may_join(lip.owner, bit.owner) && lip.absorb(bit) {
                    is_taken[near.data] = true;
                    pending.extend(bit.ends);
                }
            }
        }
        lips.push(lip);
    }
    lips
}
