//! Every way to store one picture as a BMP gives one image.

use mapwright_trace::{Color, Error, Image, Limits, Pixel};
use proptest::prelude::*;

use crate::decoding::{parse, rows};
use crate::drawing::{Drawing, color, noise, seeded};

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

/// The same file with an OS/2 header of 12 bytes, or one of 16 to 64.
fn for_os2(file: &[u8], size: usize) -> Vec<u8> {
    let start = u32::from_le_bytes(*file[10..].first_chunk().unwrap()) as usize;
    let (mut header, mut palette) = (file[14..54].to_vec(), file[54..start].to_vec());
    if size == 12 {
        header = [&[0; 4], &file[18..20], &file[22..24], &file[26..30]].concat();
        palette = palette.chunks(4).flat_map(|entry| &entry[..3]).copied().collect();
    }
    header.resize(size, 0);
    header[0] = size as u8;
    [&file[..10], &((14 + size + palette.len()) as u32).to_le_bytes(), &header, &palette, &file[start..]]
        .concat()
}

fn palette(letters: impl Iterator<Item = u8>) -> Vec<u32> {
    letters.map(|letter| color(letter).to_u32()).collect()
}

/// Rows from the bottom up, in which `A` is the index 0.
fn packed(drawing: &Drawing, bits: usize) -> Vec<Vec<u8>> {
    let byte =
        |letters: &[u8]| (1..).zip(letters).map(|(at, letter)| (letter - b'A') << (8 - bits * at)).sum();
    drawing
        .letters
        .chunks(drawing.width as usize)
        .rev()
        .map(|row| row.chunks(8 / bits).map(byte).collect())
        .collect()
}

/// As `packed`, in runs.
fn compressed(drawing: &Drawing, bits: usize) -> Vec<Vec<u8>> {
    let run = |run: &[u8]| [run.len() as u8, (run[0] - b'A') * if bits == 4 { 0x11 } else { 1 }];
    let rows = drawing.letters.chunks(drawing.width as usize).rev();
    vec![rows.flat_map(|row| row.chunk_by(u8::eq).flat_map(run).chain([0, 0])).chain([0, 1]).collect()]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_kind_of_palette_gives_the_same_image(mut drawing in noise(20), bits in prop::sample::select(&[1, 2, 4, 8][..])) {
        drawing.letters.iter_mut().for_each(|letter| *letter = b'A' + *letter % (1 << bits.min(3)));
        let size = [drawing.width as i32, drawing.letters.len() as i32 / drawing.width as i32];
        let colors = palette((b'A'..b'I').cycle().take(1 << bits));
        let plain = bmp(size, bits as u32, 0, &colors, &packed(&drawing, bits));
        let mut files = vec![for_os2(&plain, 16), for_os2(&plain, 64)];
        files.extend((bits != 2).then(|| for_os2(&plain, 12)));
        if bits >= 4 {
            let runs = bmp(size, bits as u32, if bits == 8 { 1 } else { 2 }, &colors, &compressed(&drawing, bits));
            files.extend([for_os2(&runs, 64), runs]);
        }
        for file in files.into_iter().chain([plain]) {
            prop_assert_eq!(parse(&file).unwrap(), drawing.image());
        }
    }

    #[test]
    fn every_kind_of_whole_bytes_gives_the_same_image(mut drawing in noise(20)) {
        let (width, height) = (drawing.width as i32, drawing.letters.len() as i32 / drawing.width as i32);
        let masks = [0xff, 0xff00, 0xff_0000, 0xff00_0000];
        let with_alpha = bmp([width, -height], 32, 3, &masks, &rows(&drawing, |_, rgba| rgba));
        prop_assert_eq!(parse(&with_alpha).unwrap(), drawing.image());
        let with_alpha = bmp([width, -height], 32, 6, &masks, &rows(&drawing, |_, rgba| rgba));
        prop_assert_eq!(parse(&with_alpha).unwrap(), drawing.image());

        drawing.letters.iter_mut().for_each(|letter| *letter = b'A'.max(*letter));
        let palette = palette(0..=b'x');
        let mut upwards = rows(&drawing, |_, [r, g, b, _]| [b, g, r]);
        upwards.reverse();
        let files = [
            bmp([width, height], 24, 0, &[], &upwards),
            for_os2(&bmp([width, height], 24, 0, &[], &upwards), 12),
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
        let mut limits = Limits::default();
        limits.max_held_pixels = 1 << 16;
        prop_assert!(!matches!(Image::parse(&file, &limits), Err(Error::Io(_))));
    }
}

fn first_row(file: &[u8]) -> Vec<Option<String>> {
    let image = parse(file).unwrap();
    (0..image.width()).map(|x| image.color_at(Pixel { x, y: 0 }).as_ref().map(Color::to_string)).collect()
}

/// The expected colours are those that Chromium shows.
#[test]
fn narrow_channels_are_stretched_and_missing_colours_are_black() {
    let pixels = |values: [u16; 2]| [values.map(u16::to_le_bytes).concat()];
    let mut skipping = [0; 256];
    skipping[..2].copy_from_slice(&[0x10_2030, 0x40_5060]);
    let mut one_used = bmp([2, 1], 8, 0, &skipping, &[vec![0, 1]]);
    one_used[46] = 1;
    let cases = [
        (bmp([2, 1], 16, 0, &[], &pixels([3, 24 << 10])), ["#000019", "#c50000"]),
        (bmp([2, 1], 16, 3, &[0xf800, 0x7e0, 0x1f, 0], &pixels([11 << 5, 0xffff])), ["#002d00", "#ffffff"]),
        (bmp([2, 1], 8, 1, &skipping, &[vec![1, 1, 0, 1]]), ["#405060", "#000000"]),
        (one_used, ["#102030", "#000000"]),
    ];
    for (file, colors) in cases {
        assert_eq!(first_row(&file), colors.map(|color| Some(color.to_owned())));
    }
}

#[test]
fn bad_files_are_undecodable_and_say_why() {
    let cut = |file: Vec<u8>| file[..file.len() - 2].to_vec();
    let cases = [
        (b"BM".to_vec(), "cut short"),
        (cut(bmp([1, 1], 24, 0, &[], &[vec![0; 3]])), "cut short"),
        (cut(bmp([1, 1], 16, 0, &[], &[vec![0; 2]])), "cut short"),
        (bmp([1, 1], 8, 1, &[0; 256], &[]), "cut short"),
        (bmp([1, 1], 7, 0, &[], &[]), "7"),
        (for_os2(&bmp([1, 1], 24, 4, &[], &[]), 64), "only OS/2"),
    ];
    for (file, reason) in cases {
        let error = parse(&file).unwrap_err();
        assert!(error.is_undecodable() && error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn a_file_too_large_to_hold_is_refused_from_its_header() {
    let error = parse(&bmp([16_000, 16_000], 8, 1, &[0; 256], &[vec![0, 1]])).unwrap_err();
    assert!(!error.is_undecodable() && error.to_string().contains("max_held_pixels"), "{error}");
}
