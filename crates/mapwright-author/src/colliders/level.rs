//! The parts of a scene and where they stand. A mesh is taken apart once, however often it is placed.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use glam::{DAffine3, DMat3, DVec3};
use mapwright_core::LimitError;
use mapwright_gltf::{Matrix, Node, Scene};
use mapwright_ironlark::walk::Body;

use super::geometry::{Aabb, Triangle, steps};
use super::groups::crowds;
use super::mesh::Mesh;
use super::names::Words;
use super::part::{CLUTTER, Part, Shape};
use super::skip::{Reason, Skipped, Stuff, is_dome, names};
use super::surface::Surface;
use crate::new::level::is_marked_solid;

const MOST_PLACED: usize = 2_000_000;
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
        let mut level = Self::default();
        let mut known: HashMap<_, (DAffine3, Range<usize>, Vec<Reason>)> = HashMap::new();
        for (index, node) in scene.nodes.iter().enumerate().filter(|(_, node)| keep(node)) {
            let Some(id) = node.mesh else { continue };
            let primitives = &scene[id].primitives;
            let is_marked = is_marked_solid(scene, node);
            let stuff = |primitive| if is_marked { Stuff::Hard } else { Stuff::of(scene, node, primitive) };
            let stuffs: Vec<_> = primitives.iter().map(stuff).collect();
            let naming = Words::of(names(scene, node).filter(|_| !is_marked)).naming();
            level.marked.extend(is_marked.then_some(index));
            for matrix in node.placements().map(affine) {
                let Some(upright) = upright(&matrix) else { continue };
                // Copies that differ in size by less than about a third share a fit.
                let class =
                    upright.matrix3.to_cols_array().map(|it| (it > 0.0, steps(libm::log2(it.abs()), 0.5)));
                let (back, parts, reasons) =
                    known.entry((id, class, stuffs.clone(), naming)).or_insert_with(|| {
                        let faces = primitives.iter().zip(&stuffs).flat_map(|(primitive, &stuff)| {
                            faces(primitive.corners(Matrix::IDENTITY), upright).map(move |face| (face, stuff))
                        });
                        let (shape, first) = (Shape::new(faces, naming, body), level.parts.len());
                        level.parts.extend(shape.parts);
                        (upright.inverse(), first..level.parts.len(), Vec::from_iter(shape.skipped))
                    });
                reasons.iter().for_each(|&reason| level.skipped.add(reason, index));
                level.placed.extend(parts.clone().map(|part| Placed {
                    part,
                    node: index,
                    matrix: matrix * *back,
                }));
                if level.placed.len() > MOST_PLACED {
                    return Err(LimitError::new(MOST_PLACED as u64, "placed parts to fit colliders to"));
                }
            }
        }
        level.skip_domes();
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

    fn skip_domes(&mut self) {
        let extent = |index: usize| self.bounds(&self.placed[index]).extent();
        let Some(widest) = (0..self.placed.len()).max_by(|&a, &b| extent(a).total_cmp(&extent(b))) else {
            return;
        };
        let others = self.placed.iter().enumerate().filter(|(index, _)| *index != widest);
        let rest = Aabb::around(others.map(|(_, it)| self.bounds(it)).flat_map(|it| [it.min, it.max]));
        let dome = &self.placed[widest];
        let has_ground = rest.size().x.min(rest.size().z) > 4.0;
        if has_ground
            && self.bounds(dome).holds(&Aabb::around([rest.centre().with_y(rest.max.y)]).grown(0.0))
            && is_dome(&self.parts[dome.part].close.moved(&dome.matrix), rest.extent())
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
        self.skip(Reason::Clutter, |index| is_clutter[index]);
    }
}

pub(super) fn affine(Matrix { axes, translation }: Matrix) -> DAffine3 {
    DAffine3::from_mat3_translation(DMat3::from_cols_array_2d(&axes), translation.into())
}

/// Triangles after a matrix, with their fronts kept in a mirror.
pub(super) fn faces(
    corners: impl Iterator<Item = [[f64; 3]; 3]>,
    matrix: DAffine3,
) -> impl Iterator<Item = Triangle> {
    let is_mirrored = matrix.matrix3.determinant() < 0.0;
    corners.map(move |corners| {
        let [a, b, c] = corners.map(|corner| matrix.transform_point3(corner.into()));
        Triangle(if is_mirrored { [a, c, b] } else { [a, b, c] })
    })
}

/// Scales a mesh as `matrix` does, and swaps its axes so that the one nearest to up is y.
/// `None` for a mesh that is scaled to a line or a point.
fn upright(matrix: &DAffine3) -> Option<DAffine3> {
    let axes = [0, 1, 2].map(|axis| matrix.matrix3.col(axis));
    let rise = |axis: usize| match axes[axis].try_normalize() {
        Some(unit) => unit.y,
        None => axes[(axis + 1) % 3].cross(axes[(axis + 2) % 3]).normalize_or_zero().y,
    };
    let up = [0, 2]
        .into_iter()
        .fold(1, |best, it| if rise(it).abs() > rise(best).abs() + 1e-6 { it } else { best });
    let sign = if rise(up) < 0.0 { -1.0 } else { 1.0 };
    let mut columns = [DVec3::ZERO; 3];
    for (offset, unit) in [DVec3::Y * sign, DVec3::Z * sign, DVec3::X].into_iter().enumerate() {
        let axis = (up + offset) % 3;
        // A plane may have no scale across itself.
        columns[axis] = unit * axes[axis].length().max(1e-9);
    }
    let flattened = axes.iter().filter(|axis| axis.length() < 1e-9).count();
    (flattened < 2).then(|| DAffine3::from_cols(columns[0], columns[1], columns[2], DVec3::ZERO))
}
