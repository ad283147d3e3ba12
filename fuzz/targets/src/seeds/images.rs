use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageFormat, Rgb, RgbImage};
use png::{BitDepth, ColorType};

use super::sample;

pub(crate) fn files() -> Vec<Vec<u8>> {
    let kinds = [
        (ColorType::Indexed, BitDepth::Two),
        (ColorType::Indexed, BitDepth::Eight),
        (ColorType::Grayscale, BitDepth::Four),
        (ColorType::GrayscaleAlpha, BitDepth::Eight),
        (ColorType::Rgb, BitDepth::Eight),
        (ColorType::Rgba, BitDepth::Eight),
        (ColorType::Rgba, BitDepth::Sixteen),
    ];
    let others =
        [halves(ImageFormat::Bmp), run_length_bmp(), turned_animation(), sample("coilbox/provinces.png")];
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

/// A PNG, a JPEG and a WebP with a colour profile and an EXIF orientation.
pub(super) fn tagged() -> [Vec<u8>; 3] {
    fn write(mut encoder: impl ImageEncoder) {
        let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x03\0\0\0\0\0\0";
        encoder.set_exif_metadata(exif.to_vec()).unwrap();
        encoder.set_icc_profile(moxcms::ColorProfile::new_adobe_rgb().encode().unwrap()).unwrap();
        encoder.write_image(&[255, 0, 0].repeat(16 * 8), 16, 8, ExtendedColorType::Rgb8).unwrap();
    }
    let (mut png, mut jpeg, mut webp) = (Vec::new(), Vec::new(), Vec::new());
    write(PngEncoder::new(&mut png));
    write(JpegEncoder::new(&mut jpeg));
    write(WebPEncoder::new_lossless(&mut webp));
    [png, jpeg, webp]
}

/// Four pixels by two, with an OS/2 header.
fn run_length_bmp() -> Vec<u8> {
    let header: [u32; 13] = [0, 0, 86, 64, 4, 2, 1 | 4 << 16, 2, 0, 0, 0, 2, 0];
    let fields = header.into_iter().chain([0; 6]).chain([0xff, 0xff_0000]).flat_map(u32::to_le_bytes);
    b"BM".iter().copied().chain(fields).chain([4, 0x01, 0, 0, 0, 4, 0x11, 0x00, 0, 1]).collect()
}

/// Its first frame is smaller than the picture that it hides, and EXIF data turns it.
fn turned_animation() -> Vec<u8> {
    let mut info = png::Info::with_size(4, 3);
    info.exif_metadata = Some(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".into());
    let mut file = Vec::new();
    let mut encoder = png::Encoder::with_info(&mut file, info).unwrap();
    encoder.set_animated(1, 0).and_then(|()| encoder.set_sep_def_img(true)).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[0; 12]).and_then(|()| writer.set_frame_dimension(2, 2)).unwrap();
    writer.write_image_data(&[1, 2, 3, 4]).and_then(|()| writer.finish()).unwrap();
    file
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
