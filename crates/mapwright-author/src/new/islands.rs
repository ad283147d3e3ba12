//! The province image of a map that starts from nothing: a large island and a small one.

use mapwright_core::Color;
use mapwright_trace::{Error, Image, Layout, Limits};

use super::images::paint;

const WIDTH: u32 = 320;
const HEIGHT: u32 = 200;

/// The middle, the reach and the colour of each province.
const PROVINCES: [([i64; 2], i64, Color); 8] = [
    ([48, 100], 36, Color::new(0x3f, 0x7f, 0xc4)),
    ([88, 62], 40, Color::new(0x62, 0xb0, 0x8a)),
    ([90, 138], 42, Color::new(0xe0, 0xc2, 0x5a)),
    ([146, 66], 42, Color::new(0x9a, 0x9c, 0xb8)),
    ([148, 134], 44, Color::new(0xd9, 0x92, 0x6a)),
    ([186, 98], 34, Color::new(0x7c, 0x9a, 0x3c)),
    ([262, 84], 26, Color::new(0x8c, 0x6c, 0xb4)),
    ([282, 116], 27, Color::new(0xc8, 0x44, 0x3c)),
];

pub(super) fn image(limits: &Limits) -> Result<Image, Error> {
    let pixels = (0..HEIGHT).flat_map(|y| (0..WIDTH).flat_map(move |x| paint(color_at(x, y))));
    Image::from_pixels(&pixels.collect::<Vec<u8>>(), WIDTH, Layout::Rgba, limits)
}

/// A pixel belongs to the province that it lies deepest in.
fn color_at(x: u32, y: u32) -> Option<Color> {
    let depth = |&([across, down], reach, color): &([i64; 2], i64, Color)| {
        (reach.pow(2) - (i64::from(x) - across).pow(2) - (i64::from(y) - down).pow(2), color)
    };
    PROVINCES.iter().map(depth).max().filter(|&(depth, _)| depth > 0).map(|(_, color)| color)
}
