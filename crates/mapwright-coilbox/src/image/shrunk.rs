//! Averaging an image down while it is decoded.

use mapwright_source::Source;

use super::{Decoder, Image, PixelSize, Strip};
use crate::{Error, Limits};

impl Image {
    /// As [`read`](Self::read), but averaged down by a whole factor until no side is longer than `max_side`.
    /// Also gives the size in the file. A PNG is not held whole, unless it has to be turned or is an animation.
    pub fn read_shrunk(
        source: &dyn Source,
        name: &str,
        max_side: u32,
        limits: &Limits,
    ) -> Result<(Self, PixelSize), Error> {
        let decoder = Decoder::open(source, name, limits)?;
        let whole = decoder.size();
        let factor = whole.width.max(whole.height).div_ceil(max_side.max(1));
        if factor == 1 {
            return Ok((Self { size: whole, pixels: decoder.collect(name, |pixel| pixel)? }, whole));
        }
        let size = PixelSize { width: whole.width.div_ceil(factor), height: whole.height.div_ceil(factor) };
        let mut pixels = vec![[0; 4]; size.pixels() as usize];
        let (mut sums, mut row) = (vec![Sum::default(); size.width as usize], 0);
        // Of an interlaced PNG, the last pass that reaches a square stands for it.
        let mut settle = |sums: &mut [Sum], row: u32| {
            let places = pixels[row as usize * sums.len()..].iter_mut();
            for (place, sum) in places.zip(sums).filter(|(_, sum)| sum.count > 0) {
                *place = std::mem::take(sum).average();
            }
        };
        decoder.strips(|Strip { x, y, stride, pixels }| {
            if y / factor != row {
                settle(&mut sums, std::mem::replace(&mut row, y / factor));
            }
            if stride == 1 {
                sums.iter_mut().zip(pixels.chunks(factor as usize)).for_each(|(sum, part)| sum.add(part));
            } else {
                for (x, &pixel) in (x..).step_by(stride as usize).zip(pixels) {
                    sums[(x / factor) as usize].add(&[pixel]);
                }
            }
        })?;
        settle(&mut sums, row);
        Ok((Self { size, pixels }, whole))
    }
}

/// Weighted by alpha, so that the colour of clear pixels does not bleed in.
#[derive(Clone, Default)]
struct Sum {
    color: [u64; 3],
    alpha: u64,
    count: u64,
}

impl Sum {
    fn add(&mut self, pixels: &[[u8; 4]]) {
        for pixel in pixels {
            let [red, green, blue, alpha] = pixel.map(u64::from);
            self.color[0] += red * alpha;
            self.color[1] += green * alpha;
            self.color[2] += blue * alpha;
            self.alpha += alpha;
        }
        self.count += pixels.len() as u64;
    }

    fn average(self) -> [u8; 4] {
        let [red, green, blue] = self.color.map(|sum| (sum / self.alpha.max(1)) as u8);
        [red, green, blue, (self.alpha / self.count) as u8]
    }
}
