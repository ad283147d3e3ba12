//! The BMP files that the `image` crate decodes, which it only does whole.

use std::io::{self, Cursor, Read};

use image::codecs::bmp::BmpDecoder;
use image::{ImageDecoder, ImageError};

use super::{BIT_FIELDS, COMPRESSION, FILE_HEADER, HEADER_SIZE, PIXELS_START, WINDOWS_HEADERS, field};
use crate::grid::Grid;
use crate::{Error, Image, Layout, Limits};

const ALPHA_BIT_FIELDS: u32 = 6;
/// Bytes that a file may hold for each pixel and for its headers. Whatever follows is not read.
const BYTES_PER_PIXEL: u64 = 8;
const HEADER_BYTES: u64 = 16 << 20;

/// `bytes` is the start of the file, with all of its headers.
pub(super) fn read(mut bytes: Vec<u8>, rest: impl Read, limits: &Limits) -> Result<Grid, Error> {
    respell_header(&mut bytes)?;
    let (width, height) = decoder(&bytes)?.dimensions();
    limits.check_size(width, height)?;
    limits.check_held(width, height)?;
    rest.take(HEADER_BYTES + BYTES_PER_PIXEL * u64::from(width) * u64::from(height))
        .read_to_end(&mut bytes)?;

    let (decoder, mut pixels) = (decoder(&bytes)?, Vec::new());
    let layout = if decoder.color_type().has_alpha() { Layout::Rgba } else { Layout::Rgb };
    let len = usize::try_from(decoder.total_bytes()).unwrap_or(usize::MAX);
    pixels.try_reserve_exact(len).map_err(io::Error::from)?;
    pixels.resize(len, 0);
    decoder.read_image(&mut pixels).map_err(explain)?;
    drop(bytes);
    Ok(Image::from_pixels(&pixels, width, layout, limits)?.grid)
}

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, Error> {
    BmpDecoder::new(Cursor::new(bytes)).map_err(explain)
}

/// Rewrites the two headers that the crate lacks as the Windows headers that mean the same.
fn respell_header(bytes: &mut Vec<u8>) -> Result<(), Error> {
    let set = |bytes: &mut [u8], offset: usize, value: u32| {
        bytes[offset..][..4].copy_from_slice(&value.to_le_bytes())
    };
    let (Some(start), Some(size)) = (field(bytes, PIXELS_START), field(bytes, HEADER_SIZE)) else {
        return Ok(());
    };
    let end = FILE_HEADER.saturating_add(size as usize);
    if size == 40 && field(bytes, COMPRESSION) == Some(ALPHA_BIT_FIELDS) {
        set(bytes, HEADER_SIZE, 56);
        set(bytes, COMPRESSION, BIT_FIELDS);
    } else if (16..=64).contains(&size) && !WINDOWS_HEADERS.contains(&(size as usize)) && end <= bytes.len() {
        // OS/2 2 starts as Windows 3 does, and may leave fields out or add some about printing.
        let mut header = bytes[..end].to_vec();
        header.resize(FILE_HEADER + 40, 0);
        if field(&header, COMPRESSION) >= Some(BIT_FIELDS) {
            return Err(Error::undecodable(
                "it has a compression that only OS/2 uses; save it as a 24-bit BMP or a PNG",
            ));
        }
        set(&mut header, HEADER_SIZE, 40);
        set(&mut header, PIXELS_START, start.wrapping_add(40).wrapping_sub(size));
        bytes.splice(..end, header);
    }
    Ok(())
}

fn explain(error: ImageError) -> Error {
    match error {
        ImageError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => error.into(),
        ImageError::Unsupported(error) => Error::undecodable(error.to_string()),
        error => Error::undecodable(
            std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string),
        ),
    }
}
