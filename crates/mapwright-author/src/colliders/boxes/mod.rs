//! Boxes in place of a mesh, where neither strays from the other.

mod grid;

use glam::DVec3;

use self::grid::Grid;
use super::geometry::{Aabb, Convex, Triangle, is_covered};
use super::mesh::Mesh;
use super::surface::Surface;
use super::thin::{FEW, FLUSH};

/// Metres of thickness below which a box is a plane.
const FLAT: f64 = 0.002;

/// Metres of width below which nobody stands on a thing, and a box need not be flush with it.
const PERCH: f64 = 0.7;

/// The fewest boxes, or the one plane, that stay within `tolerance` of the mesh. There are `most` at most.
pub(super) fn fit(mesh: &Mesh, tolerance: f64, most: usize) -> Option<Vec<Mesh>> {
    let turn = mesh.own_turn();
    let mesh = mesh.moved(&turn.inverse());
    let surface = Surface::new([&mesh]);
    let size = mesh.bounds().size();
    // Nobody gets into a narrow thing, so it matters not whether it is hollow or has gaps.
    let is_narrow = size.min_element() <= 2.0 * tolerance || size.x.max(size.z) < PERCH;

    let margins = [f64::INFINITY, tolerance, FLUSH];
    let boxes = margins.into_iter().take(if most > 1 { 3 } else { 1 }).find_map(|margin| {
        let is_solid = |point| is_narrow && margin.is_infinite() || surface.is_inside(point);
        let grid = Grid::new(&mesh, tolerance, margin, is_solid)?;
        let boxes = grid.boxes();
        let all: Vec<_> = boxes.iter().collect();
        let fits = (1..=most).contains(&boxes.len())
            && (size.x.max(size.z) < PERCH || is_flush(&mesh, &surface, &boxes))
            && mesh.faces().all(|face| is_covered(face, &all, tolerance))
            && grid.outside().all(|side| side.faces().all(|face| surface.covers(face, tolerance, |_| true)))
            && (is_narrow || has_no_room_inside(&mesh, &grid, tolerance));
        fits.then_some(boxes)
    })?;
    let facing: DVec3 = mesh.faces().map(|face| face.area_vector()).sum();
    let shape = |bounds: &Aabb| match (0..3).find(|&axis| bounds.size()[axis] < FLAT) {
        Some(axis) => Mesh::side(bounds, axis, facing[axis] >= 0.0),
        None => Mesh::cuboid(bounds),
    };
    Some(boxes.iter().map(|bounds| shape(bounds).moved(&turn)).collect())
}

/// How many boxes are worth having in place of a mesh.
pub(super) fn worth(mesh: &Mesh) -> usize {
    (2 * mesh.len() / FEW).clamp(1, 64)
}

/// Whether whatever can be stood on is at the top of a box: each wide face, and the narrow ones on average.
fn is_flush(mesh: &Mesh, surface: &Surface, boxes: &[Aabb]) -> bool {
    let miss = |face: &Triangle, top: f64| face.0.iter().map(|it| (it.y - top).abs()).fold(0.0, f64::max);
    let (mut area, mut missed) = (0.0, 0.0);
    for face in surface.tops(mesh) {
        let centre = face.centre();
        let under = boxes.iter().filter(|bounds| bounds.is_near(centre.with_y(bounds.max.y), FLUSH));
        let top =
            under.map(|it| it.max.y).min_by(|a, b| (a - centre.y).abs().total_cmp(&(b - centre.y).abs()));
        let top = top.unwrap_or(f64::INFINITY);
        if face.is_footing() && miss(&face, top) > FLUSH {
            return false;
        }
        if face.normal().y > 0.8 {
            area += face.area();
            missed += face.area() * (centre.y - top).abs().min(0.2);
        }
    }
    missed <= FLUSH * area
}

/// Whether the mesh has nothing deep within the boxes, as a house has the inner sides of its walls.
fn has_no_room_inside(mesh: &Mesh, grid: &Grid, tolerance: f64) -> bool {
    let skin = Surface::new(&grid.outside().chain(grid.underside()).collect::<Vec<_>>());
    let deep = |face: &Triangle| !skin.covers(*face, tolerance, |_| true);
    let (low, high) = (grid.bounds().min.y, grid.bounds().max.y);
    // The walls of a room may be thinner than the tolerance, but its floor still gives it away.
    let is_floor = |face: &Triangle| {
        face.normal().y > 0.7 && face.width() > PERCH && face.centre().y < low.midpoint(high)
    };
    !mesh
        .faces()
        .any(|face| deep(&face) || is_floor(&face) && grid.is_solid_at(face.centre() + DVec3::Y * tolerance))
}
