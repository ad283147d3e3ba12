//! JPEG, WebP, GIF and BMP, whose decoders give the whole image at once.

use std::io::{Cursor, Read};

use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use mapwright_source::File;

use super::cut::is_cut_short;
use super::{PixelSize, Profile, Strip, Turn, jpeg, reserve};
use crate::limits::admit;
use crate::{Error, LimitError, Limits};

pub(crate) struct Held<'a> {
    name: &'a str,
    pub(super) bytes: Vec<u8>,
    pub(super) format: ImageFormat,
    pub(super) color: ColorType,
    pub(super) turn: Turn,
    /// As shown.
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
        if is_cut_short(&bytes, format) {
            return Err(Error::cut_short(name));
        }

        let header = decoder(&bytes, format).map_err(|cause| Error::damaged(name, cause))?;
        let ((width, height), color) = (header.dimensions(), header.color_type());
        drop(header);
        let turn = Turn::from_exif(if format == ImageFormat::Jpeg { jpeg::exif(&bytes) } else { None });
        let size = turn.size(PixelSize { width, height }).within(limits, name)?;
        Ok(Self { name, bytes, format, color, turn, size, max_pixels: limits.max_held_pixels })
    }

    pub(super) fn is_too_large(&self) -> bool {
        self.size.pixels() > self.max_pixels
    }

    /// Of a JPEG or WebP.
    pub(super) fn profile(&self) -> Option<Profile> {
        if self.format == ImageFormat::WebP && !Profile::is_in_webp(&self.bytes) {
            return None;
        }
        let icc = decoder(&self.bytes, self.format).ok()?.icc_profile().ok()??;
        Profile::of_icc(&icc, !self.color.has_color())
    }

    pub(super) fn decode(&self) -> Result<DynamicImage, Error> {
        admit(self.size.pixels(), self.max_pixels, "pixels", "max_held_pixels", self.name)?;
        // The decoders abort where memory runs out, so ask for it first.
        std::hint::black_box(reserve::<u8>(self.size.pixels() * self.bytes_per_pixel(), self.name)?);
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

    /// The most that decoding holds for each pixel.
    fn bytes_per_pixel(&self) -> u64 {
        let channels = u64::from(self.color.channel_count());
        match self.format {
            // Every coefficient is kept until the last scan.
            ImageFormat::Jpeg if jpeg::segments(&self.bytes).filter(jpeg::Segment::is_scan).count() > 1 => {
                3 * channels
            }
            ImageFormat::WebP | ImageFormat::Gif => channels + 4,
            _ => channels,
        }
    }

    pub(super) fn strips(self, visit: impl FnMut(Strip<'_>)) -> Result<(), Error> {
        let (image, turn, stored) = (self.decode()?, self.turn, self.turn.size(self.size));
        drop(self.bytes);
        match image {
            DynamicImage::ImageLuma8(image) => {
                turn.rows(&image, stored, |grey| [grey, grey, grey, 255], visit)
            }
            DynamicImage::ImageRgb8(image) => {
                turn.rows(image.as_chunks().0, stored, |[red, green, blue]| [red, green, blue, 255], visit);
            }
            image => turn.rows(image.into_rgba8().as_chunks().0, stored, |pixel| pixel, visit),
        }
        Ok(())
    }
}

fn decoder(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, ImageError> {
    ImageReader::with_format(Cursor::new(bytes), format).into_decoder()
}
