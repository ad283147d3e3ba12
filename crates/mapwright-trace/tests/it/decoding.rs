//! Every way to store one picture as a PNG gives one image.

use std::io::{BufReader, Cursor, Write};

use flate2::write::ZlibEncoder;
use mapwright_testkit::provinces::World;
use mapwright_trace::{Color, Error, Image, Layout, Limits, Options, Pixel, Trace};
use proptest::prelude::*;

use crate::drawing::{Drawing, color, image_of, noise, seeded};

pub(crate) fn parse(file: &[u8]) -> Result<Image, Error> {
    Image::parse(file, &Limits::default())
}

/// `format` is the bit depth, the colour type and whether the rows are interlaced.
pub(crate) fn png(
    size: [u32; 2],
    format: [u8; 3],
    chunks: &[(&[u8; 4], &[u8])],
    rows: &[Vec<u8>],
) -> Vec<u8> {
    filtered_png(
        size,
        format,
        chunks,
        &rows.iter().flat_map(|row| [&[0], &row[..]].concat()).collect::<Vec<_>>(),
    )
}

fn filtered_png(size: [u32; 2], format: [u8; 3], chunks: &[(&[u8; 4], &[u8])], lines: &[u8]) -> Vec<u8> {
    let header =
        [size.map(u32::to_be_bytes).as_flattened(), &[format[0], format[1], 0, 0, format[2]]].concat();
    let data = deflate(lines);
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

pub(crate) fn rows<const N: usize>(
    drawing: &Drawing,
    bytes: impl Fn(u8, [u8; 4]) -> [u8; N],
) -> Vec<Vec<u8>> {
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

    /// Any bytes are valid rows, so these mix the filters and differences as no encoder would.
    #[test]
    fn filters_are_undone_as_the_png_crate_does(
        (width, has_alpha) in (1..40usize, any::<bool>()),
        lines in prop::collection::vec((0..5u8, prop::collection::vec((0..160usize, any::<u8>()), 0..6)), 1..30),
    ) {
        let (layout, color_type, bytes) = if has_alpha { (Layout::Rgba, 6, 4) } else { (Layout::Rgb, 2, 3) };
        let data = lines.iter().flat_map(|(filter, differences)| {
            let mut line = vec![0; 1 + width * bytes];
            line[0] = *filter;
            differences.iter().for_each(|&(at, byte)| line[1 + at % (width * bytes)] = byte);
            line
        });
        let file = filtered_png([width as u32, lines.len() as u32], [8, color_type, 0], &[], &data.collect::<Vec<_>>());
        let mut pixels = vec![0; width * bytes * lines.len()];
        png::Decoder::new(Cursor::new(&file)).read_info().unwrap().next_frame(&mut pixels).unwrap();
        let expected = Image::from_pixels(&pixels, width as u32, layout, &Limits::default()).unwrap();
        prop_assert_eq!(parse(&file).unwrap(), expected);
    }
}

#[test]
fn two_bit_grey_is_stretched() {
    let image = parse(&png([4, 1], [2, 0, 0], &[], &[vec![0b00_01_10_11]])).unwrap();
    assert_eq!(image.colors(), [0, 85, 170, 255].map(|gray| Color::new(gray, gray, gray)));
}

#[test]
fn a_colour_profile_changes_nothing() {
    let profile = [b"name\0\0", &deflate(b"profile")[..]].concat();
    for chunk in [(b"iCCP", &profile[..]), (b"gAMA", &100_000u32.to_be_bytes())] {
        let image = parse(&png([1, 1], [8, 2, 0], &[chunk], &[vec![1, 2, 3]])).unwrap();
        assert_eq!(image.color_at(Pixel::default()), Some(Color::new(1, 2, 3)));
    }
}

#[test]
fn exif_turns_the_image() {
    let seen = [
        "AB.C BBCA",
        "C.BA ACBB",
        "ACBB C.BA",
        "BBCA AB.C",
        "AB BB .C CA",
        "BA BB C. AC",
        "AC C. BB BA",
        "CA .C BB AB",
    ];
    let stored = rows(&Drawing::new(seen[0]), |_, rgba| rgba);
    for (orientation, seen) in (1..).zip(seen) {
        let exif = [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation, 0, 0, 0, 0, 0, 0][..]]
            .concat();
        let (file, seen) = (png([4, 2], [8, 6, 0], &[(b"eXIf", &exif)], &stored), Drawing::new(seen));
        assert_eq!(parse(&file).unwrap(), seen.image(), "{orientation}");
        let trace = Trace::read(Cursor::new(&file), &Options::default(), &Limits::default()).unwrap();
        assert_eq!(trace, seen.trace(&Options::default()));
    }
}

#[test]
fn an_animation_gives_its_first_frame() {
    let animation = |default_is_hidden, frame: &str, [left, top]: [u32; 2]| {
        let (mut file, frame) = (Vec::new(), Drawing::new(frame));
        let mut encoder = png::Encoder::new(&mut file, 3, 3);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_animated(if default_is_hidden { 1 } else { 2 }, 0).unwrap();
        encoder.set_sep_def_img(default_is_hidden).unwrap();
        let mut writer = encoder.write_header().unwrap();
        writer.write_image_data(Drawing::new("CCC CCC CCC").pixels().as_flattened()).unwrap();
        writer.set_frame_dimension(frame.width, frame.letters.len() as u32 / frame.width).unwrap();
        writer.set_frame_position(left, top).unwrap();
        writer.write_image_data(frame.pixels().as_flattened()).unwrap();
        writer.finish().unwrap();
        parse(&file).unwrap()
    };
    assert_eq!(animation(false, "AAB ABB BBB", [0, 0]), Drawing::new("CCC CCC CCC").image());
    assert_eq!(animation(true, "AAB ABB BBB", [0, 0]), Drawing::new("AAB ABB BBB").image());
    assert_eq!(animation(true, "AB", [1, 1]), Drawing::new("... .AB ...").image());
}

#[test]
fn rows_are_read_across_the_ends_of_the_buffer_and_of_chunks() {
    let painting = World { width: 700, height: 400, provinces: 300, roughness: 5.0, sea: 10 }.paint();
    let file = painting.to_png();
    for capacity in [1, 4096] {
        let reader = BufReader::with_capacity(capacity, Cursor::new(&file));
        assert_eq!(Image::read(reader, &Limits::default()).unwrap(), image_of(&painting));
    }
}

#[test]
fn what_follows_the_last_row_may_be_damaged() {
    let whole = png([2, 1], [8, 2, 0], &[], &[vec![1, 2, 3, 4, 5, 6]]);
    let mut wrong_sums = whole.clone();
    let sums = whole.len() - 20..whole.len() - 12;
    wrong_sums[sums].fill(0);
    let longer = png([2, 1], [8, 2, 0], &[], &[vec![1, 2, 3, 4, 5, 6], vec![9; 40]]);
    for file in [wrong_sums, longer] {
        assert_eq!(parse(&file).unwrap(), parse(&whole).unwrap());
    }
}

#[test]
fn bad_files_are_undecodable_and_say_why() {
    let cases = [
        (Vec::new(), "neither a PNG nor a BMP"),
        (png([1, 1], [8, 0, 0], &[], &[vec![0]])[..40].to_vec(), "cut short"),
        (png([1, 2], [8, 0, 0], &[], &[vec![0]]), "cannot be decoded"),
        (png([1, 1], [8, 3, 0], &[(b"PLTE", &[0; 4])], &[vec![0]]), "cannot be decoded"),
        (png([1, 2], [8, 2, 0], &[], &[vec![0; 3]]), "too few rows"),
        (png([1, 1], [8, 2, 0], &[], &[vec![0; 3]])[..43].to_vec(), "cut short"),
        (filtered_png([1, 1], [8, 2, 0], &[], &[5, 0, 0, 0]), "unknown filter 5"),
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
