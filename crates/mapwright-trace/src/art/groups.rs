//! Decides which areas make one province: all those of a colour, or each on its own.

use super::census::{CLEAR, Census};
use super::gaps::Neck;
use super::layout::Layout;
use super::{Options, Unit, scraps};
use crate::owners::Sets;

/// Areas that are one province, or one part of the sea.
pub(super) struct Groups {
    /// For each area, the one that stands for its group.
    pub(super) leaders: Vec<u32>,
    /// For each swatch, whether each of its areas is a group.
    pub(super) is_split: Vec<bool>,
    /// Whether the caller said so of all.
    pub(super) is_by_area: bool,
}

impl Groups {
    /// `line` is the width of the lines that were dissolved.
    pub(super) fn new(
        census: &Census,
        layout: &Layout,
        necks: &[Neck],
        line: u32,
        options: &Options,
    ) -> Self {
        let unit = if options.colors.is_some() { Some(Unit::Color) } else { options.unit };
        let mut is_split = vec![unit == Some(Unit::Area); census.swatches.len()];
        is_split[CLEAR as usize] = false;
        let (typical, outside) =
            (layout.typical_pixels(layout.all()), layout.all().max_by_key(|&it| layout.frame[it as usize]));
        let is_large = |area: u32| layout.pixels(area) >= (typical / 20).max(4 * line * line);
        // A line that pinches a neck or touches an islet parts a colour too, but not for long.
        let is_parted = |area: u32| {
            layout.neighbours[area as usize].iter().any(|&(other, length)| {
                let least = layout.pixels(area).min(layout.pixels(other));
                layout.swatch(other) == layout.swatch(area)
                    && is_large(other)
                    && length >= (4 * line).max(least.isqrt() / 2)
            })
        };
        if unit != Some(Unit::Color) && line > 0 {
            for area in layout.all().filter(|&area| is_large(area) && is_parted(area)) {
                is_split[layout.swatch(area) as usize] = true;
            }
        }
        let outside =
            outside.filter(|&area| layout.pixels(area) / 2 > typical).map(|area| layout.swatch(area));
        if unit.is_none() && colors_are_reused(layout, outside) {
            (0..)
                .zip(&mut is_split)
                .filter(|&(swatch, _)| swatch != CLEAR)
                .for_each(|(_, split)| *split = true);
        }

        let mut firsts = vec![None; census.swatches.len()];
        let mut joined = Sets::new(layout.areas.len());
        for neck in necks {
            let [a, b] = neck.sides.map(|pixel| layout.grid.value_at(pixel));
            if layout.neighbours[a as usize].iter().any(|&(other, length)| other == b && length <= neck.width)
            {
                joined.join(a, b);
            }
        }
        let mut leaders: Vec<u32> = (layout.all().map(|area| (area, layout.swatch(area) as usize)))
            .map(
                |(area, swatch)| {
                    if is_split[swatch] { joined.root(area) } else { *firsts[swatch].get_or_insert(area) }
                },
            )
            .collect();
        let pocket =
            line.max(2 * census.block).pow(2).max(options.noise.map_or(0, |most| most.saturating_add(1)));
        let is_scrap = scraps::find(layout, |area| is_split[layout.swatch(area) as usize], pocket);
        let is_scrap = |area: u32| is_scrap[area as usize] && options.noise != Some(0);
        let mut scraps: Vec<u32> = layout.all().filter(|&area| is_scrap(area)).collect();
        scraps.sort_by_key(|&area| std::cmp::Reverse(layout.pixels(area)));
        for area in scraps {
            let hosts = layout.neighbours[area as usize]
                .iter()
                .filter(|&&(it, _)| (layout.pixels(it), area) > (layout.pixels(area), it));
            if let Some(&(host, _)) = hosts.max_by_key(|&&(host, length)| (!is_scrap(host), length)) {
                leaders[area as usize] = leaders[host as usize];
            }
        }
        Self { leaders, is_split, is_by_area: unit == Some(Unit::Area) }
    }
}

/// An atlas colours many countries with a few colours. Islands do not count, as a province may have many.
fn colors_are_reused(layout: &Layout, outside: Option<u32>) -> bool {
    let is_land = |area: u32| ![Some(CLEAR), outside].contains(&Some(layout.swatch(area)));
    let least = (layout.typical_pixels(layout.all().filter(|&area| is_land(area))) / 8).max(64);
    let has_neighbour = |area: u32| layout.neighbours[area as usize].iter().any(|&(other, _)| is_land(other));
    let large =
        layout.all().filter(|&area| is_land(area) && layout.pixels(area) >= least && has_neighbour(area));
    let mut swatches: Vec<u32> = large.map(|area| layout.swatch(area)).collect();
    let areas = swatches.len();
    swatches.sort_unstable();
    swatches.dedup();
    areas >= 8 && 2 * areas >= 5 * swatches.len()
}
