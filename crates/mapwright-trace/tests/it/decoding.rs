//! Every way to store one picture gives one image.

use std::io::{Cursor, Write};

use flate2::write::ZlibEncoder;
use mapwright_testkit::provinces::World;
use mapwright_trace::{Color, Error, Image, Layout, Limits, Options, Pixel, Trace};
use proptest::prelude::*;

use crate::drawing::{Drawing, color, noise, seeded};

fn parse(file: &[u8]) -> Result<Image, Error> {
    Image::parse(file, &Limits::default())
}

/// `format` is the bit depth, the colour type and whether the rows are interlaced.
pub(crate) fn png(
    size: [u32; 2],
    format: [u8; 3],
    chunks: &[(&[u8; 4], &[u8])],
    rows: &[Vec<u8>],
) -> Vec<u8> {
    let header =
        [size.map(u32::to_be_bytes).as_flattened(), &[format[0], format[1], 0, 0, format[2]]].concat();
    let data = deflate(&rows.iter().flat_map(|row| [&[0], &row[..]].concat()).collect::<Vec<_>>());
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, body) in [&[(b"IHDR", &header[..])], chunks, &[(b"IDAT", &data), (b"IEND", &[])]].concat() {
        let (named, mut crc) = ([name, body].concat(), flate2::Crc::new());
        crc.update(&named);
        file.extend([&(body.len() as u32).to_be_bytes(), &named[..], &crc.sum().to_be_bytes()].concat());
    }
    file
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// `extra` is the palette, or the masks that make the header one of version 3.
pub(crate) fn bmp(
    [width, height]: [i32; 2],
    bits: u32,
    compression: u32,
    extra: &[u32],
    rows: &[Vec<u8>],
) -> Vec<u8> {
    let (start, header) = (54 + 4 * extra.len() as u32, if compression == 3 { 56 } else { 40 });
    let fields =
        [0, 0, start, header, width as u32, height as u32, 1 | bits << 16, compression, 0, 0, 0, 0, 0];
    let mut file = b"BM".to_vec();
    file.extend(fields.iter().chain(extra).flat_map(|field| field.to_le_bytes()));
    for row in rows {
        file.extend(row.iter().chain(&[0; 3][..row.len().wrapping_neg() % 4]));
    }
    file
}

fn rows<const N: usize>(drawing: &Drawing, bytes: impl Fn(u8, [u8; 4]) -> [u8; N]) -> Vec<Vec<u8>> {
    let pixels: Vec<_> =
        drawing.letters.iter().zip(drawing.pixels()).map(|(&letter, rgba)| bytes(letter, rgba)).collect();
    pixels.chunks(drawing.width as usize).map(<[_]>::concat).collect()
}

fn interlaced(rows: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let passes =
        [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
    let lines = passes.into_iter().flat_map(|[left, top, across, down]| {
        let line = move |row: &Vec<u8>| row.chunks(4).skip(left).step_by(across).collect::<Vec<_>>().concat();
        rows.iter().skip(top).step_by(down).map(line)
    });
    lines.filter(|line| !line.is_empty()).collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_kind_of_png_gives_the_same_image(drawing in noise(20)) {
        let size = [drawing.width, drawing.letters.len() as u32 / drawing.width];
        let rgba = rows(&drawing, |_, rgba| rgba);
        let palette: Vec<u8> = (0..=b'x').flat_map(|letter| color(letter).rgb()).collect();
        let alphas: Vec<u8> = (0..=b'.').map(|letter| if letter == b'.' { 0 } else { 255 }).collect();
        let key = color(b'.').rgb().map(|channel| [0, channel]);
        let files = [
            png(size, [8, 6, 0], &[], &rgba),
            png(size, [8, 6, 1], &[], &interlaced(&rgba)),
            png(size, [16, 6, 0], &[], &rows(&drawing, |_, [r, g, b, a]| [r, 255, g, 0, b, 99, a, 255])),
            png(size, [8, 2, 0], &[(b"tRNS", key.as_flattened())], &rows(&drawing, |_, [r, g, b, _]| [r, g, b])),
            png(size, [8, 3, 0], &[(b"PLTE", &palette), (b"tRNS", &alphas)], &rows(&drawing, |letter, _| [letter])),
        ];
        for file in files {
            prop_assert_eq!(parse(&file).unwrap(), drawing.image());
        }
    }

    #[test]
    fn every_kind_of_bmp_gives_the_same_image(mut drawing in noise(20)) {
        let (width, height) = (drawing.width as i32, drawing.letters.len() as i32 / drawing.width as i32);
        let masks = [0xff, 0xff00, 0xff_0000, 0xff00_0000];
        let with_alpha = bmp([width, -height], 32, 3, &masks, &rows(&drawing, |_, rgba| rgba));
        prop_assert_eq!(parse(&with_alpha).unwrap(), drawing.image());

        drawing.letters.iter_mut().for_each(|letter| *letter = b'A'.max(*letter));
        let palette: Vec<u32> = (0..=b'x').map(|letter| color(letter).rgb()).map(|[r, g, b]| u32::from_be_bytes([0, r, g, b])).collect();
        let mut upwards = rows(&drawing, |_, [r, g, b, _]| [b, g, r]);
        upwards.reverse();
        let files = [
            bmp([width, height], 24, 0, &[], &upwards),
            bmp([width, -height], 32, 0, &[], &rows(&drawing, |_, [r, g, b, _]| [b, g, r, 0])),
            bmp([width, -height], 8, 0, &palette, &rows(&drawing, |letter, _| [letter])),
        ];
        for file in files {
            prop_assert_eq!(parse(&file).unwrap(), drawing.image());
        }
    }

    #[test]
    fn a_damaged_bmp_never_panics(at in 0..70usize, byte: u8) {
        let mut file = bmp([2, 2], 8, 0, &[1, 2, 3, 4], &[vec![0, 1], vec![2, 3]]);
        file[at] = byte;
        prop_assert!(!matches!(parse(&file), Err(Error::Io(_))));
    }
}

#[test]
fn two_bit_grey_is_stretched() {
    let image = parse(&png([4, 1], [2, 0, 0], &[], &[vec![0b00_01_10_11]])).unwrap();
    assert_eq!(image.colors(), [0, 85, 170, 255].map(|gray| Color::new(gray, gray, gray)));
}

#[test]
fn a_colour_profile_is_noticed_and_changes_nothing() {
    let profile = [b"name\0\0", &deflate(b"profile")[..]].concat();
    let gammas = [45_455u32, 100_000].map(u32::to_be_bytes);
    for (chunk, noticed) in
        [((b"iCCP", &profile[..]), true), ((b"gAMA", &gammas[0]), false), ((b"gAMA", &gammas[1]), true)]
    {
        let image = parse(&png([1, 1], [8, 2, 0], &[chunk], &[vec![1, 2, 3]])).unwrap();
        assert_eq!(
            (image.has_color_profile(), image.color_at(Pixel::default())),
            (noticed, Some(Color::new(1, 2, 3)))
        );
    }
}

#[test]
fn bad_files_are_undecodable_and_say_why() {
    let whole = bmp([1, 1], 24, 0, &[], &[vec![0; 3]]);
    let cases = [
        (Vec::new(), "neither a PNG nor a BMP"),
        (png([1, 1], [8, 0, 0], &[], &[vec![0]])[..40].to_vec(), "cut short"),
        (png([1, 2], [8, 0, 0], &[], &[vec![0]]), "cannot be decoded"),
        (png([1, 1], [8, 3, 0], &[(b"PLTE", &[0; 4])], &[vec![0]]), "cannot be decoded"),
        (whole[..whole.len() - 2].to_vec(), "cut short"),
        (bmp([1, 1], 8, 1, &[0], &[]), "compressed"),
        (bmp([1, 1], 16, 0, &[], &[]), "16 bits"),
        (bmp([1, 1], 8, 0, &[0], &[vec![1]]), "palette"),
    ];
    for (file, reason) in cases {
        let error = parse(&file).unwrap_err();
        assert!(error.is_undecodable() && error.to_string().contains(reason), "{error}");
    }
    assert!(Image::from_pixels(&[0; 7], 2, Layout::Rgb, &Limits::default()).unwrap_err().is_undecodable());
    assert!(Image::from_pixels(&[], 0, Layout::Rgb, &Limits::default()).unwrap_err().is_undecodable());
}

#[test]
fn a_large_file_gives_the_same_result_or_error_on_any_number_of_threads() {
    let world = World { width: 1500, height: 1000, provinces: 30, roughness: 2.0, sea: 10 };
    let file = world.paint().to_png();
    let (plenty, mut few_runs) = (Limits::default(), Limits::default());
    few_runs.max_runs = 1000;
    let half = &file[..file.len() / 2];
    for (bytes, limits, ending) in
        [(&file[..], &plenty, "Ok"), (half, &plenty, "Undecodable"), (half, &few_runs, "max_runs")]
    {
        let [one, many] = [true, false].map(|single_thread| {
            let mut options = Options::default();
            options.single_thread = single_thread;
            Trace::read(Cursor::new(bytes), &options, limits).map_err(|error| format!("{error:?}"))
        });
        assert!(format!("{:?}", one.as_ref().map(drop)).contains(ending), "{ending}");
        assert!(one == many, "{ending}");
    }
}
