//! Cutting squares out of an image while it is decoded.

use mapwright_source::Source;

use super::{Decoder, Image, PixelSize, Strip, reserve};
use crate::limits::admit;
use crate::{Error, Limits};

impl Image {
    /// The squares of `2 * radius + 1` pixels a side around the `[x, y]` of each centre, stacked from the top in
    /// that order. Also gives the size in the file. A PNG is not held whole, unless it has to be turned or is an
    /// animation.
    ///
    /// What lies outside the image is transparent, as is the one square that no centres give. The squares
    /// together must be within [`Limits::max_held_pixels`].
    pub fn read_squares(
        source: &dyn Source,
        name: &str,
        centres: &[[u32; 2]],
        radius: u32,
        limits: &Limits,
    ) -> Result<(Self, PixelSize), Error> {
        let (radius, side) = (u64::from(radius), 2 * u64::from(radius) + 1);
        let height = side.saturating_mul(centres.len().max(1) as u64);
        let most = limits.max_held_pixels.min(u32::MAX.into());
        admit(side.saturating_mul(height), most, "pixels", "max_held_pixels", name)?;
        let size = PixelSize { width: side as u32, height: height as u32 };

        let decoder = Decoder::open(source, name, limits)?;
        let whole = decoder.size();
        let mut squares = reserve(size.pixels(), name)?;
        squares.resize(size.pixels() as usize, [0; 4]);
        let mut by_row: Vec<_> =
            centres.iter().zip(0_u64..).map(|(&[x, y], index)| (u64::from(y), u64::from(x), index)).collect();
        by_row.sort_unstable();
        decoder.strips(|Strip { x, y, stride, pixels }| {
            // Moved by the radius, a centre is its square's first pixel, and nothing is negative.
            let (x, y, stride) = (u64::from(x) + radius, u64::from(y) + radius, u64::from(stride));
            let below = &by_row[by_row.partition_point(|&(top, ..)| top + side <= y)..];
            for &(top, left, index) in below.iter().take_while(|&&(top, ..)| top <= y) {
                let row = &mut squares[((index * side + y - top) * side) as usize..][..side as usize];
                let skipped = left.saturating_sub(x).div_ceil(stride);
                let places = row.iter_mut().skip((x + skipped * stride - left) as usize);
                let pixels = pixels.iter().skip(skipped as usize);
                places.step_by(stride as usize).zip(pixels).for_each(|(place, &pixel)| *place = pixel);
            }
        })?;
        Ok((Self { size, pixels: squares }, whole))
    }
}
