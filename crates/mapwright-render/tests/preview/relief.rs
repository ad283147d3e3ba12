//! The heightmap of a Coilbox map, as its preview shades it.

use mapwright_render::Preview;
use serde_json::json;

use crate::coilbox::{map, preview};
use crate::look::{self, pixels, texts};

fn raised(size: [u32; 2], scale: f64, color: impl Fn(u32, u32) -> [u8; 3]) -> Preview {
    let source = map(|map| {
        map["files"]["heightmap"] = json!("heights.png");
        map["heightScale"] = json!(scale);
    });
    preview(&source.with("heights.png", look::image(size, color)))
}

/// A cone around 240, 240 of the map, in a province that nobody tints.
fn hill(x: u32, y: u32) -> [u8; 3] {
    [(255.0 - 8.0 * (x as f32 - 48.0).hypot(y as f32 - 48.0) * 2.5) as u8; 3]
}

const SIZE: [u32; 2] = [129, 65];
/// The hill's top, its slopes towards and away from the light, and level ground.
const SPOTS: [[f32; 2]; 4] = [[237.0, 237.0], [215.0, 215.0], [265.0, 265.0], [240.0, 30.0]];

fn greens(preview: &Preview) -> [u8; 4] {
    let pixel = pixels(preview);
    SPOTS.map(|spot| pixel(spot)[1])
}

#[test]
fn a_hill_is_lit_from_the_top_left_and_low_ground_keeps_its_colour() {
    let [top, lit, shaded, level] = greens(&raised(SIZE, 40.0, hill));
    assert!(top > lit && lit > 160 && shaded < 110 && level == 128, "{top} {lit} {shaded} {level}");
}

#[test]
fn a_flipped_inverted_or_rescaled_heightmap_looks_different() {
    assert_eq!(greens(&raised(SIZE, 40.0, |x, y| hill(x, 64 - y)))[..3], [128; 3]);
    let [pit, .., plain] = greens(&raised(SIZE, 40.0, |x, y| hill(x, y).map(|level| !level)));
    assert!(plain > 200 && pit < 140, "{plain} {pit}");
    let contrast = |scale| {
        let [_, lit, shaded, _] = greens(&raised(SIZE, scale, hill));
        lit - shaded
    };
    assert!(contrast(4.0) < 25 && contrast(40.0) > 70);
    assert!(texts(&raised(SIZE, 40.0, hill), "Legend").iter().any(|key| key.text == "Height, 0 to 40 units"));
}

#[test]
fn only_the_red_channel_counts_and_any_size_is_stretched_over_the_map() {
    let tinted = raised(SIZE, 40.0, |x, y| [hill(x, y)[0], x as u8, 255]);
    assert_eq!(greens(&tinted), greens(&raised(SIZE, 40.0, hill)));
    let large = greens(&raised([1281, 257], 40.0, |x, y| hill((x + 5) / 10, (y + 2) / 4)));
    assert!(large[0] > 170 && large[2] < large[1] && large[3] == 128, "{large:?}");
    assert!(greens(&raised([1, 1], 40.0, |_, _| [255; 3])).iter().all(|&green| green > 200));
}

#[test]
fn a_gentle_slope_shows_no_terraces() {
    // Each step is as high as a cell is wide.
    let pixel = pixels(&raised([257, 129], 640.0, |x, _| [(64 - x / 4) as u8; 3]));
    let row = Vec::from_iter((200..240).map(|x| pixel([x as f32, 30.0])[1]));
    assert!(row.iter().max().unwrap() - row.iter().min().unwrap() <= 3, "{row:?}");
}

#[test]
fn owners_can_be_told_apart_on_the_highest_ground() {
    let pixel = pixels(&raised([2, 2], 40.0, |_, _| [255; 3]));
    let [west, east] = [80.0, 560.0].map(|x| pixel([x, 30.0]));
    assert!(west[2] > west[0] + 100 && east[0] > east[2] + 100, "{west:?} {east:?}");
}

#[test]
fn any_height_scale_is_drawn() {
    for scale in [1e-300, 1e30, 1e308] {
        let preview = raised(SIZE, scale, hill);
        assert!(texts(&preview, "Legend")[0].text.starts_with("Height, 0 to "));
        assert_eq!(pixels(&preview)([170.0, 10.0]), [128; 3], "{scale}");
    }
}

#[test]
fn a_heightmap_that_does_not_open_is_an_omission() {
    let source = map(|map| map["files"]["heightmap"] = json!("gone.png"));
    assert!(preview(&source).omissions()[0].starts_with("the relief is not drawn"));
}
