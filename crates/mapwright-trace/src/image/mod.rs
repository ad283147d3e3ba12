//! Pixels to runs of colour.

mod bmp;
mod orientation;
mod png;
mod relay;
mod rows;

use std::io::{BufRead, Cursor, Read, Seek, SeekFrom};

pub use rows::{ImageBuilder, Layout};

use crate::grid::{Grid, NONE, Run, cache_slot};
use crate::threads::Threads;
use crate::{Color, Error, Limits, Pixel, blends};

/// An image file whose header has been read.
pub(crate) enum Decoder<R: BufRead + Seek> {
    /// Its rows are stored in the order in which they are seen.
    Streamed(Box<png::Rows<R>>),
    Held(Grid),
}

impl<R: BufRead + Seek> Decoder<R> {
    pub(crate) fn open(mut reader: R, limits: &Limits) -> Result<Self, Error> {
        let start = reader.stream_position()?;
        let mut signature = Vec::new();
        reader.by_ref().take(32).read_to_end(&mut signature)?;
        reader.seek(SeekFrom::Start(start))?;
        match signature[..] {
            [0x89, b'P', b'N', b'G', ..] => png::open(reader, limits),
            [b'B', b'M', ..] => bmp::read(reader, limits).map(Self::Held),
            _ if mapwright_core::is_lfs_pointer(&signature) => {
                Err(Error::undecodable("it is a Git LFS pointer; fetch the image with `git lfs pull`"))
            }
            _ => Err(Error::UnknownFormat),
        }
    }

    pub(crate) fn width(&self) -> u32 {
        match self {
            Self::Streamed(rows) => rows.width(),
            Self::Held(grid) => grid.width,
        }
    }

    /// Gives `take` the rows from the top down. It may be called on another thread, while the next decode.
    pub(crate) fn for_each_row(
        self,
        threads: Threads,
        limits: &Limits,
        take: impl FnMut(&[Run]) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        match self {
            Self::Streamed(mut rows) => rows.for_each(threads, limits, take),
            Self::Held(grid) => grid.rows().try_for_each(take),
        }
    }

    fn into_grid(self, limits: &Limits) -> Result<Grid, Error> {
        match self {
            Self::Streamed(mut rows) => rows.collect(limits),
            Self::Held(grid) => Ok(grid),
        }
    }
}

/// A province image, held as runs of one colour and never as pixels.
///
/// A pixel with an alpha below 128 is unpainted, and any other has its stored colour: gamma and colour
/// profiles have no effect, and of a 16-bit sample only the high byte counts. A PNG is taken as a viewer
/// shows it: turned as its EXIF data asks, and of an animation the first frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub(crate) grid: Grid,
}

impl Image {
    /// Decodes a PNG or a BMP row by row. The format is recognised by content.
    pub fn read(reader: impl BufRead + Seek, limits: &Limits) -> Result<Self, Error> {
        Ok(Self { grid: Decoder::open(reader, limits)?.into_grid(limits)? })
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
