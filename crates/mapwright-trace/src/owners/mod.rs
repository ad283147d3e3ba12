//! Deciding who owns each pixel, and which pixels make a piece.
//!
//! All but the specks is decided row by row, so that it can go on while the image is still being decoded.

mod areas;
mod contacts;
mod palette;
mod soft_edges;
mod specks;

use areas::Labeller;
pub(crate) use areas::{Area, Areas, Sets};
use palette::{OPEN, open_color};
pub(crate) use palette::{Palette, is_open};
use soft_edges::Pass;

use crate::grid::{NONE, RowWriter, Run};
use crate::{Color, Error, Limits, Options, Patch, Pixel, Speck};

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

/// Makes [`Owners`] of rows of colour, from the top down.
pub(crate) struct OwnersBuilder<'a> {
    options: &'a Options,
    /// Without a list of colours, each colour stands for its owner until all are known.
    palette: Option<Palette>,
    owners: RowWriter,
    open_pixels: u32,
    passes: Vec<Pass<'a>>,
    pieces: Pieces<'a>,
}

impl<'a> OwnersBuilder<'a> {
    pub(crate) fn new(width: u32, options: &'a Options, limits: &'a Limits) -> Self {
        let colors = options.colors.as_deref();
        let passes =
            (0..options.edge_softness).filter_map(|_| Some(Pass::new(width, colors?, options.background)));
        Self {
            options,
            palette: colors.map(|colors| Palette::new(colors, options.background)),
            owners: RowWriter::default(),
            open_pixels: 0,
            passes: passes.collect(),
            pieces: Pieces { labeller: Labeller::new(width, limits), joined: RowWriter::default() },
        }
    }

    pub(crate) fn push(&mut self, colors: &[Run]) -> Result<(), Error> {
        let row = match (&mut self.palette, self.options.background.map(Color::to_u32)) {
            (Some(palette), _) => self.owners.map(colors, |color| palette.owner(color)),
            (None, Some(background)) => {
                self.owners.map(colors, |color| if color == background { NONE } else { color })
            }
            (None, None) => colors,
        };
        let open = row.array_windows().filter(|[_, run]| is_open(run.value));
        self.open_pixels += open.map(|[before, run]| run.end - before.end).sum::<u32>();
        soft_edges::advance(&mut self.passes, row).map_or(Ok(()), |row| self.pieces.push(row))
    }

    pub(crate) fn finish(mut self) -> Result<Owners, Error> {
        // Each pass still holds a row back.
        for first in 0..self.passes.len() {
            soft_edges::advance(&mut self.passes[first..], &[])
                .map_or(Ok(()), |row| self.pieces.push(row))?;
        }
        let (mut pieces, open) = self.pieces.labeller.finish(|value| !is_open(value))?;
        let colors = match &self.options.colors {
            Some(colors) => colors.clone(),
            None => number_by_color(&mut pieces.list),
        };
        let patch =
            |area: &Area| Patch { pixel: area.first, color: open_color(area.value), pixels: area.pixels };
        let specks::Settled { pieces, absorbed, unsettled } =
            specks::settle(pieces, colors.len(), self.options);
        Ok(Owners {
            colors,
            pieces,
            unlisted: open.iter().map(patch).collect(),
            soft_edge_pixels: self.open_pixels - open.iter().map(|area| area.pixels).sum::<u32>(),
            absorbed,
            unsettled,
        })
    }
}

/// The areas of each owner, and those of unlisted paint whatever its colours.
struct Pieces<'a> {
    labeller: Labeller<'a>,
    joined: RowWriter,
}

impl Pieces<'_> {
    fn push(&mut self, row: &[Run]) -> Result<(), Error> {
        let joined = if row.iter().any(|run| is_open(run.value)) {
            self.joined.map(row, |value| if is_open(value) { OPEN } else { value })
        } else {
            row
        };
        for part in self.labeller.push(joined)?.iter_mut().filter(|part| part.value == OPEN) {
            part.value = row[row.partition_point(|run| run.end <= part.first.x)].value;
        }
        Ok(())
    }
}

/// Replaces each area's colour with its position among all their colours, and gives those.
fn number_by_color(areas: &mut [Area]) -> Vec<Color> {
    let mut by_color: Vec<&mut Area> = areas.iter_mut().collect();
    by_color.sort_unstable_by_key(|area| area.value);
    let mut colors = Vec::new();
    for alike in by_color.chunk_by_mut(|a, b| a.value == b.value) {
        let color = Color::from_u32(alike[0].value);
        alike.iter_mut().for_each(|area| area.value = colors.len() as u32);
        colors.push(color);
    }
    colors
}
