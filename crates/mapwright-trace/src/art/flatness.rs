//! Tells a map from a photograph or a gradient, in which no provinces can be seen.

use super::census::Census;
use super::groups::Groups;
use super::layout::Layout;
use super::roles::Role;
use super::shapes::for_each_overlap;
use crate::grid::{Grid, NONE};

/// The least share of an image that is flat colour.
const FLAT: f32 = 0.35;

/// Whether most pixels differ from the one before, in an image that is too large to be worth a closer look.
pub(super) fn is_busy(image: &Grid) -> bool {
    image.runs.len() as u64 > (u64::from(image.width) * u64::from(image.height()) * 3 / 5).max(1 << 20)
}

/// Whether enough of the image is fills and lines to look further.
pub(super) fn has_fills(census: &Census, roles: &[Role]) -> bool {
    let is_tiny = census.longer_side() <= 64 && census.swatches.len() <= 32;
    let is_flat = |number: u32| match roles[number as usize] {
        Role::Noise => false,
        // Pixel art has thin provinces, but unlike dithering each is one patch, and more than a pixel.
        Role::Fill if !census.is_solid(number) || census.swatch(number).width() < 1.5 => {
            is_tiny || census.swatch(number).elongation() <= 16.0 && census.swatch(number).pixels > 1
        }
        _ => true,
    };
    let flat: u32 =
        census.iter().filter(|&(number, _)| is_flat(number)).map(|(_, swatch)| swatch.pixels).sum();
    flat as f32 >= FLAT * census.iter().map(|(_, swatch)| swatch.pixels).sum::<u32>() as f32
}

/// Whether the land is provinces, and not the few flat patches or the bands of a picture. At `least` that
/// share of it must be flat.
pub(super) fn has_provinces(
    census: &Census,
    layout: &Layout,
    groups: &Groups,
    is_sea: &[bool],
    least: f32,
) -> bool {
    is_like_the_image(census, layout, groups, is_sea, least) && !is_banded(census, layout, is_sea)
}

fn is_like_the_image(census: &Census, layout: &Layout, groups: &Groups, is_sea: &[bool], least: f32) -> bool {
    let (mut land, mut flat) = (0, 0);
    let color = |swatch: u32| census.swatch(swatch).color;
    for_each_overlap(&layout.grid, &census.grid, |area, swatch, pixels| {
        if area == NONE {
            land += pixels;
        } else if !is_sea[area as usize] {
            let own = layout.swatch(area);
            let is_same = own == swatch
                || color(own).zip(color(swatch)).is_some_and(|(a, b)| a.distance_squared(b) <= 3);
            (land, flat) = (land + pixels, flat + pixels * u32::from(is_same));
        }
    });
    // Whatever was drawn on one plain sheet enclosed nothing.
    let is_one_sheet =
        !is_sea.contains(&true) && groups.leaders.iter().all(|&leader| leader == groups.leaders[0]);
    flat as f32 >= if is_one_sheet { 0.99 } else { least } * land as f32
}

/// The steps of a gradient hardly differ, and those of a picture with few colours are ragged and recur.
fn is_banded(census: &Census, layout: &Layout, is_sea: &[bool]) -> bool {
    let mut pieces = vec![0; census.swatches.len()];
    layout.all().for_each(|area| pieces[layout.swatch(area) as usize] += 1);
    let (mut all, mut invisible, mut banded) = (0, 0, 0);
    for area in layout.all().filter(|&area| !is_sea[area as usize]) {
        let borders =
            || layout.neighbours[area as usize].iter().filter(|&&(other, _)| !is_sea[other as usize]);
        let steps = |most: f32| -> u64 {
            let is_step = |other| {
                let (a, b) = (layout.swatch(area), layout.swatch(other));
                a != b && census.are_alike(a, b, most)
            };
            borders().filter(|&&(other, _)| is_step(other)).map(|&(_, length)| u64::from(length)).sum()
        };
        let length: u64 = borders().map(|&(_, length)| u64::from(length)).sum();
        let raggedness = length.saturating_mul(length) / u64::from(layout.pixels(area));
        banded += match (pieces[layout.swatch(area) as usize] >= 4, raggedness) {
            (true, 80..) => length,
            (false, 80..) => steps(40.0),
            (true, _) => steps(12.0),
            (false, _) => 0,
        };
        (all, invisible) = (all + length, invisible + steps(3.5));
    }
    5 * banded > 2 * all || layout.areas.len() >= 32 && 100 * invisible > 85 * all
}
