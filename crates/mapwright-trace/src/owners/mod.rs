//! Deciding who owns each pixel, and which pixels make a piece.

mod areas;
mod contacts;
mod palette;
mod soft_edges;
mod specks;

pub(crate) use areas::{Area, Areas};
pub(crate) use palette::{Palette, is_open};

use crate::grid::NONE;
use crate::{Color, Error, Image, Limits, Options, Patch, Pixel, Speck};

/// The final pieces, and what happened on the way to them.
pub(crate) struct Owners {
    pub(crate) colors: Vec<Color>,
    /// Each has its province for a value.
    pub(crate) pieces: Areas,
    pub(crate) unlisted: Vec<Patch>,
    pub(crate) soft_edge_pixels: u32,
    pub(crate) absorbed: Vec<Speck>,
    pub(crate) unsettled: Vec<Pixel>,
}

pub(crate) fn decide(image: &Image, options: &Options, limits: &Limits) -> Result<Owners, Error> {
    let background = options.background.map_or(NONE, |color| color.to_u32());
    let mut soft_edge_pixels = 0;
    // Where every colour is listed, the areas of one colour are the pieces already.
    let (colors, pieces, unlisted) = match &options.colors {
        None => {
            let areas = Areas::find(&image.grid, |value| value != background, limits)?;
            let mut colors: Vec<Color> = areas.list.iter().map(|area| Color::from_u32(area.value)).collect();
            colors.sort_unstable();
            colors.dedup();
            let pieces = owned(areas, &mut Palette::new(&colors, options.background));
            (colors, pieces, Vec::new())
        }
        Some(colors) => {
            let mut palette = Palette::new(colors, options.background);
            if image.grid.runs.iter().any(|run| is_open(palette.owner(run.value))) {
                let owners = image.grid.clone().map(|color| palette.owner(color));
                let open: u32 =
                    owners.painted().filter(|run| is_open(run.2)).map(|run| run.1.len() as u32).sum();
                let (owners, unlisted) = soft_edges::absorb(owners, colors, options, limits)?;
                soft_edge_pixels = open - unlisted.iter().map(|patch| patch.pixels).sum::<u32>();
                (colors.clone(), Areas::find(&owners, |_| true, limits)?, unlisted)
            } else {
                let areas = Areas::find(&image.grid, |value| value != background, limits)?;
                (colors.clone(), owned(areas, &mut palette), Vec::new())
            }
        }
    };
    let settled = specks::settle(pieces, colors.len(), options);
    Ok(Owners {
        colors,
        pieces: settled.pieces,
        unlisted,
        soft_edge_pixels,
        absorbed: settled.absorbed,
        unsettled: settled.unsettled,
    })
}

fn owned(mut areas: Areas, palette: &mut Palette) -> Areas {
    areas.list.iter_mut().for_each(|area| area.value = palette.owner(area.value));
    areas
}
