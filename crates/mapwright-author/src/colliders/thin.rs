//! Fewer triangles of nearly the same shape.

use optimesh::simplifier::{SIMPLIFY_ERROR_ABSOLUTE, SimplifyTarget, VertexData, simplify, simplify_sloppy};

use super::geometry::Triangle;
use super::mesh::Mesh;
use super::surface::Surface;
use glam::DVec3;

/// The triangles of a box, which nothing is gained by thinning.
pub(super) const FEW: usize = 12;

/// Metres by which a collider may miss a drawn floor.
pub(super) const FLUSH: f64 = 0.06;

/// Collapses edges for as long as the surface strays by no more than `tolerance`. Holes stay holes.
pub(super) fn thin(mesh: &Mesh, tolerance: f64) -> Mesh {
    thin_to(0, mesh, tolerance)
}

/// Likewise, but it stops at about `least` triangles.
pub(super) fn thin_to(least: usize, mesh: &Mesh, tolerance: f64) -> Mesh {
    let size = mesh.bounds().size();
    // A pole or a plank that is thinner than the tolerance would fold up.
    let is_whole = |thinned: &Mesh| (size - thinned.bounds().size()).max_element() <= 4.0 * tolerance;
    let tries = [1.0, 0.25, 0.05].into_iter().filter(|_| mesh.len() > FEW).map(|share| {
        let target_error = (tolerance * share) as f32;
        let target =
            SimplifyTarget { target_index_count: 3 * least, target_error, options: SIMPLIFY_ERROR_ABSOLUTE };
        with_indices(mesh, |kept, all, points| simplify(kept, all, points, &target).0)
    });
    { tries }.find(is_whole).unwrap_or_else(|| mesh.clone())
}

/// Thins away ribs, grooves and bevels, if that leaves all footing where it is and closes no gap.
pub(super) fn smooth(mesh: &Mesh, tolerance: f64) -> Option<Mesh> {
    let drawn = Surface::new([mesh]);
    let fits = |smooth: &Mesh| {
        let solid = Surface::new([smooth]);
        let is_kept = |face: Triangle| {
            let hit =
                solid.cast(face.centre() + DVec3::Y * FLUSH, face.centre() - DVec3::Y * FLUSH, |_| true);
            hit.is_some_and(|(_, solid)| solid.triangle.normal().dot(face.normal()) > 0.99)
        };
        drawn.tops(mesh).filter(Triangle::is_footing).all(is_kept)
            && mesh.faces().all(|face| solid.covers(face, tolerance, |_| true))
            && smooth.faces().all(|face| drawn.covers(face, tolerance, |_| true))
    };
    [0.5, 0.3, 0.2]
        .into_iter()
        .map(|share| thin(mesh, share * tolerance))
        .take_while(|it| 4 * it.len() < 3 * mesh.len())
        .find(fits)
}

/// Joins all corners within `tolerance`, for tangles and heaps of loose pieces, whose edges do not collapse.
pub(super) fn crush(mesh: &Mesh, tolerance: f64) -> Mesh {
    let share = (tolerance / mesh.bounds().extent()) as f32;
    let crushed =
        with_indices(mesh, |kept, all, points| simplify_sloppy(kept, all, points, None, 0, share).0);
    if crushed.len() == 0 { mesh.clone() } else { crushed }
}

fn with_indices(mesh: &Mesh, reduce: impl Fn(&mut [u32], &[u32], &VertexData) -> usize) -> Mesh {
    let positions = mesh.positions_from(mesh.bounds().centre()).into_flattened();
    let points =
        VertexData { positions: &positions, count: mesh.points.len(), stride: size_of::<[f32; 3]>() };
    let mut kept = vec![[0; 3]; mesh.len()];
    let count = reduce(kept.as_flattened_mut(), mesh.triangles.as_flattened(), &points);
    mesh.with(kept.into_iter().take(count / 3))
}
