//! How the new colours lie over the provinces of a picture in mapwright's tints.

use std::collections::HashMap;

use mapwright_trace::Pixel;

use super::colors;
use super::drawn::{Rgba, is_shade, shades};
use super::picture::{Fit, Picture};
use super::repaint::Repaint;

pub(super) struct Overlap {
    /// The pixels of each shade that no longer lie under a province of that shade.
    freed: HashMap<Rgba, u64>,
    /// For each new colour, the pixels of each shade under it.
    under: Vec<HashMap<Rgba, u64>>,
    totals: Vec<u64>,
}

impl Overlap {
    pub(super) fn new(repaint: &Repaint<'_>, picture: &Picture, fit: Fit) -> Self {
        let (trace, listed) = (&repaint.trace, colors(repaint.manifest));
        let new = repaint.new_colors().len();
        let mut overlap =
            Self { freed: HashMap::new(), under: vec![HashMap::new(); new], totals: vec![0; new] };
        let mut shown = Vec::new();
        for (y, run) in (0..trace.height()).flat_map(|y| trace.row(y).map(move |run| (y, run))) {
            let owner = run.owner.map(|owner| owner.index());
            let own = owner.and_then(|owner| listed.get(owner)).map(|&color| shades(color));
            let new = owner.and_then(|owner| owner.checked_sub(repaint.listed));
            shown.clear();
            shown.extend(run.columns.map(|x| picture.under(fit, trace, Pixel { x, y })));
            for stretch in shown.chunk_by(|a, b| a == b) {
                let (shade, pixels) = (stretch[0], stretch.len() as u64);
                // What the author painted over the picture says nothing either way.
                if let Some(new) = new.filter(|_| shade.is_none_or(is_shade)) {
                    overlap.totals[new] += pixels;
                }
                let is_freed = |shade: &Rgba| is_shade(*shade) && own.is_none_or(|own| !own.contains(shade));
                let Some(shade) = shade.filter(is_freed) else { continue };
                *overlap.freed.entry(shade).or_default() += pixels;
                if let Some(new) = new {
                    *overlap.under[new].entry(shade).or_default() += pixels;
                }
            }
        }
        overlap
    }

    /// The shade by which a province that is gone can be found: its inside, or its edge if it is all edge.
    pub(super) fn mark(&self, shades: [Rgba; 2]) -> Option<Rgba> {
        shades.into_iter().find(|shade| self.freed.contains_key(shade))
    }

    /// The shades under a new colour.
    pub(super) fn under(&self, new: usize) -> impl Iterator<Item = Rgba> {
        self.under[new].keys().copied()
    }

    /// The share of a new colour that lies on those shades, and the share that the two have of all that either covers.
    pub(super) fn shares(&self, [inside, edge]: [Rgba; 2], new: usize) -> [f64; 2] {
        let pixels = |counts: &HashMap<Rgba, u64>, shade| counts.get(&shade).copied().unwrap_or(0);
        let shared = pixels(&self.under[new], inside) + pixels(&self.under[new], edge);
        // Many provinces have edges of one shade, so those count only where there is nothing else to go by.
        let mark = self.mark([inside, edge]).unwrap_or(inside);
        let missed = pixels(&self.freed, mark) - pixels(&self.under[new], mark);
        [self.totals[new], self.totals[new] + missed].map(|all| shared as f64 / all.max(1) as f64)
    }
}
