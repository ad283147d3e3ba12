//! Pixels to runs of colour.

mod bmp;
mod png;
mod relay;
mod rows;

use std::io::{BufRead, Cursor, Read, Seek, SeekFrom};

pub use rows::{ImageBuilder, Layout};

use crate::grid::cache_slot;
use crate::grid::{Grid, NONE};
use crate::threads::Threads;
use crate::{Color, Error, Limits, Pixel, blends};

/// A province image, held as runs of one colour and never as pixels.
///
/// A pixel with an alpha below 128 is unpainted, and any other has its stored colour: gamma and colour
/// profiles have no effect, and of a 16-bit sample only the high byte counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub(crate) grid: Grid,
    has_color_profile: bool,
}

impl Image {
    /// Decodes a PNG or a BMP row by row. The format is recognised by content.
    pub fn read(reader: impl BufRead + Seek, limits: &Limits) -> Result<Self, Error> {
        Self::read_with(reader, Threads::ONE, limits)
    }

    pub(crate) fn read_with(
        mut reader: impl BufRead + Seek,
        threads: Threads,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let start = reader.stream_position()?;
        let mut signature = Vec::new();
        reader.by_ref().take(4).read_to_end(&mut signature)?;
        reader.seek(SeekFrom::Start(start))?;
        match signature[..] {
            [0x89, b'P', b'N', b'G'] => png::read(reader, threads, limits),
            [b'B', b'M', ..] => bmp::read(reader, limits),
            _ => Err(Error::UnknownFormat),
        }
    }

    /// As [`read`](Self::read), for a file in memory.
    pub fn parse(bytes: &[u8], limits: &Limits) -> Result<Self, Error> {
        Self::read(Cursor::new(bytes), limits)
    }

    /// Takes pixels that are already decoded: whole rows from the top, with no padding.
    /// To hand them over one row at a time, use an [`ImageBuilder`].
    pub fn from_pixels(pixels: &[u8], width: u32, layout: Layout, limits: &Limits) -> Result<Self, Error> {
        let mut builder = ImageBuilder::new(width, layout, limits)?;
        for row in pixels.chunks(width as usize * layout.bytes()) {
            builder.push_row(row)?;
        }
        Ok(builder.finish())
    }

    /// Pixels across.
    pub fn width(&self) -> u32 {
        self.grid.width
    }

    /// Pixels down.
    pub fn height(&self) -> u32 {
        self.grid.height()
    }

    /// Whether the file asks viewers to change its colours, by an ICC profile or a gamma other than sRGB's.
    pub fn has_color_profile(&self) -> bool {
        self.has_color_profile
    }

    /// The colour of a pixel, unless it is unpainted or outside the image.
    pub fn color_at(&self, pixel: Pixel) -> Option<Color> {
        Some(self.grid.value_at(pixel)).filter(|&value| value != NONE).map(Color::from_u32)
    }

    /// Every painted colour, in ascending order.
    pub fn colors(&self) -> Vec<Color> {
        // Most runs repeat a colour of the row above, and so never reach the sort.
        let mut recent = [NONE; 1024];
        let mut colors = Vec::new();
        for run in self.grid.runs.iter().filter(|run| run.value != NONE) {
            let slot = &mut recent[cache_slot(run.value, 10)];
            if std::mem::replace(slot, run.value) != run.value {
                colors.push(Color::from_u32(run.value));
            }
        }
        colors.sort_unstable();
        colors.dedup();
        colors
    }

    /// The colours that someone painted on purpose, in ascending order: [`colors`](Self::colors) without
    /// those that only blend an edge or stray over a few pixels. The shades of a broad gradient count.
    pub fn flat_colors(&self) -> Vec<Color> {
        blends::flat_colors(self)
    }
}
