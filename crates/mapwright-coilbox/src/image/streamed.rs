//! PNG, decoded a row at a time.

use std::io::{BufRead, ErrorKind, Seek};

use mapwright_source::File;
use png::{BitDepth, ColorType, DecodingError, Info, Transformations};

use super::{PixelSize, Strip, Turn, collect};
use crate::limits::admit;
use crate::{Error, LimitError, Limits};

/// The first column, the first row and the strides across and down, of each pass over an image.
const PLAIN: &[[u32; 4]] = &[[0, 0, 1, 1]];
const ADAM7: &[[u32; 4]] =
    &[[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

pub(crate) struct Streamed<'a> {
    name: &'a str,
    /// At its start.
    pub(super) file: File<'a>,
    /// The chunks before the pixels.
    pub(super) info: Info<'static>,
    pub(super) turn: Turn,
    /// As shown.
    pub(super) size: PixelSize,
    max_held_pixels: u64,
}

impl<'a> Streamed<'a> {
    pub(super) fn open(mut file: File<'a>, name: &'a str, limits: &Limits) -> Result<Self, Error> {
        let mut decoder = decoder(&mut file);
        let header = decoder.read_header_info().map_err(|cause| fault(name, cause))?;
        let stored = PixelSize { width: header.width, height: header.height }.within(limits, name)?;
        let info = decoder.read_info().map_err(|cause| fault(name, cause))?.info().clone();
        let has_palette = info.palette.as_ref().is_some_and(|palette| palette.len() % 3 == 0);
        if info.color_type == ColorType::Indexed && !has_palette {
            return Err(Error::damaged(name, "its palette is missing or cut short"));
        }
        file.rewind().map_err(|cause| mapwright_source::Error::io(name, cause))?;
        let turn = Turn::from_exif(info.exif_metadata.as_deref());
        Ok(Self { name, file, info, turn, size: turn.size(stored), max_held_pixels: limits.max_held_pixels })
    }

    pub(super) fn is_grey(&self) -> bool {
        matches!(self.info.color_type, ColorType::Grayscale | ColorType::GrayscaleAlpha)
    }

    pub(super) fn has_alpha(&self) -> bool {
        matches!(self.info.color_type, ColorType::Rgba | ColorType::GrayscaleAlpha)
            || self.info.trns.is_some()
            || self.hides_default_image()
    }

    /// Whether the game shows the same pixels as a decoder that knows neither EXIF nor animation.
    pub(super) fn is_plain(&self) -> bool {
        self.turn.is_none() && !self.hides_default_image()
    }

    pub(super) fn is_too_large(&self) -> bool {
        !self.is_plain() && self.size.pixels() > self.max_held_pixels
    }

    pub(super) fn verify(self) -> Result<(), Error> {
        self.stored_rows(|_| ())
    }

    /// Whether a sample has 16 bits.
    pub(crate) fn is_deep(&self) -> bool {
        self.info.bit_depth == BitDepth::Sixteen
    }

    /// The values of red in the visible pixels of a [deep](Self::is_deep) image, in ascending order.
    pub(crate) fn deep_reds(self) -> Result<Vec<u16>, Error> {
        let (mut is_used, samples) = (vec![false; 1 << 16], self.info.color_type.samples());
        self.stored_rows(|row| {
            for pixel in row.as_chunks().0.chunks_exact(samples) {
                let is_clear = matches!(pixel, [_, [0, _]] | [_, _, _, [0, _]]);
                is_used[usize::from(u16::from_be_bytes(pixel[0]))] |= !is_clear;
            }
        })?;
        Ok((0..=u16::MAX).filter(|&red| is_used[usize::from(red)]).collect())
    }

    /// An image that is not [plain](Self::is_plain) is held whole, and comes in whole rows.
    pub(super) fn strips(self, visit: impl FnMut(Strip<'_>)) -> Result<(), Error> {
        if self.is_plain() {
            return self.stored_strips(visit);
        }
        let (name, turn, stored) = (self.name, self.turn, self.turn.size(self.size));
        admit(stored.pixels(), self.max_held_pixels, "pixels", "max_held_pixels", name)?;
        let pixels = collect(stored, name, |visit| self.stored_strips(visit), |pixel| pixel)?;
        turn.rows(&pixels, stored, |pixel| pixel, visit);
        Ok(())
    }

    /// Whether it is an animation that starts after the image which older decoders show.
    fn hides_default_image(&self) -> bool {
        self.info.animation_control.is_some() && self.info.frame_control.is_none()
    }

    fn stored_rows(self, mut visit: impl FnMut(&[u8])) -> Result<(), Error> {
        let name = self.name;
        let mut reader = self.reader(Transformations::IDENTITY)?;
        while let Some(row) = reader.next_row().map_err(|cause| fault(name, cause))? {
            visit(row.data());
        }
        Ok(())
    }

    fn stored_strips(self, mut visit: impl FnMut(Strip<'_>)) -> Result<(), Error> {
        let name = self.name;
        let mut reader = self.reader(Transformations::ALPHA | Transformations::STRIP_16)?;
        let is_grey = reader.output_color_type().0 == ColorType::GrayscaleAlpha;
        let info = reader.info();
        let passes = if info.interlaced { ADAM7 } else { PLAIN };
        let [left, top, width, height] =
            info.frame_control.map_or([0, 0, info.width, info.height], |frame| {
                [frame.x_offset, frame.y_offset, frame.width, frame.height]
            });
        let mut widened = Vec::new();
        for &[x, first, stride, down] in passes.iter().filter(|[x, ..]| *x < width) {
            for y in (first..height).step_by(down as usize) {
                let row = reader.next_row().map_err(|cause| fault(name, cause))?;
                let samples = row.ok_or_else(|| Error::unreadable(name, "rows are missing"))?.data();
                let pixels = if is_grey {
                    widened.clear();
                    widened
                        .extend(samples.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]));
                    &widened
                } else {
                    samples.as_chunks().0
                };
                visit(Strip { x: left + x, y: top + y, stride, pixels });
            }
        }
        // The game refuses a file that ends with its last row.
        reader.next_row().map(drop).map_err(|cause| fault(name, cause))
    }

    /// At the first row of what the game shows.
    fn reader(self, transformations: Transformations) -> Result<png::Reader<File<'a>>, Error> {
        let skips_image = self.hides_default_image();
        let mut decoder = decoder(self.file);
        decoder.set_transformations(transformations);
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info().map_err(|cause| fault(self.name, cause))?;
        if skips_image {
            reader.next_frame_info().map_err(|cause| fault(self.name, cause))?;
        }
        Ok(reader)
    }
}

fn decoder<R: BufRead + Seek>(file: R) -> png::Decoder<R> {
    let mut decoder = png::Decoder::new(file);
    decoder.set_ignore_text_chunk(true);
    decoder
}

fn fault(name: &str, cause: DecodingError) -> Error {
    match cause {
        DecodingError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => Error::cut_short(name),
        // The decoder's only word for this. A source's own failures come with a reason.
        DecodingError::IoError(cause)
            if cause.kind() == ErrorKind::InvalidData && cause.get_ref().is_none() =>
        {
            Error::damaged(name, "its cICP chunk is not valid in a PNG")
        }
        DecodingError::IoError(cause) => mapwright_source::Error::io(name, cause).into(),
        DecodingError::LimitsExceeded => {
            let limit = png::Limits::default().bytes as u64;
            LimitError::new(limit, "bytes in one PNG chunk").in_file(name).into()
        }
        cause => Error::damaged(name, cause),
    }
}
