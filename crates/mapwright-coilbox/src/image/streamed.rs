//! PNG, decoded a row at a time.

use std::io::{ErrorKind, Seek};

use mapwright_source::File;
use png::{ColorType, DecodingError, Transformations};

use super::{PixelSize, Strip};
use crate::{Error, LimitError, Limits};

/// The first column, the first row and the strides across and down, of each pass over an image.
const PLAIN: &[[u32; 4]] = &[[0, 0, 1, 1]];
const ADAM7: &[[u32; 4]] =
    &[[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

pub(crate) struct Streamed<'a> {
    name: &'a str,
    file: File<'a>,
    pub(super) size: PixelSize,
    color: ColorType,
}

impl<'a> Streamed<'a> {
    pub(super) fn open(mut file: File<'a>, name: &'a str, limits: &Limits) -> Result<Self, Error> {
        let mut decoder = png::Decoder::new(&mut file);
        let header = decoder.read_header_info().map_err(|cause| fault(name, cause))?;
        let size = PixelSize { width: header.width, height: header.height }.within(limits, name)?;
        let color = header.color_type;
        drop(decoder);
        file.rewind().map_err(|cause| mapwright_source::Error::io(name, cause))?;
        Ok(Self { name, file, size, color })
    }

    pub(super) fn is_grey(&self) -> bool {
        matches!(self.color, ColorType::Grayscale | ColorType::GrayscaleAlpha)
    }

    pub(super) fn verify(self) -> Result<(), Error> {
        let name = self.name;
        let mut reader = self.reader(Transformations::IDENTITY)?;
        while reader.next_row().map_err(|cause| fault(name, cause))?.is_some() {}
        Ok(())
    }

    pub(super) fn strips(self, mut visit: impl FnMut(Strip<'_>)) -> Result<(), Error> {
        let (name, size) = (self.name, self.size);
        let mut reader = self.reader(Transformations::ALPHA | Transformations::STRIP_16)?;
        let is_grey = reader.output_color_type().0 == ColorType::GrayscaleAlpha;
        let passes = if reader.info().interlaced { ADAM7 } else { PLAIN };
        let mut widened = Vec::new();
        for &[x, top, stride, down] in passes.iter().filter(|[x, ..]| *x < size.width) {
            for y in (top..size.height).step_by(down as usize) {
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
                visit(Strip { x, y, stride, pixels });
            }
        }
        Ok(())
    }

    fn reader(self, transformations: Transformations) -> Result<png::Reader<File<'a>>, Error> {
        let mut decoder = png::Decoder::new(self.file);
        decoder.set_transformations(transformations);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let reader = decoder.read_info().map_err(|cause| fault(self.name, cause))?;
        let has_palette = reader.info().palette.as_ref().is_some_and(|palette| palette.len() % 3 == 0);
        if self.color == ColorType::Indexed && !has_palette {
            return Err(Error::damaged(self.name, "its palette is missing or cut short"));
        }
        Ok(reader)
    }
}

fn fault(name: &str, cause: DecodingError) -> Error {
    match cause {
        DecodingError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
            Error::damaged(name, "the file is cut short")
        }
        DecodingError::IoError(cause) => mapwright_source::Error::io(name, cause).into(),
        DecodingError::LimitsExceeded => {
            let limit = png::Limits::default().bytes as u64;
            LimitError::new(limit, "bytes in one PNG chunk").in_file(name).into()
        }
        cause => Error::damaged(name, cause),
    }
}
