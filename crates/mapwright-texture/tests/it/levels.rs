use mapwright_testkit::league::texture::{DdsPixels, Format, Texture, dds_header, tex_header};
use mapwright_texture::{Error, Shape};

use crate::parse;

#[test]
fn each_level_of_any_size_is_found_in_both_containers() {
    let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
    for format in [Format::Bc1, Format::Bc3, Format::Bgra8] {
        for [width, height] in [[1, 1], [2, 7], [13, 5], [16, 16], [130, 3]] {
            let mut made = Texture::flat(format, width, height, [0; 4]).with_levels();
            for (level, pixels) in made.levels.iter_mut().enumerate() {
                pixels.iter_mut().zip(level..).for_each(|(pixel, at)| *pixel = colors[(level + at % 2) % 3]);
            }
            for file in [made.to_tex(), made.to_dds()] {
                let texture = parse(&file).unwrap();
                assert_eq!(texture.header().file_len(), Some(file.len() as u64));
                let levels = texture.header().levels;
                let all: Vec<_> = (0..levels).map(|level| texture.decode(level).unwrap().pixels).collect();
                assert_eq!(all, made.levels, "{}", texture.header());
                assert!(matches!(texture.decode(levels), Err(Error::NoLevel { .. })));
            }
        }
    }
}

#[test]
fn faces_and_slices_lie_one_below_another() {
    let greys = |file: &[u8], level| {
        let image = parse(file).unwrap().decode(level).unwrap();
        assert_eq!(image.pixels.len() as u32, image.width * image.height);
        image.pixels.iter().step_by(image.width as usize).map(|pixel| pixel[0]).collect::<Vec<_>>()
    };
    // Each face has two pixels, and then one.
    let cube = [dds_header([2, 1], 2, DdsPixels::Dxgi(61), true), (0..18).collect()].concat();
    assert_eq!(parse(&cube).unwrap().header().shape, Shape::Cube);
    assert_eq!([greys(&cube, 0), greys(&cube, 1)], [[0, 3, 6, 9, 12, 15], [2, 5, 8, 11, 14, 17]]);
    assert_eq!(parse(&cube).unwrap().decode_within(2).unwrap().height, 1);

    // Four slices of a pixel, then two, then one.
    let mut volume = [dds_header([1, 1], 3, DdsPixels::Dxgi(61), false), (0..7).collect()].concat();
    (volume[24], volume[132]) = (4, 4);
    assert_eq!([0, 1, 2].map(|level| greys(&volume, level)), [vec![0, 1, 2, 3], vec![4, 5], vec![6]]);
    let mut volume = [tex_header([1, 1], 20, true), (0..7).flat_map(|grey| [grey; 4]).collect()].concat();
    (volume[8], volume[10]) = (4, 3);
    assert_eq!([0, 1, 2].map(|level| greys(&volume, level)), [vec![3, 4, 5, 6], vec![1, 2], vec![0]]);
}

#[test]
fn a_cap_takes_the_stored_level_that_fits() {
    let mut made = Texture::flat(Format::Bgra8, 24, 6, [1; 4]).with_levels();
    made.levels[2].fill([2; 4]);
    let file = made.to_tex();
    let texture = parse(&file).unwrap();
    assert_eq!(texture.decode_within(11).unwrap().pixels, [[2; 4]; 6]);
    assert_eq!([0, 12, 24, u32::MAX].map(|side| texture.decode_within(side).unwrap().width), [1, 12, 24, 24]);
}

#[test]
fn a_single_level_is_scaled_down_without_dark_edges() {
    let paint = |x, y| match (x < 10, y < 6) {
        (true, true) => [255, 0, 0, 255],
        (false, true) if x % 2 == 0 => [0, 255, 0, 255],
        (false, true) => [0; 4],
        (_, false) => [0, 0, 255, 0],
    };
    let file = Texture::new(Format::Bgra8, 22, 13, paint).to_dds();
    let texture = parse(&file).unwrap();
    let image = texture.decode_within(11).unwrap();
    assert_eq!([image.width, image.height], texture.header().size_within(11));
    let expected = |at| match (at % 11 < 5, at / 11 < 3) {
        (true, true) => [255, 0, 0, 255],
        (false, true) => [0, 255, 0, 128],
        (_, false) => [0, 0, 255, 0],
    };
    assert_eq!(image.pixels, (0..66).map(expected).collect::<Vec<_>>());
    assert_eq!(texture.decode(0).unwrap().halved(), image);
}
