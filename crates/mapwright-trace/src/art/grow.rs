//! Lets areas grow into the pixels that lines and noise held.

use std::ops::Range;

use super::shapes::{draw, redraw_parts};
use crate::grid::{Grid, NONE};

/// Marks a value as the swatch of a pixel that has no owner yet. Such a value is greater than any owner.
pub(super) const OPEN: u32 = 1 << 30;
/// Marks an open pixel that is on the list for the next round.
const LISTED: u32 = 1 << 29;
/// Rows that are held as pixels at once, without those above and below from which areas can reach them.
const BAND: u32 = 96;

/// The swatch of an open pixel.
pub(super) fn open_swatch(value: u32) -> Option<u32> {
    (value != NONE && value & OPEN != 0).then_some(value & (LISTED - 1))
}

pub(super) fn has_open(grid: &Grid) -> bool {
    grid.runs.iter().any(|run| open_swatch(run.value).is_some())
}

/// In each round, an open pixel goes to the owner beside it that `choose` picks, given the pixel's swatch.
/// It gets the least and the greatest of them.
pub(super) fn grow(grid: &Grid, rounds: u32, choose: impl Fn([u32; 2], u32) -> Option<u32> + Sync) -> Grid {
    let height = BAND.max(4 * rounds);
    redraw_parts(grid, |rows| {
        let mut band = Band { stride: grid.width as usize + 1, pixels: Vec::new(), top: 0 };
        let mut settled = 0;
        draw(grid.width, rows.clone(), |y, out| {
            for (columns, value) in grid.spans(y) {
                if open_swatch(value).is_none() {
                    out.push(columns.end, value);
                    continue;
                } else if y >= settled {
                    settled = rows.end.min(y + height);
                    let open = band.load(grid, y.saturating_sub(rounds)..grid.height().min(settled + rounds));
                    band.grow(open, rounds, &choose);
                }
                let row = &band.pixels[band.start(y)..];
                columns.for_each(|x| out.push(x + 1, row[x as usize] & !LISTED));
            }
        })
    })
}

/// Some rows as pixels, with [`NONE`] all around them.
struct Band {
    stride: usize,
    pixels: Vec<u32>,
    top: u32,
}

impl Band {
    fn start(&self, y: u32) -> usize {
        (y - self.top + 1) as usize * self.stride
    }

    /// Gives the open pixels.
    fn load(&mut self, grid: &Grid, rows: Range<u32>) -> Vec<usize> {
        let mut open = Vec::new();
        self.top = rows.start;
        self.pixels.clear();
        self.pixels.reserve(self.start(rows.end + 1));
        for y in rows.clone() {
            let start = self.start(y);
            self.pixels.resize(start, NONE);
            for (columns, value) in grid.spans(y) {
                if open_swatch(value).is_some() {
                    open.extend(columns.clone().map(|x| start + x as usize));
                }
                self.pixels.resize(start + columns.end as usize, value);
            }
        }
        self.pixels.resize(self.start(rows.end + 1), NONE);
        open
    }

    fn grow(&mut self, mut listed: Vec<usize>, rounds: u32, choose: impl Fn([u32; 2], u32) -> Option<u32>) {
        let (stride, pixels) = (self.stride, &mut self.pixels[..]);
        let beside = |at: usize| [at - stride, at - 1, at + 1, at + stride];
        let mut taken = Vec::new();
        for _ in 0..rounds {
            for at in listed.drain(..) {
                pixels[at] &= !LISTED;
                let others = beside(at).map(|other| pixels[other]);
                let least = others.into_iter().fold(NONE, u32::min);
                if least < OPEN {
                    let greatest = others
                        .into_iter()
                        .map(|other| if other < OPEN { other } else { 0 })
                        .fold(0, u32::max);
                    taken.extend(choose([least, greatest], pixels[at] & !OPEN).map(|owner| (at, owner)));
                }
            }
            taken.iter().for_each(|&(at, owner)| pixels[at] = owner);
            // Whether a pixel is open is too even a chance to branch on.
            listed.resize(4 * taken.len(), 0);
            let mut count = 0;
            for (at, _) in taken.drain(..) {
                for other in beside(at) {
                    let is_new = pixels[other] & (OPEN | LISTED) == OPEN;
                    pixels[other] |= LISTED * u32::from(is_new);
                    listed[count] = other;
                    count += usize::from(is_new);
                }
            }
            listed.truncate(count);
        }
    }
}
