//! The region of every pixel.

use std::ops::Range;

use mapwright_core::Color;
use mapwright_trace::{Error, Image, ImageBuilder, Layout, Limits, Trace};

use super::shape::Point;
use crate::new::images;

pub(super) const WATER: u32 = u32::MAX;
/// A frame of one pixel round the image, so that every pixel in it has eight neighbours.
pub(super) const OUTSIDE: u32 = u32::MAX - 1;

pub(super) fn is_land(owner: u32) -> bool {
    owner < OUTSIDE
}

/// A pixel is an index into `owners`.
pub(super) struct Canvas {
    pub(super) size: [usize; 2],
    pub(super) owners: Vec<u32>,
}

impl Canvas {
    pub(super) fn new(size: [u32; 2]) -> Self {
        let size @ [width, height] = size.map(|side| side as usize);
        let mut canvas = Self { size, owners: vec![OUTSIDE; (width + 2) * (height + 2)] };
        (0..height).for_each(|y| canvas.row_mut(y).fill(WATER));
        canvas
    }

    /// From a pixel to the one below it.
    pub(super) fn stride(&self) -> usize {
        self.size[0] + 2
    }

    pub(super) fn row(&self, y: usize) -> Range<usize> {
        let start = (y + 1) * self.stride() + 1;
        start..start + self.size[0]
    }

    pub(super) fn row_mut(&mut self, y: usize) -> &mut [u32] {
        let row = self.row(y);
        &mut self.owners[row]
    }

    /// Each stretch of a row that has one owner.
    pub(super) fn runs(&self, y: usize) -> impl Iterator<Item = (Range<usize>, u32)> {
        let mut end = self.row(y).start;
        self.owners[self.row(y)].chunk_by(|a, b| a == b).map(move |run| {
            end += run.len();
            (end - run.len()..end, run[0])
        })
    }

    pub(super) fn pixel_at(&self, point: Point) -> usize {
        let [x, y] = [0, 1].map(|axis| (point[axis] as usize).min(self.size[axis] - 1));
        self.row(y).start + x
    }

    /// Its column and row.
    pub(super) fn place(&self, pixel: usize) -> [usize; 2] {
        [pixel % self.stride() - 1, pixel / self.stride() - 1]
    }

    /// The square of it.
    pub(super) fn distance(&self, a: usize, b: usize) -> usize {
        let ([x, y], [other_x, other_y]) = (self.place(a), self.place(b));
        x.abs_diff(other_x).pow(2) + y.abs_diff(other_y).pow(2)
    }

    pub(super) fn sides(&self, pixel: usize) -> [usize; 4] {
        [pixel - self.stride(), pixel + 1, pixel + self.stride(), pixel - 1]
    }

    /// The eight neighbours, clockwise from above.
    pub(super) fn around(&self, pixel: usize) -> [usize; 8] {
        let [up, right, down, left] = self.sides(pixel);
        [up, up + 1, right, down + 1, down, down - 1, left, up - 1]
    }

    /// The pixels in a square about `middle`, the nearest first.
    pub(super) fn near(&self, middle: usize, reach: usize) -> Vec<usize> {
        let place = self.place(middle);
        let [columns, rows] = [0, 1]
            .map(|axis| place[axis].saturating_sub(reach)..self.size[axis].min(place[axis] + reach + 1));
        let mut pixels: Vec<usize> =
            rows.flat_map(|y| columns.clone().map(move |x| self.row(y).start + x)).collect();
        pixels.sort_by_cached_key(|&pixel| self.distance(middle, pixel));
        pixels
    }

    pub(super) fn image(&self, colors: &[Color], limits: &Limits) -> Result<Image, Error> {
        let mut image = ImageBuilder::new(self.size[0] as u32, Layout::Rgba, limits)?;
        let mut row = Vec::new();
        for y in 0..self.size[1] {
            row.clear();
            for (run, owner) in self.runs(y) {
                row.resize(row.len() + run.len(), images::paint(colors.get(owner as usize).copied()));
            }
            image.push_row(row.as_flattened())?;
        }
        Ok(image.finish())
    }

    /// Gives away the specks that Coilbox would. A region's largest piece is never one.
    pub(super) fn settle(&mut self, colors: &[Color], limits: &Limits) -> Result<Trace, Error> {
        let rules = mapwright_trace::Options::coilbox().with_colors(colors.iter().copied());
        let trace = Trace::new(&self.image(colors, limits)?, &rules, limits)?;
        for y in 0..trace.height() {
            let row = self.row_mut(y as usize);
            for run in trace.row(y) {
                row[run.columns.start as usize..run.columns.end as usize]
                    .fill(run.owner.map_or(WATER, |id| id.0));
            }
        }
        Ok(trace)
    }
}
