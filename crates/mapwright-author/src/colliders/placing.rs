//! From a scene's meshes and matrices to triangles in metres.

use glam::{DAffine3, DMat3, DVec3};
use mapwright_gltf::Matrix;

use super::geometry::{Triangle, steps};

/// What the copies of a mesh that share a fit have in common.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Class {
    Close([(bool, i64); 9]),
    Rough([i64; 3], Option<(usize, bool)>),
}

impl Class {
    /// The same side up, and the same size to about a third. It takes the result of [`upright`].
    pub(super) fn close(upright: &DAffine3) -> Self {
        Self::Close(upright.matrix3.to_cols_array().map(|it| (it > 0.0, steps(libm::log2(it.abs()), 0.5))))
    }

    /// The same size to a factor of two. The side that is up counts only if it is level.
    pub(super) fn rough(matrix: &DAffine3) -> Self {
        let axes = [0, 1, 2].map(|axis| matrix.matrix3.col(axis));
        let up = axes.iter().position(|axis| axis.y.abs() > 0.999 * axis.length());
        Self::Rough(axes.map(|it| steps(libm::log2(it.length()), 1.0)), up.map(|it| (it, axes[it].y > 0.0)))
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
pub(super) fn upright(matrix: &DAffine3) -> Option<DAffine3> {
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
