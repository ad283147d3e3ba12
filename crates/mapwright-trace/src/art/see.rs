//! The steps from a drawing to its provinces.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::gaps::{self, Neck};
use super::groups::Groups;
use super::layout::Layout;
use super::painting::Painting;
use super::roles::{Drawing, Role};
use super::sea::Sea;
use super::{Art, Lines, Options, corners, flatness, grain, plateaus, seeds};
use crate::grid::Grid;
use crate::{Error, Image, Limits, Patch};

/// The least share of the land that is flat colour: as the image is, and once its grain is taken out.
const FLAT: f32 = 0.35;
const FLAT_WITHOUT_GRAIN: f32 = 0.75;

pub(super) fn see(image: &Grid, options: &Options, limits: &Limits) -> Result<Art, Error> {
    if image.height() == 0 {
        return Err(Error::undecodable("it has no rows"));
    }
    match see_flat(image, FLAT, options, limits) {
        Err(Error::NotFlat) => Ok(Art {
            had_grain: true,
            ..see_flat(&grain::remove(image).ok_or(Error::NotFlat)?, FLAT_WITHOUT_GRAIN, options, limits)?
        }),
        seen => seen,
    }
}

fn see_flat(image: &Grid, flat: f32, options: &Options, limits: &Limits) -> Result<Art, Error> {
    let is_guess = options.noise != Some(0);
    if is_guess && flatness::is_busy(image) {
        return Err(Error::NotFlat);
    }
    let drawing = Drawing::new(image, options);
    let Drawing { census, edges, .. } = &drawing;

    if is_guess && !flatness::has_fills(census, &drawing.roles) {
        return Err(Error::NotFlat);
    }
    let (fills, layout, necks) = dissolve(&drawing, options, limits)?;

    let groups = Groups::new(census, &layout, &necks, drawing.line_width(), options);
    let mut seas: Vec<u32> = census.find_all(options.background.iter().flatten().copied()).collect();
    let mut sea = Sea::new(census, &layout, &groups, &seas);
    if options.background.is_none() {
        seas = sea.guess(|swatch| !drawing.kept.contains(&swatch));
    }
    let is_sea = sea.finish();
    if is_guess
        && options.colors.is_none()
        && !flatness::has_provinces(census, &layout, &groups, &is_sea, flat)
    {
        return Err(Error::NotFlat);
    }

    let Painting { values, colors, shared, unlisted } =
        Painting::new(&drawing, &layout, &groups, &is_sea, options.colors.is_some());
    let is_inland = |area: u32| {
        layout.frame[area as usize] == 0
            && layout.neighbours[area as usize].iter().all(|&(it, _)| !is_sea[it as usize])
    };
    let lakes = layout
        .all()
        .filter(|&area| seas.contains(&layout.swatch(area)) && is_sea[area as usize] && is_inland(area))
        .count();
    let unclear = layout.unreached();
    let longest = corners::longest(&drawing, &layout);
    let mut grid = layout.grid.map(|area| values[area as usize]);
    if let Some(longest) = longest {
        grid = corners::restore(grid, &fills, longest);
    }
    let noise =
        census.iter().filter(|&(number, _)| matches!(drawing.role(number), Role::Noise | Role::Shade(_)));
    let mut noise: Vec<Patch> = noise.filter_map(|(_, swatch)| swatch.patch()).collect();
    noise.sort_by_key(|patch| Reverse(patch.pixels));
    let width = drawing.line_width();
    Ok(Art {
        image: Image { grid },
        colors,
        background: seas.iter().filter_map(|&swatch| census.swatch(swatch).color).collect(),
        lines: (width > 0).then(|| Lines { colors: edges.inks.clone(), width }),
        noise,
        shared,
        unlisted,
        unclear,
        lakes,
        is_all_land: !is_sea.contains(&true),
        had_grain: false,
    })
}

/// The fills as they were painted, the areas that they grow into, and where those were cut apart.
fn dissolve(
    drawing: &Drawing,
    options: &Options,
    limits: &Limits,
) -> Result<(Grid, Layout, Vec<Neck>), Error> {
    let Drawing { census, edges, roles, lines, .. } = drawing;
    let mut fills = seeds::fills(census, roles, lines, limits)?;
    let mut areas = seeds::label(&fills, limits)?;
    let fewer =
        (options.noise != Some(0)).then(|| seeds::without_strays(census, edges, &fills, &areas)).flatten();
    let is_changed = fewer.is_some();
    fills = fewer.unwrap_or(fills);
    let mut grown = Cow::Borrowed(&fills);
    if edges.are_soft {
        // Plain anti-aliasing leaves no fringe to speak of.
        if edges.width > edges.core + 2 {
            grown = Cow::Owned(seeds::with_fringes(census, edges, roles, &fills));
        }
        if options.noise != Some(0)
            && let Some(more) = plateaus::fill(drawing, &grown, limits)?
        {
            grown = Cow::Owned(seeds::with_fringes(census, edges, roles, &more));
        }
    }
    let necks = match edges.paper.filter(|_| drawing.line_width() > 0) {
        Some(paper) => gaps::close(drawing, grown.to_mut(), paper, limits)?,
        None => Vec::new(),
    };
    if is_changed || matches!(grown, Cow::Owned(_)) {
        areas = seeds::label(&grown, limits)?;
    }
    let dissolved =
        census.iter().filter(|&(number, _)| matches!(drawing.role(number), Role::Line | Role::Noise));
    let widest = dissolved.map(|(_, swatch)| swatch.side.min(64)).max().unwrap_or(0);
    let layout = Layout::new(census, &grown, areas, 3 * edges.width + 2 * widest + 8 * census.block);
    Ok((fills, layout, necks))
}
