use image::ImageFormat;
use mapwright_coilbox::{Error, Image, LimitError, Limits, read};
use mapwright_source::Memory;

use crate::fixture::{Fixture, png};
use crate::formats::{self, exif, square, square_as, with_segment};

fn decode(bytes: &[u8]) -> Vec<[u8; 4]> {
    formats::decode(bytes).pixels
}

#[test]
fn images_are_known_by_content() {
    let fixture = Fixture::new().file("picture.png", square_as(ImageFormat::Jpeg));
    let map = fixture.clone().file("provinces.png", square_as(ImageFormat::WebP)).map();
    assert_eq!(map.fingerprint(), Fixture::new().map().fingerprint());
    assert_eq!(map.picture(&fixture.source(), &Limits::default()).unwrap().pixels.len(), 18 * 12);
    let report = fixture.file("provinces.png", square_as(ImageFormat::Jpeg)).read().report;
    assert!(
        !report.is_ok() && report.errors().all(|error| error.help.contains("JPEG") && error.fixes.is_empty())
    );
}

#[test]
fn a_gif_is_read_and_its_frame_is_held_to_the_limit() {
    let gif = square_as(ImageFormat::Gif);
    let map = Fixture::new().file("picture.png", gif.clone()).file("provinces.png", gif).map();
    assert_eq!(map.fingerprint(), Fixture::new().map().fingerprint());

    let huge_frame = b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\0\0\0,\0\0\0\0\0\x40\0\x40\0\x02\x02D\x01\0;";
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
fn a_png_cut_anywhere_before_its_last_chunk_does_not_open() {
    let whole = square();
    for name in ["picture.png", "provinces.png"] {
        for len in 0..whole.len() - 4 {
            assert_eq!(
                Fixture::new().file(name, &whole[..len]).codes(),
                ["image-unreadable"],
                "{name} {len}"
            );
        }
        assert_eq!(Fixture::new().file(name, [&whole[..], b"more"].concat()).codes(), [""; 0]);
    }
}

#[test]
fn a_picture_cut_anywhere_does_not_open_even_if_it_is_too_large_to_decode() {
    let jpeg = square_as(ImageFormat::Jpeg);
    let with_thumbnail = with_segment(&jpeg, 0xe1, &[b"Exif\0\0", &exif(1), &jpeg]);
    let mut limits = Limits::default();
    limits.max_held_pixels = 9;
    let fixture = Fixture::new();
    let errors = |picture: &[u8]| {
        let report = read(&fixture.clone().file("picture.png", picture).source(), &limits).unwrap().report;
        report.errors().map(|error| error.message.clone()).collect::<Vec<_>>().concat()
    };
    let [webp, gif, bmp] = [ImageFormat::WebP, ImageFormat::Gif, ImageFormat::Bmp].map(square_as);
    // The game does without a GIF's last byte.
    for whole in [&jpeg, &with_thumbnail, &two_scans(), &webp, &gif[..gif.len() - 1], &bmp] {
        for len in (12..whole.len()).rev().step_by(3) {
            assert!(errors(&whole[..len]).contains("cut short"), "{len} of {}", whole.len());
        }
        assert_eq!([errors(whole), errors(&[whole, b"\xff\xd8more"].concat())], ["", ""]);
    }
}

/// A progressive JPEG of 18 by 12 grey pixels. Its one Huffman code means both "no change" and "no detail".
fn two_scans() -> Vec<u8> {
    let segment = |marker: u8, data: &[u8]| [&[0xff, marker, 0, data.len() as u8 + 2], data].concat();
    let table = |id: u8| segment(0xc4, &[&[id, 1][..], &[0; 16]].concat());
    let scan = |first: u8, last: u8| [segment(0xda, &[1, 1, 0, first, last, 0]), vec![0b11]].concat();
    let steps = segment(0xdb, &[&[0][..], &[1; 64]].concat());
    let frame = segment(0xc2, &[8, 0, 12, 0, 18, 1, 1, 0x11, 0]);
    [vec![0xff, 0xd8], steps, frame, table(0), scan(0, 0), table(0x10), scan(1, 63), vec![0xff, 0xd9]]
        .concat()
}

#[test]
fn what_cannot_be_decoded_here_is_not_the_maps_fault() {
    let avif = Fixture::new().file("picture.png", "\0\0\0 ftypavif").source();
    assert!(matches!(read(&avif, &Limits::default()), Err(Error::UnsupportedImage { format: "AVIF", .. })));

    let mut limits = Limits::default();
    limits.max_held_pixels = 9;
    let report = read(&Fixture::new().file("picture.png", square_as(ImageFormat::WebP)).source(), &limits)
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
fn a_large_picture_is_within_the_limits() {
    let mut jpeg = square_as(ImageFormat::Jpeg);
    let size = jpeg.windows(2).position(|marker| marker == b"\xff\xc0").unwrap() + 5;
    jpeg[size..size + 4].copy_from_slice([8192, 16384].map(u16::to_be_bytes).as_flattened());
    let report = Fixture::new().file("picture.png", jpeg).read().report;
    assert!(
        report.findings[0].message.ends_with("16384 by 8192") && report.unchecked.is_empty(),
        "{report:?}"
    );
    assert!(Limits::default().max_held_pixels >= 16384 * 8192);
}

/// The fixture's paint as a BMP with a palette, whose sea is black. `row` codes the indices of a row's three blocks.
fn indexed_bmp(bits: u32, compression: u32, row: impl Fn([u8; 3]) -> Vec<u8>, end: &[u8]) -> Vec<u8> {
    let palette = [0, 0xc80000, 0x00c800, 0xc8c800, 0x640000];
    let pixels = [&row([3, 4, 0]).repeat(6), &row([1, 2, 0]).repeat(6), end].concat();
    let len = pixels.len() as u32;
    let header = [74 + len, 0, 74, 40, 18, 12, 1 | bits << 16, compression, len, 0, 0, 5, 0];
    let numbers = header.into_iter().chain(palette).flat_map(u32::to_le_bytes);
    b"BM".iter().copied().chain(numbers).chain(pixels).collect()
}

#[test]
fn a_bmp_of_four_bits_or_of_runs_opens_as_either_image_unless_it_is_cut() {
    let four_bits =
        indexed_bmp(4, 0, |row| [row.map(|index| [index * 17; 3]).concat(), vec![0; 3]].concat(), &[]);
    let runs = indexed_bmp(8, 1, |[left, middle, right]| vec![6, left, 6, middle, 6, right, 0, 0], &[0, 1]);
    let fixture = Fixture::new().set("background", "#000000");
    for bmp in [four_bits, runs] {
        let map = fixture.clone().file("picture.png", &bmp[..]).file("provinces.png", &bmp[..]).map();
        assert_eq!(map.fingerprint(), fixture.map().fingerprint());
        for name in ["picture.png", "provinces.png"] {
            assert_eq!(fixture.clone().file(name, &bmp[..bmp.len() - 20]).codes(), ["image-unreadable"]);
        }
    }
}

#[test]
fn a_jpeg_without_one_of_its_tables_does_not_open() {
    let mut jpeg = square_as(ImageFormat::Jpeg);
    let last_table = jpeg.windows(2).rposition(|marker| marker == b"\xff\xdb").unwrap();
    // That makes it a comment.
    jpeg[last_table + 1] = 0xfe;
    assert!(Fixture::new().file("picture.png", jpeg).first().message.contains("quantization table"));
}
