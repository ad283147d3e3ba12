//! The checks. Each takes what it checks and adds its findings; none reads a file.

pub(crate) mod boxes;
pub(crate) mod container;
pub(crate) mod damage;
pub(crate) mod edits;
pub(crate) mod geometry;
pub(crate) mod links;
pub(crate) mod materials;
pub(crate) mod outdated;
pub(crate) mod textures;

use mapwright_container::mapgeo::Mesh;
use mapwright_diagnostic::Finding;

/// Gives a finding its spot in the world, for previews to mark.
fn at_position(finding: Finding, position: [f32; 3]) -> Finding {
    if position.iter().all(|along| along.is_finite()) {
        finding.with_data("position", position)
    } else {
        finding
    }
}

/// Gives a finding the number and the middle of a mesh.
fn at_mesh(finding: Finding, mesh: &Mesh<'_>) -> Finding {
    let middle = [0, 1, 2].map(|axis| mesh.bounds.min[axis].midpoint(mesh.bounds.max[axis]));
    // Some tools store no box at all, and the box of a mesh with a region is not yet transformed.
    let local = if middle.iter().all(|along| along.is_finite()) {
        mesh.region.map(|_| middle)
    } else {
        Some([0.0; 3])
    };
    let position = local.map_or(middle, |point| transformed(&mesh.transform, point));
    at_position(finding.with_data("mesh", mesh.index), position)
}

fn transformed(matrix: &[f32; 16], [x, y, z]: [f32; 3]) -> [f32; 3] {
    [0, 1, 2].map(|row| matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z + matrix[12 + row])
}
