//! A `.fantome`'s picture is a PNG, where a project's is usually a WebP.

use std::error::Error as StdError;
use std::io::Cursor;

use image::ImageReader;
use mapwright_diagnostic::quote;
use mapwright_source::Source;

use crate::project::Error;

const MAX_BYTES: u64 = 64 << 20;
const MAX_SIDE: u32 = 4096;

pub(super) fn as_png(source: &dyn Source, name: &str) -> Result<Vec<u8>, Error> {
    let bytes = source.read(name, MAX_BYTES)?;
    if bytes.starts_with(b"\x89PNG\r\n\x1a\n") {
        return Ok(bytes.into_owned());
    }
    convert(&bytes).map_err(|_| {
        let name = quote(name);
        Error::Refused(format!("the thumbnail {name} is not a PNG, or a valid WebP or JPEG of up to {MAX_SIDE} pixels a side; save it as a PNG"))
    })
}

fn convert(bytes: &[u8]) -> Result<Vec<u8>, Box<dyn StdError>> {
    let (mut reader, mut limits) =
        (ImageReader::new(Cursor::new(bytes)).with_guessed_format()?, image::Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    reader.limits(limits);
    let (picture, mut file) = (reader.decode()?.into_rgba8(), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture)?;
    writer.finish()?;
    Ok(file)
}
