use std::io::Cursor;

use image::ImageFormat;
use mapwright_coilbox::{Error, Image, LimitError, Limits, read};
use mapwright_source::Memory;

use crate::fixture::{Fixture, png};

fn provinces_as(format: ImageFormat) -> Vec<u8> {
    let image = image::RgbaImage::from_raw(
        18,
        12,
        decode(Fixture::new().files.get("provinces.png").unwrap()).concat(),
    );
    let image = image::DynamicImage::from(image.unwrap());
    let image = if format == ImageFormat::Jpeg { image.to_rgb8().into() } else { image };
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn decode(bytes: &[u8]) -> Vec<[u8; 4]> {
    Image::read(&Memory::new().with("image", bytes), "image", &Limits::default()).unwrap().pixels
}

#[test]
fn images_are_known_by_content() {
    let fixture = Fixture::new().file("picture.png", provinces_as(ImageFormat::Jpeg));
    let map = fixture.clone().file("provinces.png", provinces_as(ImageFormat::WebP)).map();
    assert_eq!(map.fingerprint(), Fixture::new().map().fingerprint());
    assert_eq!(map.picture(&fixture.source(), &Limits::default()).unwrap().pixels.len(), 18 * 12);
    assert!(fixture.file("provinces.png", provinces_as(ImageFormat::Jpeg)).first().help.contains("JPEG"));
}

#[test]
fn a_gif_is_read_and_its_frame_is_held_to_the_limit() {
    let gif = provinces_as(ImageFormat::Gif);
    let map = Fixture::new().file("picture.png", gif.clone()).file("provinces.png", gif).map();
    assert_eq!(map.fingerprint(), Fixture::new().map().fingerprint());

    let huge_frame = b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\0\0\0,\0\0\0\0\0\x28\0\x28\0\x02\x02D\x01\0;";
    let result = read(&Fixture::new().file("picture.png", *huge_frame).source(), &Limits::default());
    assert!(
        matches!(result, Err(Error::Limit(LimitError { name: Some("max_held_pixels"), .. }))),
        "{result:?}"
    );
}

#[test]
fn what_a_file_really_is_gets_named() {
    for (bytes, cause) in
        [("<svg/>", "SVG"), ("8BPS", "Photoshop"), ("gimp xcf v1", "GIMP"), ("II*\0", "TIFF")]
    {
        assert!(Fixture::new().file("picture.png", bytes).first().message.contains(cause), "{cause}");
    }
}

#[test]
fn grey_and_palette_pixels_become_rgba() {
    assert_eq!(decode(&png(1, png::ColorType::Grayscale, &[7], |_| {})), [[7, 7, 7, 255]]);
    assert_eq!(
        decode(&png(1, png::ColorType::Indexed, &[0], |png| png.set_palette(vec![1, 2, 3]))),
        [[1, 2, 3, 255]]
    );
}

#[test]
fn a_picture_cut_anywhere_in_its_pixels_does_not_open() {
    let fixture = Fixture::new();
    let whole = fixture.files.get("picture.png").unwrap();
    for len in (0..whole.len() - 30).step_by(7) {
        assert_eq!(fixture.clone().file("picture.png", &whole[..len]).codes(), ["image-unreadable"]);
    }
}

#[test]
fn what_cannot_be_decoded_here_is_not_the_maps_fault() {
    let avif = Fixture::new().file("picture.png", "\0\0\0 ftypavif").source();
    assert!(matches!(read(&avif, &Limits::default()), Err(Error::UnsupportedImage { format: "AVIF", .. })));

    let mut limits = Limits::default();
    limits.max_held_pixels = 9;
    let report = read(&Fixture::new().file("picture.png", provinces_as(ImageFormat::Jpeg)).source(), &limits)
        .unwrap()
        .report;
    assert!(report.is_ok() && report.unchecked[0].contains("max_held_pixels"));
}

#[test]
fn interlaced_pixels_find_their_places() {
    let mut info = png::Info::with_size(3, 3);
    info.interlaced = true;
    // Each row of each pass, after its filter byte, in one stored DEFLATE block.
    let rows = [0, 1, 0, 3, 0, 7, 9, 0, 2, 0, 8, 0, 4, 5, 6];
    let stream = [&[0x78, 1, 1, 15, 0, !15, !0][..], &rows, &[0x01, 0x2a, 0x00, 0x2e]].concat();
    let mut bytes = Vec::new();
    let encoder = png::Encoder::with_info(&mut bytes, info).unwrap();
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &stream).unwrap();
    assert_eq!(decode(&bytes).iter().map(|pixel| pixel[0]).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    assert_eq!(shrink(bytes, 2).iter().map(|pixel| pixel[0]).collect::<Vec<_>>(), [4, 6, 8, 9]);
}

fn shrink(bytes: Vec<u8>, max_side: u32) -> Vec<[u8; 4]> {
    let source = Memory::new().with("image", bytes);
    Image::read_shrunk(&source, "image", max_side, &Limits::default()).unwrap().0.pixels
}

#[test]
fn a_shrunk_image_is_averaged_without_the_colour_of_clear_pixels() {
    let samples = [10, 255, 30, 255, 7, 255, 200, 0, 20, 255, 9, 255];
    let bytes = png(3, png::ColorType::GrayscaleAlpha, &samples, |_| ());
    assert_eq!(shrink(bytes.clone(), 2), [[20, 20, 20, 191], [8, 8, 8, 255]]);
    assert_eq!(shrink(bytes.clone(), 3), decode(&bytes));
}

#[test]
fn a_photograph_is_turned_upright() {
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let jpeg = provinces_as(ImageFormat::Jpeg);
    let finding = Fixture::new().file("picture.png", [&jpeg[..2], exif, &jpeg[2..]].concat()).first();
    assert!(finding.message.ends_with("is 12 by 18"), "{finding}");
}
