//! Sorting the colours that are not plainly provinces into those that were meant and those that blend an edge.

use std::collections::{HashMap, HashSet};

use super::{Entry, Table, beside};
use crate::blends::{Use, solid_colors, unlisted_uses};
use crate::grid::Grid;
use crate::{Color, Image, Options, Trace};

/// With this many provinces for each colour that looks like a blend, the image has hard edges.
const PROVINCES_PER_BLEND: usize = 100;

#[derive(Default)]
pub(super) struct Paint<'a> {
    /// Painted on purpose and not listed, in ascending order.
    pub(super) unlisted: Vec<Color>,
    /// In ascending order. Without a list these are provinces too.
    pub(super) blends: Vec<Color>,
    pub(super) blended_pixels: usize,
    pub(super) spare: HashMap<Color, Entry<'a>>,
}

impl<'a> Paint<'a> {
    pub(super) fn new(image: &Image, trace: &Trace, table: &'a dyn Table, options: &Options) -> Self {
        let grid = &image.grid;
        if options.colors.is_none() {
            let solid = solid_colors(grid);
            let thin: Vec<Use> = unlisted_uses(grid, &solid, options.background).collect();
            // On a hard-edged image, a thin province may happen to lie between its neighbours in colour.
            let blends = if is_soft(&thin, solid.len()) { with_ramps(grid, thin) } else { Vec::new() };
            return Self::of_blends(&blends);
        }
        if trace.unlisted().is_empty() && trace.soft_edge_pixels() == 0 {
            return Self::default();
        }
        let spare: HashMap<Color, Entry> = table.spare().into_iter().rev().collect();
        let mut meant: HashSet<Color> = solid_colors(grid).into_iter().chain(spare.keys().copied()).collect();
        // What soft edges leave over is wider than a blend.
        meant.extend(trace.unlisted().iter().filter(|_| options.edge_softness > 0).map(|patch| patch.color));

        let mut thin: Vec<Use> = unlisted_uses(grid, trace.colors(), options.background).collect();
        let mut unlisted: Vec<Color> = thin.iter().map(|used| used.color).collect();
        thin.retain(|used| !meant.contains(&used.color));
        let blends = match is_soft(&thin, trace.colors().len()) {
            true => with_ramps(grid, thin),
            false => thin.into_iter().filter(is_blended).collect(),
        };
        let paint = Self::of_blends(&blends);
        unlisted.retain(|color| paint.blends.binary_search(color).is_err());
        Self { unlisted, spare, ..paint }
    }

    fn of_blends(uses: &[Use]) -> Self {
        let blended_pixels = uses.iter().map(|used| used.pixels() as usize).sum();
        Self { blends: uses.iter().map(|used| used.color).collect(), blended_pixels, ..Self::default() }
    }
}

/// Whether a run's value is one of some colours in ascending order.
pub(super) fn is_among(value: u32, colors: &[Color]) -> bool {
    colors.binary_search_by_key(&value, |color| color.to_u32()).is_ok()
}

fn is_blended(used: &Use) -> bool {
    used.blended.pixels >= used.distinct.pixels
}

fn is_soft(thin: &[Use], provinces: usize) -> bool {
    thin.iter().filter(|used| is_blended(used)).count() * PROVINCES_PER_BLEND > provinces
}

/// The thin colours that are blends, or mostly lie beside other thin ones. Those are steps of a ramp whose ends
/// are out of reach or overshot, as a wide brush or a resize leaves them.
fn with_ramps(grid: &Grid, thin: Vec<Use>) -> Vec<Use> {
    let colors: Vec<Color> = thin.iter().map(|used| used.color).collect();
    let doubtful = thin.iter().filter(|used| !is_blended(used));
    let mut in_ramps: HashMap<u32, u32> = doubtful.map(|used| (used.color.to_u32(), 0)).collect();
    for (y, columns, value) in grid.painted() {
        if let Some(pixels) = in_ramps.get_mut(&value)
            && beside(grid, y, columns.clone(), false)
                .any(|(other, _)| other != value && is_among(other, &colors))
        {
            *pixels += columns.len() as u32;
        }
    }
    let is_blend =
        |used: &Use| in_ramps.get(&used.color.to_u32()).is_none_or(|&pixels| pixels > used.pixels() / 2);
    thin.into_iter().filter(is_blend).collect()
}
