use std::array::from_fn;

/// Triangles in their own space, and where they stand. Many meshes may borrow the same triangles.
///
/// A triangle is solid from both sides. One with an index out of range or a corner that is not finite is passed over.
#[derive(Clone, Copy, Debug)]
pub struct Mesh<'a> {
    /// Its vertices.
    pub positions: &'a [[f32; 3]],
    /// Three indices each, anticlockwise when seen from outside.
    pub triangles: &'a [[u32; 3]],
    /// Where its x, y and z axes and its origin end up in the world, which is in metres with y up.
    pub transform: [[f64; 3]; 4],
}

/// The least and the greatest x and z.
pub(crate) type Extent = [[f64; 2]; 2];

impl<'a> Mesh<'a> {
    /// Triangles that are in world space already.
    pub fn new(positions: &'a [[f32; 3]], triangles: &'a [[u32; 3]]) -> Self {
        Self {
            positions,
            triangles,
            transform: from_fn(|row| from_fn(|axis| f64::from(u8::from(row == axis)))),
        }
    }

    /// Whether it has so many vertices that only its corners should be visited, as when meshes share them.
    pub(crate) fn is_sparse(&self) -> bool {
        self.positions.len() > 3 * self.triangles.len()
    }

    /// Visits its vertices in world space, or the corners of each triangle in turn if it [is sparse](Self::is_sparse).
    #[inline]
    pub(crate) fn for_each_point(&self, mut each: impl FnMut([f64; 3])) {
        let [x, y, z, origin] = self.transform;
        let mut place = |position: [f32; 3]| {
            let [a, b, c] = position.map(f64::from);
            each(from_fn(|i| x[i] * a + y[i] * b + z[i] * c + origin[i]));
        };
        if self.is_sparse() {
            let position =
                |&index: &u32| self.positions.get(index as usize).copied().unwrap_or([f32::NAN; 3]);
            self.triangles.as_flattened().iter().map(position).for_each(place);
        } else {
            self.positions.iter().for_each(|&position| place(position));
        }
    }

    pub(crate) fn is_mirrored(&self) -> bool {
        let [x, y, z, _] = self.transform;
        (0..3)
            .map(|i| x[i] * (y[(i + 1) % 3] * z[(i + 2) % 3] - y[(i + 2) % 3] * z[(i + 1) % 3]))
            .sum::<f64>()
            < 0.0
    }
}

/// Whether a point is finite, also in 32 bits.
#[inline]
pub(crate) fn is_usable([x, y, z]: [f64; 3]) -> bool {
    x.abs() + y.abs() + z.abs() < f64::from(f32::MAX)
}

pub(crate) fn extent(meshes: &[Mesh]) -> Option<Extent> {
    let (mut min, mut max) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
    for mesh in meshes {
        mesh.for_each_point(|point| {
            if is_usable(point) {
                min = from_fn(|i| if point[2 * i] < min[i] { point[2 * i] } else { min[i] });
                max = from_fn(|i| if point[2 * i] > max[i] { point[2 * i] } else { max[i] });
            }
        });
    }
    (min[0] <= max[0]).then_some([min, max])
}

/// The steps that it takes only to go through the meshes.
pub(crate) fn least_steps(meshes: &[Mesh]) -> u64 {
    meshes.iter().map(|mesh| 8 * (mesh.triangles.len() as u64 + 1)).sum()
}
