//! Images that the game shows otherwise than they are stored: turned by EXIF data, or animated.

use image::{ImageEncoder, ImageFormat};
use mapwright_coilbox::{Image, Limits};
use mapwright_source::Memory;

use crate::fixture::{Fixture, grey, png};
use crate::formats::{
    after_pixels, before_pixels, chunk, decode, exif, square, square_as, webp, with_segment,
};

fn turned(png: &[u8], orientation: u8) -> Vec<u8> {
    before_pixels(png, &chunk(b"eXIf", &exif(orientation)))
}

fn reds(bytes: &[u8]) -> Vec<u8> {
    decode(bytes).pixels.iter().map(|pixel| pixel[0]).collect()
}

/// A grey animation of 3 by 2 pixels that hides an image of 9s. Its first frame is 1 and 2, at the bottom right.
fn animation() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 2);
    encoder.set_animated(1, 0).and_then(|()| encoder.set_sep_def_img(true)).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[9; 6]).unwrap();
    writer.set_frame_dimension(2, 1).and_then(|()| writer.set_frame_position(1, 1)).unwrap();
    writer.write_image_data(&[1, 2]).unwrap();
    writer.finish().unwrap();
    bytes
}

#[test]
fn each_orientation_puts_the_pixels_where_the_game_does() {
    let stored = png(3, png::ColorType::Grayscale, &[1, 2, 3, 4, 5, 6], |_| {});
    let shown = [
        (3, [1, 2, 3, 4, 5, 6]),
        (3, [3, 2, 1, 6, 5, 4]),
        (3, [6, 5, 4, 3, 2, 1]),
        (3, [4, 5, 6, 1, 2, 3]),
        (2, [1, 4, 2, 5, 3, 6]),
        (2, [4, 1, 5, 2, 6, 3]),
        (2, [6, 3, 5, 2, 4, 1]),
        (2, [3, 6, 2, 5, 1, 4]),
        (3, [1, 2, 3, 4, 5, 6]),
    ];
    for (orientation, (width, pixels)) in (1..).zip(shown) {
        let file = turned(&stored, orientation);
        assert_eq!((decode(&file).size.width, reds(&file)), (width, pixels.to_vec()), "{orientation}");
    }
}

#[test]
fn a_picture_that_is_turned_away_does_not_fit_and_one_that_is_turned_upright_does() {
    let jpeg = with_segment(&square_as(ImageFormat::Jpeg), 0xe1, &[b"Exif\0\0", &exif(6)]);
    for picture in [turned(&square(), 6), jpeg] {
        let finding = Fixture::new().file("picture.png", picture).first();
        assert_eq!(finding.code, "size-mismatch");
        assert!(finding.message.contains("is 12 by 18 once its EXIF orientation"), "{finding}");
    }
    assert_eq!(Fixture::new().file("picture.png", turned(&grey(12, 18), 6)).codes(), [""; 0]);
}

#[test]
fn an_orientation_that_the_game_passes_over_turns_nothing() {
    let late = after_pixels(&square(), &chunk(b"eXIf", &exif(6)));
    let webp = webp(|encoder| encoder.set_exif_metadata(exif(6)).unwrap());
    let second = with_segment(&square_as(ImageFormat::Jpeg), 0xe1, &[b"Exif\0\0", &exif(6)]);
    let second = with_segment(&second, 0xe1, &[b"Exif\0\0", &exif(1)]);
    for picture in [late, webp, second] {
        assert_eq!(Fixture::new().file("picture.png", picture).codes(), [""; 0]);
    }
}

#[test]
fn the_ground_follows_a_turned_heightmap() {
    let slope = png(2, png::ColorType::Grayscale, &[0, 255], |_| {});
    let fixture = Fixture::new().set("files/heightmap", "h.png").file("h.png", turned(&slope, 6));
    let terrain = fixture.map().terrain(&fixture.source(), &Limits::default()).unwrap();
    assert_eq!(terrain.vertices().map(|(_, height)| height).collect::<Vec<_>>(), [0.0, 0.0, 9.0, 9.0]);
}

#[test]
fn an_animation_shows_its_first_frame_and_not_its_hidden_image() {
    let clear = [0; 4];
    assert_eq!(decode(&animation()).pixels, [clear, clear, clear, clear, [1, 1, 1, 255], [2, 2, 2, 255]]);
}

#[test]
fn the_province_image_is_traced_as_it_is_shown() {
    let stored = decode(&turned(&square(), 8)).pixels.concat();
    let sideways = png(12, png::ColorType::Rgba, &stored, |_| {});

    let mut animation = Vec::new();
    let mut encoder = png::Encoder::new(&mut animation, 18, 12);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(1, 0).and_then(|()| encoder.set_sep_def_img(true)).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[255; 18 * 12 * 4]).unwrap();
    writer.write_image_data(&decode(&square()).pixels.concat()).and_then(|()| writer.finish()).unwrap();

    for provinces in [turned(&sideways, 6), animation] {
        assert_eq!(Fixture::new().file("provinces.png", provinces).details(), Fixture::new().details());
    }
    let finding = Fixture::new().file("provinces.png", turned(&square(), 6)).first();
    assert!(finding.message.contains("is 12 by 18 pixels once its EXIF"), "{finding}");
    assert!(finding.help.contains("provinces.png"), "{finding}");
}

#[test]
fn a_plain_file_needs_no_metadata_to_look_the_same() {
    let plain = |bytes: &[u8]| {
        Image::read_plain_file(&Memory::new().with("image", bytes), "image", &Limits::default()).unwrap()
    };
    let photograph =
        |orientation| with_segment(&square_as(ImageFormat::Jpeg), 0xe1, &[b"Exif\0\0", &exif(orientation)]);
    for file in [turned(&square(), 7), animation(), photograph(3), square_as(ImageFormat::WebP)] {
        let plain = plain(&file);
        assert_eq!(decode(&plain).pixels, decode(&file).pixels);
        assert!(
            plain.starts_with(b"\x89PNG") && !plain.windows(4).any(|kind| matches!(kind, b"eXIf" | b"acTL"))
        );
    }
    for file in [square(), photograph(1)] {
        assert_eq!(plain(&file), file);
    }
}
