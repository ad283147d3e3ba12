//! JPEG, WebP, GIF and BMP, whose decoders give the whole image at once.

use std::io::{Cursor, Read};

use image::metadata::Orientation::{self, Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
use image::{DynamicImage, GenericImageView, ImageDecoder, ImageError, ImageFormat, ImageReader};
use mapwright_source::File;

use super::{PixelSize, Strip};
use crate::limits::admit;
use crate::{Error, LimitError, Limits};

pub(crate) struct Held<'a> {
    name: &'a str,
    bytes: Vec<u8>,
    format: ImageFormat,
    orientation: Orientation,
    pub(super) size: PixelSize,
    max_pixels: u64,
}

impl<'a> Held<'a> {
    pub(super) fn open(
        file: File<'_>,
        format: ImageFormat,
        name: &'a str,
        limits: &Limits,
    ) -> Result<Self, Error> {
        admit(file.len(), limits.max_file_bytes, "bytes", "max_file_bytes", name)?;
        let (declared, mut bytes) = (file.len(), Vec::new());
        file.take(declared)
            .read_to_end(&mut bytes)
            .map_err(|cause| mapwright_source::Error::io(name, cause))?;

        let mut header = decoder(&bytes, format).map_err(|cause| Error::damaged(name, cause))?;
        // A web view turns a photograph upright, which can swap its sides.
        let turned = if format == ImageFormat::Jpeg { header.orientation().ok() } else { None };
        let orientation = turned.unwrap_or(Orientation::NoTransforms);
        let size = match (orientation, header.dimensions()) {
            (Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH, (height, width))
            | (_, (width, height)) => PixelSize { width, height }.within(limits, name)?,
        };
        drop(header);
        Ok(Self { name, bytes, format, orientation, size, max_pixels: limits.max_held_pixels })
    }

    pub(super) fn is_too_large(&self) -> bool {
        self.size.pixels() > self.max_pixels
    }

    pub(super) fn decode(&self) -> Result<DynamicImage, Error> {
        admit(self.size.pixels(), self.max_pixels, "pixels", "max_held_pixels", self.name)?;
        let decoded = decoder(&self.bytes, self.format).and_then(|mut decoder| {
            // A GIF's frame declares a size of its own.
            let mut limits = image::Limits::no_limits();
            limits.max_alloc = Some(self.max_pixels.saturating_mul(4));
            decoder.set_limits(limits)?;
            DynamicImage::from_decoder(decoder)
        });
        decoded.map_err(|cause| match cause {
            ImageError::Limits(_) => {
                LimitError::new(self.max_pixels, "pixels").named("max_held_pixels").in_file(self.name).into()
            }
            cause => Error::damaged(self.name, cause),
        })
    }

    pub(super) fn strips(self, mut visit: impl FnMut(Strip<'_>)) -> Result<(), Error> {
        let mut image = self.decode()?;
        image.apply_orientation(self.orientation);
        let mut pixels = Vec::new();
        for y in 0..image.height() {
            pixels.clear();
            pixels.extend((0..image.width()).map(|x| image.get_pixel(x, y).0));
            visit(Strip { x: 0, y, stride: 1, pixels: &pixels });
        }
        Ok(())
    }
}

fn decoder(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, ImageError> {
    ImageReader::with_format(Cursor::new(bytes), format).into_decoder()
}
