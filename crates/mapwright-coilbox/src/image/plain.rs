//! An image as a file that any program shows as the game does.

use std::io::{self, Write};

use image::ImageFormat;
use mapwright_source::Source;

use super::{Decoder, Image};
use crate::{Error, Limits};

impl Image {
    /// The image as a PNG or JPEG file that needs neither EXIF orientation nor animation to look as it does in the
    /// game. That is the file itself if it is one already, and otherwise a new PNG.
    pub fn read_plain_file(source: &dyn Source, name: &str, limits: &Limits) -> Result<Vec<u8>, Error> {
        match Decoder::open(source, name, limits)? {
            Decoder::Streamed(png) if png.is_plain() => {
                Ok(source.read(name, limits.max_total_bytes)?.into_owned())
            }
            Decoder::Held(jpeg) if jpeg.format == ImageFormat::Jpeg && jpeg.turn.is_none() => Ok(jpeg.bytes),
            decoder => encode(decoder, name),
        }
    }
}

/// `decoder` gives whole rows from the top.
fn encode(decoder: Decoder<'_>, name: &str) -> Result<Vec<u8>, Error> {
    let failed = |cause: io::Error| mapwright_source::Error::io(name, cause);
    let (size, has_alpha, mut bytes) = (decoder.size(), decoder.has_alpha(), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, size.width, size.height);
    encoder.set_color(if has_alpha { png::ColorType::Rgba } else { png::ColorType::Rgb });
    let mut file = encoder.write_header().map_err(|cause| failed(cause.into()))?;
    let mut rows = file.stream_writer_with_size(1 << 20).map_err(|cause| failed(cause.into()))?;
    let (mut opaque, mut written) = (Vec::new(), Ok(()));
    decoder.strips(|row| {
        let samples = if has_alpha {
            row.pixels.as_flattened()
        } else {
            opaque.clear();
            opaque.extend(row.pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]));
            opaque.as_flattened()
        };
        if written.is_ok() {
            written = rows.write_all(samples);
        }
    })?;
    written.and_then(|()| Ok(rows.finish()?)).map_err(failed)?;
    file.finish().map_err(|cause| failed(cause.into()))?;
    Ok(bytes)
}
