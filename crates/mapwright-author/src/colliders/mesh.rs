//! Triangles that share their corners.

use std::collections::{HashMap, HashSet};

use glam::{DAffine3, DVec3};

use super::geometry::{Aabb, Triangle, plan, steps, turn_to};
use super::groups::Groups;

/// Metres within which two corners are one.
const WELD: f64 = 0.0005;
/// The corners of a box's sides, as [`Aabb::corners`] numbers them: low x, high x, low y and so on.
const SIDES: [[u32; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

/// Every point is in use.
#[derive(Clone, Debug, Default)]
pub(super) struct Mesh {
    pub points: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Joins equal corners, which exporters split. Triangles without area and repeated ones are dropped.
    /// Also gives the mark of each triangle that is left.
    pub(super) fn welded<T>(marked: impl Iterator<Item = (Triangle, T)>) -> (Self, Vec<T>) {
        let (mut mesh, mut marks) = (Self::default(), Vec::new());
        let (mut numbers, mut seen) = (HashMap::new(), HashSet::new());
        for (triangle, mark) in marked.filter(|(triangle, _)| triangle.area().is_finite()) {
            let corners = triangle.0.map(|point| {
                *numbers.entry(point.to_array().map(|part| steps(part, WELD))).or_insert_with(|| {
                    mesh.points.push(point);
                    mesh.points.len() as u32 - 1
                })
            });
            let mut sorted = corners;
            sorted.sort_unstable();
            if sorted[0] != sorted[1] && sorted[1] != sorted[2] && seen.insert(sorted) {
                mesh.triangles.push(corners);
                marks.push(mark);
            }
        }
        (mesh.with(mesh.triangles.iter().copied()), marks)
    }

    pub(super) fn joined<'a>(meshes: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        for mesh in meshes {
            let first = all.points.len() as u32;
            all.triangles.extend(mesh.triangles.iter().map(|corners| corners.map(|it| first + it)));
            all.points.extend(&mesh.points);
        }
        all
    }

    pub(super) fn cuboid(bounds: &Aabb) -> Self {
        Self { points: bounds.corners().to_vec(), triangles: SIDES.into_iter().flat_map(halves).collect() }
    }

    /// One side of a box, facing outwards.
    pub(super) fn side(bounds: &Aabb, axis: usize, is_high: bool) -> Self {
        let corners = bounds.corners();
        Self::quad(SIDES[2 * axis + usize::from(is_high)].map(|corner| corners[corner as usize]))
    }

    pub(super) fn quad(corners: [DVec3; 4]) -> Self {
        Self { points: corners.to_vec(), triangles: halves([0, 1, 2, 3]).to_vec() }
    }

    pub(super) fn len(&self) -> usize {
        self.triangles.len()
    }

    pub(super) fn face(&self, corners: [u32; 3]) -> Triangle {
        Triangle(corners.map(|corner| self.points[corner as usize]))
    }

    pub(super) fn faces(&self) -> impl Iterator<Item = Triangle> + Clone {
        self.triangles.iter().map(|&corners| self.face(corners))
    }

    pub(super) fn bounds(&self) -> Aabb {
        Aabb::around(self.points.iter().copied())
    }

    /// Its points in single precision, measured from `origin`.
    pub(super) fn positions_from(&self, origin: DVec3) -> Vec<[f32; 3]> {
        self.points.iter().map(|&point| (point - origin).as_vec3().to_array()).collect()
    }

    /// The area of the triangles whose normal `keep` picks.
    pub(super) fn area(&self, keep: impl Fn(DVec3) -> bool) -> f64 {
        self.faces().filter(|face| keep(face.normal())).map(|face| face.area()).sum()
    }

    /// Fronts stay fronts in a mirror.
    pub(super) fn moved(&self, matrix: &DAffine3) -> Self {
        let is_mirrored = matrix.matrix3.determinant() < 0.0;
        let wind = |&[a, b, c]: &[u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
        Self {
            points: self.points.iter().map(|&point| matrix.transform_point3(point)).collect(),
            triangles: self.triangles.iter().map(wind).collect(),
        }
    }

    /// Other triangles over the same points.
    pub(super) fn with(&self, triangles: impl IntoIterator<Item = [u32; 3]>) -> Self {
        let (mut numbers, mut points) = (HashMap::new(), Vec::new());
        let mut renumber = |corner: u32| {
            *numbers.entry(corner).or_insert_with(|| {
                points.push(self.points[corner as usize]);
                points.len() as u32 - 1
            })
        };
        let triangles = triangles.into_iter().map(|corners| corners.map(&mut renumber)).collect();
        Self { points, triangles }
    }

    /// The indices of the triangles, for each set of them that hangs together.
    pub(super) fn connected(&self) -> Vec<Vec<usize>> {
        let mut groups = Groups::new(self.points.len());
        for &[a, b, c] in &self.triangles {
            groups.join(a as usize, b as usize);
            groups.join(a as usize, c as usize);
        }
        groups.sort(self.triangles.iter().map(|corners| corners[0] as usize))
    }

    /// The turn about the vertical in whose axes it takes up the least ground. Joining objects or applying
    /// their rotation leaves the mesh's own axes askew to its walls.
    pub(super) fn own_turn(&self) -> DAffine3 {
        let longest = |all: &mut dyn Iterator<Item = DVec3>| {
            all.map(plan).max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?.try_normalize()
        };
        let wall = longest(&mut self.faces().map(|face| face.area_vector()));
        let sides = self.faces().map(|face| face.longest_first()).map(|[_, b, c]| c - b);
        let ground = |turn: &DAffine3| {
            let back = turn.inverse();
            let size = Aabb::around(self.points.iter().map(|&it| back.transform_point3(it))).size();
            (size.x + WELD) * (size.z + WELD)
        };
        let turns = [wall, longest(&mut { sides })].into_iter().flatten().map(turn_to);
        turns.fold(DAffine3::IDENTITY, |best, it| if ground(&it) < 0.99 * ground(&best) { it } else { best })
    }
}

fn halves([a, b, c, d]: [u32; 4]) -> [[u32; 3]; 2] {
    [[a, b, c], [a, c, d]]
}
