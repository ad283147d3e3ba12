//! PNG files.

mod scanlines;
mod unfilter;

use std::io::{BufRead, Seek, SeekFrom};

use image::metadata::Orientation;
use png::{BitDepth, ColorType, DecodingError, Info, Reader, Transformations};

use self::scanlines::Scanlines;
use self::unfilter::Unfilter;
use super::Decoder;
use super::orientation::orient;
use super::relay::relay;
use super::rows::{GridBuilder, cut, paint};
use crate::grid::{Grid, NONE, RowWriter, Run, count_runs};
use crate::threads::Threads;
use crate::{Error, Layout, LimitError, Limits};

/// The first column and row of each pass of an interlaced file, and its steps across and down.
const PASSES: [[u32; 4]; 7] =
    [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

/// The rows of an image, a frame or a pass that are still to be read.
pub(crate) struct Rows<R: BufRead + Seek> {
    source: Source<R>,
    size: [u32; 2],
}

enum Source<R: BufRead + Seek> {
    /// For the two kinds that nearly all maps are: still RGB and RGBA of 8 bits, not interlaced.
    Plain(Box<Scanlines<R>>),
    Any(Box<Reader<R>>, Pixels),
}

enum Pixels {
    Direct(Layout),
    /// The value of each index, to be looked up once per run.
    Indexed(Vec<u32>),
}

pub(super) fn open<R: BufRead + Seek>(mut file: R, limits: &Limits) -> Result<Decoder<R>, Error> {
    let start = file.stream_position()?;
    let info = read_info(&mut file, limits)?.info().clone();
    file.seek(SeekFrom::Start(start))?;

    let (size, pixels) = ([info.width, info.height], Pixels::of(&info)?);
    let is_plain = matches!(info.color_type, ColorType::Rgb | ColorType::Rgba)
        && info.bit_depth == BitDepth::Eight
        && !(info.interlaced || info.trns.is_some() || info.animation_control.is_some());
    let (source, frame) = if is_plain {
        (Source::Plain(Box::new(Scanlines::new(file, size, info.color_type))), None)
    } else {
        let mut reader = read_info(file, limits)?;
        // An animation may keep a picture outside its frames, for programs that show no animations.
        if info.animation_control.is_some() && info.frame_control.is_none() {
            reader.next_frame_info().map_err(explain)?;
        }
        let frame = reader.info().frame_control;
        (Source::Any(Box::new(reader), pixels), frame.filter(|frame| [frame.width, frame.height] != size))
    };

    let mut rows = Rows { source, size: frame.map_or(size, |frame| [frame.width, frame.height]) };
    let orientation = info.exif_metadata.as_deref().and_then(Orientation::from_exif_chunk);
    let orientation = orientation.unwrap_or(Orientation::NoTransforms);
    if !info.interlaced && frame.is_none() && orientation == Orientation::NoTransforms {
        return Ok(Decoder::Streamed(Box::new(rows)));
    }
    let mut grid = if info.interlaced { rows.weave(limits)? } else { rows.collect(limits)? };
    if let Some(frame) = frame {
        grid = on_canvas(&grid, [frame.x_offset, frame.y_offset], size, limits)?;
    }
    orient(grid, orientation, limits).map(Decoder::Held)
}

fn read_info<R: BufRead + Seek>(file: R, limits: &Limits) -> Result<Reader<R>, Error> {
    let mut decoder = png::Decoder::new(file);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(explain)?;
    limits.check_size(header.width, header.height)?;
    if !has_byte_indices(header) {
        decoder.set_transformations(Transformations::EXPAND | Transformations::STRIP_16);
    }
    decoder.read_info().map_err(explain)
}

fn has_byte_indices(info: &Info) -> bool {
    (info.color_type, info.bit_depth) == (ColorType::Indexed, BitDepth::Eight)
}

impl Pixels {
    fn of(info: &Info) -> Result<Self, Error> {
        let (colors, rest) = info.palette.as_deref().unwrap_or_default().as_chunks();
        if !rest.is_empty() {
            return Err(Error::undecodable("its palette ends in the middle of a colour"));
        }
        Ok(match (info.color_type, info.trns.as_deref()) {
            (ColorType::Indexed, _) if info.palette.is_none() => {
                return Err(Error::undecodable("it has no palette"));
            }
            (_, alphas) if has_byte_indices(info) => {
                let alphas = alphas.unwrap_or_default().iter().copied().chain(std::iter::repeat(u8::MAX));
                Self::Indexed(colors.iter().zip(alphas).map(|(&rgb, alpha)| paint(rgb, alpha)).collect())
            }
            (ColorType::Grayscale, None) => Self::Direct(Layout::Gray),
            (ColorType::Grayscale | ColorType::GrayscaleAlpha, _) => Self::Direct(Layout::GrayAlpha),
            (ColorType::Rgb | ColorType::Indexed, None) => Self::Direct(Layout::Rgb),
            _ => Self::Direct(Layout::Rgba),
        })
    }

    fn cut(&self, row: &[u8], out: &mut RowWriter) {
        match self {
            Self::Direct(layout) => layout.cut(row, out),
            // An index past the end of the palette is opaque black, as it is when the decoder expands it.
            Self::Indexed(values) => {
                cut(row, out, |[index]| values.get(usize::from(index)).copied().unwrap_or(0))
            }
        }
    }
}

impl<R: BufRead + Seek> Rows<R> {
    pub(super) fn width(&self) -> u32 {
        self.size[0]
    }

    pub(super) fn for_each(
        &mut self,
        threads: Threads,
        limits: &Limits,
        mut take: impl FnMut(&[Run]) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let (mut writer, mut runs) = (RowWriter::default(), 0);
        let mut take = |row: &[Run]| {
            runs += count_runs(row);
            limits.check_runs(runs)?;
            take(row)
        };
        match &mut self.source {
            Source::Plain(scanlines) => {
                let (mut unfilter, opaque) =
                    (Unfilter::new(self.size[0]), if scanlines.has_alpha { 0 } else { u8::MAX });
                let value = |pixel: u32| {
                    let [alpha, rgb @ ..] = pixel.to_be_bytes();
                    paint(rgb, alpha | opaque)
                };
                relay(
                    self.size,
                    threads,
                    |line| scanlines.read(line),
                    |line| take(writer.map(unfilter.next_row(line)?, value)),
                )
            }
            Source::Any(reader, pixels) => {
                let decode = |runs: &mut Vec<Run>| {
                    let row = reader.next_row().map_err(explain)?.ok_or_else(too_few_rows)?;
                    writer.write(|out| pixels.cut(row.data(), out)).clone_into(runs);
                    Ok(())
                };
                relay(self.size, threads, decode, |row| take(row))
            }
        }
    }

    pub(super) fn collect(&mut self, limits: &Limits) -> Result<Grid, Error> {
        let mut grid = Grid::new(self.size[0]);
        self.for_each(Threads::ONE, limits, |row| {
            grid.push(row);
            Ok(())
        })?;
        Ok(grid)
    }

    /// Keeps each pass as a small image of runs, and weaves them together one row at a time.
    fn weave(mut self, limits: &Limits) -> Result<Grid, Error> {
        let [width, height] = self.size;
        let (mut passes, mut runs) = (Vec::new(), 0);
        for pass @ [left, top, across, down] in PASSES {
            if left < width && top < height {
                self.size = [(width - left).div_ceil(across), (height - top).div_ceil(down)];
                let grid = self.collect(limits)?;
                runs += grid.rows().map(count_runs).sum::<usize>();
                limits.check_runs(runs)?;
                passes.push((pass, grid));
            }
        }
        let mut woven = GridBuilder::new(width, limits);
        let mut row = vec![[0; 4]; width as usize];
        for y in 0..height {
            for ([left, _, across, down], pass) in
                passes.iter().filter(|([_, top, _, down], _)| y % down == *top)
            {
                for (columns, value) in pass.spans(y / down) {
                    columns.for_each(|x| row[(left + x * across) as usize] = value.to_ne_bytes());
                }
            }
            woven.write_row(|out| cut(row.as_flattened(), out, u32::from_ne_bytes))?;
        }
        Ok(woven.finish())
    }
}

/// An animation's first frame at its place in an image that is otherwise transparent.
fn on_canvas(
    frame: &Grid,
    [left, top]: [u32; 2],
    [width, height]: [u32; 2],
    limits: &Limits,
) -> Result<Grid, Error> {
    let mut canvas = GridBuilder::new(width, limits);
    for y in 0..height {
        canvas.write_row(|out| {
            out.push(left, NONE);
            if let Some(y) = y.checked_sub(top).filter(|&y| y < frame.height()) {
                frame.spans(y).for_each(|(columns, value)| out.push(left + columns.end, value));
            }
        })?;
    }
    Ok(canvas.finish())
}

fn too_few_rows() -> Error {
    Error::undecodable("it has too few rows")
}

fn explain(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(error) => error.into(),
        DecodingError::LimitsExceeded => {
            LimitError::new(png::Limits::default().bytes as u64, "bytes in one PNG row and its metadata")
                .into()
        }
        error => Error::undecodable(error.to_string().trim_end_matches('.')),
    }
}
