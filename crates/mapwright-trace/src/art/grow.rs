//! Lets areas grow into the pixels that lines and noise held.

use super::shapes::redraw;
use crate::grid::{Grid, NONE};

/// Marks a value as the swatch of a pixel that has no owner yet.
pub(super) const OPEN: u32 = 1 << 30;
/// Marks an open pixel that is on the list for the next round.
const LISTED: u32 = 1 << 29;
/// Rows that are held as pixels at once, without those above and below from which areas can reach them.
const BAND: u32 = 96;

/// The swatch of an open pixel.
pub(super) fn open_swatch(value: u32) -> Option<u32> {
    (value != NONE && value & OPEN != 0).then_some(value & (LISTED - 1))
}

/// In each round, an open pixel goes to the owner beside it with the least `cost`, given the pixel's swatch.
/// An owner without a cost cannot have it.
pub(super) fn grow(grid: &Grid, rounds: u32, cost: impl Fn(u32, u32) -> Option<u32>) -> Grid {
    let height = BAND.max(4 * rounds);
    let mut band = Band { stride: grid.width as usize + 1, pixels: Vec::new(), top: 0 };
    redraw(grid, |y, out| {
        if y % height == 0 {
            let open = band.load(grid, y.saturating_sub(rounds)..grid.height().min(y + height + rounds));
            band.grow(open, rounds, &cost);
        }
        let row = &band.pixels[band.start(y)..];
        for (columns, value) in grid.spans(y) {
            match open_swatch(value) {
                None => out.push(columns.end, value),
                Some(_) => columns.for_each(|x| out.push(x + 1, row[x as usize] & !LISTED)),
            }
        }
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
    fn load(&mut self, grid: &Grid, rows: std::ops::Range<u32>) -> Vec<usize> {
        let mut open = Vec::new();
        self.top = rows.start;
        self.pixels.clear();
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

    fn grow(&mut self, mut listed: Vec<usize>, rounds: u32, cost: impl Fn(u32, u32) -> Option<u32>) {
        let (stride, pixels) = (self.stride, &mut self.pixels[..]);
        let beside = |at: usize| [at - stride, at - 1, at + 1, at + stride];
        let mut taken = Vec::new();
        for _ in 0..rounds {
            for at in listed.drain(..) {
                pixels[at] &= !LISTED;
                let swatch = pixels[at] & !OPEN;
                let owners =
                    beside(at).map(|other| pixels[other]).into_iter().filter(|&value| value & OPEN == 0);
                if let Some((_, owner)) = owners.filter_map(|owner| Some((cost(owner, swatch)?, owner))).min()
                {
                    taken.push((at, owner));
                }
            }
            taken.iter().for_each(|&(at, owner)| pixels[at] = owner);
            for other in taken.drain(..).flat_map(|(at, _)| beside(at)) {
                if pixels[other] & (OPEN | LISTED) == OPEN {
                    pixels[other] |= LISTED;
                    listed.push(other);
                }
            }
        }
    }
}
