//! Telling paint that was meant from the blends that a soft brush or a resize leaves between two colours.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::grid::{Grid, NONE, within};
use crate::owners::{Palette, is_open};
use crate::{Color, Image, Pixel, Strip, Trace};

/// Pixels around a run in which to look for the colours that it blends.
const REACH: u32 = 3;
/// How far a channel of a blend may lie outside those of its ingredients.
const SLACK: i32 = 10;
/// How much the channels may disagree about the mixture. Blending in linear light makes it up to a half.
const SPREAD: f32 = 0.55;
/// Ingredients that are considered for one blend.
const INGREDIENTS: usize = 6;
/// The least area of a flat colour that fills no block of three by three pixels.
const THIN_AREA: u32 = 9;

/// How one unlisted colour is used.
pub(crate) struct Use {
    pub(crate) color: Color,
    /// Where it blends the colours around it.
    pub(crate) blended: Tally,
    /// Where it does not.
    pub(crate) distinct: Tally,
}

impl Use {
    pub(crate) fn pixels(&self) -> u32 {
        self.blended.pixels + self.distinct.pixels
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) first: Option<Pixel>,
    pub(crate) pixels: u32,
}

pub(crate) fn strips(image: &Image, trace: &Trace) -> Vec<Strip> {
    let mut patches: Vec<Color> = trace.unlisted().iter().map(|patch| patch.color).collect();
    patches.sort_unstable();
    let uses = unlisted_uses(&image.grid, trace.colors(), trace.background());
    let thin = uses.filter(|used| patches.binary_search(&used.color).is_err());
    let mut strips: Vec<Strip> = thin
        .filter(|used| used.distinct.pixels > used.blended.pixels)
        .filter_map(|Use { color, distinct, .. }| {
            Some(Strip { pixel: distinct.first?, color, pixels: distinct.pixels })
        })
        .collect();
    strips.sort_unstable_by_key(|strip| (Reverse(strip.pixels), strip.pixel));
    strips
}

pub(crate) fn flat_colors(image: &Image) -> Vec<Color> {
    let mut colors = solid_colors(&image.grid);
    let thin = unlisted_uses(&image.grid, &colors, None);
    colors.extend(
        thin.filter(|used| used.blended.pixels == 0 && used.distinct.pixels >= THIN_AREA)
            .map(|used| used.color),
    );
    colors.sort_unstable();
    colors
}

/// The colours that fill a block of three by three pixels somewhere.
pub(crate) fn solid_colors(grid: &Grid) -> Vec<Color> {
    let mut solid = std::collections::BTreeSet::new();
    for (y, columns, value) in grid.painted().filter(|(_, columns, _)| columns.len() >= 3) {
        let alike = |row, columns| {
            within(row, columns).filter(move |(span, other)| *other == value && span.len() >= 3)
        };
        if !solid.contains(&Color::from_u32(value))
            && alike(grid.row_above(y), columns)
                .any(|(span, _)| alike(grid.row(y + 1), span).next().is_some())
        {
            solid.insert(Color::from_u32(value));
        }
    }
    solid.into_iter().collect()
}

/// Sorts the pixels of each colour that is neither listed nor the background, in ascending order.
pub(crate) fn unlisted_uses(
    grid: &Grid,
    listed: &[Color],
    background: Option<Color>,
) -> impl Iterator<Item = Use> + use<> {
    let mut palette = Palette::new(listed, background);
    let mut uses = BTreeMap::<u32, [Tally; 2]>::new();
    let mut around = Vec::new();
    for (y, columns, value) in grid.painted() {
        if is_open(palette.owner(value)) {
            ingredients(grid, y, &columns, &mut palette, &mut around);
            let tally =
                &mut uses.entry(value).or_default()[usize::from(is_blend(Color::from_u32(value), &around))];
            tally.first.get_or_insert(Pixel { x: columns.start, y });
            tally.pixels += columns.len() as u32;
        }
    }
    uses.into_iter().map(|(color, [distinct, blended])| Use {
        color: Color::from_u32(color),
        blended,
        distinct,
    })
}

/// The listed colours near the middle of a run. Where it fades out, black and white count too.
fn ingredients(grid: &Grid, y: u32, columns: &Range<u32>, palette: &mut Palette, found: &mut Vec<Color>) {
    let near = |middle: u32, size: u32| middle.saturating_sub(REACH)..size.min(middle + REACH + 1);
    let columns = near(columns.start.midpoint(columns.end), grid.width);
    found.clear();
    for (_, value) in near(y, grid.height()).flat_map(|y| within(grid.row(y), columns.clone())) {
        let colors = if value == NONE {
            [Color::from_u32(0), Color::from_u32(0xff_ffff)]
        } else {
            [Color::from_u32(value); 2]
        };
        for color in colors {
            if found.len() < INGREDIENTS && !found.contains(&color) && !is_open(palette.owner(value)) {
                found.push(color);
            }
        }
    }
}

fn is_blend(color: Color, ingredients: &[Color]) -> bool {
    let channels = |color: Color| color.rgb().map(i32::from);
    let is_between = (0..3).all(|channel| {
        let mut values =
            ingredients.iter().map(|&ingredient| channels(ingredient)[channel] - channels(color)[channel]);
        values.clone().any(|value| value <= SLACK) && values.any(|value| value >= -SLACK)
    });
    let &[a, b] = ingredients else { return is_between };
    let (color, a, b) = (channels(color), channels(a), channels(b));
    let telling = (0..3).filter(|&channel| (b[channel] - a[channel]).abs() > 4 * SLACK);
    let shares =
        telling.map(|channel| (color[channel] - a[channel]) as f32 / (b[channel] - a[channel]) as f32);
    is_between && shares.clone().fold(0.0, f32::max) - shares.fold(1.0, f32::min) <= SPREAD
}
