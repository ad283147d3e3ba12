//! Finds the colours of a table in an image in which indexing or compression has moved them a little.

use std::collections::{HashMap, HashSet};

use super::census::Census;
use super::mixing::distance;
use super::shapes::mapped;
use crate::Color;
use crate::grid::Grid;

const NEAR: f32 = 8.0;
/// Bounds the search, which tries each missing colour against each of these.
const MOST_FILLS: usize = 2000;

/// The image with each listed colour that fills nothing in place of the fill that is like it. `None` if none is.
pub(super) fn restore(image: &Grid, census: &Census, listed: &[Color]) -> Option<Grid> {
    let known: HashSet<Color> = listed.iter().copied().collect();
    let solid = census.iter().filter(|&(number, _)| census.is_solid(number));
    let mut fills: Vec<(u32, Color)> =
        solid.filter_map(|(_, swatch)| Some((swatch.pixels, swatch.color?))).collect();
    fills.retain(|(_, color)| !known.contains(color));
    fills.sort_unstable_by(|a, b| b.cmp(a));
    fills.truncate(MOST_FILLS);

    let mut moved = HashMap::new();
    for &color in listed {
        let own = census.find(color).map_or(0, |number| census.swatch(number).pixels);
        let like = fills
            .iter()
            .take_while(|&&(pixels, _)| pixels / 4 > own)
            .find(|&&(_, fill)| distance(fill, color) <= NEAR);
        if let Some(&(_, fill)) = like {
            let taken = moved.entry(fill.to_u32()).or_insert(color);
            *taken = std::cmp::min_by_key(*taken, color, |it| it.distance_squared(fill));
        }
    }
    (!moved.is_empty())
        .then(|| mapped(image, |value| moved.get(&value).map_or(value, |color| color.to_u32())))
}
