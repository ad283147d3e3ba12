//! Cutting rows of pixels into runs.

use crate::grid::{GridBuilder, NONE};
use crate::{Color, Error, Image, Limits};

/// The lowest alpha that counts as paint.
const PAINT_ALPHA: u8 = 128;
/// Bytes that are compared at once.
const BLOCK: usize = 16;

/// The bytes of one pixel, a byte per channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Grey.
    Gray,
    /// Grey and alpha.
    GrayAlpha,
    /// Red, green and blue.
    Rgb,
    /// Red, green, blue and alpha, not premultiplied.
    Rgba,
}

impl Layout {
    pub(super) fn bytes(self) -> usize {
        match self {
            Self::Gray => 1,
            Self::GrayAlpha => 2,
            Self::Rgb => 3,
            Self::Rgba => 4,
        }
    }
}

/// Makes an [`Image`] of the caller's own rows, from the top down, keeping none of their pixels.
#[derive(Clone, Debug)]
pub struct ImageBuilder {
    grid: GridBuilder,
    width: u32,
    layout: Layout,
    limits: Limits,
}

impl ImageBuilder {
    /// Starts an image of that many pixels across.
    pub fn new(width: u32, layout: Layout, limits: &Limits) -> Result<Self, Error> {
        if width == 0 {
            return Err(Error::undecodable("its width is 0"));
        }
        limits.check_size(width, 1)?;
        Ok(Self { grid: GridBuilder::new(width, limits), width, layout, limits: limits.clone() })
    }

    /// Adds the next row. One of the wrong length is [`Error::Undecodable`].
    pub fn push_row(&mut self, row: &[u8]) -> Result<(), Error> {
        let expected = self.width as usize * self.layout.bytes();
        if row.len() != expected {
            return Err(Error::undecodable(format!("a row has {} bytes instead of {expected}", row.len())));
        }
        self.limits.check_size(self.width, self.grid.rows() + 1)?;
        let grid = &mut self.grid;
        match self.layout {
            Layout::Gray => cut(row, grid, |[gray]| Color::new(gray, gray, gray).to_u32()),
            Layout::GrayAlpha => cut(row, grid, |[gray, alpha]| paint([gray; 3], alpha)),
            Layout::Rgb => cut(row, grid, |rgb: [u8; 3]| Color::from(rgb).to_u32()),
            Layout::Rgba => cut(row, grid, |[red, green, blue, alpha]| paint([red, green, blue], alpha)),
        }
    }

    /// The image of the rows so far.
    pub fn finish(self) -> Image {
        Image { grid: self.grid.finish(), has_color_profile: false }
    }
}

pub(super) fn paint(rgb: [u8; 3], alpha: u8) -> u32 {
    if alpha < PAINT_ALPHA { NONE } else { Color::from(rgb).to_u32() }
}

/// Adds a row of `N`-byte pixels to `grid`, asking for one value per run.
pub(super) fn cut<const N: usize>(
    row: &[u8],
    grid: &mut GridBuilder,
    value: impl Fn([u8; N]) -> u32,
) -> Result<(), Error> {
    let (pixels, _) = row.as_chunks::<N>();
    let mut x = 0;
    while let Some(&pixel) = pixels.get(x) {
        // A run lasts for as long as the row equals itself shifted by a pixel.
        x += 1 + common_prefix(&row[x * N..], &row[(x + 1) * N..]) / N;
        grid.push(x as u32, value(pixel));
    }
    grid.end_row()
}

#[inline(always)]
fn common_prefix(longer: &[u8], shorter: &[u8]) -> usize {
    let mut same = 0;
    for (a, b) in longer.as_chunks::<BLOCK>().0.iter().zip(shorter.as_chunks::<BLOCK>().0) {
        if a != b {
            let difference = u128::from_le_bytes(*a) ^ u128::from_le_bytes(*b);
            return same + difference.trailing_zeros() as usize / 8;
        }
        same += BLOCK;
    }
    same + longer[same..].iter().zip(&shorter[same..]).take_while(|(a, b)| a == b).count()
}
