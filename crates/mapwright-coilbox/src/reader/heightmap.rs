//! Opening the heightmap, and noting what of it the game will not show.

use mapwright_source::Source;
use mapwright_trace::{Color, Pixel};

use crate::image::Decoder;
use crate::{Error, Limits, PixelSize};

/// How far the channels of a grey pixel may stray from each other, as lossy formats make them.
const GREY_TOLERANCE: u8 = 8;

#[derive(Clone)]
pub(crate) struct Heightmap {
    pub(super) size: PixelSize,
    /// A pixel that is not grey.
    pub(crate) tint: Option<(Pixel, Color)>,
    /// The different heights of a 16-bit image, in ascending order. Empty for any other.
    pub(crate) deep_heights: Vec<u16>,
}

impl Heightmap {
    pub(super) fn read(
        source: &dyn Source,
        name: &str,
        limits: &Limits,
        unchecked: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let decoder = Decoder::open(source, name, limits)?;
        let (size, is_grey) = (decoder.size(), decoder.is_grey());
        let (deep_heights, decoder) = match decoder {
            Decoder::Streamed(png) if png.is_deep() => {
                (png.deep_reds()?, (!is_grey).then(|| Decoder::open(source, name, limits)).transpose()?)
            }
            decoder => (Vec::new(), Some(decoder)),
        };
        let mut tint = None;
        match decoder {
            Some(decoder) if is_grey => decoder.verify(name, unchecked)?,
            Some(decoder) if decoder.is_too_large() => unchecked.push(decoder.not_decoded(name)),
            Some(decoder) => tint = first_tint(decoder)?,
            None => {}
        }
        Ok(Self { size, tint, deep_heights })
    }
}

fn first_tint(decoder: Decoder<'_>) -> Result<Option<(Pixel, Color)>, Error> {
    let is_tinted = |&[red, green, blue, alpha]: &[u8; 4]| {
        (red.abs_diff(green).max(red.abs_diff(blue)) > GREY_TOLERANCE) & (alpha > 0)
    };
    let mut tint = None;
    decoder.strips(|strip| {
        tint = tint.or_else(|| {
            let step = strip.pixels.iter().position(is_tinted)?;
            let [red, green, blue, _] = strip.pixels[step];
            Some((
                Pixel { x: strip.x + step as u32 * strip.stride, y: strip.y },
                Color::new(red, green, blue),
            ))
        });
    })?;
    Ok(tint)
}
