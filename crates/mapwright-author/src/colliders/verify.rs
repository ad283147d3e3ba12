//! Walks the drawn triangles and the colliders, and finds the colliders that bar a way.

use std::collections::BTreeSet;

use glam::{DAffine3, DVec3};
use mapwright_ironlark::walk::{self, Body, Ground, Limits};

use super::breaks::Breaks;
use super::level::Level;
use super::mesh::Mesh;
use super::{Piece, ROUNDS, Role};

/// Square metres of ground that are worth a way to them.
const WORTH: f64 = 0.5;
/// Square metres that the only way up a flight may cut off, as it does the corner beside its foot.
const NOOK: f64 = 2.0;
/// How many ramps that were dropped together are tried again one by one, at a walk each.
const RETRIES: usize = 8;
/// Triangles past which a level is not walked.
const MOST_TRIANGLES: usize = 5_000_000;

/// The ground on the drawn triangles, with the ramps that it takes to climb them and with all doors open.
pub(super) struct Reference(Ground);

impl Reference {
    /// `None` if no collider could bar a way, or if the level is too large to tell.
    pub(super) fn new(level: &Level, pieces: &[Piece], own: &[Mesh], body: &Body) -> Option<Self> {
        if !level.parts.iter().any(|part| part.is_loose) {
            return None;
        }
        let parts: Vec<_> = level.parts.iter().map(|part| Single::of(&part.close)).collect();
        let ramps = pieces.iter().filter(|piece| matches!(piece.role, Role::Ramp { is_needed: true }));
        let others: Vec<_> = ramps.map(|piece| &piece.mesh).chain(own).map(Single::of).collect();
        let placed = level.placed.iter().filter(|placed| level.parts[placed.part].door.is_none());
        let placed = placed.map(|placed| parts[placed.part].at(placed.matrix));
        ground(placed.chain(others.iter().map(|it| it.at(DAffine3::IDENTITY))).collect(), body).map(Self)
    }

    /// The parts whose simpler shapes stand where ground that was joined has come apart.
    pub(super) fn obstacles(&self, level: &Level, pieces: &[Piece], own: &[Mesh]) -> BTreeSet<usize> {
        let solid = pieces.iter().filter(|piece| !piece.is_spare_ramp());
        let Some(fitted) = ground_on(solid, own, self.0.body()) else { return BTreeSet::new() };
        let breaks = Breaks::new(&self.0, &fitted, WORTH);
        let loose = level.placed.iter().filter(|placed| level.parts[placed.part].is_loose);
        loose.filter(|placed| breaks.are_at(level.bounds(placed))).map(|placed| placed.part).collect()
    }
}

/// Drops each ramp that cuts off ground which is joined without ramps, as one does that lifts the body into a lintel.
pub(super) fn drop_barring_ramps(pieces: &mut Vec<Piece>, own: &[Mesh], body: &Body) {
    let ramps: BTreeSet<_> = (0..pieces.len()).filter(|&it| pieces[it].is_ramp()).collect();
    let without = |gone: &BTreeSet<usize>| {
        ground_on((0..pieces.len()).filter(|it| !gone.contains(it)).map(|it| &pieces[it]), own, body)
    };
    let Some(bare) = (!ramps.is_empty()).then(|| without(&ramps)).flatten() else { return };
    let barring = |gone: &BTreeSet<usize>| -> Vec<usize> {
        let Some(fitted) = without(gone) else { return Vec::new() };
        let any = Breaks::new(&bare, &fitted, WORTH);
        let near = ramps.difference(gone).copied().filter(|&it| any.are_at(pieces[it].mesh.bounds()));
        let (spare, mut needed): (Vec<_>, Vec<_>) = near.partition(|&it| pieces[it].is_spare_ramp());
        // Cells as wide as the body are too rough to give up a way upstairs for.
        if !spare.is_empty() || needed.is_empty() || fitted.cell_size() > body.radius {
            return spare;
        }
        let large = Breaks::new(&bare, &fitted, NOOK);
        needed.retain(|&it| large.are_at(pieces[it].mesh.bounds()));
        needed
    };
    let mut gone = BTreeSet::new();
    for _ in 0..2 * ROUNDS {
        let found = barring(&gone);
        if found.is_empty() {
            break;
        }
        gone.extend(found);
    }
    // A ramp may only have been near the one at fault.
    if gone.len() > 1 {
        let needed = gone.iter().copied().filter(|&it| !pieces[it].is_spare_ramp());
        for ramp in needed.take(RETRIES).collect::<Vec<_>>() {
            gone.remove(&ramp);
            if !barring(&gone).is_empty() {
                gone.insert(ramp);
            }
        }
    }
    gone.into_iter().rev().for_each(|ramp| drop(pieces.remove(ramp)));
}

/// With all doors open.
fn ground_on<'a>(pieces: impl Iterator<Item = &'a Piece>, own: &'a [Mesh], body: &Body) -> Option<Ground> {
    let solid = pieces.filter(|piece| !matches!(piece.role, Role::Door(_)));
    let solid: Vec<_> = solid.map(|piece| &piece.mesh).chain(own).map(Single::of).collect();
    ground(solid.iter().map(|it| it.at(DAffine3::IDENTITY)).collect(), body)
}

fn ground(meshes: Vec<walk::Mesh>, body: &Body) -> Option<Ground> {
    let is_light = meshes.iter().map(|mesh| mesh.triangles.len()).sum::<usize>() <= MOST_TRIANGLES;
    is_light.then(|| Ground::new(&meshes, body, &Limits::default()).ok())?
}

/// A mesh in single precision, around its own middle.
struct Single<'a> {
    positions: Vec<[f32; 3]>,
    triangles: &'a [[u32; 3]],
    centre: DVec3,
}

impl<'a> Single<'a> {
    fn of(mesh: &'a Mesh) -> Self {
        let centre = mesh.bounds().centre();
        Self { positions: mesh.positions_from(centre), triangles: &mesh.triangles, centre }
    }

    fn at(&self, matrix: DAffine3) -> walk::Mesh<'_> {
        let transform = (matrix * DAffine3::from_translation(self.centre)).to_cols_array_2d();
        walk::Mesh { positions: &self.positions, triangles: self.triangles, transform }
    }
}
