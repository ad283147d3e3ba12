use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use png::{BitDepth, ColorType};

use super::sample;

pub(crate) fn files() -> Vec<Vec<u8>> {
    let kinds = [
        (ColorType::Indexed, BitDepth::Two),
        (ColorType::Indexed, BitDepth::Eight),
        (ColorType::Grayscale, BitDepth::Four),
        (ColorType::GrayscaleAlpha, BitDepth::Eight),
        (ColorType::Rgb, BitDepth::Eight),
        (ColorType::Rgba, BitDepth::Sixteen),
    ];
    let others = [halves(ImageFormat::Bmp), sample("coilbox/provinces.png")];
    kinds.into_iter().map(|(color, depth)| uncompressed(color, depth)).chain(others).collect()
}

/// Strokes for the targets that paint their own image.
pub(crate) fn drawings() -> Vec<Vec<u8>> {
    let strokes = |step: u8| (0..120_u8).map(move |number| number.wrapping_mul(step) ^ number >> 2);
    [1, 7, 37, 101].map(|step| [step, 0].into_iter().chain(strokes(step)).collect()).into()
}

/// Red on the left, blue on the right.
pub(super) fn halves(format: ImageFormat) -> Vec<u8> {
    let image = RgbImage::from_fn(16, 8, |x, _| Rgb(if x < 8 { [255, 0, 0] } else { [0, 0, 255] }));
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// Without compression, a changed byte is a changed pixel.
fn uncompressed(color: ColorType, depth: BitDepth) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 16, 12);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.set_compression(png::Compression::NoCompression);
    if color == ColorType::Indexed {
        encoder.set_palette((0..12).map(|number| number * 20).collect::<Vec<u8>>());
        encoder.set_trns([0, 200].as_slice());
    }
    let row = 2 * color.samples() * depth as usize;
    let data: Vec<u8> = (0..12 * row).map(|at| (at % row * 2 / row + at / row / 6 * 2) as u8).collect();
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
    file
}
