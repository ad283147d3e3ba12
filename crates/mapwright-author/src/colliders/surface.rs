//! Triangles that can be searched by place.

use glam::DVec3;
use rstar::{AABB, RTree, RTreeObject};

use super::geometry::{Aabb, Convex, Triangle, is_covered};
use super::mesh::Mesh;

pub(super) struct Face {
    pub triangle: Triangle,
    /// The place of its mesh among those of the surface.
    pub owner: usize,
}

impl RTreeObject for Face {
    type Envelope = AABB<[f64; 3]>;

    fn envelope(&self) -> Self::Envelope {
        self.triangle.bounds().envelope()
    }
}

pub(super) struct Surface {
    faces: RTree<Face>,
    bounds: Aabb,
}

impl Surface {
    pub(super) fn new<'a>(meshes: impl IntoIterator<Item = &'a Mesh>) -> Self {
        let faces = meshes.into_iter().enumerate();
        let faces: Vec<_> = faces
            .flat_map(|(owner, mesh)| mesh.faces().map(move |triangle| Face { triangle, owner }))
            .collect();
        Self {
            bounds: Aabb::around(faces.iter().flat_map(|face| face.triangle.0)),
            faces: RTree::bulk_load(faces),
        }
    }

    pub(super) fn within(&self, bounds: Aabb) -> impl Iterator<Item = &Face> {
        self.faces.locate_in_envelope_intersecting(bounds.envelope())
    }

    /// The first face of a kept mesh on the way from one point to another, and where it is met.
    pub(super) fn cast(
        &self,
        from: DVec3,
        to: DVec3,
        keep: impl Fn(usize) -> bool,
    ) -> Option<(DVec3, &Face)> {
        let faces = self.within(Aabb::around([from, to]).grown(1e-6)).filter(|face| keep(face.owner));
        let hits = faces.filter_map(|face| Some((face.triangle.meets(from, to - from)?, face)));
        let (share, face) = hits.filter(|hit| hit.0 <= 1.0).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((from.lerp(to, share), face))
    }

    pub(super) fn is_near(&self, point: DVec3, tolerance: f64, keep: impl Fn(usize) -> bool) -> bool {
        let mut faces = self.within(Aabb::around([point]).grown(tolerance));
        faces.any(|face| keep(face.owner) && face.triangle.is_near(point, tolerance))
    }

    /// Whether the kept meshes come near every point of the triangle.
    pub(super) fn covers(&self, triangle: Triangle, tolerance: f64, keep: impl Fn(usize) -> bool) -> bool {
        let faces = self.within(triangle.bounds().grown(tolerance)).filter(|face| keep(face.owner));
        // Most fail at a corner, which spares listing all that is near a large triangle.
        triangle.0.iter().all(|&corner| self.is_near(corner, tolerance, &keep))
            && is_covered(triangle, &faces.map(|face| &face.triangle).collect::<Vec<_>>(), tolerance)
    }

    /// The faces of a mesh that face upwards and have nothing of this surface right on top of them.
    pub(super) fn tops(&self, mesh: &Mesh) -> impl Iterator<Item = Triangle> {
        let is_bare =
            |point: DVec3| self.cast(point + DVec3::Y * 0.001, point + DVec3::Y * 0.3, |_| true).is_none();
        mesh.faces().filter(move |face| face.normal().y > 0.7 && is_bare(face.centre()))
    }

    /// Whether the point sees mainly the backs of faces. That also holds where a solid has sides missing.
    pub(super) fn is_inside(&self, point: DVec3) -> bool {
        if !self.bounds.holds(&Aabb::around([point])) {
            return false;
        }
        let reach = self.bounds.extent() + 1.0;
        let vote = |way: DVec3| match self.cast(point, point + way * reach, |_| true) {
            Some((_, face)) if face.triangle.normal().dot(way) > 0.0 => 1,
            Some(_) => -1,
            None => 0,
        };
        DVec3::AXES.into_iter().map(|axis| vote(axis) + vote(-axis)).sum::<i32>() >= 3
    }
}
