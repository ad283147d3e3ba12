//! Cutting rows of pixels into runs.

use crate::grid::{Grid, NONE, RowWriter, count_runs};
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

    pub(super) fn cut(self, row: &[u8], out: &mut RowWriter) {
        match self {
            Self::Gray => cut(row, out, |[gray]| Color::new(gray, gray, gray).to_u32()),
            Self::GrayAlpha => cut(row, out, |[gray, alpha]| paint([gray; 3], alpha)),
            Self::Rgb => cut(row, out, |rgb: [u8; 3]| Color::from(rgb).to_u32()),
            Self::Rgba => cut(row, out, |[red, green, blue, alpha]| paint([red, green, blue], alpha)),
        }
    }
}

/// Makes an [`Image`] of the caller's own rows, from the top down, keeping none of their pixels.
#[derive(Clone, Debug)]
pub struct ImageBuilder {
    grid: GridBuilder,
    layout: Layout,
}

impl ImageBuilder {
    /// Starts an image of that many pixels across.
    pub fn new(width: u32, layout: Layout, limits: &Limits) -> Result<Self, Error> {
        if width == 0 {
            return Err(Error::undecodable("its width is 0"));
        }
        limits.check_size(width, 1)?;
        Ok(Self { grid: GridBuilder::new(width, limits), layout })
    }

    /// Adds the next row. One of the wrong length is [`Error::Undecodable`].
    pub fn push_row(&mut self, row: &[u8]) -> Result<(), Error> {
        let GridBuilder { grid, limits, .. } = &self.grid;
        let expected = grid.width as usize * self.layout.bytes();
        if row.len() != expected {
            return Err(Error::undecodable(format!("a row has {} bytes instead of {expected}", row.len())));
        }
        limits.check_size(grid.width, grid.height() + 1)?;
        self.grid.write_row(|out| self.layout.cut(row, out))
    }

    /// The image of the rows so far.
    pub fn finish(self) -> Image {
        Image { grid: self.grid.finish() }
    }
}

/// Writes a [`Grid`] from the top down, within the limit on runs.
#[derive(Clone, Debug)]
pub(super) struct GridBuilder {
    grid: Grid,
    row: RowWriter,
    runs: usize,
    limits: Limits,
}

impl GridBuilder {
    pub(super) fn new(width: u32, limits: &Limits) -> Self {
        Self { grid: Grid::new(width), row: RowWriter::default(), runs: 0, limits: limits.clone() }
    }

    pub(super) fn write_row(&mut self, fill: impl FnOnce(&mut RowWriter)) -> Result<(), Error> {
        let row = self.row.write(fill);
        self.runs += count_runs(row);
        self.limits.check_runs(self.runs)?;
        self.grid.push(row);
        Ok(())
    }

    pub(super) fn finish(self) -> Grid {
        self.grid
    }
}

pub(super) fn paint(rgb: [u8; 3], alpha: u8) -> u32 {
    if alpha < PAINT_ALPHA { NONE } else { Color::from(rgb).to_u32() }
}

/// Cuts a row of `N`-byte pixels into runs, asking for one value per run.
pub(super) fn cut<const N: usize>(row: &[u8], out: &mut RowWriter, value: impl Fn([u8; N]) -> u32) {
    let (pixels, _) = row.as_chunks::<N>();
    let mut x = 0;
    while let Some(&pixel) = pixels.get(x) {
        // A run lasts for as long as the row equals itself shifted by a pixel.
        x += 1 + common_prefix(&row[x * N..], &row[(x + 1) * N..]) / N;
        out.push(x as u32, value(pixel));
    }
}

#[inline(always)]
pub(super) fn common_prefix(longer: &[u8], shorter: &[u8]) -> usize {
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
