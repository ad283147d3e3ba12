//! The ground: a grid of flat triangles, sampled from the heightmap.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use mapwright_manifest::coilbox::{Point, Size};

/// Cells along the map's longer side, at most.
const MOST_CELLS: f64 = 256.0;
/// The height of white without a `heightScale`, as a share of the map's longer side.
const DEFAULT_HEIGHT_SHARE: f64 = 0.05;

/// The ground of a map, as the game draws it and stands models on it.
///
/// It is a grid of cells, each made of two flat triangles that meet on the diagonal from the cell's top
/// right corner to its bottom left. [`Layout::terrain`](crate::Layout::terrain) reads a map's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    size: Size,
    height_scale: f64,
    cells: [u32; 2],
    heights: Vec<f32>,
}

impl Terrain {
    /// The ground of a map with no heightmap: one cell at height 0.
    pub fn flat(size: Size) -> Self {
        Self { size, height_scale: default_scale(size), cells: [1, 1], heights: vec![0.0; 4] }
    }

    /// The ground under a heightmap of `pixels` across and down, where `red(x, y)` is a pixel's red channel.
    ///
    /// White is `height_scale` high, and by default a twentieth of the map's longer side.
    pub fn new(
        size: Size,
        height_scale: Option<f64>,
        pixels: [NonZeroU32; 2],
        red: impl Fn(u32, u32) -> u8,
    ) -> Self {
        let white = height_scale.unwrap_or(default_scale(size));
        let [last_x, last_y] = pixels.map(|pixels| pixels.get() - 1);
        let cells = cells(size, pixels);

        let value = |x: u32, y: u32| f64::from(red(x.min(last_x), y.min(last_y))) / 255.0;
        let mut heights = Vec::new();
        for row in 0..=cells[1] {
            let (y, down) = split(f64::from(row) / f64::from(cells[1]), last_y);
            heights.extend((0..=cells[0]).map(|column| {
                let (x, across) = split(f64::from(column) / f64::from(cells[0]), last_x);
                let [upper, lower] = [y, y + 1].map(|y| blend(value(x, y), value(x + 1, y), across));
                (white * blend(upper, lower, down)) as f32
            }));
        }
        Self { size, height_scale: white, cells, heights }
    }

    /// The columns and the rows of a heightmap that [`new`](Self::new) looks at, each in ascending order.
    pub(super) fn sampled(size: Size, pixels: [NonZeroU32; 2]) -> [Vec<u32>; 2] {
        let cells = cells(size, pixels);
        [0, 1].map(|axis| {
            let last = pixels[axis].get() - 1;
            let before =
                (0..=cells[axis]).map(|corner| split(f64::from(corner) / f64::from(cells[axis]), last).0);
            BTreeSet::from_iter(before.flat_map(|pixel| [pixel, last.min(pixel + 1)])).into_iter().collect()
        })
    }

    /// How high a white pixel is, in map units.
    pub fn height_scale(&self) -> f64 {
        self.height_scale
    }

    /// The map's extent.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of cells across and down.
    pub fn cells(&self) -> [u32; 2] {
        self.cells
    }

    /// The corners of the cells with their heights, row by row from the top left.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = (Point, f32)> {
        let [across, down] = self.cells;
        (0..self.heights.len() as u32).map(move |index| {
            let x = f64::from(index % (across + 1)) * self.size.width / f64::from(across);
            let y = f64::from(index / (across + 1)) * self.size.height / f64::from(down);
            (Point { x, y }, self.heights[index as usize])
        })
    }

    /// The triangles, as places in [`vertices`](Self::vertices), anticlockwise when seen from above.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> + use<> {
        let [across, down] = self.cells;
        (0..across * down).flat_map(move |cell| {
            let top = cell + cell / across;
            let bottom = top + across + 1;
            [[top, bottom, top + 1], [top + 1, bottom, bottom + 1]]
        })
    }

    /// The height of the ground in map units. A position off the map takes the nearest edge.
    pub fn height_at(&self, pos: Point) -> f64 {
        let (column, across) = split(pos.x / self.size.width, self.cells[0]);
        let (row, down) = split(pos.y / self.size.height, self.cells[1]);
        let corner =
            |x: u32, y: u32| f64::from(self.heights[((row + y) * (self.cells[0] + 1) + column + x) as usize]);
        let (top_right, bottom_left) = (corner(1, 0), corner(0, 1));
        if across + down <= 1.0 {
            corner(0, 0) * (1.0 - across - down) + top_right * across + bottom_left * down
        } else {
            corner(1, 1) * (across + down - 1.0) + top_right * (1.0 - down) + bottom_left * (1.0 - across)
        }
    }
}

fn default_scale(size: Size) -> f64 {
    DEFAULT_HEIGHT_SHARE * size.width.max(size.height)
}

fn cells(size: Size, pixels: [NonZeroU32; 2]) -> [u32; 2] {
    let longer = size.width.max(size.height);
    [(size.width, pixels[0]), (size.height, pixels[1])].map(|(side, pixels)| {
        (((MOST_CELLS * side / longer).round().min(MOST_CELLS)) as u32).min(pixels.get() - 1).max(1)
    })
}

/// Which of `steps` equal steps a share from 0 to 1 falls in, and how far into it.
fn split(share: f64, steps: u32) -> (u32, f64) {
    let place = share.clamp(0.0, 1.0) * f64::from(steps);
    let step = (place as u32).min(steps.saturating_sub(1));
    (step, place - f64::from(step))
}

fn blend(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}
