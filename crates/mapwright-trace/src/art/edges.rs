//! Whether an image's edges are hard or soft, and what ink lies in soft ones.

use std::collections::BTreeSet;

use super::census::{COMPACT, Census};
use super::lines::Ink;
use super::mixing::{distance, from_any, from_two, ingredients};
use super::sections::{Crossing, Sections, Stretch, percentile, sample};
use crate::Color;

/// Crossings whose colours are looked at.
const SAMPLES: usize = 600;
/// How far rounding, clipping and indexing move a blend.
const TOLERANCE: f32 = 14.0;
const MOST_INKS: usize = 4;

pub(super) struct Edges {
    /// Whether many have blends in them.
    pub(super) are_soft: bool,
    /// The usual width of what lies between two areas, lines included.
    pub(super) width: u32,
    /// The part of that which is clearly unlike both areas.
    pub(super) core: u32,
    /// The colours of lines. Where these are too fine to be pure anywhere, the strongest shade.
    pub(super) inks: Vec<Color>,
    /// Whether nearly all have a line in them.
    pub(super) are_lined: bool,
    /// The swatch that most lines have on both sides, as in line art.
    pub(super) paper: Option<u32>,
}

/// A crossing with thin colours in it.
struct Seam {
    sides: Vec<Color>,
    /// The colour in it that is least like a blend of the sides.
    odd: Color,
    oddness: f32,
    width: u32,
    steps: usize,
}

impl Seam {
    fn is_made_of(&self, inks: &[Color]) -> bool {
        self.oddness <= TOLERANCE || from_any(self.odd, &[&self.sides, inks].concat()) <= TOLERANCE
    }
}

impl Edges {
    /// Lossy compression leaves edges far wider than they look, and false colours in them.
    pub(super) fn is_lossy(&self) -> bool {
        self.width >= 3 * self.core + 4
    }

    /// `is_area` tells the swatches that are surely no blends.
    pub(super) fn new(
        census: &Census,
        sections: &Sections,
        lines: &[Ink],
        finds_inks: bool,
        is_area: impl Fn(u32) -> bool,
    ) -> Self {
        let mut widths = vec![None; census.swatches.len()];
        lines.iter().for_each(|ink| widths[ink.swatch as usize] = Some(ink.width));
        let mut crossings = sections.crossings(|Stretch { swatch, length }| match widths[swatch as usize] {
            Some(width) => census.swatch(swatch).side.min(length) > 8 * width,
            None => is_area(swatch),
        });
        let visible = crossings.iter().filter(|it| it.is_visible(census)).count();
        // The other crossings are hard edges between like colours, or lie within the grain of a compressed image.
        crossings.retain(|it| it.is_visible(census) || it.between.is_empty() && visible < 20);
        let sample = sample(Vec::from_iter(&crossings), SAMPLES);
        let seam = |crossing: &&Crossing| {
            let sides = ingredients(crossing.swatches().map(|swatch| census.swatch(swatch).color));
            let thin = crossing.between.iter().filter(|stretch| widths[stretch.swatch as usize].is_none());
            let colors = thin.filter_map(|stretch| census.swatch(stretch.swatch).color).take(64);
            let rated = colors.map(|color| (color, from_two(color, &sides)));
            let (odd, _) = rated.max_by(|a, b| a.1.total_cmp(&b.1))?;
            Some(Seam {
                oddness: from_any(odd, &sides),
                sides,
                odd,
                width: crossing.width(),
                steps: crossing.between.len(),
            })
        };
        let seams: Vec<Seam> = sample.iter().filter_map(seam).collect();

        let mut inks = main_inks(census, lines);
        while finds_inks && inks.len() < MOST_INKS {
            let Some(ink) = hidden_ink(&seams, &inks, sample.len()) else { break };
            inks.push(ink);
        }
        let mut blends: Vec<Color> =
            seams.iter().filter(|seam| seam.is_made_of(&inks)).map(|seam| seam.odd).collect();
        let share = blends.len() as f32 / sample.len().max(1) as f32;
        blends.sort_unstable();
        blends.dedup();
        // Half-transparent lines fit no ink, but only lines part most areas from each other.
        let narrow =
            seams.iter().filter(|seam| seam.width <= 12 * census.block + census.longer_side() / 100).count();
        // A short palette gives blends that fit nothing either, and uses each along many borders.
        let is_scattered =
            |it: &&Stretch| !census.is_solid(it.swatch) && census.swatch(it.swatch).elongation() > COMPACT;
        let scattered: Vec<u32> = sample
            .iter()
            .filter_map(|it| it.between.iter().rfind(is_scattered))
            .map(|it| it.swatch)
            .collect();
        let is_indexed = 6 * scattered.len() >= sample.len() && BTreeSet::from_iter(scattered).len() >= 4;
        let are_soft = is_indexed
            || share >= 0.15 && blends.len() >= 3
            || narrow >= 20 && 4 * narrow >= 3 * sample.len();
        let parted = || sample.iter().filter(|it| !it.between.is_empty() && (are_soft || !lines.is_empty()));
        let widest = (census.longer_side() / 20 + 8).min(100);
        let core = |crossing: &&Crossing| {
            let is_like = |it: &Stretch| {
                crossing.sides.iter().any(|side| census.are_alike(side.swatch, it.swatch, 24.0))
            };
            crossing
                .between
                .iter()
                .filter(|it| widths[it.swatch as usize].is_some() || !is_like(it))
                .map(|it| it.length)
                .sum()
        };
        let width = percentile(parted().map(|crossing| crossing.width()), 40).min(widest);
        let within: Vec<u32> =
            parted().map(|it| it.swatches()).filter(|[a, b]| a == b).map(|[a, _]| a).collect();
        let usual = percentile(within.iter().copied(), 50);
        let paper =
            (3 * within.iter().filter(|&&swatch| swatch == usual).count() > sample.len()).then_some(usual);
        let is_ink = |it: &Stretch| {
            census
                .swatch(it.swatch)
                .color
                .is_some_and(|color| inks.iter().any(|&ink| distance(color, ink) <= 64.0))
        };
        let are_lined =
            10 * sample.iter().filter(|it| it.between.iter().any(is_ink)).count() >= 7 * sample.len();
        Self {
            are_soft,
            are_lined,
            width,
            paper,
            core: percentile(parted().map(core).filter(|&core| core > 0), 40).min(widest),
            inks,
        }
    }
}

/// The distinct colours of the lines, the most used first.
fn main_inks(census: &Census, lines: &[Ink]) -> Vec<Color> {
    let mut swatches: Vec<_> = lines.iter().map(|ink| census.swatch(ink.swatch)).collect();
    swatches.sort_by_key(|swatch| std::cmp::Reverse(swatch.pixels));
    let mut inks = Vec::new();
    for color in swatches.into_iter().filter_map(|swatch| swatch.color) {
        if inks.len() < MOST_INKS && inks.iter().all(|&ink| distance(ink, color) > 48.0) {
            inks.push(color);
        }
    }
    inks
}

/// The colour whose blends account for the most seams that nothing else does, if those are many and of many shades.
fn hidden_ink(seams: &[Seam], inks: &[Color], crossings: usize) -> Option<Color> {
    let mut odd: Vec<&Seam> = seams.iter().filter(|seam| !seam.is_made_of(inks)).collect();
    // Compression smears the hues along an edge, by more the more they differ.
    odd.retain(|seam| {
        seam.oddness > TOLERANCE + distance(seam.sides[0], seam.sides[seam.sides.len() - 1]) / 6.0
    });
    odd.sort_by(|a, b| b.oddness.total_cmp(&a.oddness));
    let step = odd.len().div_ceil(200).max(1);
    let fits = |ink: Color| odd.iter().step_by(step).filter(move |seam| seam.is_made_of(&[ink]));
    let tried =
        odd.iter().step_by(odd.len().div_ceil(24).max(1)).map(|seam| (seam.odd, fits(seam.odd).count()));
    let (ink, count) = tried.min_by_key(|&(_, count)| std::cmp::Reverse(count))?;
    let shades: BTreeSet<Color> = fits(ink).map(|seam| seam.odd).collect();
    let is_graded = 2 * fits(ink).filter(|seam| seam.steps >= 5).count() > count;
    (8 * count * step >= crossings && (shades.len() >= 6 || is_graded)).then_some(ink)
}
