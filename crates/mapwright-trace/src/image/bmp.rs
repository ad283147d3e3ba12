//! Uncompressed BMP files of 8, 24 or 32 bits, which is how grand-strategy games keep their provinces.

use std::io::{self, BufRead, Read};

use super::rows::{cut, paint};
use crate::grid::{Grid, GridBuilder};
use crate::{Color, Error, Image, Limits};

const FILE_HEADER: usize = 14;
/// The sizes of the bitmap header, from Windows 3 to version 5.
const INFO_HEADERS: [usize; 5] = [40, 52, 56, 108, 124];
/// Enough for the longest header and a palette of 256 colours.
const LONGEST_HEAD: usize = FILE_HEADER + 124 + 1024;
const UNCOMPRESSED: u32 = 0;
const BIT_FIELDS: u32 = 3;

/// How the bytes of a pixel give its colour.
enum Pixels {
    Indexed(Vec<Color>),
    Bgr,
    /// Which of four bytes holds each channel.
    Fields {
        rgb: [usize; 3],
        alpha: Option<usize>,
    },
}

/// The bytes before the pixels.
struct Head(Vec<u8>);

pub(super) fn read(mut file: impl BufRead, limits: &Limits) -> Result<Image, Error> {
    let head = Head::read(&mut file)?;
    let pixels = head.pixels()?;
    let (width, height) = (head.number(18)?.cast_signed(), head.number(22)?.cast_signed());
    if width <= 0 || height == 0 {
        return Err(Error::undecodable(format!("its size is {width} by {height}")));
    }
    let (width, rows) = (width.unsigned_abs(), height.unsigned_abs());
    limits.check_size(width, rows)?;

    let length = width as usize * head.bits()? / 8;
    let mut padded = vec![0; length.next_multiple_of(4)];
    let mut grid = GridBuilder::new(width, limits);
    for _ in 0..rows {
        file.read_exact(&mut padded)?;
        pixels.cut(&padded[..length], &mut grid)?;
    }
    let grid = if height > 0 { upside_down(&grid.finish(), limits)? } else { grid.finish() };
    Ok(Image { grid, has_color_profile: false })
}

impl Head {
    /// Leaves the file at its first pixel.
    fn read(file: &mut impl Read) -> Result<Self, Error> {
        let mut head = Self(vec![0; FILE_HEADER]);
        file.read_exact(&mut head.0)?;
        let length = head.number(10)? as usize;
        head.0.resize(length.clamp(FILE_HEADER, LONGEST_HEAD), 0);
        file.read_exact(&mut head.0[FILE_HEADER..])?;
        io::copy(&mut file.take(length.saturating_sub(LONGEST_HEAD) as u64), &mut io::sink())?;
        Ok(head)
    }

    fn number(&self, offset: usize) -> Result<u32, Error> {
        let bytes = self.0.get(offset..).and_then(|rest| rest.first_chunk());
        bytes
            .map(|&bytes| u32::from_le_bytes(bytes))
            .ok_or_else(|| Error::undecodable("its header is cut short"))
    }

    fn bits(&self) -> Result<usize, Error> {
        Ok(self.number(28)? as usize & 0xffff)
    }

    fn pixels(&self) -> Result<Pixels, Error> {
        let unsupported =
            |what| Error::undecodable(format!("{what}; save it as a plain 24-bit BMP or a PNG"));
        let size = self.number(FILE_HEADER)? as usize;
        if !INFO_HEADERS.contains(&size) {
            return Err(unsupported("its header is not that of a Windows BMP".to_owned()));
        }
        match (self.bits()?, self.number(30)?) {
            (8, UNCOMPRESSED) => {
                let (entries, _) = self.0.get(FILE_HEADER + size..).unwrap_or_default().as_chunks();
                Ok(Pixels::Indexed(entries.iter().map(|&[b, g, r, _]| Color::new(r, g, b)).collect()))
            }
            (24, UNCOMPRESSED) => Ok(Pixels::Bgr),
            // Without masks the fourth byte is padding, and most editors leave it 0.
            (32, UNCOMPRESSED) => Ok(Pixels::Fields { rgb: [2, 1, 0], alpha: None }),
            (32, BIT_FIELDS) => {
                let byte = |offset| {
                    let mask = self.number(offset)?;
                    let found = (0..4).find(|byte| mask == 0xff << (8 * byte));
                    found.ok_or_else(|| unsupported("its channels are not of 8 bits".to_owned()))
                };
                let has_alpha = size >= 56 && self.number(66)? != 0;
                let alpha = if has_alpha { Some(byte(66)?) } else { None };
                Ok(Pixels::Fields { rgb: [byte(54)?, byte(58)?, byte(62)?], alpha })
            }
            (bits, UNCOMPRESSED | BIT_FIELDS) => Err(unsupported(format!("it has {bits} bits a pixel"))),
            _ => Err(unsupported("it is compressed".to_owned())),
        }
    }
}

impl Pixels {
    fn cut(&self, row: &[u8], grid: &mut GridBuilder) -> Result<(), Error> {
        match self {
            Self::Indexed(palette) => {
                if row.iter().copied().max().is_some_and(|index| usize::from(index) >= palette.len()) {
                    return Err(Error::undecodable("a pixel is beyond the end of its palette"));
                }
                cut(row, grid, |[index]| palette[usize::from(index)].to_u32())
            }
            Self::Bgr => cut(row, grid, |[blue, green, red]| Color::new(red, green, blue).to_u32()),
            Self::Fields { rgb, alpha } => cut(row, grid, |bytes: [u8; 4]| {
                paint(rgb.map(|byte| bytes[byte]), alpha.map_or(u8::MAX, |byte| bytes[byte]))
            }),
        }
    }
}

fn upside_down(grid: &Grid, limits: &Limits) -> Result<Grid, Error> {
    let mut turned = GridBuilder::new(grid.width, limits);
    for y in (0..grid.height()).rev() {
        grid.spans(y).for_each(|(columns, value)| turned.push(columns.end, value));
        turned.end_row()?;
    }
    Ok(turned.finish())
}
