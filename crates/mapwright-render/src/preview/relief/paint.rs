//! A relief whose surfaces have colours and textures of their own.

use super::fill::{Corner, Pen, Triangle};
use super::{Budget, Light, Relief, WORK_OF_A_TRIANGLE};
use crate::preview::drawing::{Frame, Raster, Tip};

/// Beyond that of filling a pixel.
const WORK_OF_A_SAMPLE: u64 = 3;
/// How much of the relief's light and shadow is kept. Textures have some painted in.
const SHADING: f32 = 0.6;

/// A triangle, and the texture coordinates of its corners.
pub(in crate::preview) type Face = (Triangle, [[f32; 2]; 3]);

/// What gives a surface its colours.
pub(in crate::preview) trait Paint {
    /// For a triangle on which a pixel covers that share of the texture: the colour at each texture coordinate,
    /// and how much it hides of what lies below, from 0 to 1.
    fn brush(&self, share: f32) -> impl Fn([f32; 2]) -> ([f32; 3], f32);
}

pub(in crate::preview) struct Painting {
    relief: Relief,
    colors: Vec<[u8; 3]>,
}

impl Painting {
    /// With `detail` pixels along the frame's longer side.
    pub(in crate::preview) fn new(frame: &Frame, detail: u32) -> Self {
        let relief = Relief::new(frame, detail);
        Self { colors: vec![[0; 3]; relief.cells.len()], relief }
    }

    /// Adds one object.
    pub(in crate::preview) fn add(
        &mut self,
        triangles: impl Iterator<Item = Face>,
        paint: &impl Paint,
        budget: &mut Budget,
        tip: impl FnOnce() -> Tip,
    ) {
        let mut pen = Pen::new(self.relief.tips.len() as u32 + 1);
        for (triangle, uvs) in triangles {
            let mut samples = 0;
            if triangle.as_flattened().iter().all(|&part| (part as f32).is_finite()) {
                let corners = triangle.map(|corner| self.relief.corner(corner));
                let mapping = Mapping::new(corners, uvs, self.relief.grid.pixels_per_unit());
                let brush = paint.brush(mapping.share);
                self.relief.fill_where(corners, &mut pen, |index, is_empty, at| {
                    samples += 1;
                    let (color, cover) = brush(mapping.uv(at));
                    let below = &mut self.colors[index];
                    if cover >= 1.0 || is_empty && cover >= 0.5 {
                        *below = color.map(|part| part as u8);
                    } else if cover > 0.0 {
                        let mix = |part: usize| {
                            f32::from(below[part]) * (1.0 - cover) + color[part].min(255.0) * cover
                        };
                        *below = [0, 1, 2].map(|part| mix(part) as u8);
                    }
                    cover >= 0.5
                });
            }
            if !budget.spend(WORK_OF_A_TRIANGLE + WORK_OF_A_SAMPLE * samples + std::mem::take(&mut pen.work))
            {
                break;
            }
        }
        if pen.has_drawn {
            self.relief.tips.push(tip());
        }
    }

    /// `None` if nothing shows.
    pub(in crate::preview) fn shaded(self, light: Light) -> Option<Raster> {
        self.relief.shaded_as(light, |index, _, brightness| {
            let brightness = 1.0 + (brightness - 1.0) * SHADING;
            self.colors[index].map(|part| f32::from(part) * brightness + 0.5)
        })
    }
}

/// From a point of a triangle to its texture coordinates. Height counts too, or an upright one would have none.
struct Mapping {
    origin: Corner,
    first: [f64; 2],
    /// How u and v change along each axis.
    gradients: [[f64; 3]; 2],
    /// The share of the texture that a pixel covers.
    share: f32,
}

impl Mapping {
    fn new(corners: [Corner; 3], uvs: [[f32; 2]; 3], pixels_per_unit: f64) -> Self {
        let (origin, scale) = (corners[0], [1.0, 1.0, pixels_per_unit]);
        let [a, b] = [1, 2].map(|to| [0, 1, 2].map(|axis| (corners[to][axis] - origin[axis]) * scale[axis]));
        let uvs = uvs.map(|uv| uv.map(|part| if part.is_finite() { f64::from(part) } else { 0.0 }));
        let [along_a, along_b] = [1, 2].map(|to| [0, 1].map(|part| uvs[to][part] - uvs[0][part]));
        let dot = |p: [f64; 3], q: [f64; 3]| p[0] * q[0] + p[1] * q[1] + p[2] * q[2];
        let (aa, ab, bb) = (dot(a, a), dot(a, b), dot(b, b));
        let area_squared = (aa * bb - ab * ab).max(1e-12);
        let gradients = [0, 1].map(|part| {
            let of_a = (along_a[part] * bb - along_b[part] * ab) / area_squared;
            let of_b = (along_b[part] * aa - along_a[part] * ab) / area_squared;
            [0, 1, 2].map(|axis| (of_a * a[axis] + of_b * b[axis]) * scale[axis])
        });
        // A steep face is squeezed in the picture, but along one axis only.
        let seen = (a[0] * b[1] - a[1] * b[0]).abs().max(area_squared.sqrt() / 4.0);
        let share = (along_a[0] * along_b[1] - along_a[1] * along_b[0]).abs() / seen;
        Self { origin, first: uvs[0], gradients, share: share as f32 }
    }

    fn uv(&self, at: Corner) -> [f32; 2] {
        let [x, y, height] = [0, 1, 2].map(|axis| at[axis] - self.origin[axis]);
        [0, 1].map(|part| {
            let [across, down, up] = self.gradients[part];
            (self.first[part] + across * x + down * y + up * height) as f32
        })
    }
}
