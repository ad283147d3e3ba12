//! One texture by itself: its figures, and its pixels.

use mapwright_texture::{Container, Error, Header, Image, Limits, Shape, Texture};
use serde::Serialize;

/// Decodes one level of the `.tex` or `.dds` file `name`. Level 0 is the largest.
pub fn decode_texture(name: &str, file: &[u8], level: u32) -> Result<Image, crate::Error> {
    let image = Texture::parse(file, &Limits::default()).and_then(|texture| texture.decode(level));
    image.map_err(|cause| crate::Error::texture(name, cause))
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TextureFigures {
    container: &'static str,
    width: u32,
    height: u32,
    format: String,
    /// The format's number in a `.tex`.
    #[serde(skip_serializing_if = "Option::is_none")]
    format_byte: Option<u8>,
    levels: u32,
    shape: &'static str,
    pictures: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_rgba: Option<[f64; 4]>,
}

impl TextureFigures {
    /// What the header says of a file that is as long as it should be.
    pub(super) fn of(file: &[u8]) -> Result<Self, Error> {
        let header = Header::parse(file)?;
        header.verify_len(file.len() as u64)?;
        let Header { width, height, pictures, levels, format, shape, container, .. } = header;
        let is_tex = container == Container::Tex;
        let shape = match shape {
            Shape::Flat => "flat",
            Shape::Cube => "cube",
            Shape::Volume => "volume",
            _ => "array",
        };
        Ok(Self {
            container: if is_tex { "tex" } else { "dds" },
            width,
            height,
            format: format.to_string(),
            format_byte: file.get(9).copied().filter(|_| is_tex),
            levels,
            shape,
            pictures,
            mean_rgba: None,
        })
    }

    /// With the mean colour of the largest level too, where that can be decoded.
    pub(super) fn with_mean(self, file: &[u8]) -> Self {
        let mean_rgba = decode_texture("", file, 0).ok().map(|image| {
            [0, 1, 2, 3].map(|channel| {
                let sum: u64 = image.pixels.iter().map(|pixel| u64::from(pixel[channel])).sum();
                (100.0 * sum as f64 / image.pixels.len() as f64).round() / 100.0
            })
        });
        Self { mean_rgba, ..self }
    }
}
