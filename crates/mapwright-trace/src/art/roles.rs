//! Sorts the colours of an image into fills, lines and noise.

use std::collections::HashSet;

use super::Options;
use super::census::{self, CLEAR, Census};
use super::edges::Edges;
use super::lines::{self, Ink};
use super::sections::Sections;
use super::{gradients, listed, noise};
use crate::grid::Grid;

/// What a colour is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Not judged yet.
    Unknown,
    /// Land or sea.
    Fill,
    Line,
    Noise,
    /// A colour that cannot be told from that swatch, beside which it lies.
    Shade(u32),
}

/// An image whose colours are sorted.
pub(super) struct Drawing {
    pub(super) census: Census,
    pub(super) lines: Vec<Ink>,
    pub(super) edges: Edges,
    /// For each swatch.
    pub(super) roles: Vec<Role>,
    /// The swatches that the caller has called provinces.
    pub(super) kept: HashSet<u32>,
}

impl Drawing {
    pub(super) fn new(image: &Grid, options: &Options) -> Self {
        let block = census::block(image);
        // Blocks matter only where they are enlarged blends. Otherwise each may be a province.
        let enlarged = (block > 1).then(|| Self::with_block(image, block, options));
        let drawing =
            enlarged.filter(|it| it.edges.are_soft).unwrap_or_else(|| Self::with_block(image, 1, options));
        let listed = options.colors.as_ref().filter(|_| drawing.edges.are_soft);
        match listed.and_then(|colors| listed::restore(image, &drawing.census, colors)) {
            Some(image) => Self::with_block(&image, drawing.census.block, options),
            None => drawing,
        }
    }

    fn with_block(image: &Grid, block: u32, options: &Options) -> Self {
        let census = Census::new(image, block);
        let sections = Sections::new(&census.grid);
        let kept: HashSet<u32> = census.find_all(options.provinces()).collect();
        let lines: Vec<Ink> = match &options.lines {
            Some(colors) => census
                .find_all(colors.iter().copied())
                .map(|it| Ink::measure(it, &census, &sections))
                .collect(),
            None => lines::find(&census, &sections, |swatch| !kept.contains(&swatch)),
        };
        let mut known = vec![Role::Unknown; census.swatches.len()];
        let seas = census.find_all(options.background.iter().flatten().copied());
        kept.iter()
            .copied()
            .chain(seas)
            .chain([CLEAR])
            .for_each(|swatch| known[swatch as usize] = Role::Fill);
        lines.iter().for_each(|ink| known[ink.swatch as usize] = Role::Line);

        if options.noise != Some(0) {
            gradients::join(&census, &mut known);
        }

        let judge = |is_area: &dyn Fn(u32) -> bool| {
            let edges = Edges::new(&census, &sections, &lines, options.lines.is_none(), is_area);
            let roles = noise::judge(&census, &edges, &known, options.noise);
            (edges, roles)
        };
        // Wide blends make bands that pass for areas at first. Without them, the edges show their true width.
        let seems_area = |number: u32| census.is_solid(number) && !census.is_band(number);
        let (mut edges, mut roles) = judge(&seems_area);
        let is_area = |number: u32| census.is_solid(number) && roles[number as usize] != Role::Noise;
        if edges.are_soft && census.iter().any(|(number, _)| is_area(number) != seems_area(number)) {
            (edges, roles) = judge(&is_area);
        }
        Self { census, lines, edges, roles, kept }
    }

    pub(super) fn role(&self, swatch: u32) -> Role {
        self.roles[swatch as usize]
    }

    /// The width of the lines, or 0 without any.
    pub(super) fn line_width(&self) -> u32 {
        if self.lines.is_empty() && self.edges.inks.is_empty() { 0 } else { self.edges.core.max(1) }
    }
}
