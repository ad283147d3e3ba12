use mapwright_testkit::league::texture::DdsPixels::{self, Code, Dxgi, Masks};
use mapwright_testkit::league::texture::{dds_header, tex_header};

use crate::decode;

/// The first row of a block, or one pixel.
fn tex(format: u8, width: u32, data: &[u8]) -> Vec<[u8; 4]> {
    decode(tex_header([width, 1], format, false), data).pixels
}

fn dds(pixels: DdsPixels, width: u32, data: &[u8]) -> Vec<[u8; 4]> {
    decode(dds_header([width, 1], 0, pixels, false), data).pixels
}

/// Red to blue, and blue to red, with the indexes 0, 1, 2 and 3.
const FALLING: [u8; 8] = [0, 0xf8, 0x1f, 0, 0b1110_0100, 0, 0, 0];
const RISING: [u8; 8] = [0x1f, 0, 0, 0xf8, 0b1110_0100, 0, 0, 0];

/// A block of one channel with the indexes 0, 2, 6 and 7.
fn channel(a: u8, b: u8) -> [u8; 8] {
    [a, b, 0b1001_0000, 0b1111, 0, 0, 0, 0]
}

#[test]
fn bc1_has_four_colours_or_three_and_a_hole() {
    let four = [[255, 0, 0, 255], [0, 0, 255, 255], [170, 0, 85, 255], [85, 0, 170, 255]];
    assert_eq!([10, 11].map(|format| tex(format, 4, &FALLING)), [four; 2]);
    assert_eq!([Code(*b"DXT1"), Dxgi(71), Dxgi(72)].map(|pixels| dds(pixels, 4, &FALLING)), [four; 3]);
    assert_eq!(tex(10, 4, &RISING)[2..], [[128, 0, 128, 255], [0; 4]]);
}

#[test]
fn bc2_and_bc3_always_have_four_colours() {
    let sharp = [[0x50, 0xfa, 0, 0, 0, 0, 0, 0], RISING].concat();
    let expected = [[0, 0, 255, 0], [255, 0, 0, 85], [85, 0, 170, 170], [170, 0, 85, 255]];
    assert_eq!([Code(*b"DXT3"), Dxgi(74)].map(|pixels| dds(pixels, 4, &sharp)), [expected; 2]);

    let (six, four) = ([channel(210, 0), RISING].concat(), [channel(0, 200), RISING].concat());
    assert_eq!(tex(12, 4, &six), [[0, 0, 255, 210], [255, 0, 0, 180], [85, 0, 170, 60], [170, 0, 85, 30]]);
    assert_eq!(tex(12, 4, &four).iter().map(|pixel| pixel[3]).collect::<Vec<_>>(), [0, 40, 0, 255]);
    for pixels in [Code(*b"DXT5"), Dxgi(77), Dxgi(78)] {
        assert_eq!(dds(pixels, 4, &six), tex(12, 4, &six));
    }
}

#[test]
fn bc5_is_signed_in_a_tex() {
    let block = [channel(0x7f, 0x81), channel(0, 0)].concat();
    assert_eq!(
        tex(14, 4, &block),
        [[255, 128, 0, 255], [219, 128, 0, 255], [73, 0, 0, 255], [36, 255, 0, 255]]
    );
    assert_eq!(dds(Dxgi(84), 4, &block), tex(14, 4, &block));
    assert_eq!(dds(Code(*b"ATI2"), 1, &block), [[127, 0, 0, 255]]);
    assert_eq!(dds(Code(*b"ATI1"), 2, &channel(210, 0)), [[210, 210, 210, 255], [180, 180, 180, 255]]);
}

#[test]
fn bc7_gives_the_ends_of_a_mode_6_block() {
    let ends = [100_u128, 1, 50, 2, 25, 3, 127, 4].iter().rfold(0, |all, end| all << 7 | end);
    // The low bits of the ends are 1 and 0, and the second pixel has the last index.
    let block = (1 << 6 | ends << 7 | 1 << 63 | 15 << 68).to_le_bytes();
    let expected = [[201, 101, 51, 255], [2, 4, 6, 8]];
    assert_eq!([tex(13, 2, &block), dds(Dxgi(98), 2, &block), dds(Dxgi(99), 2, &block)], [expected; 3]);
}

#[test]
fn etc_adds_its_modifiers_to_a_colour_and_an_alpha() {
    let color = [0x88, 0x44, 0x22, 0, 0, 0, 0, 0];
    assert_eq!(tex(1, 1, &color), [[0x8a, 0x46, 0x24, 255]]);
    // Each column of alpha has 12 bits. Indexes 7, 4, 0 and 3 of the first table add 14, 2, -3 and -15.
    let block = [[100, 0x10, 0xe0, 0x08, 0, 0, 0x06, 0], color].concat();
    assert_eq!(tex(2, 4, &block), [114, 102, 97, 85].map(|alpha| [0x8a, 0x46, 0x24, alpha]));
}

#[test]
fn masks_place_and_stretch_each_channel() {
    assert_eq!(tex(20, 1, &[1, 2, 3, 4]), [[3, 2, 1, 4]]);
    let cases: [(DdsPixels, &[u8], [u8; 4]); 10] = [
        (Masks(0x41, 32, [0xff, 0xff00, 0xff_0000, 0xff00_0000]), &[1, 2, 3, 4], [1, 2, 3, 4]),
        (Masks(0x40, 32, [0xff_0000, 0xff00, 0xff, 0xff00_0000]), &[1, 2, 3, 4], [3, 2, 1, 255]),
        (Masks(0x40, 24, [0xff_0000, 0xff00, 0xff, 0]), &[1, 2, 3], [3, 2, 1, 255]),
        (Masks(0x40, 16, [0xf800, 0x7e0, 0x1f, 0]), &[0x10, 0xf8], [255, 0, 132, 255]),
        (Masks(0x41, 16, [0xf00, 0xf0, 0xf, 0xf000]), &[0x21, 0x43], [51, 34, 17, 68]),
        (Masks(0x2_0000, 8, [0xff, 0, 0, 0]), &[9], [9, 9, 9, 255]),
        (Masks(0x2_0001, 16, [0xff, 0xff, 0xff, 0xff00_0000]), &[9, 7], [9, 9, 9, 7]),
        (Masks(0x2, 8, [0, 0, 0, 0xff]), &[9], [0, 0, 0, 9]),
        (Dxgi(28), &[1, 2, 3, 4], [1, 2, 3, 4]),
        (Dxgi(87), &[1, 2, 3, 4], [3, 2, 1, 4]),
    ];
    for (pixels, data, expected) in cases {
        assert_eq!(dds(pixels, 1, data), [expected], "{pixels:?}");
    }
}

#[test]
fn wide_channels_are_clamped_and_rounded() {
    let halves = [0x3800_u16, 0x3c00, 0xbc00, 0x4400, 0x7c00, 0x7e00, 1, 0x3400].map(u16::to_le_bytes);
    let floats = [0.5, 1.0, -1.0, 4.0, f32::INFINITY, f32::NAN, 1e-8, 0.25].map(f32::to_le_bytes);
    let expected = [[128, 255, 0, 255], [255, 0, 0, 64]];
    assert_eq!([tex(21, 2, halves.as_flattened()), tex(22, 2, floats.as_flattened())], [expected; 2]);
    assert_eq!(
        [dds(Dxgi(10), 2, halves.as_flattened()), dds(Dxgi(2), 2, floats.as_flattened())],
        [expected; 2]
    );
    let whole = [0, 0x8000_u16, 0xffff, 0x101].map(u16::to_le_bytes);
    assert_eq!(dds(Code([36, 0, 0, 0]), 1, whole.as_flattened()), [[0, 128, 255, 1]]);
}

#[cfg(feature = "png")]
#[test]
fn a_png_has_alpha_only_if_a_pixel_needs_it() {
    for (block, samples) in [(FALLING, 3), (RISING, 4)] {
        let image = decode(tex_header([4, 3], 10, false), &block);
        let mut reader = png::Decoder::new(std::io::Cursor::new(image.to_png())).read_info().unwrap();
        let mut read = vec![0; reader.output_buffer_size().unwrap()];
        assert_eq!(reader.next_frame(&mut read).unwrap().width, 4);
        assert_eq!(
            read,
            image.pixels.iter().flat_map(|pixel| &pixel[..samples]).copied().collect::<Vec<_>>()
        );
    }
}
