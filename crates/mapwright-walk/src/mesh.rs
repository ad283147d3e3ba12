use std::array::from_fn;

/// Triangles in their own space, and where they stand. Many meshes may borrow the same triangles.
///
/// A triangle is solid from both sides. One with an index out of range or a corner that is not finite is passed over.
#[derive(Clone, Copy, Debug, PartialEq)]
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

    #[inline]
    pub(crate) fn place(&self, [a, b, c]: [f32; 3]) -> [f64; 3] {
        let ([x, y, z, origin], [a, b, c]) = (&self.transform, [f64::from(a), f64::from(b), f64::from(c)]);
        let along = |i: usize| x[i] * a + y[i] * b + z[i] * c + origin[i];
        [along(0), along(1), along(2)]
    }

    /// Not a number if the index is out of range.
    #[inline]
    pub(crate) fn position(&self, index: u32) -> [f32; 3] {
        self.positions.get(index as usize).copied().unwrap_or([f32::NAN; 3])
    }

    /// The corners of the box around it, in world space.
    fn corners(&self) -> impl Iterator<Item = [f64; 3]> {
        // Four vertices side by side, which the compiler turns into vector instructions.
        let (mut lows, mut highs) = ([f32::INFINITY; 12], [f32::NEG_INFINITY; 12]);
        let mut add = |numbers: &[f32]| {
            for ((low, high), &at) in lows.iter_mut().zip(&mut highs).zip(numbers) {
                // Infinity becomes not a number, which no comparison picks.
                let at = at + at * 0.0;
                (*low, *high) = (if at < *low { at } else { *low }, if at > *high { at } else { *high });
            }
        };
        if self.is_sparse() {
            self.triangles.as_flattened().iter().for_each(|&index| add(&self.position(index)));
        } else {
            let (fours, rest) = self.positions.as_flattened().as_chunks::<12>();
            fours.iter().for_each(|four| add(four));
            add(rest);
        }
        let min: [f32; 3] = from_fn(|i| lows[i..].iter().step_by(3).fold(f32::INFINITY, |a, &b| a.min(b)));
        let max: [f32; 3] =
            from_fn(|i| highs[i..].iter().step_by(3).fold(f32::NEG_INFINITY, |a, &b| a.max(b)));
        (0..8).map(move |bits| self.place(from_fn(|i| if bits >> i & 1 == 0 { min[i] } else { max[i] })))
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

/// A rectangle around the meshes, which is larger than it need be for those that are turned.
pub(crate) fn extent(meshes: &[Mesh]) -> Option<Extent> {
    let corners = meshes.iter().flat_map(Mesh::corners).filter(|&corner| is_usable(corner));
    let union = |a: Extent, b: Extent| [from_fn(|i| a[0][i].min(b[0][i])), from_fn(|i| a[1][i].max(b[1][i]))];
    corners.map(|[x, _, z]| [[x, z]; 2]).reduce(union)
}

/// The steps that it takes only to go through the meshes.
pub(crate) fn least_steps(meshes: &[Mesh]) -> u64 {
    meshes.iter().map(|mesh| 8 * (mesh.triangles.len() as u64 + 1)).sum()
}
