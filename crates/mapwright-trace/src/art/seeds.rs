//! The paint that is surely land or sea, from which the provinces grow.

use super::census::{CLEAR, Census, Swatch};
use super::edges::Edges;
use super::grow::{OPEN, grow, open_swatch};
use super::lines::Ink;
use super::mixing::distance;
use super::roles::Role;
use super::shapes::{around, combine, for_each_overlap, mapped, shrink, wide_parts};
use crate::grid::{Grid, NONE};
use crate::owners::Areas;
use crate::{Color, Error, Limits};

/// How far the colour of a province's own fringe may be from its own, where others are close and where none is.
const FRINGE: std::ops::Range<f32> = 8.0..32.0;

/// Each pixel's swatch, marked as [`OPEN`] unless it is a fill.
pub(super) fn fills(census: &Census, roles: &[Role], lines: &[Ink], limits: &Limits) -> Result<Grid, Error> {
    let mut grid = mapped(&census.grid, |swatch| match roles[swatch as usize] {
        Role::Fill => swatch,
        Role::Shade(original) => original,
        _ => swatch | OPEN,
    });
    // The sea or a province may have the colour of the lines. Where lines meet, they are not that wide.
    for ink in lines {
        let (swatch, side) = (census.swatch(ink.swatch), 2 * ink.width + 3 * census.block);
        let least = (3 * side).max(census.longer_side() / 40);
        if swatch.side >= least.min(63) || ink.swatch == CLEAR {
            let wide = wide_parts(&census.grid, ink.swatch, side);
            // A province in the colour of the ink has taken in its own outline, half of which is its neighbours'.
            let wide =
                Areas::new(&if ink.is_sea { wide } else { shrink(&wide, ink.width) }, |_| true, limits)?;
            let is_area =
                |area: u32| wide.list.get(area as usize).is_some_and(|it| it.pixels >= least * least);
            grid = combine(&grid, &wide.grid, |value, area| if is_area(area) { ink.swatch } else { value });
        }
    }
    Ok(grid)
}

pub(super) fn label(grid: &Grid, limits: &Limits) -> Result<Areas, Error> {
    Areas::new(grid, |value| open_swatch(value).is_none(), limits)
}

/// Opens the thin pieces that have the colour of a province elsewhere, as blends do once they are indexed.
/// `None` if there are none, or if they seem to be meant.
pub(super) fn without_strays(census: &Census, edges: &Edges, grid: &Grid, areas: &Areas) -> Option<Grid> {
    let mut is_stray = vec![true; areas.list.len()];
    let ranked = areas.ranked();
    let by_swatch = ranked.chunk_by(|&a, &b| areas.value(a) == areas.value(b));
    let colors = by_swatch.map(|pieces| is_stray[pieces[0] as usize] = false).count();
    if !edges.are_soft && areas.list.len() < 3 * colors + 20 {
        return None;
    }
    for_each_overlap(&areas.grid, &census.cores, |area, core, _| {
        if area != NONE && core != NONE {
            is_stray[area as usize] = false;
        }
    });
    let is_solid = is_stray.iter().map(|stray| !stray).collect::<Vec<_>>();
    let speck = 8 * census.block * census.block;
    for (area, is_stray) in areas.list.iter().zip(&mut is_stray).filter(|(_, is_stray)| **is_stray) {
        // An islet lies within one other colour, and a blend between two.
        if area.pixels > speck || !edges.are_soft {
            let is_area = |other: u32| other != NONE && is_solid[other as usize];
            let near = around(&areas.grid, area.first, edges.width + 2 * census.block, is_area);
            *is_stray = near.iter().any(|&other| areas.value(other) != areas.value(near[0]))
                || edges.are_soft && near.iter().any(|&other| areas.value(other) == area.value);
        }
    }
    let strays = is_stray.iter().filter(|&&is_stray| is_stray).count();
    (strays > 0 && (edges.are_soft || strays >= 2 * colors + 20)).then(|| {
        combine(
            grid,
            &areas.grid,
            |value, area| if area != NONE && is_stray[area as usize] { value | OPEN } else { value },
        )
    })
}

/// Gives each fill the open pixels beside it that have nearly its colour. They never lead across a line.
pub(super) fn with_fringes(census: &Census, edges: &Edges, roles: &[Role], grid: &Grid) -> Grid {
    let fills = census.swatches.iter().zip(roles).filter(|(_, role)| **role == Role::Fill);
    let fills: Vec<Color> = fills.filter_map(|(swatch, _)| swatch.color).collect();
    let tolerance = |(swatch, &role): (&Swatch, &Role)| {
        let Some(color) = swatch.color.filter(|_| role != Role::Line) else { return 0 };
        // A fill must not reach for a pixel that is more like another, unless a line keeps it from there.
        let others = fills.iter().filter(|&&other| other != color).map(|&other| distance(color, other) / 2.0);
        let is_tried = role == Role::Fill && fills.len() <= 2000;
        let room = if edges.are_lined {
            2.0 * FRINGE.end
        } else if is_tried {
            others.fold(FRINGE.end, f32::min).max(FRINGE.start)
        } else {
            FRINGE.start
        };
        edges.inks.iter().map(|&ink| distance(color, ink) / 3.5).fold(room, f32::min).powi(2) as u32
    };
    let tolerances: Vec<u32> = census.swatches.iter().zip(roles).map(tolerance).collect();
    grow(grid, 2 * edges.width + 2, |owners, swatch| {
        let rated = |owner: u32| {
            let away = census.swatch(owner).color?.distance_squared(census.swatch(swatch).color?);
            (away < tolerances[owner as usize]).then_some((away, owner))
        };
        owners.into_iter().filter_map(rated).min().map(|(_, owner)| owner)
    })
}
