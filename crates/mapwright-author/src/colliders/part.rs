//! A drawn mesh taken apart into the pieces that get colliders.

use std::collections::BTreeSet;

use glam::DVec3;
use mapwright_ironlark::walk::Body;

use super::boxes;
use super::doors::{self, Door, Naming};
use super::geometry::{Aabb, Triangle};
use super::groups::crowds;
use super::mesh::Mesh;
use super::skip::{Reason, Stuff};
use super::stones::{has_footing, stands_alone};
use super::surface::Surface;
use super::thin::{FEW, crush, smooth, thin, thin_to};

/// Metres by which a thinned mesh may stray from the drawn one.
pub(super) const CLOSE: f64 = 0.03;
/// Metres that a detail, such as a brick in a wall, may stand out and still need no collider.
const DETAIL: f64 = 0.12;
/// Metres below which a thing on its own is clutter.
pub(super) const CLUTTER: f64 = 0.35;

/// Triangles from which no simpler shape is tried.
const LANDSCAPE: usize = 50_000;

pub(super) struct Part {
    /// The drawn triangles, thinned by no more than [`CLOSE`].
    pub close: Mesh,
    pub bounds: Aabb,
    /// Its colliders.
    pub solids: Vec<Mesh>,
    /// Whether those stray further than `close`.
    pub is_loose: bool,
    /// The door that it is a part of.
    pub door: Option<Door>,
}

impl Part {
    fn new(close: Mesh, simpler: Option<Vec<Mesh>>, door: Option<Door>) -> Self {
        let is_loose = simpler.is_some() && close.len() > FEW;
        let solids = simpler.unwrap_or_else(|| vec![close.clone()]);
        Self { bounds: close.bounds(), close, solids, is_loose, door }
    }

    pub(super) fn triangles(&self) -> usize {
        self.solids.iter().map(Mesh::len).sum()
    }

    /// Gives up its simpler shape for the thinned mesh.
    pub(super) fn tighten(&mut self) {
        (self.solids, self.is_loose) = (vec![self.close.clone()], false);
    }

    /// Takes colliders that stray by up to `tolerance`, if they have fewer triangles.
    pub(super) fn coarsen(&mut self, tolerance: f64) {
        if self.triangles() <= FEW {
            return;
        }
        // Each round starts from the last, so that a large terrain is thinned in full only once.
        let last = if let [only] = &self.solids[..] { only } else { &self.close };
        // With fewer triangles than a box, a rock would shrink from under a body's feet.
        let mut mesh = thin_to(FEW, last, tolerance);
        if self.bounds.extent() < 3.0 * tolerance && mesh.len() > FEW {
            mesh = Mesh::cuboid(&self.bounds);
        } else if tolerance > 8.0 * CLOSE && 10 * mesh.len() > 9 * last.len() && mesh.len() > 20 * FEW {
            mesh = crush(&mesh, tolerance);
        }
        if self.bounds.extent() < 12.0 * tolerance {
            // Thinning cuts across a round thing, and leaves it smaller on every side.
            let (from, to) = (mesh.bounds().grown(CLOSE), self.bounds.grown(CLOSE));
            mesh.points.iter_mut().for_each(|it| *it = to.min + (*it - from.min) * to.size() / from.size());
        }
        if mesh.len() < self.triangles() {
            self.solids = vec![mesh];
        }
    }
}

/// A mesh in metres, with y up or nearly so.
pub(super) struct Shape {
    pub parts: Vec<Part>,
    pub skipped: BTreeSet<Reason>,
}

impl Shape {
    pub(super) fn new(faces: impl Iterator<Item = (Triangle, Stuff)>, naming: Naming, body: &Body) -> Self {
        let mut skipped = BTreeSet::new();
        let Split { drawn, mut strays, small } = split(faces, &mut skipped);
        let mut meshes: Vec<_> = drawn.iter().map(|mesh| thin(mesh, CLOSE)).collect();
        meshes.sort_by(|a, b| b.bounds().extent().total_cmp(&a.bounds().extent()));
        // A box covers no gap that the body would pass.
        let tolerance = (0.95 * body.radius).clamp(CLOSE, 0.3);
        // Whether a stray is a stepping stone shows only in the whole level.
        let count = strays.len();
        strays.retain(has_footing);
        if !strays.is_empty() {
            let rest = Surface::new(&meshes);
            strays.retain(|it| {
                stands_alone(it, &rest) && !rest.is_near(it.bounds().centre(), DETAIL, |_| true)
            });
        }
        skipped.extend((meshes.is_empty() && strays.len() < count).then_some(Reason::Clutter));
        let mut parts = solid_parts(meshes, &small, naming, tolerance);
        parts.extend(strays.iter().map(|it| fitted(thin(it, CLOSE), None, tolerance)));
        Self { parts, skipped }
    }
}

/// `meshes` come largest first.
fn solid_parts(meshes: Vec<Mesh>, small: &[DVec3], naming: Naming, tolerance: f64) -> Vec<Part> {
    if let [_] = &meshes[..]
        && naming != Naming::Door
    {
        return meshes.into_iter().map(|it| fitted(it, None, tolerance)).collect();
    }
    let surface = Surface::new(&meshes);
    let doors = doors::find(&meshes, small, &surface, naming);
    if meshes.len() > 1 && doors.iter().all(Option::is_none) {
        let whole = Mesh::joined(&meshes);
        if whole.len() < LANDSCAPE
            && let Some(boxes) = boxes::fit(&whole, tolerance, 1)
        {
            return vec![Part::new(whole, Some(boxes), None)];
        }
    }
    let mut is_kept = vec![false; meshes.len()];
    for (index, mesh) in meshes.iter().enumerate() {
        let is_host = |other: usize| is_kept[other] && doors[other].is_none();
        let is_detail = mesh.faces().all(|face| surface.covers(face, DETAIL, is_host));
        // A thin slab on a floor is a floor itself, and a step.
        is_kept[index] =
            !is_detail || mesh.area(|normal| normal.y > 0.95) > 0.5 && mesh.bounds().size().y > CLOSE;
    }
    let kept = meshes.into_iter().zip(doors).zip(is_kept).filter(|(_, is_kept)| *is_kept);
    kept.map(|((mesh, door), _)| fitted(mesh, door, tolerance)).collect()
}

fn fitted(mesh: Mesh, door: Option<Door>, tolerance: f64) -> Part {
    let simpler = || {
        boxes::fit(&mesh, tolerance, boxes::worth(&mesh)).or_else(|| Some(vec![smooth(&mesh, tolerance)?]))
    };
    let simpler = (FEW + 1..LANDSCAPE).contains(&mesh.len()).then(simpler).flatten();
    Part::new(mesh, simpler, door)
}

/// The connected parts of a mesh that are not left out for their stuff.
struct Split {
    /// The large ones, and each crowd of small ones.
    drawn: Vec<Mesh>,
    /// The other small ones.
    strays: Vec<Mesh>,
    /// The middles of all small ones.
    small: Vec<DVec3>,
}

fn split(faces: impl Iterator<Item = (Triangle, Stuff)>, skipped: &mut BTreeSet<Reason>) -> Split {
    let (mesh, stuffs) = Mesh::welded(faces.filter(|&(_, stuff)| {
        skipped.extend((stuff == Stuff::Liquid).then_some(Reason::Liquid));
        stuff != Stuff::Liquid
    }));
    let (connected, mut parts) = (mesh.connected(), Vec::new());
    for triangles in &connected {
        let part = mesh.with(triangles.iter().map(|&it| mesh.triangles[it]));
        let hardest = triangles.iter().map(|&it| stuffs[it]).min().unwrap_or(Stuff::Hard);
        match hardest.reason(&part, connected.len() == 1) {
            Some(reason) => drop(skipped.insert(reason)),
            None => parts.push(part),
        }
    }
    let (small, mut large): (Vec<_>, Vec<_>) =
        parts.into_iter().partition(|it| it.bounds().extent() < CLUTTER);
    let crowds = crowds(&small.iter().map(Mesh::bounds).collect::<Vec<_>>(), CLUTTER);
    large.extend(crowds.iter().map(|crowd| Mesh::joined(crowd.iter().map(|&it| &small[it]))));
    let mut is_stray = vec![true; small.len()];
    crowds.iter().flatten().for_each(|&it| is_stray[it] = false);
    // A small object may yet be one of a crowd of objects.
    if large.is_empty() && !small.is_empty() {
        let whole = Mesh::joined(&small);
        if whole.bounds().extent() < 3.0 * CLUTTER {
            large.push(whole);
            is_stray.fill(false);
        }
    }
    let middles = small.iter().map(|it| it.bounds().centre()).collect();
    let strays = small.into_iter().zip(is_stray).filter_map(|(it, is_stray)| is_stray.then_some(it));
    Split { drawn: large, strays: strays.collect(), small: middles }
}
