//! glTF allows a node only a translation, a rotation and a scale. This finds them in a matrix.

use std::array::from_fn;

use gltf_json::scene::UnitQuaternion;

use crate::Matrix;
use crate::matrix::{cross, dot, length, unit};

/// Axes whose cosine is below this are square but for 32-bit rounding.
const SQUARE: f64 = 1e-6;
/// An axis this much shorter than the longest has only rounding for a direction.
const FLAT: f64 = 1e-12;
/// Jacobi's method converges quadratically, and is done in half as many.
const SWEEPS: usize = 12;

/// Splits a sheared matrix into `outer * inner`, neither with shear. `outer` is `None` without shear.
///
/// This is the singular value decomposition: pairs of axes are turned until all are square.
pub(super) fn split(matrix: Matrix) -> (Option<Matrix>, Matrix) {
    if !matrix.is_skewed_past(SQUARE) {
        return (None, matrix);
    }
    let (mut outer, mut turn) = (matrix, Matrix::IDENTITY.axes);
    for (p, q) in [[(0, 1), (1, 2), (0, 2)]; SWEEPS].into_iter().flatten() {
        let (a, b) = (outer.axes[p], outer.axes[q]);
        let cotangent = (dot(b, b) - dot(a, a)) / (2.0 * dot(a, b));
        if !cotangent.is_finite() {
            continue;
        }
        let tangent = cotangent.signum() / (cotangent.abs() + (1.0 + cotangent * cotangent).sqrt());
        let cosine = 1.0 / (1.0 + tangent * tangent).sqrt();
        for axes in [&mut outer.axes, &mut turn] {
            let (a, b) = (axes[p], axes[q]);
            axes[p] = from_fn(|i| cosine * (a[i] - tangent * b[i]));
            axes[q] = from_fn(|i| cosine * (tangent * a[i] + b[i]));
        }
    }
    (Some(outer), Matrix { axes: from_fn(|i| turn.map(|axis| axis[i])), translation: [0.0; 3] })
}

/// A node with the transform of a matrix without shear, or `None` if 32 bits cannot hold it.
pub(super) fn node(matrix: &Matrix) -> Option<gltf_json::Node> {
    let frame = frame(matrix.axes);
    let scale: [f32; 3] = from_fn(|i| dot(matrix.axes[i], frame[i]) as f32);
    let rotation = quaternion(frame).map(|part| part as f32);
    let translation = matrix.translation.map(|part| part as f32);
    (matrix.fits_f32() && scale.iter().all(|part| part.is_finite())).then(|| gltf_json::Node {
        translation: (translation != [0.0; 3]).then_some(translation),
        rotation: (rotation != [0.0, 0.0, 0.0, 1.0]).then_some(UnitQuaternion(rotation)),
        scale: (scale != [1.0; 3]).then_some(scale),
        ..Default::default()
    })
}

/// A right-handed frame along square axes, of which any may have no length.
fn frame(axes: [[f64; 3]; 3]) -> [[f64; 3]; 3] {
    let mut order = [0, 1, 2];
    order.sort_by(|&a, &b| length(axes[b]).total_cmp(&length(axes[a])));
    let [longest, middle, shortest] = order;
    let mut frame = Matrix::IDENTITY.axes;
    let Some(first) = unit(axes[longest]) else { return frame };
    let square_to_first = |axis: [f64; 3]| from_fn(|i| axis[i] - first[i] * dot(axis, first));
    let given =
        Some(square_to_first(axes[middle])).filter(|&axis| length(axis) > FLAT * length(axes[longest]));
    let any = || frame.into_iter().map(square_to_first).find(|&axis| length(axis) > 0.5);
    frame[middle] = given.or_else(any).and_then(unit).unwrap_or(frame[middle]);
    frame[longest] = first;
    frame[shortest] = cross(frame[(shortest + 1) % 3], frame[(shortest + 2) % 3]);
    frame
}

fn quaternion([x, y, z]: [[f64; 3]; 3]) -> [f64; 4] {
    // Each row is the quaternion times one of its own parts. The largest part loses the least precision.
    let rows = [
        [1.0 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]],
        [x[1] + y[0], 1.0 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
        [z[0] + x[2], y[2] + z[1], 1.0 - x[0] - y[1] + z[2], x[1] - y[0]],
        [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1.0 + x[0] + y[1] + z[2]],
    ];
    let best = (0..3).fold(3, |best, i| if rows[i][i] > rows[best][best] { i } else { best });
    let length = rows[best].iter().map(|part| part * part).sum::<f64>().sqrt();
    rows[best].map(|part| part / length)
}
