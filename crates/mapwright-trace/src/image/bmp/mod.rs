//! BMP files. The kinds in which grand-strategy games keep their provinces are read row by row, which
//! takes a tenth of the memory of decoding them whole. The `image` crate decodes all others.

mod held;

use std::io::{BufRead, Read, Seek, SeekFrom};

use image::metadata::Orientation;

use super::orientation::orient;
use super::rows::{GridBuilder, cut, paint};
use crate::grid::{Grid, RowWriter};
use crate::{Color, Error, Limits};

const FILE_HEADER: usize = 14;
/// The sizes of the bitmap header, from Windows 3 to version 5.
const WINDOWS_HEADERS: [usize; 5] = [40, 52, 56, 108, 124];
/// Enough for the longest header and a palette of 256 colours.
const LONGEST_HEAD: usize = FILE_HEADER + 124 + 1024;

/// Where the fields of the headers are.
const PIXELS_START: usize = 10;
const HEADER_SIZE: usize = 14;
const WIDTH: usize = 18;
const HEIGHT: usize = 22;
const BITS: usize = 28;
const COMPRESSION: usize = 30;
const COLORS_USED: usize = 46;
const MASKS: usize = 54;

const UNCOMPRESSED: u32 = 0;
const BIT_FIELDS: u32 = 3;

/// How the bytes of a pixel give its colour.
enum Pixels {
    Indexed(Vec<u32>),
    Bgr,
    /// Which of four bytes holds each channel.
    Fields {
        rgb: [usize; 3],
        alpha: Option<usize>,
    },
}

pub(super) fn read(mut file: impl BufRead + Seek, limits: &Limits) -> Result<Grid, Error> {
    let (start, mut head) = (file.stream_position()?, Vec::new());
    file.by_ref().take(LONGEST_HEAD as u64).read_to_end(&mut head)?;
    let (Some(pixels), Some(width @ 1..), Some(height @ (..=-1 | 1..)), Some(first)) = (
        Pixels::of(&head),
        field(&head, WIDTH).map(u32::cast_signed),
        field(&head, HEIGHT).map(u32::cast_signed),
        field(&head, PIXELS_START),
    ) else {
        return held::read(head, file, limits);
    };
    let (width, rows) = (width.unsigned_abs(), height.unsigned_abs());
    limits.check_size(width, rows)?;

    file.seek(SeekFrom::Start(start + u64::from(first)))?;
    let length = width as usize * pixels.bytes();
    let mut padded = vec![0; length.next_multiple_of(4)];
    let mut grid = GridBuilder::new(width, limits);
    for _ in 0..rows {
        file.read_exact(&mut padded)?;
        grid.write_row(|out| pixels.cut(&padded[..length], out))?;
    }
    orient(
        grid.finish(),
        if height > 0 { Orientation::FlipVertical } else { Orientation::NoTransforms },
        limits,
    )
}

fn field(head: &[u8], offset: usize) -> Option<u32> {
    head.get(offset..)?.first_chunk().copied().map(u32::from_le_bytes)
}

impl Pixels {
    /// `None` unless each channel or index is a whole byte, and nothing is compressed.
    fn of(head: &[u8]) -> Option<Self> {
        let size = field(head, HEADER_SIZE)
            .map(|size| size as usize)
            .filter(|size| WINDOWS_HEADERS.contains(size))?;
        let mask = |channel: usize| field(head, MASKS + 4 * channel);
        let byte = |channel| (0..4).find(|byte| mask(channel) == Some(0xff << (8 * byte)));
        match (field(head, BITS)? & 0xffff, field(head, COMPRESSION)?) {
            (8, UNCOMPRESSED) => {
                let used = field(head, COLORS_USED).filter(|&used| used > 0).unwrap_or(256);
                let entries = head.get(FILE_HEADER + size..)?.as_chunks().0.iter().take(used as usize);
                Some(Self::Indexed(entries.map(|&[b, g, r, _]| Color::new(r, g, b).to_u32()).collect()))
            }
            (24, UNCOMPRESSED) => Some(Self::Bgr),
            // Without a mask the fourth byte is padding, and most editors leave it 0.
            (32, UNCOMPRESSED) => {
                Some(Self::Fields { rgb: [2, 1, 0], alpha: byte(3).filter(|_| size >= 108) })
            }
            (32, BIT_FIELDS) => {
                let alpha = if size >= 56 && mask(3)? != 0 { Some(byte(3)?) } else { None };
                Some(Self::Fields { rgb: [byte(0)?, byte(1)?, byte(2)?], alpha })
            }
            _ => None,
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Indexed(_) => 1,
            Self::Bgr => 3,
            Self::Fields { .. } => 4,
        }
    }

    fn cut(&self, row: &[u8], out: &mut RowWriter) {
        match self {
            // Viewers show an index past the end of the palette as black.
            Self::Indexed(palette) => {
                cut(row, out, |[index]| palette.get(usize::from(index)).copied().unwrap_or(0))
            }
            Self::Bgr => cut(row, out, |[blue, green, red]| Color::new(red, green, blue).to_u32()),
            Self::Fields { rgb, alpha } => cut(row, out, |bytes: [u8; 4]| {
                paint(rgb.map(|byte| bytes[byte]), alpha.map_or(u8::MAX, |byte| bytes[byte]))
            }),
        }
    }
}
