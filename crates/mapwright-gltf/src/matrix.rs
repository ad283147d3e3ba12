use std::array::from_fn;
use std::ops::Mul;

/// The cosine between two axes past which they are no longer square, leaving room for 32-bit rounding.
const SHEAR: f64 = 1e-4;

/// An affine transform. `parent * child` applies `child` first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrix {
    /// Where the x, y and z axes end up.
    pub axes: [[f64; 3]; 3],
    /// Where the origin ends up.
    pub translation: [f64; 3],
}

impl Matrix {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self::from_scale([1.0; 3]);

    /// A move.
    pub const fn from_translation(translation: [f64; 3]) -> Self {
        Self { translation, ..Self::IDENTITY }
    }

    /// A stretch along each axis.
    pub const fn from_scale([x, y, z]: [f64; 3]) -> Self {
        Self { axes: [[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, z]], translation: [0.0; 3] }
    }

    /// Scales, then rotates by the quaternion `[x, y, z, w]`, then moves. The quaternion may be of any
    /// length; one of zero length does not rotate.
    pub fn from_trs(translation: [f64; 3], rotation: [f64; 4], scale: [f64; 3]) -> Self {
        let [x, y, z, w] = rotation;
        let norm = x * x + y * y + z * z + w * w;
        let s = if norm == 0.0 { 0.0 } else { 2.0 / norm };
        let turned = [
            [1.0 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)],
            [s * (x * y - z * w), 1.0 - s * (x * x + z * z), s * (y * z + x * w)],
            [s * (x * z + y * w), s * (y * z - x * w), 1.0 - s * (x * x + y * y)],
        ];
        Self { axes: from_fn(|i| turned[i].map(|part| part * scale[i])), translation }
    }

    /// From glTF's sixteen numbers, column after column. The bottom row is ignored.
    pub fn from_columns(numbers: [f32; 16]) -> Self {
        let column = |column: usize| from_fn(|row| numbers[4 * column + row].into());
        Self { axes: from_fn(column), translation: column(3) }
    }

    /// Where a point ends up.
    #[inline]
    pub fn point(&self, point: [f64; 3]) -> [f64; 3] {
        let turned = self.vector(point);
        from_fn(|i| turned[i] + self.translation[i])
    }

    /// Where a direction ends up: as [`point`](Self::point), without the move.
    #[inline]
    pub fn vector(&self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        from_fn(|i| self.axes[0][i] * x + self.axes[1][i] * y + self.axes[2][i] * z)
    }

    /// The factor on volumes: negative for a mirror image, and zero when space is flattened.
    pub fn determinant(&self) -> f64 {
        dot(self.axes[0], cross(self.axes[1], self.axes[2]))
    }

    /// Whether the axes are no longer square to each other, so that no scale and rotation give this.
    pub fn has_shear(&self) -> bool {
        self.is_skewed_past(SHEAR)
    }

    /// The transform that undoes this one, unless space is flattened.
    pub fn inverse(&self) -> Option<Self> {
        let ([x, y, z], determinant) = (self.axes, self.determinant());
        let rows = [cross(y, z), cross(z, x), cross(x, y)];
        let back = Self { axes: from_fn(|i| rows.map(|row| row[i] / determinant)), translation: [0.0; 3] };
        let inverse = Self { translation: back.vector(self.translation.map(|part| -part)), ..back };
        inverse.numbers().all(f64::is_finite).then_some(inverse)
    }

    pub(crate) fn is_skewed_past(&self, cosine: f64) -> bool {
        let [x, y, z] = self.axes;
        [(x, y), (y, z), (z, x)].into_iter().any(|(a, b)| dot(a, b).abs() > cosine * length(a) * length(b))
    }

    /// Whether every number is finite, also in the 32 bits that files and games use.
    pub(crate) fn fits_f32(&self) -> bool {
        self.numbers().all(|number| (number as f32).is_finite())
    }

    /// Whether each coordinate of a result depends on one coordinate only, so that boxes stay tight.
    pub(crate) fn keeps_boxes(&self) -> bool {
        (0..3).all(|row| self.axes.iter().filter(|axis| axis[row] != 0.0).count() <= 1)
    }

    fn numbers(&self) -> impl Iterator<Item = f64> {
        self.axes.into_iter().flatten().chain(self.translation)
    }
}

impl Default for Matrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Matrix {
    type Output = Self;

    fn mul(self, child: Self) -> Self {
        Self { axes: child.axes.map(|axis| self.vector(axis)), translation: self.point(child.translation) }
    }
}

pub(crate) fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(crate) fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub(crate) fn length(vector: [f64; 3]) -> f64 {
    dot(vector, vector).sqrt()
}

/// The vector at unit length, unless it has no direction.
pub(crate) fn unit(vector: [f64; 3]) -> Option<[f64; 3]> {
    let length = length(vector);
    length.is_normal().then(|| vector.map(|part| part / length))
}
