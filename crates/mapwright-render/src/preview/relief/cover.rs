//! Squares of ground as one smooth, outlined shape, which is seen through whatever lies above it.

use super::fill::centres;
use super::{Budget, Grid, Tops};
use crate::preview::drawing::style::{Hatch, Shading};
use crate::preview::drawing::{Heights, Raster, Tip};

/// Pixels, of which a picture shows every other one.
const EDGE: usize = 3;
const HATCH_PERIOD: usize = 18;
const HATCH_WIDTH: usize = 4;

/// What a pixel shows.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Nothing,
    Open,
    Roofed,
}

/// The highest ground of one kind at each pixel.
pub(in crate::preview) struct Cover {
    grid: Grid,
    /// The number of its tip, counted from 1, or 0 where there is none.
    tips: Vec<u32>,
    heights: Vec<f32>,
    is_empty: bool,
    /// Storeys may be stacked without end.
    budget: Budget,
}

impl Cover {
    pub(in crate::preview) fn new(Tops { grid, heights, .. }: &Tops) -> Self {
        let (tips, heights) = (vec![0; heights.len()], vec![0.0; heights.len()]);
        Self { grid: *grid, tips, heights, is_empty: true, budget: Budget::new() }
    }

    /// The width in the world of the line around it, which lies within its squares.
    pub(in crate::preview) fn edge(&self) -> f64 {
        EDGE as f64 / self.grid.pixels_per_unit()
    }

    /// Whether every square that was added is drawn.
    pub(in crate::preview) fn is_whole(&self) -> bool {
        self.budget.omission().is_none()
    }

    /// Adds a square from its least x and z, as one pixel at least. `height` is asked for each pixel's x and z.
    pub(in crate::preview) fn add(
        &mut self,
        min: [f64; 2],
        side: f64,
        tip: usize,
        height: impl Fn([f64; 2]) -> Option<f64>,
    ) {
        let [from, to] = [min, min.map(|part| part + side)].map(|corner| self.grid.pixel(corner));
        let [columns, rows] = [0, 1].map(|axis| {
            // Widened by a hair, so that rounding leaves no seam between two squares.
            let reach = ((to[axis] - from[axis]) / 2.0).max(0.5) + 1e-3;
            let middle = (from[axis] + to[axis]) / 2.0;
            centres(middle - reach, middle + reach, self.grid.size[axis])
        });
        if !self.budget.spend(2 * (columns.len() * rows.len()) as u64) {
            return;
        }
        let per_pixel = [0, 1].map(|axis| side / (to[axis] - from[axis]));
        let world = |axis: usize, pixel: usize| {
            min[axis] + ((pixel as f64 + 0.5 - from[axis]) * per_pixel[axis]).max(0.0).min(side)
        };
        for row in rows {
            let z = world(1, row);
            for column in columns.clone() {
                let Some(height) = height([world(0, column), z]) else { continue };
                let index = row * self.grid.size[0] + column;
                if self.tips[index] == 0 || height as f32 > self.heights[index] {
                    (self.tips[index], self.heights[index]) = (tip as u32 + 1, height as f32);
                    self.is_empty = false;
                }
            }
        }
    }

    /// Takes out what lies more than `depth` below something that passes through the cut.
    pub(in crate::preview) fn hide_under_cut(&mut self, tops: &Tops, depth: f64) {
        for (index, tip) in self.tips.iter_mut().enumerate() {
            if tops.is_cut[index] && tops.heights[index] - self.heights[index] > depth as f32 {
                *tip = 0;
            }
        }
    }

    /// Paints it with the first of `shadings`, and with the second where `tops` are `headroom` above it or more.
    /// Also says whether that is so for more than specks. Steps in the outline of up to `cell` are smoothed away.
    pub(in crate::preview) fn paint(
        self,
        shadings: [Shading; 2],
        (tops, headroom): (&Tops, f64),
        cell: f64,
        tips: Vec<Tip>,
    ) -> Option<(Raster, bool)> {
        if self.is_empty {
            return None;
        }
        let [width, height] = self.grid.size;
        let part = |((&tip, &ground), &top): ((&u32, &f32), &f32)| match tip {
            0 => Part::Nothing,
            _ if top - ground >= headroom as f32 => Part::Roofed,
            _ => Part::Open,
        };
        let parts = self.tips.iter().zip(&self.heights).zip(&tops.heights).map(part).collect();
        // Less than a cell, so that a passage of one cell still fills half of the window.
        let reach = ((cell * self.grid.pixels_per_unit()) as usize).saturating_sub(1).min(width.max(height));
        let mut parts = smoothed(parts, width, reach);
        // Smoothing must not close over a thin wall.
        for ((part, &tip), &is_cut) in parts.iter_mut().zip(&self.tips).zip(&tops.is_cut) {
            if is_cut && tip == 0 {
                *part = Part::Nothing;
            }
        }

        let mut rgba = vec![[0; 4]; parts.len()];
        for (index, &part) in parts.iter().enumerate().filter(|&(_, &part)| part != Part::Nothing) {
            let (x, y) = (index % width, index / width);
            let is_edge = self.grid.around(x, y, EDGE).iter().any(|&other| parts[other] == Part::Nothing);
            rgba[index] = color(shadings[usize::from(part == Part::Roofed)], is_edge, x, y);
        }
        let rows = || self.tips.chunks(width).zip(self.heights.chunks(width));
        let heights = rows().map(|(tips, heights)| {
            heights.iter().copied().enumerate().filter(|&(column, _)| tips[column] != 0)
        });
        let raster = Raster {
            rows: rows().map(|(tips, _)| Raster::runs(tips, |&tip| tip)).collect(),
            heights: Some(Heights::new(heights, 1.0 / self.grid.pixels_per_unit())),
            tips,
            ..self.grid.raster(rgba)
        };
        Some((raster, parts.iter().filter(|&&part| part == Part::Roofed).count() > parts.len() / 4_000))
    }
}

fn color(shading: Shading, is_edge: bool, x: usize, y: usize) -> [u8; 4] {
    let is_rising = (x + y) % HATCH_PERIOD < HATCH_WIDTH;
    let is_falling = (x + (HATCH_PERIOD - 1) * y) % HATCH_PERIOD < HATCH_WIDTH;
    match shading.hatch {
        _ if is_edge => shading.edge.0,
        Hatch::Stripes(color) if is_rising => color.0,
        Hatch::Crosses(color) if is_rising || is_falling => color.0,
        _ => shading.fill.0,
    }
}

/// Ground wherever it fills about half of the pixels within `reach`, as the commoner of its parts there.
fn smoothed(parts: Vec<Part>, width: usize, reach: usize) -> Vec<Part> {
    if reach == 0 {
        return parts;
    }
    let enough = ((2 * reach + 1).pow(2) * 9).div_ceil(20) as i32;
    let rows: Vec<&[Part]> = parts.chunks(width).collect();
    let mut smooth = vec![Part::Nothing; parts.len()];
    // The pixels of each part in the window's rows, for each column.
    let mut columns = vec![[0_i32; 3]; width];
    for last in 0..rows.len() + reach {
        for (row, change) in [(Some(last), 1), (last.checked_sub(2 * reach + 1), -1)] {
            let row = row.and_then(|row| rows.get(row)).copied().unwrap_or_default();
            columns.iter_mut().zip(row).for_each(|(counts, &part)| counts[part as usize] += change);
        }
        let Some(y) = last.checked_sub(reach) else { continue };
        let (mut open, mut roofed) = (0, 0);
        for last in 0..width + reach {
            if let Some(counts) = columns.get(last) {
                (open, roofed) = (open + counts[1], roofed + counts[2]);
            }
            if let Some(counts) = last.checked_sub(2 * reach + 1).map(|column| columns[column]) {
                (open, roofed) = (open - counts[1], roofed - counts[2]);
            }
            if last >= reach && open + roofed >= enough {
                smooth[y * width + last - reach] = if roofed > open { Part::Roofed } else { Part::Open };
            }
        }
    }
    smooth
}
