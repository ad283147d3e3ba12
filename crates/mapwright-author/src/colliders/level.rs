//! The parts of a scene and where they stand. A mesh is taken apart once, however often it is placed.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use glam::DAffine3;
use mapwright_core::LimitError;
use mapwright_gltf::{Matrix, Node, Scene};
use mapwright_ironlark::walk::Body;

use super::doors::Naming;
use super::geometry::{Aabb, Triangle};
use super::groups::crowds;
use super::mesh::Mesh;
use super::names::Words;
use super::part::{CLUTTER, Part, Shape};
use super::placing::{Class, affine, faces, upright};
use super::skip::{Reason, Skipped, Stuff, is_sky, names};
use super::stones;
use super::surface::Surface;
use crate::new::level::is_marked_solid;

const MOST_TRIANGLES: u64 = 10_000_000;
const MOST_PLACED: u64 = 1_000_000;
/// Fits of one mesh from which it is taken to be strewn about, as rocks are, and its copies share more.
const MOST_CLOSE_FITS: usize = 8;
/// Metres by which an author's own collider may miss what it stands for.
const ROUGH: f64 = 0.35;

/// One copy of a part.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub part: usize,
    /// The node's place in the scene.
    pub node: usize,
    pub matrix: DAffine3,
}

#[derive(Default)]
pub(super) struct Level {
    pub parts: Vec<Part>,
    pub placed: Vec<Placed>,
    pub skipped: Skipped,
    /// The nodes that the author has marked as solid.
    marked: HashSet<usize>,
}

impl Level {
    pub(super) fn new(scene: &Scene, keep: &dyn Fn(&Node) -> bool, body: &Body) -> Result<Self, LimitError> {
        let (mut level, mut triangles, mut solids) = (Self::default(), 0, 0);
        let mut fits = vec![0; scene.meshes.len()];
        let mut known: HashMap<_, (DAffine3, Range<usize>, Vec<Reason>)> = HashMap::new();
        for (index, node) in scene.nodes.iter().enumerate().filter(|(_, node)| keep(node)) {
            let Some(id) = node.mesh else { continue };
            let (stuffs, naming) = if is_marked_solid(scene, node) {
                level.marked.insert(index);
                (vec![Stuff::Hard; scene[id].primitives.len()], Naming::Solid)
            } else {
                (Stuff::of(scene, node, &scene[id].primitives), Words::of(names(scene, node)).naming())
            };
            for matrix in node.placements().map(affine) {
                let Some(upright) = upright(&matrix) else { continue };
                let mut key = (id, Class::close(&upright), stuffs.clone(), naming);
                if fits[id.index()] >= MOST_CLOSE_FITS && !known.contains_key(&key) {
                    key.1 = Class::rough(&matrix);
                }
                let (back, parts, reasons) = match known.entry(key) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        fits[id.index()] += 1;
                        triangles += scene[id].triangle_count as u64;
                        within(triangles, MOST_TRIANGLES, "triangles to fit colliders to")?;
                        let faces =
                            scene[id].primitives.iter().zip(&stuffs).flat_map(|(primitive, &stuff)| {
                                faces(primitive.corners(Matrix::IDENTITY), upright)
                                    .map(move |face| (face, stuff))
                            });
                        let (shape, first) = (Shape::new(faces, naming, body), level.parts.len());
                        level.parts.extend(shape.parts);
                        entry.insert((
                            upright.inverse(),
                            first..level.parts.len(),
                            Vec::from_iter(shape.skipped),
                        ))
                    }
                };
                solids += level.parts[parts.clone()].iter().map(|part| part.solids.len() as u64).sum::<u64>();
                within(solids, MOST_PLACED, "placed parts to fit colliders to")?;
                reasons.iter().for_each(|&reason| level.skipped.add(reason, index));
                level.placed.extend(parts.clone().map(|part| Placed {
                    part,
                    node: index,
                    matrix: matrix * *back,
                }));
            }
        }
        level.skip_sky();
        level.skip_clutter();
        Ok(level)
    }

    pub(super) fn bounds(&self, placed: &Placed) -> Aabb {
        self.parts[placed.part].bounds.moved(&placed.matrix)
    }

    /// Leaves out each copy whose place in the list `is_skipped` picks.
    pub(super) fn skip(&mut self, reason: Reason, is_skipped: impl Fn(usize) -> bool) {
        let mut places = 0..;
        let gone = self
            .placed
            .extract_if(.., |it| places.next().is_some_and(&is_skipped) && !self.marked.contains(&it.node));
        gone.for_each(|placed| self.skipped.add(reason, placed.node));
    }

    /// Leaves out what the author's own colliders make solid already.
    pub(super) fn skip_covered(&mut self, own: &[Mesh]) {
        if own.is_empty() {
            return;
        }
        let own = Surface::new(own);
        let is_covered = |face: Triangle| {
            own.covers(face, ROUGH, |_| true)
                || face.0.iter().all(|&it| {
                    [0.01, 0.25, 0.5, 1.0].iter().all(|&by| own.is_inside(it.lerp(face.centre(), by)))
                })
        };
        self.placed.retain(|placed| {
            let part = &self.parts[placed.part];
            let meshes = part.solids.iter().map(|solid| solid.moved(&placed.matrix));
            let size = part.bounds.moved(&placed.matrix).size();
            // A plane on top serves a floor, and nothing needs an underside.
            let least = if size.y < 0.5 * size.x.min(size.z) { 0.5 } else { -0.9 };
            let mesh = Mesh::joined(&meshes.collect::<Vec<_>>());
            let mut needed = mesh.faces().filter(|face| face.normal().y > least).peekable();
            if needed.peek().is_some() { !needed.all(is_covered) } else { !mesh.faces().all(is_covered) }
        });
    }

    fn skip_sky(&mut self) {
        let bounds: Vec<_> = self.placed.iter().map(|placed| self.bounds(placed)).collect();
        let widest = (0..bounds.len()).max_by(|&a, &b| bounds[a].extent().total_cmp(&bounds[b].extent()));
        let Some(widest) = widest else { return };
        let others = || (0..bounds.len()).filter(|&index| index != widest);
        let rest = Aabb::around(others().flat_map(|it| [bounds[it].min, bounds[it].max]));
        // Without other ground, it is a hall or a hill.
        let floors: Vec<_> = self.parts.iter().map(|part| part.close.area(|normal| normal.y > 0.7)).collect();
        let floor: f64 = others().map(|index| floors[self.placed[index].part]).sum();
        let Placed { part, matrix, .. } = self.placed[widest];
        if floor > 25.0_f64.max(0.2 * rest.size().x * rest.size().z)
            && is_sky(&self.parts[part].close.moved(&matrix), &rest)
        {
            self.skip(Reason::Sky, |index| index == widest);
        }
    }

    fn skip_clutter(&mut self) {
        let all = self.placed.iter().map(|placed| self.bounds(placed)).enumerate();
        let (places, small): (Vec<_>, Vec<_>) = all.filter(|(_, it)| it.extent() < CLUTTER).unzip();
        let mut is_clutter = vec![false; self.placed.len()];
        places.iter().for_each(|&place| is_clutter[place] = places.len() < self.placed.len());
        crowds(&small, CLUTTER).into_iter().flatten().for_each(|it| is_clutter[places[it]] = false);
        stones::find(self, &is_clutter).into_iter().for_each(|place| is_clutter[place] = false);
        self.skip(Reason::Clutter, |index| is_clutter[index]);
    }
}

/// The meshes of the author's own colliders, in the world's axes.
pub(super) fn own_colliders(
    scene: &Scene,
    is_solid: &dyn Fn(&Node) -> bool,
) -> Result<Vec<Mesh>, LimitError> {
    let nodes = || scene.nodes.iter().filter(|node| is_solid(node));
    within(nodes().map(|node| scene.triangle_count(node)).sum(), MOST_TRIANGLES, "triangles of colliders")?;
    let meshes = nodes().filter_map(|node| Some((&scene[node.mesh?], node)));
    let copies = meshes.flat_map(|(mesh, node)| node.placements().map(move |matrix| (mesh, affine(matrix))));
    let faces = copies.map(|(mesh, matrix)| faces(mesh.triangles(Matrix::IDENTITY), matrix));
    Ok(faces.map(|faces| Mesh::welded(faces.map(|face| (face, ()))).0).collect())
}

fn within(count: u64, most: u64, unit: &'static str) -> Result<(), LimitError> {
    if count > most { Err(LimitError::new(most, unit)) } else { Ok(()) }
}
