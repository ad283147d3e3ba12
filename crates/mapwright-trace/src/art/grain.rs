//! Takes out the fine grain that scanning or lossy compression leaves on flat colours.

use super::shapes::mapped;
use crate::Color;
use crate::grid::{Grid, NONE};

/// The high bits of each channel by which colours are counted.
const BITS: u32 = 6;
/// How far grain moves a colour, in those cells and as a squared distance.
const REACH: i32 = 3;
const GRAIN: u32 = 13 * 13;
/// A flat colour has at least one in this many pixels.
const RAREST: u64 = 20_000;

fn cell(rgb: [i32; 3]) -> Option<usize> {
    rgb.iter()
        .try_fold(0, |cell, &level| (0..1 << BITS).contains(&level).then_some(cell << BITS | level as usize))
}

fn levels(value: u32) -> [i32; 3] {
    Color::from_u32(value).rgb().map(|level| i32::from(level) >> (8 - BITS))
}

fn cells_around([red, green, blue]: [i32; 3], reach: i32) -> impl Iterator<Item = usize> {
    let near = move |level: i32| level - reach..=level + reach;
    near(red)
        .flat_map(move |r| near(green).flat_map(move |g| near(blue).filter_map(move |b| cell([r, g, b]))))
}

/// Gives each pixel the colour of a peak of the histogram, if it is near one. `None` if what that takes out is
/// shading, which unlike grain changes little from one pixel to the next.
pub(super) fn remove(image: &Grid) -> Option<Grid> {
    let mut cells = vec![(0u64, [0u64; 3]); 1 << (3 * BITS)];
    for (_, columns, value) in image.painted() {
        let Some((pixels, sums)) = cell(levels(value)).map(|cell| &mut cells[cell]) else { continue };
        *pixels += columns.len() as u64;
        (sums.iter_mut().zip(Color::from_u32(value).rgb()))
            .for_each(|(sum, level)| *sum += u64::from(level) * columns.len() as u64);
    }
    let least = (u64::from(image.width) * u64::from(image.height()) / RAREST).max(24);
    let mut nearest: Vec<Option<(u32, Color)>> = vec![None; cells.len()];
    let mean = |cell: usize| Color::from(cells[cell].1.map(|sum| (sum / cells[cell].0.max(1)) as u8));
    for peak in (0..cells.len()).filter(|&cell| cells[cell].0 >= least) {
        let color = mean(peak);
        if cells_around(levels(color.to_u32()), 1)
            .all(|other| (cells[other].0, other) <= (cells[peak].0, peak))
        {
            for other in cells_around(levels(color.to_u32()), REACH) {
                let found = (mean(other).distance_squared(color), color);
                nearest[other] =
                    nearest[other].into_iter().chain(Some(found).filter(|it| it.0 <= GRAIN)).min();
            }
        }
    }
    let flat =
        |value| cell(levels(value)).and_then(|cell| nearest[cell]).map_or(value, |(_, color)| color.to_u32());
    let away = |a: u32, b: u32| u64::from(Color::from_u32(a).distance_squared(Color::from_u32(b)));
    let (mut removed, mut changes, mut last) = (0, 0, NONE);
    for (_, columns, value) in image.painted() {
        removed += away(value, flat(value)) * columns.len() as u64;
        changes += if last != NONE && flat(last) == flat(value) { away(last, value) } else { 0 };
        last = value;
    }
    (changes > removed).then(|| mapped(image, flat))
}
