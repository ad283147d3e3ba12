//! Flat-shaded solids, made by stacking copies of an outline. No sine is taken, so the bytes are the same
//! on every platform.

use mapwright_gltf::Part;

/// Corners as x and z, anticlockwise seen from above.
pub(crate) type Outline = [[f32; 2]];

pub(crate) const SQUARE: &Outline = &[[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]];
pub(crate) const OCTAGON: &Outline = &[
    [-0.414, 1.0],
    [0.414, 1.0],
    [1.0, 0.414],
    [1.0, -0.414],
    [0.414, -1.0],
    [-0.414, -1.0],
    [-1.0, -0.414],
    [-1.0, 0.414],
];

/// Triangles that share no vertices.
#[derive(Default)]
pub(crate) struct Solid {
    positions: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
}

impl Solid {
    /// A closed solid through the rings, from the bottom up. Each is the outline's scale along x, its
    /// height, and its scale along z.
    pub(crate) fn stacked(outline: &Outline, rings: &[[f32; 3]]) -> Self {
        let corner = |[x, y, z]: [f32; 3], at: usize| {
            let corner = outline[at % outline.len()];
            [corner[0] * x, y, corner[1] * z]
        };
        let (bottom, top) = (rings[0], rings[rings.len() - 1]);
        let mut solid = Self::default();
        for at in 0..outline.len() {
            for pair in rings.windows(2) {
                solid.add([corner(pair[0], at), corner(pair[0], at + 1), corner(pair[1], at + 1)]);
                solid.add([corner(pair[0], at), corner(pair[1], at + 1), corner(pair[1], at)]);
            }
            solid.add([[0.0, bottom[1], 0.0], corner(bottom, at + 1), corner(bottom, at)]);
            solid.add([[0.0, top[1], 0.0], corner(top, at), corner(top, at + 1)]);
        }
        solid
    }

    /// The outline, scaled along x and z, between two heights.
    pub(crate) fn prism(outline: &Outline, [x, z]: [f32; 2], bottom: f32, top: f32) -> Self {
        Self::stacked(outline, &[[x, bottom, z], [x, top, z]])
    }

    /// Adds a triangle unless a ring of no width has left it without area.
    fn add(&mut self, corners: [[f32; 3]; 3]) {
        let [a, b] = [1, 2].map(|corner| [0, 1, 2].map(|axis| corners[corner][axis] - corners[0][axis]));
        if (0..3).any(|axis| a[axis] * b[(axis + 1) % 3] != a[(axis + 1) % 3] * b[axis]) {
            let first = self.positions.len() as u32;
            self.positions.extend(corners);
            self.triangles.push([first, first + 1, first + 2]);
        }
    }

    pub(crate) fn part(&self) -> Part<'_> {
        Part::new(&self.positions, &self.triangles).with_computed_normals()
    }
}
