//! Image files in each format, with the metadata that editors add.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbaImage};
use mapwright_coilbox::{Image, Limits};
use mapwright_source::Memory;

use crate::fixture::Fixture;

pub(crate) fn decode(bytes: &[u8]) -> Image {
    Image::read(&Memory::new().with("image", bytes), "image", &Limits::default()).unwrap()
}

/// The fixture's paint, as a PNG.
pub(crate) fn square() -> Vec<u8> {
    Fixture::new().files.get("provinces.png").unwrap().to_vec()
}

pub(crate) fn square_as(format: ImageFormat) -> Vec<u8> {
    let image = RgbaImage::from_raw(18, 12, decode(&square()).pixels.concat());
    let image = DynamicImage::from(image.unwrap());
    let image = if format == ImageFormat::Jpeg { image.to_rgb8().into() } else { image };
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub(crate) fn chunk(kind: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let body = [kind, data].concat();
    [&(data.len() as u32).to_be_bytes()[..], &body, &crc32fast::hash(&body).to_be_bytes()].concat()
}

pub(crate) fn before_pixels(png: &[u8], chunks: &[u8]) -> Vec<u8> {
    let at = png.windows(4).position(|kind| kind == b"IDAT").unwrap() - 4;
    [&png[..at], chunks, &png[at..]].concat()
}

pub(crate) fn after_pixels(png: &[u8], chunks: &[u8]) -> Vec<u8> {
    let at = png.len() - 12;
    [&png[..at], chunks, &png[at..]].concat()
}

/// The JPEG with a further segment at its start.
pub(crate) fn with_segment(jpeg: &[u8], marker: u8, data: &[&[u8]]) -> Vec<u8> {
    let data = data.concat();
    [&jpeg[..2], &[0xff, marker], &(data.len() as u16 + 2).to_be_bytes(), &data, &jpeg[2..]].concat()
}

/// EXIF data with nothing but an orientation.
pub(crate) fn exif(orientation: u8) -> Vec<u8> {
    [&b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[orientation], &[0; 6]].concat()
}

/// The fixture's paint as a WebP, after `more` has given the encoder its metadata.
pub(crate) fn webp(more: impl FnOnce(&mut image::codecs::webp::WebPEncoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::webp::WebPEncoder::new_lossless(&mut bytes);
    more(&mut encoder);
    encoder.encode(&decode(&square()).pixels.concat(), 18, 12, image::ExtendedColorType::Rgba8).unwrap();
    bytes
}
