//! Parts of an image for a drawing: squares of pixels, and the outlines of unlisted paint.

use std::io::Write;

use flate2::write::ZlibEncoder;
use mapwright_coilbox::{Error, Image, Limits, PixelSize};
use mapwright_source::Memory;

use crate::fixture::{Fixture, png};

const SIZE: PixelSize = PixelSize { width: 19, height: 11 };

/// Every pixel has a grey of its own.
fn grey_at(x: u32, y: u32) -> u8 {
    (1 + y * SIZE.width + x) as u8
}

fn plain() -> Vec<u8> {
    let rows = (0..SIZE.height).flat_map(|y| (0..SIZE.width).map(move |x| grey_at(x, y)));
    png(SIZE.width, png::ColorType::Grayscale, &rows.collect::<Vec<_>>(), |_| {})
}

fn interlaced() -> Vec<u8> {
    let mut rows = ZlibEncoder::new(Vec::new(), Default::default());
    let passes =
        [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)];
    for (left, top, across, down) in passes {
        for y in (top..SIZE.height).step_by(down) {
            let row = (left..SIZE.width).step_by(across).map(|x| grey_at(x, y));
            rows.write_all(&[0].into_iter().chain(row).collect::<Vec<_>>()).unwrap();
        }
    }
    let (mut info, mut bytes) = (png::Info::with_size(SIZE.width, SIZE.height), Vec::new());
    info.interlaced = true;
    let encoder = png::Encoder::with_info(&mut bytes, info).unwrap();
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &rows.finish().unwrap()).unwrap();
    bytes
}

fn squares(file: &[u8], centres: &[[u32; 2]], radius: u32) -> Result<(Image, PixelSize), Error> {
    Image::read_squares(&Memory::new().with("image", file), "image", centres, radius, &Limits::default())
}

#[test]
fn squares_come_in_the_order_given_and_are_clear_outside_the_image() {
    let centres = [[9, 5], [0, 0], [18, 10], [9, 5], [10, 4], [20, 3], [3, 12], [u32::MAX; 2]];
    for (file, radius) in [plain(), interlaced()].iter().flat_map(|file| [0, 2, 12].map(|it| (file, it))) {
        let around = |centre: u32| (-radius..=radius).map(move |step| centre.checked_add_signed(step));
        let pixel = |x: Option<u32>, y: Option<u32>| match x.zip(y) {
            Some((x, y)) if x < SIZE.width && y < SIZE.height => {
                [grey_at(x, y), grey_at(x, y), grey_at(x, y), 255]
            }
            _ => [0; 4],
        };
        let square = |&[x, y]: &[u32; 2]| around(y).flat_map(move |y| around(x).map(move |x| pixel(x, y)));
        let (image, whole) = squares(file, &centres, radius as u32).unwrap();
        let side = 2 * radius as u32 + 1;
        assert_eq!((image.size, whole), (PixelSize { width: side, height: 8 * side }, SIZE));
        assert_eq!(image.pixels, centres.iter().flat_map(square).collect::<Vec<_>>());
    }
}

#[test]
fn no_centres_give_a_clear_square_and_a_huge_radius_passes_a_limit() {
    assert_eq!(squares(&plain(), &[], 1).unwrap().0.pixels, [[0; 4]; 9]);
    assert!(matches!(squares(&plain(), &[[0, 0]; 3], u32::MAX), Err(Error::Limit(_))));
}

#[test]
fn unlisted_colours_are_traced_after_the_listed_ones() {
    let traced = |fixture: &Fixture, most| {
        fixture.read().layout().unwrap().trace_unlisted(&fixture.source(), most, &Limits::default()).unwrap()
    };
    assert_eq!(traced(&Fixture::new(), 5), None);

    let fixture = Fixture::new().set("background", "#0000fe").paint("ab.x.x.y cd...... ......e.", &[]);
    let added = |most| {
        let trace = traced(&fixture, most).unwrap();
        assert_eq!(trace.colors()[..4], *fixture.read().layout().unwrap().trace().unwrap().colors());
        let added = trace.colors().iter().zip(trace.provinces()).skip(4);
        let added = added.map(|(color, it)| format!("{color} in {}", it.as_ref().unwrap().pieces.len()));
        (added.collect::<Vec<_>>().join(", "), trace.unlisted().len())
    };
    assert_eq!(added(1), ("#0000ff in 2".to_owned(), 1));
    assert_eq!(added(9), ("#0000ff in 2, #78000f in 1".to_owned(), 0));
}
