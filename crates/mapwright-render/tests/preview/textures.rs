use mapwright_league::Package;
use mapwright_render::Preview;
use mapwright_source::Memory;
use mapwright_testkit::league::material::Material;
use mapwright_testkit::league::texture::{Format, Texture};
use mapwright_testkit::league::tiles::Tiles;

use crate::look::{self, pixels, within_margin};

const WHOLE: [f32; 4] = [0.0, 0.0, 1000.0, 1000.0];
const RED: [u8; 3] = [200, 0, 0];
const GREEN: [u8; 3] = [0, 200, 0];
const BLUE: [u8; 3] = [0, 0, 200];
const GREY: [u8; 3] = [100; 3];

/// Red and green over blue and a clear white.
fn quarters() -> Texture {
    let colors = [[200, 0, 0, 255], [0, 200, 0, 255], [0, 0, 200, 255], [200, 200, 200, 0]];
    Texture::new(Format::Bgra8, 32, 32, |x, y| colors[(x / 16 + y / 16 * 2) as usize])
}

/// Layers of ground from the top down, each with the times that its texture fits.
fn preview(layers: &[(Material, f32)], texture: &Texture) -> Preview {
    let mut tiles = Tiles::default();
    for ((material, times), depth) in layers.iter().zip(0_u8..) {
        tiles.add(material, WHOLE, -f32::from(depth), *times);
    }
    let grey = Texture::flat(Format::Bgra8, 1, 1, [100, 100, 100, 0]);
    let files =
        Memory::from_iter(tiles.files()).with("a.tex", texture.to_tex()).with("grey.tex", grey.to_tex());
    let package = Package::new(&files, &Default::default()).unwrap();
    let entry = package.entries().next().unwrap();
    Preview::textured_league(&entry.read().unwrap(), &package.assets(entry), &look::options()).unwrap()
}

#[track_caller]
fn assert_colors<const N: usize>(preview: &Preview, shares: [[f32; 2]; N], expected: [[u8; 3]; N]) {
    let pixel = pixels(preview);
    let found = shares.map(|share| pixel(within_margin(share)));
    let is_near = found.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 2);
    assert!(is_near, "{found:?} is not {expected:?}");
}

const QUARTERS: [[f32; 2]; 4] = [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]];

#[test]
fn a_texture_stands_upright_under_its_tint() {
    let tinted = Material { tint: Some([0.25, 0.5, 0.6]), ..Material::new("a.tex") };
    let preview = preview(&[(tinted, 1.0)], &quarters());
    assert_colors(&preview, QUARTERS, [[100, 0, 0], GREEN, [0, 0, 240], [100, 200, 240]]);
    assert!(preview.omissions().is_empty());
}

#[test]
fn what_lies_below_shows_through_a_cut_out_and_through_glass() {
    let over_grey = |top, texture| preview(&[(top, 1.0), (Material::new("grey.tex"), 1.0)], &texture);
    let leaves = Material { cutoff: Some(0.3), ..Material::new("a.tex") };
    assert_colors(&over_grey(leaves, quarters()), QUARTERS, [RED, GREEN, BLUE, GREY]);
    let glass = Material { blends: true, ..Material::new("a.tex") };
    let faint = Texture::flat(Format::Bgra8, 1, 1, [200, 0, 100, 64]);
    assert_colors(&over_grey(glass, faint), [[0.4, 0.3]], [[125, 75, 100]]);
}

#[test]
fn each_axis_wraps_in_its_own_way() {
    // In the second copy along each axis: its first half, and its second.
    let shares = [[0.62, 0.12], [0.88, 0.12], [0.12, 0.62], [0.12, 0.88]];
    let cases = [([0, 1], [RED, GREEN, BLUE, BLUE]), ([2, 0], [GREEN, RED, RED, BLUE])];
    for (address, expected) in cases {
        let preview = preview(&[(Material { address, ..Material::new("a.tex") }, 2.0)], &quarters());
        assert_colors(&preview, shares, expected);
    }
}

#[test]
fn the_level_that_is_read_suits_the_picture() {
    let mut texture = Texture::flat(Format::Bgra8, 64, 64, [0, 200, 0, 255]).with_levels();
    texture.levels[0].fill([200, 0, 0, 255]);
    for (times, color) in [(1.0, RED), (100.0, GREEN)] {
        assert_colors(&preview(&[(Material::new("a.tex"), times)], &texture), [[0.4, 0.3]], [color]);
    }
}

#[test]
fn a_missing_texture_leaves_its_tint_and_a_note() {
    let gone = Material { tint: Some([0.0, 0.0, 0.392]), ..Material::new("gone.tex") };
    let preview = preview(&[(gone, 1.0), (Material::new("a.tex"), 1.0)], &quarters());
    assert_colors(&preview, [[0.4, 0.3]], [BLUE]);
    let [note] = preview.omissions() else { panic!("one texture is missing") };
    assert!(note.contains("\"gone.tex\"") && note.contains("--game"));
}
