//! Colour profiles. What each does to a colour was measured in Chromium 156.

use std::io::Write;

use flate2::write::ZlibEncoder;
use image::{ImageEncoder, ImageFormat};
use mapwright_coilbox::{Limits, read, without_color_profile};
use mapwright_diagnostic::{Fix, apply_edits};
use moxcms::{ColorProfile, ToneReprCurve};
use serde_json::json;

use crate::fixture::{Fixture, grey, png};
use crate::formats::{after_pixels, before_pixels, chunk, decode, square, square_as, webp, with_segment};

const SRGB: [u32; 8] = [31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000];
const BLUE: [u8; 3] = [0x3f, 0x7f, 0xc4];

fn gama(gamma: u32) -> Vec<u8> {
    chunk(b"gAMA", &gamma.to_be_bytes())
}

fn chrm(points: [u32; 8]) -> Vec<u8> {
    chunk(b"cHRM", points.map(u32::to_be_bytes).as_flattened())
}

fn cicp(primaries: u8, transfer: u8) -> Vec<u8> {
    chunk(b"cICP", &[primaries, transfer, 0, 1])
}

fn srgb() -> Vec<u8> {
    chunk(b"sRGB", &[0])
}

fn iccp(profile: &[u8]) -> Vec<u8> {
    let mut data = ZlibEncoder::new(b"name\0\0".to_vec(), Default::default());
    data.write_all(profile).unwrap();
    chunk(b"iCCP", &data.finish().unwrap())
}

/// Without the tag that names the space by number, as most profiles are.
fn icc(mut profile: ColorProfile) -> Vec<u8> {
    profile.cicp = None;
    profile.encode().unwrap()
}

fn display_p3() -> Vec<u8> {
    icc(ColorProfile::new_display_p3())
}

/// A map of one province in that colour.
fn plain(rgb: [u8; 3], chunks: &[&[u8]]) -> Fixture {
    let color = format!("#{:02x}{:02x}{:02x}", rgb[0], rgb[1], rgb[2]);
    let image = png(6, png::ColorType::Rgb, &rgb.repeat(36), |_| {});
    Fixture::new()
        .set("provinces", json!([{ "name": "A", "color": color, "owner": "red", "capital": true }]))
        .set("warpath", json!({}))
        .file("picture.png", grey(6, 6))
        .file("provinces.png", before_pixels(&image, &chunks.concat()))
}

fn fixed(fixture: &Fixture, fix: &Fix) -> mapwright_source::Memory {
    let source = fixture.source();
    let edited =
        |name| apply_edits(source.get(name).unwrap(), fix.edits.iter().filter(|edit| edit.file == name));
    ["map.json", "provinces.png"]
        .into_iter()
        .fold(source.clone(), |files, name| files.with(name, edited(name).unwrap()))
}

/// Applies the finding's fix, which must leave a map without findings and with the same pixels.
#[track_caller]
fn assert_fixable(fixture: &Fixture, is_certain: bool) {
    let fix = &fixture.first().fixes[0];
    assert_eq!(fix.certain, is_certain);
    let files = fixed(fixture, fix);
    assert_eq!(read(&files, &Limits::default()).unwrap().report.findings, []);
    assert_eq!(
        decode(files.get("provinces.png").unwrap()),
        decode(fixture.files.get("provinces.png").unwrap())
    );
}

#[test]
fn chunks_that_move_the_paint_are_an_error_with_a_certain_fix() {
    let cases: &[(&[&[u8]], &str)] = &[
        (&[&gama(45455), &chrm(SRGB)], "#3d80c5"),
        (&[&gama(100_000)], "#88bbe3"),
        (&[&gama(43_181)], "#387bc3"),
        (&[&cicp(12, 13)], "#1e81ca"),
        (&[&cicp(1, 1)], "#3478c1"),
        (&[&cicp(9, 16)], "another colour"),
        (&[&iccp(&display_p3())], "#1e81ca"),
        // The first that can be used decides, wherever it stands.
        (&[&srgb(), &cicp(12, 13)], "#1e81ca"),
        (&[&srgb(), &iccp(&display_p3())], "#1e81ca"),
        (&[&cicp(2, 2), &iccp(b"damaged"), &gama(100_000)], "#88bbe3"),
        (&[&gama(100_000), &gama(45455)], "#88bbe3"),
    ];
    for (chunks, seen) in cases {
        let fixture = plain(BLUE, chunks);
        assert_eq!(fixture.errors(), ["color-profile"], "{seen}");
        assert!(fixture.first().message.contains(&format!("sees #3f7fc4 as {seen}")), "{}", fixture.first());
        assert_fixable(&fixture, true);
    }
}

#[test]
fn chunks_that_change_nothing_raise_nothing() {
    let mut bad_sum = gama(100_000);
    bad_sum[15] ^= 1;
    let mut tabulated = ColorProfile::new_srgb();
    let table = tabulated.red_trc.as_ref().unwrap().make_linear_evaluator().unwrap();
    let table = (0..26).map(|step| (table.evaluate_value(step as f32 / 25.0) * 65535.0) as u16);
    let table = Some(ToneReprCurve::Lut(table.collect()));
    (tabulated.red_trc, tabulated.green_trc, tabulated.blue_trc) = (table.clone(), table.clone(), table);
    let cases: &[&[&[u8]]] = &[
        &[&gama(45455)],
        &[&gama(43_182)],
        &[&gama(47_727)],
        &[&gama(0)],
        &[&bad_sum],
        &[&chrm([31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000])],
        &[&gama(100_000), &chrm([0; 8])],
        &[&gama(45455), &chrm(SRGB), &srgb()],
        &[&cicp(1, 13), &iccp(&display_p3())],
        &[&chunk(b"cICP", &[12, 13, 0, 0])],
        &[&chunk(b"PLTE", &[0; 3]), &cicp(12, 13)],
        &[&iccp(&icc(ColorProfile::new_srgb())), &gama(100_000)],
        &[&iccp(&icc(tabulated))],
        &[&iccp(&icc(ColorProfile::new_gray_with_gamma(1.0))), &gama(100_000)],
    ];
    for (number, chunks) in cases.iter().enumerate() {
        assert_eq!(plain(BLUE, chunks).codes(), [""; 0], "case {number}");
    }
    assert_eq!(
        Fixture::new().file("provinces.png", after_pixels(&square(), &gama(100_000))).codes(),
        [""; 0]
    );
}

#[test]
fn paint_that_stays_where_it_is_raises_nothing() {
    assert_eq!(plain([255, 0, 255], &[&gama(100_000)]).codes(), [""; 0]);
    assert_eq!(plain([90; 3], &[&cicp(12, 13)]).codes(), [""; 0]);
    assert_eq!(plain([90; 3], &[&gama(100_000)]).errors(), ["color-profile"]);
}

#[test]
fn a_grey_profile_moves_a_grey_image() {
    let image = png(6, png::ColorType::Grayscale, &[64; 36], |_| {});
    let profile = iccp(&icc(ColorProfile::new_gray_with_gamma(1.0)));
    let fixture = plain([64; 3], &[]).file("provinces.png", before_pixels(&image, &profile));
    assert!(fixture.first().message.contains("sees #404040 as #898989"), "{}", fixture.first());
}

#[test]
fn a_background_that_moves_is_an_error_unless_it_is_thin_enough_to_vanish() {
    let with_sea = |width: usize| {
        let row = [[255, 0, 0].repeat(6 - width), BLUE.repeat(width)].concat();
        let image = png(6, png::ColorType::Rgb, &row.repeat(6), |_| {});
        let image = before_pixels(&image, &gama(100_000));
        plain([255, 0, 0], &[]).set("background", "#3f7fc4").file("provinces.png", image)
    };
    assert_eq!(with_sea(3).errors(), ["color-profile"]);
    assert!(with_sea(1).errors().is_empty() && with_sea(1).codes().contains(&"color-profile"));
}

#[test]
fn a_profile_whose_effect_is_not_known_is_a_warning() {
    let mut lab = display_p3();
    lab[20..24].copy_from_slice(b"Lab ");
    for profile in [&b"damaged"[..], &display_p3()[..200], &lab] {
        let fixture = plain(BLUE, &[&iccp(profile)]);
        assert_eq!((fixture.codes(), fixture.errors()), (vec!["color-profile"], vec![]));
        assert_fixable(&fixture, true);
    }
}

#[test]
fn a_manifest_that_lists_the_moved_colours_is_accepted_and_not_fixed_unasked() {
    let fixture = plain(BLUE, &[&gama(45455), &chrm(SRGB)]).set("provinces/0/color", "#3d80c5");
    assert_eq!((fixture.codes(), fixture.errors()), (vec!["color-profile"], vec![]));
    assert_fixable(&fixture, false);
}

#[test]
fn a_webp_or_bmp_loses_its_profile_too() {
    let webp = webp(|encoder| encoder.set_icc_profile(display_p3()).unwrap());
    let (profile, pixels) = (display_p3(), [BLUE[2], BLUE[1], BLUE[0], 0].repeat(36));
    let mut header = [0; 34];
    header[2..7].copy_from_slice(&[138, 124, 6, 6, 1 | 32 << 16]);
    header[17] = u32::from_be_bytes(*b"MBED");
    header[31..33].copy_from_slice(&[124 + pixels.len() as u32, profile.len() as u32]);
    let bmp = [b"BM", header.map(u32::to_le_bytes).as_flattened(), &pixels, &profile].concat();

    for fixture in [Fixture::new().file("provinces.png", webp), plain(BLUE, &[]).file("provinces.png", bmp)] {
        assert_eq!(fixture.errors(), ["color-profile"]);
        assert_fixable(&fixture, true);
    }
}

#[test]
fn only_the_profile_leaves_a_file() {
    let (text, jpeg) = (chunk(b"tEXt", b"Author\0gAMA"), square_as(ImageFormat::Jpeg));
    let tagged = before_pixels(&square(), &[gama(1), chrm(SRGB), text.clone(), iccp(b"any")].concat());
    assert_eq!(without_color_profile(&after_pixels(&tagged, &cicp(12, 13))), before_pixels(&square(), &text));
    assert_eq!(
        without_color_profile(&with_segment(&jpeg, 0xe2, &[b"ICC_PROFILE\0\x01\x01", &display_p3()])),
        jpeg
    );
    assert_eq!(without_color_profile(&tagged[..40]), tagged[..40]);
}

#[test]
fn a_cicp_chunk_for_video_keeps_the_image_from_opening() {
    let finding = plain(BLUE, &[&chunk(b"cICP", &[1, 13, 1, 1])]).first();
    assert!(finding.code == "image-unreadable" && finding.message.contains("cICP"), "{finding}");
}

#[test]
fn a_manifest_with_both_moved_and_stored_colours_is_refused_and_not_fixed_unasked() {
    let image = png(6, png::ColorType::Rgb, &[BLUE.repeat(18), [200, 80, 40].repeat(18)].concat(), |_| {});
    let provinces = json!([
        { "name": "A", "color": "#3d80c5", "owner": "red", "capital": true },
        { "name": "B", "color": "#c85028" },
    ]);
    let fixture = plain(BLUE, &[])
        .set("provinces", provinces)
        .file("provinces.png", before_pixels(&image, &[gama(45455), chrm(SRGB)].concat()));
    assert_eq!(fixture.errors(), ["color-profile"]);
    assert!(fixture.first().message.contains("#c85028"));
    assert_fixable(&fixture, false);
}
