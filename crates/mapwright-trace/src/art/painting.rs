//! Gives each province its colour in the clean image.

use std::collections::BTreeMap;

use super::groups::Groups;
use super::layout::Layout;
use super::roles::Drawing;
use super::spare_colors;
use crate::grid::NONE;
use crate::{Color, Patch};

#[derive(Default)]
pub(super) struct Painting {
    /// For each area, its colour or [`NONE`].
    pub(super) values: Vec<u32>,
    pub(super) colors: Vec<Color>,
    pub(super) shared: Vec<(Option<Color>, usize)>,
    pub(super) unlisted: Vec<Patch>,
}

impl Painting {
    /// A province keeps its colour unless it shares it. If `is_listed`, only the colours that are kept make provinces.
    pub(super) fn new(
        drawing: &Drawing,
        layout: &Layout,
        groups: &Groups,
        is_sea: &[bool],
        is_listed: bool,
    ) -> Self {
        let census = &drawing.census;
        let mut by_swatch = BTreeMap::<u32, (Vec<u32>, bool)>::new();
        for area in layout.all().filter(|&area| groups.leaders[area as usize] == area) {
            let (leaders, has_sea) = by_swatch.entry(layout.swatch(area)).or_default();
            if is_sea[area as usize] { *has_sea = true } else { leaders.push(area) }
        }
        let (mut painting, mut values, mut new) =
            (Self::default(), vec![NONE; layout.areas.len()], Vec::new());
        for (&swatch, (leaders, has_sea)) in &by_swatch {
            match (census.swatch(swatch).color, &leaders[..]) {
                (_, []) => {}
                _ if is_listed && !drawing.kept.contains(&swatch) => {
                    painting.unlisted.extend(census.swatch(swatch).patch())
                }
                (Some(color), &[leader]) if !has_sea => {
                    values[leader as usize] = color.to_u32();
                    painting.colors.push(color);
                }
                (color, _) => {
                    painting.shared.push((color, leaders.len()));
                    new.extend_from_slice(leaders);
                }
            }
        }
        painting.colors.sort_unstable();
        new.sort_unstable();
        let spare = spare_colors(by_swatch.keys().filter_map(|&swatch| census.swatch(swatch).color));
        for (leader, color) in new.into_iter().zip(spare) {
            values[leader as usize] = color.to_u32();
            painting.colors.push(color);
        }
        painting.values = groups.leaders.iter().map(|&leader| values[leader as usize]).collect();
        painting
    }
}
