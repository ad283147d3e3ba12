//! How each colour of an image is used.

use std::collections::HashMap;

use super::mixing::distance;
use super::shapes::{draw, erode, for_each_contact, frame, wear};
use crate::grid::{Grid, NONE, cache_slot};
use crate::threads::Threads;
use crate::{Color, Patch, Pixel};

/// The swatch of transparent pixels.
pub(super) const CLEAR: u32 = 0;
/// The elongation up to which a colour can be one patch, and not a band along an edge.
pub(super) const COMPACT: f32 = 10.0;
/// The sides, in blocks, of the larger squares that are tried in each colour, in every third row of blocks.
const SIDES: [u32; 7] = [6, 9, 12, 18, 27, 42, 63];

/// One colour, or transparency.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swatch {
    pub(super) color: Option<Color>,
    pub(super) pixels: u32,
    /// Pixel sides that it shares with other swatches.
    pub(super) perimeter: u32,
    /// Roughly the side of the largest square that it fills.
    pub(super) side: u32,
    /// The middle of such a square.
    pub(super) spot: Pixel,
}

impl Swatch {
    pub(super) fn patch(&self) -> Option<Patch> {
        Some(Patch { color: self.color?, pixel: self.spot, pixels: self.pixels })
    }

    /// The mean width, if it is a ribbon.
    pub(super) fn width(&self) -> f32 {
        2.0 * self.pixels as f32 / self.perimeter.max(1) as f32
    }

    /// Length over width. A square has 4, a disc 5, and several pieces have the sum of theirs.
    pub(super) fn elongation(&self) -> f32 {
        self.perimeter as f32 / 2.0 / self.width()
    }
}

pub(super) struct Census {
    /// Its values are positions in `swatches`, so it has one for every pixel.
    pub(super) grid: Grid,
    pub(super) swatches: Vec<Swatch>,
    /// The side of what was one pixel, in an image that was enlarged without smoothing. Otherwise 1.
    pub(super) block: u32,
    /// The top left pixels of all squares that make a colour [solid](Self::is_solid).
    pub(super) cores: Grid,
    /// The swatch that has the most of the image's edge.
    pub(super) outside: u32,
    numbers: HashMap<u32, u32>,
}

impl Census {
    pub(super) fn new(image: &Grid, block: u32) -> Self {
        let swatch = |color, spot| Swatch { color, pixels: 0, perimeter: 0, side: 1, spot };
        let mut swatches = vec![swatch(None, Pixel::default())];
        let (mut numbers, mut recent) = (HashMap::from([(NONE, CLEAR)]), vec![(NONE, CLEAR); 1 << 14]);
        let grid = draw(image.width, 0..image.height(), |y, out| {
            for (columns, value) in image.spans(y) {
                let slot = &mut recent[cache_slot(value, 14)];
                if slot.0 != value {
                    let number = numbers.entry(value).or_insert_with(|| {
                        swatches.push(swatch(Some(Color::from_u32(value)), Pixel { x: columns.start, y }));
                        swatches.len() as u32 - 1
                    });
                    *slot = (value, *number);
                }
                swatches[slot.1 as usize].pixels += columns.len() as u32;
                out.push(columns.end, slot.1);
            }
        });
        let perimeters = || {
            let mut perimeters = vec![0; swatches.len()];
            for_each_contact(&grid, |pair, sides, _| {
                pair.into_iter().for_each(|number| perimeters[number as usize] += sides)
            });
            perimeters
        };
        let (perimeters, (cores, squares)) = Threads::MANY
            .for_runs(grid.runs.len())
            .join(perimeters, || largest_squares(&grid, block, swatches.len()));
        for ((swatch, perimeter), square) in swatches.iter_mut().zip(perimeters).zip(squares) {
            swatch.perimeter = perimeter;
            (swatch.side, swatch.spot) = square.unwrap_or((1, swatch.spot));
        }
        let mut sides = vec![0; swatches.len()];
        frame(&grid).for_each(|(number, length)| sides[number as usize] += length);
        let outside = (0..).zip(sides).max_by_key(|&(_, sides)| sides).map_or(CLEAR, |(number, _)| number);
        Self { grid, swatches, block, cores, outside, numbers }
    }

    pub(super) fn swatch(&self, number: u32) -> &Swatch {
        &self.swatches[number as usize]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, &Swatch)> {
        (0..).zip(&self.swatches).filter(|(_, swatch)| swatch.pixels > 0)
    }

    pub(super) fn find(&self, color: Color) -> Option<u32> {
        self.numbers.get(&color.to_u32()).copied()
    }

    pub(super) fn find_all(&self, colors: impl Iterator<Item = Color>) -> impl Iterator<Item = u32> {
        colors.filter_map(|color| self.find(color))
    }

    /// Whether it fills three blocks by three somewhere, which the blends along an edge seldom do.
    pub(super) fn is_solid(&self, number: u32) -> bool {
        self.swatch(number).side >= 3 * self.block
    }

    /// Whether it is long and narrow, and too little of the image to be the paper of fine line art.
    pub(super) fn is_band(&self, number: u32) -> bool {
        let swatch = self.swatch(number);
        swatch.elongation() > COMPACT
            && swatch.side < 18 * self.block
            && swatch.width() < 3.0 * self.block as f32
            && swatch.pixels < self.grid.width * self.grid.height() / 10
    }

    /// Whether both have a colour, and the two are at `most` that far apart.
    pub(super) fn are_alike(&self, a: u32, b: u32, most: f32) -> bool {
        self.swatch(a).color.zip(self.swatch(b).color).is_some_and(|(a, b)| distance(a, b) <= most)
    }

    pub(super) fn longer_side(&self) -> u32 {
        self.grid.width.max(self.grid.height())
    }
}

/// The cores, and for each swatch that fills any, the side and the middle of its largest square.
fn largest_squares(grid: &Grid, block: u32, swatches: usize) -> (Grid, Vec<Option<(u32, Pixel)>>) {
    let mut largest = vec![None; swatches];
    let mut measure = |squares: &Grid, side: u32, spacing: u32| {
        for (y, columns, number) in squares.painted() {
            if largest[number as usize].is_none_or(|(known, _)| known < side) {
                largest[number as usize] =
                    Some((side, Pixel { x: columns.start + side / 2, y: y * spacing + side / 2 }));
            }
        }
    };
    let pairs = erode(grid, 1, 2 * block);
    measure(&pairs, 2 * block, 1);
    let (mut side, spacing) = (3 * block, 3 * block);
    let cores = erode(&pairs, 2 * block, side);
    measure(&cores, side, 1);
    let rows = 0..grid.height().div_ceil(spacing);
    let mut squares = draw(grid.width, rows.clone(), |y, out| wear(&cores, [y * spacing; 2], 0, out));
    for larger in SIDES.map(|blocks| blocks * block) {
        let by = larger - std::mem::replace(&mut side, larger);
        squares = draw(grid.width, rows.clone(), |y, out| wear(&squares, [y, y + by / spacing], by, out));
        measure(&squares, side, spacing);
    }
    (cores, largest)
}

/// In an image of blocks, colours change only between certain rows and columns, which are evenly spaced.
pub(super) fn block(image: &Grid) -> u32 {
    const LARGEST: u32 = 8;
    let mut changes = vec![false; image.width as usize];
    for run in image.runs.iter().filter(|run| run.end < image.width) {
        changes[run.end as usize] = true;
    }
    let spacing = |places: Vec<u32>| {
        let mut gaps: Vec<u32> = places.windows(2).map(|pair| pair[1] - pair[0]).collect();
        gaps.sort_unstable();
        let (&least, &usual) = (gaps.first()?, gaps.get(gaps.len() * 3 / 4)?);
        if gaps.len() < 12 || !(2..=LARGEST).contains(&least) {
            None
        } else if gaps.iter().all(|gap| gap % least == 0) {
            Some(least)
        } else {
            (usual <= least + 1).then_some(usual)
        }
    };
    let across = spacing((1..image.width).filter(|&x| changes[x as usize]).collect());
    let down = spacing((1..image.height()).filter(|&y| image.row(y) != image.row_above(y)).collect());
    across.min(down).unwrap_or(1)
}
