//! Which unlisted colours are provinces.

use std::collections::HashSet;

use mapwright_core::Color;
use mapwright_trace::{Error, Image, Limits, Options, Pixel, Province, Trace};

use super::{PassedOver, Reason};

/// The squared distance within which the eye tells no two colours apart.
const ALIKE: u32 = 3 * 4 * 4;
/// The squared distance from one shade of a broad soft edge to the next.
const SHADE: u32 = 3 * 24 * 24;
/// Paint with this many pixels of its own on every side of one is no edge.
const DEEP: u32 = 4;
/// Pixels below which Coilbox takes a detached piece for a slip.
const CRUMB: u32 = 9;
/// Pixels around a small patch in which to look for what it may blend.
const REACH: u32 = 3;

/// The colours that are new provinces, and those that the author should hear were not. Blends are in neither.
///
/// How a colour is judged does not depend on which others are `known`, so a second sync finds no more.
pub(super) fn new_colors(
    image: &Image,
    known: &HashSet<Color>,
    limits: &Limits,
) -> Result<(Vec<Color>, Vec<PassedOver>), Error> {
    let flat: HashSet<Color> = image.flat_colors().into_iter().collect();
    let trace_of = |colors: Vec<Color>| Trace::new(image, &Options::default().with_colors(colors), limits);
    let mut solid: Vec<Color> = flat.union(known).copied().collect();
    solid.sort_unstable();
    // Only soft edges make too many pieces to trace, and they are no provinces.
    let trace = trace_of(image.colors()).or_else(|_| trace_of(solid))?;
    let mut touching = vec![Vec::new(); trace.colors().len()];
    for border in trace.borders() {
        let [a, b] = border.provinces.map(|province| province.index());
        touching[a].push((trace.colors()[b], border.length));
        touching[b].push((trace.colors()[a], border.length));
    }

    // Soft edges give more thin colours than there are provinces.
    let is_hard = trace.colors().len().saturating_sub(flat.len()) * 20 <= flat.len();
    let (mut new, mut passed_over, sea) = (Vec::new(), Vec::new(), sea(image));
    for ((&color, area), touching) in trace.colors().iter().zip(trace.provinces()).zip(&touching) {
        let Some(area) = area.as_ref().filter(|_| !known.contains(&color)) else { continue };
        let patch = Patch { image, color, area, touching };
        let is_blend = patch.is_halo(&flat, is_hard)
            || if flat.contains(&color) { patch.is_shade(&flat) } else { patch.is_blend(&flat, is_hard) };
        let reason = match () {
            _ if is_blend => continue,
            _ if sea == Some(color) => Reason::Sea,
            _ if patch.is_line() => Reason::Line,
            _ if area.pieces[0].pixels == 1 => Reason::Stray,
            _ => {
                new.push(color);
                continue;
            }
        };
        passed_over.push(PassedOver { color, pixel: [area.anchor.x, area.anchor.y], reason });
    }
    Ok((new, passed_over))
}

/// The colour of most of each of three edges of the image.
fn sea(image: &Image) -> Option<Color> {
    let (width, height) = (image.width(), image.height());
    let most = |mut colors: Vec<Option<Color>>| {
        colors.sort_unstable();
        let middle = *colors.get(colors.len() / 2)?;
        middle.filter(|_| colors.iter().filter(|&&color| color == middle).count() * 2 > colors.len())
    };
    let row = |y| most((0..width).map(|x| image.color_at(Pixel { x, y })).collect());
    let column = |x| most((0..height).map(|y| image.color_at(Pixel { x, y })).collect());
    let edges = [row(0), row(height.saturating_sub(1)), column(0), column(width.saturating_sub(1))];
    edges.into_iter().flatten().find(|&color| edges.iter().filter(|&&edge| edge == Some(color)).count() >= 3)
}

/// All the paint of one colour.
struct Patch<'a> {
    image: &'a Image,
    color: Color,
    area: &'a Province,
    /// The colours beside it, each with the length of the border.
    touching: &'a [(Color, u32)],
}

impl Patch<'_> {
    /// How many pixels of its own lie on every side of its deepest one, up to [`DEEP`].
    fn depth(&self) -> u32 {
        let Pixel { x, y } = self.area.anchor;
        let is_inside = |step: &u32| {
            [(x.wrapping_sub(*step), y), (x + step, y), (x, y.wrapping_sub(*step)), (x, y + step)]
                .into_iter()
                .all(|(x, y)| self.image.color_at(Pixel { x, y }) == Some(self.color))
        };
        (1..=DEEP).take_while(is_inside).count() as u32
    }

    /// The square of its main piece's diagonal, for each of its pixels: 2 for a square, and more the longer it is.
    fn stretch(&self) -> u64 {
        let main = &self.area.pieces[0];
        (u64::from(main.bounds.width).pow(2) + u64::from(main.bounds.height).pow(2)) / u64::from(main.pixels)
    }

    /// For flat paint: whether it is one band of a broad or enlarged soft edge.
    fn is_shade(&self, flat: &HashSet<Color>) -> bool {
        let is_scattered = self.area.pieces.len() >= 3;
        let near = self.touching.iter().map(|&(color, _)| color);
        let near = near.filter(|color| is_scattered || color.distance_squared(self.color) <= SHADE);
        let near: Vec<Color> = near.take(64).collect();
        let is_band = is_scattered || self.stretch() > 4 || near.iter().any(|color| !flat.contains(color));
        self.depth() < DEEP && is_band && is_between(self.color, &near)
    }

    /// The other colours near its deepest pixel.
    fn around(&self) -> Vec<Color> {
        let Pixel { x, y } = self.area.anchor;
        let near = |middle: u32| middle.saturating_sub(REACH)..=middle + REACH;
        let pixels = near(y).flat_map(|y| near(x).map(move |x| Pixel { x, y }));
        let mut around: Vec<Color> = pixels.filter_map(|pixel| self.image.color_at(pixel)).collect();
        around.retain(|&color| color != self.color);
        around.sort_unstable();
        around.dedup();
        around
    }

    /// Whether it is thin paint of the kinds that resizing leaves along an edge.
    fn is_halo(&self, flat: &HashSet<Color>, is_hard: bool) -> bool {
        let pieces = &self.area.pieces;
        let is_in_crumbs = pieces.len() >= 3 && pieces[0].pixels < CRUMB && !self.touching.is_empty();
        let is_fringe = !is_hard
            && (pieces.len() > 1 || self.stretch() > 4)
            && self.touching.iter().any(|(color, _)| color.distance_squared(self.color) <= SHADE);
        let is_among_blends = || self.around().iter().filter(|color| !flat.contains(color)).count() >= 3;
        self.depth() == 0 && (is_in_crumbs || is_fringe || is_among_blends())
    }

    /// For paint that is too thin to be flat.
    fn is_blend(&self, flat: &HashSet<Color>, is_hard: bool) -> bool {
        let around = self.around();
        let is_alone = self.area.pieces.len() == 1 && around.iter().all(|color| flat.contains(color));
        // A soft brush never leaves one block by itself.
        let is_meant = is_alone && (is_hard || self.area.pixels >= 3 && self.stretch() <= 2);
        let is_alike = |other: &Color| other.distance_squared(self.color) <= ALIKE;
        !is_meant && (around.iter().any(is_alike) || is_between(self.color, &around))
    }

    /// Whether it is long, lies along other paint, and is at most about four pixels wide.
    fn is_line(&self) -> bool {
        let shared: u64 = self.touching.iter().map(|&(_, length)| u64::from(length)).sum();
        let is_thin = shared * 11 >= u64::from(self.area.pixels) * 5 || shared > 0 && self.depth() <= 1;
        is_thin && self.stretch() >= 12
    }
}

/// Whether the colour is about a mixture of some two of the others.
fn is_between(color: Color, others: &[Color]) -> bool {
    let distance = |other: Color| f64::from(color.distance_squared(other)).sqrt();
    others.iter().enumerate().any(|(index, &a)| {
        // Mixing in linear light bends the way between two colours a little.
        others[..index]
            .iter()
            .any(|&b| distance(a) + distance(b) <= f64::from(a.distance_squared(b)).sqrt() * 1.04 + 1.0)
    })
}
