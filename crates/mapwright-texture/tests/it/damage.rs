use mapwright_testkit::league::texture::{DdsPixels, Format, Texture, dds_header, tex_header};
use mapwright_texture::{Error, Header, Limits};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::parse;

#[test]
fn damage_is_named() {
    let whole = Texture::flat(Format::Bc3, 128, 128, [9; 4]).to_tex();
    let huge = dds_header([u32::MAX; 2], 1, DdsPixels::Dxgi(2), false);
    let cases: [(&[u8], &str); 8] = [
        (&whole[..100], "it has 100 bytes of 16,396 (128 by 128 BC3 texture)"),
        (&whole[..7], "it has 7 bytes of the 12 that its header needs"),
        (&huge[..130], "it has 130 bytes of the 148 that its header needs"),
        (&huge, "its header gives an impossible size, 4294967295 by 4294967295 pixels"),
        (&tex_header([0, 4], 10, true), "its header gives an impossible size, 0 by 4 pixels"),
        (b"\x89PNG\r\n", "it is a PNG image, not a .tex or .dds texture"),
        (b"", "it is empty, not a .tex or .dds texture"),
        (b"TEXT", "it is not a .tex or .dds texture"),
    ];
    for (file, message) in cases {
        let error = parse(file).unwrap_err();
        assert_eq!((error.to_string().as_str(), error.is_damage()), (message, true));
    }
}

#[test]
fn an_unknown_format_is_not_damage() {
    let dds = |pixels| dds_header([4, 4], 1, pixels, false);
    let cases = [(tex_header([4, 4], 99, false), "99"), (dds(DdsPixels::Code(*b"UYVY")), "UYVY")];
    for (file, name) in cases {
        assert_eq!(Header::parse(&file).unwrap().file_len(), None);
        let error = parse(&file).unwrap().decode(0).unwrap_err();
        assert_eq!(error.to_string(), format!("its pixels are in format {name}, which cannot be decoded"));
        assert!(!error.is_damage());
    }
}

#[test]
fn the_limit_is_on_the_image_that_is_made() {
    let mut limits = Limits::default();
    limits.max_pixels = 64;
    let file = Texture::flat(Format::Bc1, 16, 16, [255; 4]).to_tex();
    let texture = mapwright_texture::Texture::parse(&file, &limits).unwrap();
    assert!(matches!(texture.decode(0), Err(error @ Error::Limit(_)) if !error.is_damage()));
    assert_eq!(texture.decode_within(8).unwrap().pixels, [[255; 4]; 64]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_blocks_under_any_header_decode_or_are_refused(
        size in [1..20_u32, 1..20],
        (byte, dxgi) in (0..23_u8, 0..100_u32),
        change in any::<(u8, u8)>(),
        noise in prop::collection::vec(any::<u8>(), 200),
    ) {
        for mut file in [tex_header(size, byte, true), dds_header(size, 3, DdsPixels::Dxgi(dxgi), false)] {
            file.extend(noise.repeat(50));
            file[usize::from(change.0)] = change.1;
            let Ok(texture) = parse(&file) else { continue };
            let levels = (0..texture.header().levels).map(|level| texture.decode(level));
            for image in levels.chain([texture.decode_within(3)]) {
                match image {
                    Ok(image) => prop_assert_eq!(image.pixels.len() as u32, image.width * image.height),
                    Err(error) => prop_assert!(matches!(error, Error::Undecodable(_))),
                }
            }
        }
    }
}
