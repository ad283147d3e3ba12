use std::array::from_fn;

use crate::Matrix;

/// A box whose sides follow the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least x, y and z.
    pub min: [f64; 3],
    /// The greatest x, y and z.
    pub max: [f64; 3],
}

impl Bounds {
    /// The smallest box around the points, if there are any.
    pub fn around(points: impl IntoIterator<Item = [f64; 3]>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The smallest box around both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        // Plain comparisons are one instruction each, which `f64::min` with its care for NaN is not.
        Self {
            min: from_fn(|i| if other.min[i] < self.min[i] { other.min[i] } else { self.min[i] }),
            max: from_fn(|i| if other.max[i] > self.max[i] { other.max[i] } else { self.max[i] }),
        }
    }

    /// The box around this one's transformed corners. After a rotation it is larger than the contents need.
    #[must_use]
    pub fn transformed(self, matrix: &Matrix) -> Self {
        let corner = |bits: usize| {
            let point = matrix.point(from_fn(|i| if bits >> i & 1 == 0 { self.min[i] } else { self.max[i] }));
            Self { min: point, max: point }
        };
        (1..8).map(corner).fold(corner(0), Self::union)
    }
}
