//! Images inside a drawing.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Serialize, Serializer};

use super::{Heights, Point, Tip};

/// An image that is stretched over a rectangle of the drawing.
#[derive(Serialize)]
pub(in crate::preview) struct Raster {
    #[serde(rename = "url")]
    pub image: Pixels,
    /// The top left corner and the bottom right.
    pub corners: [Point; 2],
    /// Whether its pixels stay squares when it is enlarged.
    pub crisp: bool,
    /// For each row, what its pixels show. Empty where hovering tells nothing.
    pub rows: Vec<Vec<Run>>,
    pub tips: Vec<Tip>,
    /// With these, a tip ends with the height under the pointer, as Blender's Z.
    pub heights: Option<Heights>,
}

/// Squares of an image at its full size, one below another.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::preview) struct Closeups {
    pub side: u32,
    pub in_a_sheet: usize,
    pub sheets: Vec<Pixels>,
}

/// The column before which a stretch of a row ends, and its place in [`Raster::tips`] counted from 1, or 0.
pub(in crate::preview) type Run = [u32; 2];

/// Red, green, blue and straight alpha, row by row. There is at least one pixel.
#[derive(Clone)]
pub(in crate::preview) struct Pixels {
    pub size: [u32; 2],
    pub rgba: Vec<[u8; 4]>,
}

impl Raster {
    /// An image from the drawing's top left corner to `end`.
    pub(in crate::preview) fn new(size: [u32; 2], rgba: Vec<[u8; 4]>, end: Point) -> Self {
        let image = Pixels { size, rgba };
        Self {
            image,
            corners: [[0, 0], end],
            crisp: false,
            rows: Vec::new(),
            tips: Vec::new(),
            heights: None,
        }
    }

    /// One of [`rows`](Self::rows), from the number of each pixel's tip.
    pub(in crate::preview) fn runs<T>(row: &[T], number: impl Fn(&T) -> u32) -> Vec<Run> {
        let mut end = 0;
        let run = |stretch: &[T]| {
            end += stretch.len() as u32;
            [end, number(&stretch[0])]
        };
        row.chunk_by(|a, b| number(a) == number(b)).map(run).collect()
    }
}

impl Pixels {
    /// Averages squares of `factor` pixels a side.
    pub(in crate::preview) fn shrunk(&self, factor: u32) -> Cow<'_, Self> {
        if factor <= 1 {
            return Cow::Borrowed(self);
        }
        let size = self.size.map(|side| side.div_ceil(factor));
        let (width, factor) = (self.size[0] as usize, factor as usize);
        let mut rgba = Vec::with_capacity(size[0] as usize * size[1] as usize);
        for band in self.rgba.chunks(width * factor) {
            rgba.extend((0..width).step_by(factor).map(|left| {
                average(band.chunks(width).flat_map(|row| &row[left..width.min(left + factor)]))
            }));
        }
        Cow::Owned(Self { size, rgba })
    }

    pub(in crate::preview) fn to_data_url(&self) -> String {
        let mut url = String::from("data:image/png;base64,");
        STANDARD.encode_string(encode_png(self.size, &self.rgba), &mut url);
        url
    }
}

/// Weighted by alpha, so that the colour of clear pixels does not bleed in.
fn average<'a>(pixels: impl Iterator<Item = &'a [u8; 4]>) -> [u8; 4] {
    let (mut sums, mut weight, mut count) = ([0_u64; 3], 0, 0);
    pixels.for_each(|&[red, green, blue, alpha]| {
        let alpha = u64::from(alpha);
        sums[0] += u64::from(red) * alpha;
        sums[1] += u64::from(green) * alpha;
        sums[2] += u64::from(blue) * alpha;
        weight += alpha;
        count += 1;
    });
    let [red, green, blue] = sums.map(|sum| (sum / weight.max(1)) as u8);
    [red, green, blue, (weight / count) as u8]
}

impl Serialize for Pixels {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_data_url())
    }
}

fn encode_png(size: [u32; 2], rgba: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(rgba.as_flattened()));
    written.expect("the size is not zero and matches the pixels");
    bytes
}
