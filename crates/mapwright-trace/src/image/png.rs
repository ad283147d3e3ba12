//! PNG files.

use std::io::{BufRead, Seek};

use png::{BitDepth, ColorType, Decoder, DecodingError, Info, Reader, Transformations};

use super::relay::relay;
use super::rows::{cut, paint};
use crate::grid::{Grid, GridBuilder};
use crate::threads::Threads;
use crate::{Error, Image, ImageBuilder, Layout, Limits};

/// The first column and row of each pass of an interlaced file, and its steps across and down.
const PASSES: [[u32; 4]; 7] =
    [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
/// sRGB's gamma as a `gAMA` chunk holds it, give or take an editor's rounding.
const SRGB_GAMMA: std::ops::RangeInclusive<u32> = 45_400..=45_500;

pub(super) fn read(file: impl BufRead + Seek, threads: Threads, limits: &Limits) -> Result<Image, Error> {
    let mut decoder = Decoder::new(file);
    decoder.set_ignore_text_chunk(true);
    let &Info { width, height, color_type, bit_depth, .. } = decoder.read_header_info().map_err(explain)?;
    // Indices of a byte each are cut as they are, and looked up once per run.
    if (color_type, bit_depth) != (ColorType::Indexed, BitDepth::Eight) {
        decoder.set_transformations(Transformations::EXPAND | Transformations::STRIP_16);
    }
    limits.check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(explain)?;
    if reader.info().palette.as_ref().is_some_and(|palette| palette.len() % 3 != 0) {
        return Err(Error::undecodable("its palette ends in the middle of a colour"));
    }
    let grid = if reader.info().interlaced {
        read_interlaced(&mut reader, limits)?
    } else {
        read_rows(&mut reader, width, height, threads, limits)?
    };
    Ok(Image { grid, has_color_profile: has_color_profile(reader.info()) })
}

fn has_color_profile(info: &Info) -> bool {
    let odd_gamma = info.gama_chunk.is_some_and(|gamma| !SRGB_GAMMA.contains(&gamma.into_scaled()));
    info.icc_profile.is_some() || (odd_gamma && info.srgb.is_none())
}

fn read_rows(
    reader: &mut Reader<impl BufRead + Seek>,
    width: u32,
    height: u32,
    threads: Threads,
    limits: &Limits,
) -> Result<Grid, Error> {
    let layout = match reader.output_color_type().0 {
        ColorType::Grayscale => Layout::Gray,
        ColorType::GrayscaleAlpha => Layout::GrayAlpha,
        ColorType::Indexed => return read_indices(reader, width, height, limits),
        ColorType::Rgb => Layout::Rgb,
        ColorType::Rgba => Layout::Rgba,
    };
    let mut builder = ImageBuilder::new(width, layout, limits)?;
    let (len, rows) = (width as usize * layout.bytes(), height as usize);
    // An animation's first frame may be narrower than the image, which only a row's own length shows.
    if reader.info().frame_control.is_none() && threads.for_bytes(len * rows) {
        let decode =
            |row: &mut [u8]| reader.read_row(row).map_err(explain)?.map(drop).ok_or_else(too_few_rows);
        relay(len, rows, decode, |row| builder.push_row(row))?;
    } else {
        (0..height).try_for_each(|_| builder.push_row(next_row(reader)?))?;
    }
    Ok(builder.finish().grid)
}

/// An index past the end of the palette is opaque black, as it is when the decoder expands it.
fn read_indices(
    reader: &mut Reader<impl BufRead + Seek>,
    width: u32,
    height: u32,
    limits: &Limits,
) -> Result<Grid, Error> {
    let Info { palette, trns, .. } = reader.info();
    let (colors, _) = palette.as_deref().ok_or_else(|| Error::undecodable("it has no palette"))?.as_chunks();
    let alphas = trns.iter().flat_map(|alphas| alphas.iter().copied()).chain(std::iter::repeat(u8::MAX));
    let values: Vec<u32> = colors.iter().zip(alphas).map(|(&rgb, alpha)| paint(rgb, alpha)).collect();
    let mut grid = GridBuilder::new(width, limits);
    for _ in 0..height {
        let row = next_row(reader)?;
        if row.len() != width as usize {
            return Err(Error::undecodable("its first frame is narrower than the image"));
        }
        cut(row, &mut grid, |[index]| values.get(usize::from(index)).copied().unwrap_or(0))?;
    }
    Ok(grid.finish())
}

fn next_row(reader: &mut Reader<impl BufRead + Seek>) -> Result<&[u8], Error> {
    let row = reader.next_row().map_err(explain)?;
    Ok(row.ok_or_else(too_few_rows)?.data())
}

fn too_few_rows() -> Error {
    Error::undecodable("it has too few rows")
}

/// Keeps each pass as a small image of runs, and weaves them together one row at a time.
fn read_interlaced(reader: &mut Reader<impl BufRead + Seek>, limits: &Limits) -> Result<Grid, Error> {
    let (width, height) = reader.info().size();
    let mut passes = Vec::new();
    for pass @ [left, top, across, down] in PASSES {
        if left < width && top < height {
            let (columns, rows) = ((width - left).div_ceil(across), (height - top).div_ceil(down));
            passes.push((pass, read_rows(reader, columns, rows, Threads::ONE, limits)?));
        }
    }
    let mut woven = GridBuilder::new(width, limits);
    let mut row = vec![[0; 4]; width as usize];
    for y in 0..height {
        for ([left, _, across, down], pass) in passes.iter().filter(|([_, top, _, down], _)| y % down == *top)
        {
            for (columns, value) in pass.spans(y / down) {
                columns.for_each(|x| row[(left + x * across) as usize] = value.to_ne_bytes());
            }
        }
        cut(row.as_flattened(), &mut woven, u32::from_ne_bytes)?;
    }
    Ok(woven.finish())
}

fn explain(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(error) => error.into(),
        DecodingError::LimitsExceeded => crate::LimitError::new(
            png::Limits::default().bytes as u64,
            "bytes in one PNG row and its metadata",
        )
        .into(),
        error => Error::undecodable(error.to_string().trim_end_matches('.')),
    }
}
