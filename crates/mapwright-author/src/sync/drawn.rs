//! Knowing a picture that mapwright drew by its pixels alone, whatever was painted then.

use std::collections::{HashMap, HashSet};

use mapwright_coilbox::Image;
use mapwright_core::Color;

use crate::new::images::{darker, sea, tint};

pub(super) type Rgba = [u8; 4];

/// The two colours in which a province is drawn: its inside, and its upper and left edges.
pub(super) fn shades(province: Color) -> [Rgba; 2] {
    [tint(province), darker(tint(province))]
}

/// Whether any province, or the sea, could have that pixel.
pub(super) fn is_shade(pixel: Rgba) -> bool {
    is_inside(pixel) || is_edge(pixel)
}

fn is_inside(pixel: Rgba) -> bool {
    let [least, most] = [0, 0xff_ffff].map(|color| tint(Color::from_u32(color)));
    pixel == sea() || (0..4).all(|channel| (least[channel]..=most[channel]).contains(&pixel[channel]))
}

fn is_edge(pixel: Rgba) -> bool {
    let [least, most] = [0, 0xff_ffff].map(|color| darker(tint(Color::from_u32(color))));
    let is_darkened = |channel: usize| pixel[channel].is_multiple_of(3) || channel == 3;
    pixel == darker(sea())
        || (0..4)
            .all(|channel| (least[channel]..=most[channel]).contains(&pixel[channel]) && is_darkened(channel))
}

/// Whether the picture is one that some province image gives, and has at least one of `provinces` in it.
///
/// A pixel is either like those above and left of it, or starts another province and is darker. A stroke of the
/// author's breaks that rule even if its colour was picked from the picture.
pub(super) fn is_untouched(picture: &Image, provinces: &[Color]) -> bool {
    let mut sharing: HashMap<Rgba, usize> = HashMap::new();
    provinces.iter().for_each(|&color| *sharing.entry(shades(color)[1]).or_default() += 1);
    let (width, mut edges) = (picture.size.width as usize, HashSet::new());
    let first = picture.pixels[0];
    let follows_rule = picture.pixels.chunks(width).enumerate().all(|(y, row)| {
        let above = y.checked_sub(1).map(|y| &picture.pixels[y * width..][..width]);
        row.iter().enumerate().all(|(x, &pixel)| {
            let before = [x.checked_sub(1).map(|x| row[x]), above.map(|above| above[x])];
            if before == [Some(pixel); 2] {
                return true;
            }
            if is_inside(pixel)
                && before.iter().flatten().all(|&other| other == pixel || other == darker(pixel))
            {
                return true;
            }
            // An edge parts two provinces, which are drawn alike only if their colours are nearly the same.
            let parts_two = before.iter().flatten().any(|&other| other != pixel && darker(other) != pixel)
                || before.iter().flatten().any(|&other| other == pixel)
                || sharing.get(&pixel).is_some_and(|&provinces| provinces > 1);
            edges.insert(pixel);
            (x, y) != (0, 0) && is_edge(pixel) && parts_two
        })
    });
    let shows =
        |&color: &Color| edges.contains(&shades(color)[1]) || provinces.len() <= 2 && first == tint(color);
    follows_rule && provinces.iter().any(shows)
}
