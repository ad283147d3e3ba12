//! A grid of heights as a veil of light and shade, through which the map's own picture shows.

use super::{Cell, Light, Relief};
use crate::preview::drawing::style::{Rgba, WHITE};
use crate::preview::drawing::{Frame, Raster};

/// Pixels along the longer side: three to a cell of the finest grid.
const DETAIL: u32 = 768;
/// The highest of a heightmap's levels.
const TOP: f32 = 255.0;
/// Enough to spread a step of one level over some ten cells.
const SMOOTHINGS: usize = 24;
/// Slopes are lit this much more strongly than meshes, as they lie under the owners' tints.
const CONTRAST: f32 = 1.7;
/// How white the highest ground is. Light alone cannot tell a hill from a hollow.
const HAZE: f32 = 0.62;
/// The most that shade may hide of the picture.
const DARKEST: f32 = 0.58;
const SHADE: [f32; 3] = [12.0, 14.0, 34.0];

/// The look of ever higher ground, for the legend.
pub(in crate::preview) fn height_colors() -> Vec<Rgba> {
    (0..7).map(|step| WHITE.alpha(40 + 35 * step)).collect()
}

/// Numbers in rows.
#[derive(Clone)]
struct Grid {
    size: [usize; 2],
    values: Vec<f32>,
}

/// `heights` are the corners of `cells` that fill the frame, row by row, in 256 levels from 0 to `white`.
pub(in crate::preview) fn veil(
    frame: &Frame,
    cells: [u32; 2],
    heights: impl Iterator<Item = f32>,
    white: f64,
) -> Raster {
    let level = |height: f32| ((f64::from(height) / white) as f32).min(1.0) * TOP;
    let size = cells.map(|cells| cells as usize + 1);
    let levels = Grid { size, values: heights.map(level).collect() }.without_steps();
    // Any more would not fit an `f32`, and looks the same.
    let per_level = (white / f64::from(TOP)).min(1e30);
    let slopes = [0, 1].map(|axis| {
        let cell = f64::from(frame.size[axis]) / frame.scale[axis] / f64::from(cells[axis]);
        levels.slopes(axis, (per_level / cell).min(1e6) as f32)
    });

    let mut relief = Relief::new(frame, DETAIL);
    let [levels, across, down] =
        [&levels, &slopes[0], &slopes[1]].map(|grid| grid.stretched(relief.grid.size));
    for (index, cell) in relief.cells.iter_mut().enumerate() {
        let [x, y] = [across[index], down[index]];
        let tilt = [x, y].map(|slope| (-127.0 * slope / (1.0 + x * x + y * y).sqrt()).round() as i8);
        *cell = Cell { height: levels[index] * per_level as f32, object: 1, tilt, is_cut: false };
    }
    let light = Light::CUSTOMARY;
    let values = relief.lit(light).into_iter().map(f32::from).collect();
    let lit = (0..3).fold(Grid { size: relief.grid.size, values }, |lit, _| lit.blurred());
    let pixels = relief.cells.iter().zip(lit.values).zip(levels);
    let rgba = pixels.map(|((&cell, lit), level)| pixel(light.on(cell, lit), level / TOP)).collect();
    relief.grid.raster(rgba)
}

/// White by height and on bright slopes, with shade over that. Level ground at height 0 is clear.
fn pixel(brightness: f32, height: f32) -> [u8; 4] {
    let change = CONTRAST * (brightness - 1.0);
    let (white, dark) = ((HAZE * height + change.max(0.0)).min(0.8), (-change).clamp(0.0, DARKEST));
    let alpha = dark + white * (1.0 - dark);
    let share = if alpha > 0.0 { dark / alpha } else { 0.0 };
    let [red, green, blue] = SHADE.map(|shade| 255.0 + (shade - 255.0) * share);
    [red, green, blue, 255.0 * alpha].map(|channel| (channel + 0.5) as u8)
}

impl Grid {
    /// A gentle slope is stored as a staircase, whose every step would catch the light. This gives the smooth
    /// ground that is nowhere more than half a level from it.
    fn without_steps(self) -> Self {
        (0..SMOOTHINGS).fold(self.clone(), |smooth, _| {
            let mut smooth = smooth.blurred();
            for (value, stored) in smooth.values.iter_mut().zip(&self.values) {
                *value = value.max(stored - 0.5).min(stored + 0.5);
            }
            smooth
        })
    }

    /// Each value with a quarter of each neighbour, across and then down. An end keeps its own.
    fn blurred(mut self) -> Self {
        let (width, blend) = (self.size[0], |before, own, after| (before + after) * 0.25 + own * 0.5);
        let rows = self.values.clone();
        for (out, row) in self.values.chunks_mut(width).zip(rows.chunks(width)) {
            out[1..].iter_mut().zip(row.windows(3)).for_each(|(out, at)| *out = blend(at[0], at[1], at[2]));
        }
        let rows = self.values.clone();
        let around = rows.iter().zip(rows.iter().skip(2 * width));
        for (out, (&above, &below)) in self.values[width..].iter_mut().zip(around) {
            *out = blend(above, *out, below);
        }
        self
    }

    /// The rise from each value's neighbour to the other along an axis, for one step and times `factor`.
    fn slopes(&self, axis: usize, factor: f32) -> Self {
        let stride = [1, self.size[0]][axis];
        let slope = |index: usize| {
            let place = index / stride % self.size[axis];
            let [back, on] = [place > 0, place + 1 < self.size[axis]].map(usize::from);
            factor * (self.values[index + on * stride] - self.values[index - back * stride])
                / (back + on) as f32
        };
        Self { size: self.size, values: (0..self.values.len()).map(slope).collect() }
    }

    /// The values at the middles of pixels, where the first and last values lie on the image's edges.
    fn stretched(&self, pixels: [usize; 2]) -> Vec<f32> {
        let [columns, rows] = [0, 1].map(|axis| {
            Vec::from_iter((0..pixels[axis]).map(|pixel| {
                let place = (pixel as f32 + 0.5) / pixels[axis] as f32 * (self.size[axis] - 1) as f32;
                (place as usize, place.fract())
            }))
        });
        let mut values = Vec::with_capacity(pixels[0] * pixels[1]);
        for (y, down) in rows {
            let [upper, lower] = [y, y + 1].map(|y| &self.values[y * self.size[0]..]);
            values.extend(columns.iter().map(|&(x, across)| {
                let [upper, lower] = [upper, lower].map(|row| row[x] + (row[x + 1] - row[x]) * across);
                upper + (lower - upper) * down
            }));
        }
        values
    }
}
