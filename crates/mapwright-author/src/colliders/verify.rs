//! Walks the drawn triangles and the colliders, and finds the colliders that bar a way.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DAffine3, DVec3};
use mapwright_ironlark::walk::{self, Body, Ground, Limits};
use rstar::RTree;

use super::geometry::Aabb;
use super::level::Level;
use super::mesh::Mesh;
use super::{Piece, Role};

/// Square metres of ground that are worth a way to them.
const WORTH: f64 = 0.5;
/// Metres by which the same ground may differ in height.
const SAME: f64 = 0.35;
/// Triangles past which a level is not walked.
const MOST_TRIANGLES: usize = 5_000_000;

/// The ground on the drawn triangles, with the ramps that it takes to climb them and with all doors open.
pub(super) struct Reference(Ground);

#[derive(Default)]
pub(super) struct Obstacles {
    /// The parts whose boxes are in the way.
    pub parts: BTreeSet<usize>,
    /// The places among the pieces of ramps that are in the way, over steps that need none.
    pub ramps: Vec<usize>,
}

impl Reference {
    /// `None` if no collider could bar a way, or if the level is too large to tell.
    pub(super) fn new(level: &Level, pieces: &[Piece], own: &[Mesh], body: &Body) -> Option<Self> {
        if !level.parts.iter().any(|part| part.is_loose) && !pieces.iter().any(is_spare_ramp) {
            return None;
        }
        let parts: Vec<_> = level.parts.iter().map(|part| Single::of(&part.close)).collect();
        let ramps = pieces.iter().filter(|piece| matches!(piece.role, Role::Ramp { is_needed: true }));
        let others: Vec<_> = ramps.map(|piece| &piece.mesh).chain(own).map(Single::of).collect();
        let placed = level.placed.iter().filter(|placed| level.parts[placed.part].door.is_none());
        let placed = placed.map(|placed| parts[placed.part].at(placed.matrix));
        ground(placed.chain(others.iter().map(|it| it.at(DAffine3::IDENTITY))).collect(), body).map(Self)
    }

    /// What stands where ground that was joined has come apart.
    pub(super) fn obstacles(&self, level: &Level, pieces: &[Piece], own: &[Mesh]) -> Obstacles {
        let solid = pieces.iter().filter(|piece| !matches!(piece.role, Role::Door(_)));
        let solid: Vec<_> = solid.map(|piece| &piece.mesh).chain(own).map(Single::of).collect();
        let body = self.0.body();
        let Some(fitted) = ground(solid.iter().map(|it| it.at(DAffine3::IDENTITY)).collect(), body) else {
            return Obstacles::default();
        };
        let breaks = RTree::bulk_load(self.breaks(&fitted));
        let is_in_the_way = |bounds: Aabb| {
            let mut reach = bounds.grown(body.radius + fitted.cell_size());
            reach.min.y -= body.height;
            breaks.locate_in_envelope(reach.envelope()).next().is_some()
        };
        let loose = level.placed.iter().filter(|placed| level.parts[placed.part].is_loose);
        let ramps = (0..pieces.len()).filter(|&it| is_spare_ramp(&pieces[it]));
        Obstacles {
            parts: loose.filter(|placed| is_in_the_way(level.bounds(placed))).map(|it| it.part).collect(),
            ramps: ramps.filter(|&it| is_in_the_way(pieces[it].mesh.bounds())).collect(),
        }
    }

    /// Points of ground that is cut off from the rest of its region, where it comes nearest to that rest.
    fn breaks(&self, fitted: &Ground) -> Vec<[f64; 3]> {
        let mut shares = BTreeMap::<usize, BTreeMap<usize, (f64, Vec<[f64; 3]>)>>::new();
        for (patch, region) in self.0.patches().filter(|(_, region)| !self.0.regions()[*region].is_inside) {
            let [x, z] = patch.min.map(|least| least + patch.size / 2.0);
            let spot = fitted.landing([x, patch.height + SAME, z]);
            if let Some(spot) = spot.filter(|spot| (spot.position[1] - patch.height).abs() <= SAME) {
                let (area, points) = shares.entry(region).or_default().entry(spot.region).or_default();
                *area += patch.size * patch.size;
                points.push([x, patch.height, z]);
            }
        }
        let mut breaks = Vec::new();
        for shares in shares.into_values() {
            let mut shares: Vec<_> = shares.into_values().filter(|share| share.0 >= WORTH).collect();
            shares.sort_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, main)) = shares.pop().filter(|_| !shares.is_empty()) else { continue };
            let main = RTree::bulk_load(main);
            for (_, points) in shares {
                let gap = |point: [f64; 3]| {
                    let nearest = *main.nearest_neighbor(point)?;
                    Some((
                        DVec3::from(point).distance(nearest.into()),
                        DVec3::from(point),
                        DVec3::from(nearest),
                    ))
                };
                let gaps: Vec<_> = points.into_iter().filter_map(gap).collect();
                let least = gaps.iter().map(|gap| gap.0).fold(f64::INFINITY, f64::min);
                // A thin wall may be nearer than the passage that was lost.
                for (_, from, to) in gaps.into_iter().filter(|gap| gap.0 <= least + 1.5) {
                    breaks.extend([from, from.midpoint(to), to].map(|point| point.to_array()));
                }
            }
        }
        breaks
    }
}

fn is_spare_ramp(piece: &Piece) -> bool {
    matches!(piece.role, Role::Ramp { is_needed: false })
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
