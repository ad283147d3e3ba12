//! Colour by height, with light and shadows.

use super::{Cell, Relief};
use crate::preview::drawing::style::Rgba;
use crate::preview::drawing::{Drawing, Raster, Swatch, figure};

/// Where an object passes through the cut.
pub(in crate::preview) const CUT: Rgba = Rgba::hex(0xf7f3ea);
const AMBIENT: f32 = 0.56;

/// Colours from the lowest ground to the highest.
#[derive(Clone, Copy)]
pub(in crate::preview) struct Palette([u32; 7]);

impl Palette {
    pub(in crate::preview) const LAND: Self =
        Self([0x2c5170, 0x3f8484, 0x6aa574, 0xa9bd78, 0xdcc488, 0xe6b693, 0xfaf3e8]);
    /// Leaves all colour to what is drawn over it.
    pub(in crate::preview) const STONE: Self =
        Self([0x575552, 0x6c6965, 0x827e79, 0x98948d, 0xaea9a1, 0xc4beb5, 0xd9d3c9]);
    /// Also leaves the palest grey to the [`CUT`].
    pub(in crate::preview) const DARK_STONE: Self =
        Self([0x575552, 0x63615d, 0x706d68, 0x7c7973, 0x89857f, 0x95918a, 0xa29d95]);
}

/// The heights that the ends and the middle of a palette stand for.
#[derive(Clone, Copy)]
pub(in crate::preview) struct Ramp {
    colors: [Rgba; 7],
    low: f32,
    /// Follows the commonest heights, so that one tower does not leave all the ground in one colour.
    middle: f32,
    high: f32,
}

impl Ramp {
    pub(in crate::preview) fn explain(self, drawing: &mut Drawing, unit: &str) {
        let [low, high] =
            [self.low, self.high].map(|height| figure((f64::from(height) * 10.0).round() / 10.0));
        drawing.explain(format!("Height, {low} to {high} {unit}"), Swatch::Colors(self.colors.to_vec()));
    }

    fn color(self, height: f32) -> [f32; 3] {
        let share = if height < self.middle {
            0.45 * (height - self.low) / (self.middle - self.low)
        } else {
            0.45 + 0.55 * (height - self.middle) / (self.high - self.middle)
        };
        let place = if share.is_nan() { 0.4 } else { share.clamp(0.0, 1.0) } * (self.colors.len() - 1) as f32;
        let below = (place as usize).min(self.colors.len() - 2);
        [0, 1, 2].map(|channel| {
            let [from, to] = [below, below + 1].map(|stop| f32::from(self.colors[stop].0[channel]));
            from + (to - from) * (place - below as f32)
        })
    }
}

#[derive(Clone, Copy)]
pub(in crate::preview) struct Light {
    /// The unit vector along which it travels: to the right, down the picture, and towards the ground.
    direction: [f32; 3],
    shadows: bool,
}

impl Light {
    /// From the top left, as relief maps are lit.
    pub(in crate::preview) const CUSTOMARY: Self = Self { direction: [0.48, 0.6, 0.64], shadows: true };

    /// `None` for light that does not come from above.
    pub(in crate::preview) fn new(direction: [f64; 3], shadows: bool) -> Option<Self> {
        let length = direction.iter().map(|part| part * part).sum::<f64>().sqrt();
        let direction = direction.map(|part| (part / length) as f32);
        (direction[2] > 0.05).then_some(Self { direction, shadows })
    }

    /// How bright a surface is, where level ground in the light is 1. `lit` is 0 in shadow and 1 outside it.
    pub(super) fn on(self, cell: Cell, lit: f32) -> f32 {
        let [x, y] = cell.tilt.map(|part| f32::from(part) / 127.0);
        let up = (1.0 - x * x - y * y).max(0.0).sqrt();
        let [right, down, fall] = self.direction;
        let direct = ((up * fall - x * right - y * down) / fall).clamp(0.0, 1.2);
        AMBIENT * (0.8 + 0.2 * up) + (1.0 - AMBIENT) * direct * (0.35 + 0.65 * lit)
    }
}

impl Relief {
    /// The heights that show, but for the few highest and lowest pixels.
    pub(in crate::preview) fn ramp(&self, palette: Palette) -> Option<Ramp> {
        let heights = |is_cut: bool| {
            let covered = self.cells.iter().filter(|cell| cell.object != 0 && cell.is_cut == is_cut);
            covered.step_by(7).map(|cell| cell.height).collect::<Vec<f32>>()
        };
        let mut heights = Some(heights(false)).filter(|all| !all.is_empty()).unwrap_or_else(|| heights(true));
        let (last, strays) = (heights.len().checked_sub(1)?, heights.len() / 500);
        let [low, median, high] = [strays, last / 2, last - strays]
            .map(|rank| *heights.select_nth_unstable_by(rank, f32::total_cmp).1);
        let margin = high * 0.18 - low * 0.18;
        let middle = median.max(low + margin).min(high - margin);
        Some(Ramp { colors: palette.0.map(Rgba::hex), low, middle, high })
    }

    /// The surfaces in the colours of their heights. `None` if nothing shows.
    pub(in crate::preview) fn shaded(self, ramp: Ramp, light: Light) -> Option<Raster> {
        self.shaded_as(light, |_, cell, brightness| ramp.color(cell.height).map(|part| part * brightness))
    }

    /// With the colour that `color` gives for each pixel's index, cell and brightness.
    pub(super) fn shaded_as(
        self,
        light: Light,
        color: impl Fn(usize, Cell, f32) -> [f32; 3],
    ) -> Option<Raster> {
        let lit = self.lit(light);
        let pixel = |(index, &cell): (usize, &Cell)| {
            if cell.object == 0 {
                return [0; 4];
            } else if cell.is_cut {
                return CUT.0;
            }
            let brightness =
                light.on(cell, lit[index].into()) * if self.is_at_foot(index) { 0.62 } else { 1.0 };
            Rgba::opaque(color(index, cell, brightness).map(|channel| channel as u8).into()).0
        };
        let rgba = self.cells.iter().enumerate().map(pixel).collect();
        self.into_raster(rgba)
    }

    /// Whether a pixel lies at the foot of a cliff, where a dark line sets off what stands above it.
    fn is_at_foot(&self, index: usize) -> bool {
        let cliff = self.cells[index].height + (4.0 / self.grid.pixels_per_unit()) as f32;
        let around = [
            index.wrapping_sub(1),
            index + 1,
            index.wrapping_sub(self.grid.size[0]),
            index + self.grid.size[0],
        ];
        around.iter().any(|&other| self.cells.get(other).is_some_and(|cell| cell.height > cliff))
    }

    /// Which pixels the light reaches. The top of the shadow is swept across the picture, a line at a time.
    pub(super) fn lit(&self, light: Light) -> Vec<bool> {
        let mut lit = vec![true; self.cells.len()];
        let along = usize::from(light.direction[1].abs() > light.direction[0].abs());
        let (across, pace) = (1 - along, light.direction[along].abs());
        if !light.shadows || pace < 0.01 {
            return lit;
        }
        let drop = light.direction[2] / pace / self.grid.pixels_per_unit() as f32;
        let (strides, lines, length) =
            ([1, self.grid.size[0]], self.grid.size[along], self.grid.size[across]);
        let drift = |step: usize| (step as f32 * light.direction[across] / pace).round() as isize;
        // One entry for each ray. A ray moves sideways by at most a pixel from one line to the next.
        let mut shadow = vec![f32::NEG_INFINITY; length + 2 * lines];
        for step in 0..lines {
            let line = if light.direction[along] > 0.0 { step } else { lines - 1 - step };
            let rays = &mut shadow[lines.saturating_add_signed(-drift(step))..][..length];
            for (place, top) in rays.iter_mut().enumerate() {
                let index = line * strides[along] + place * strides[across];
                let height = self.cells[index].height;
                lit[index] = height + 2.0 * drop >= *top;
                *top = top.max(height) - drop;
            }
        }
        lit
    }
}
