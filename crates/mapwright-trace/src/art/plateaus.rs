//! Finds provinces that resizing or compression has left without a flat colour.

use std::collections::HashMap;

use super::grow::open_swatch;
use super::mixing::{distance, from_any, ingredients};
use super::roles::{Drawing, Role};
use super::shapes::{around, combine, erode, for_each_contact, mapped, redraw};
use crate::grid::{Grid, NONE, within};
use crate::owners::Areas;
use crate::{Color, Error, Limits, Pixel};

/// How much the colours of a square of two by two blocks may differ on a plateau.
const CALM: f32 = 20.0;
/// A plateau this close to a fill's colour has that colour.
const SAME: f32 = 6.0;

#[derive(Clone, Default)]
struct Plateau {
    sums: [u64; 3],
    perimeter: u32,
}

/// Fills each patch of open pixels that is nearly of one colour, and no blend of those around it.
/// `None` if there is no such patch.
pub(super) fn fill(drawing: &Drawing, grid: &Grid, limits: &Limits) -> Result<Option<Grid>, Error> {
    let Drawing { census, edges, .. } = drawing;
    let areas = Areas::new(&calm(drawing, grid), |_| true, limits)?;
    if areas.list.is_empty() {
        return Ok(None);
    }
    let color = |value: u32| census.swatch(open_swatch(value).unwrap_or(value)).color;
    let pixels = || {
        let runs = areas.grid.painted();
        runs.flat_map(|(y, columns, area)| {
            within(grid.row(y), columns).map(move |(span, value)| (y, span, area, value))
        })
    };
    let mut plateaus = vec![Plateau::default(); areas.list.len()];
    for (_, columns, area, value) in pixels() {
        let (sums, rgb) = (&mut plateaus[area as usize].sums, color(value).map_or([0; 3], Color::rgb));
        (0..3).for_each(|channel| sums[channel] += u64::from(rgb[channel]) * columns.len() as u64);
    }
    for_each_contact(&areas.grid, |[a, b], length, _| plateaus[a.min(b) as usize].perimeter += length);
    // Of each, the pixel nearest to its mean colour.
    let mut typical = vec![(u32::MAX, NONE, Pixel::default()); plateaus.len()];
    for (y, columns, area, value) in pixels() {
        let size = u64::from(areas.list[area as usize].pixels);
        let mean = Color::from(plateaus[area as usize].sums.map(|sum| (sum / size) as u8));
        let away = color(value).map_or(u32::MAX, |color| color.distance_squared(mean));
        let best = &mut typical[area as usize];
        *best = (*best).min((away, open_swatch(value).unwrap_or(value), Pixel { x: columns.start, y }));
    }

    let mut known = Known::default();
    census
        .iter()
        .filter(|&(number, _)| drawing.role(number) == Role::Fill)
        .for_each(|(number, it)| known.add(number, it.color));
    let least = if edges.is_lossy() { 32.0 } else { 10.0 };
    let mut swatches = vec![NONE; plateaus.len()];
    for (index, (plateau, &(_, swatch, spot))) in plateaus.iter().zip(&typical).enumerate() {
        let (size, Some(own)) = (areas.list[index].pixels as f32, color(swatch)) else { continue };
        let width = 2.0 * size / plateau.perimeter.max(1) as f32;
        let is_wide = width >= (edges.core / 2).max(4) as f32 && width * width * 12.0 >= size;
        let is_patch =
            width * width * 10.0 >= size && size >= (drawing.line_width().pow(2) / 2).min(16) as f32;
        // The shades of a half-transparent line recur all along it.
        let recurs = census.swatch(swatch).pixels as f32 > 2.0 * size && known.like(own).is_none();
        if !is_wide && !is_patch || recurs {
            continue;
        }
        let reach = size.sqrt() as u32 + 2 * edges.width + 2 * census.block;
        let mut near = around(grid, spot, reach, |value| open_swatch(value).is_none());
        near.sort_by_key(|&fill| color(fill).map(|it| it.distance_squared(own)));
        let colors = near.iter().take(8).map(|&fill| color(fill)).chain(edges.inks.iter().copied().map(Some));
        let same = near.iter().find(|&&fill| color(fill).is_some_and(|it| distance(it, own) <= 2.0 * SAME));
        if same.is_some() {
            swatches[index] = same.copied().filter(|_| is_wide).unwrap_or(NONE);
        } else if width >= (2 * edges.core).max(8) as f32
            || from_any(own, &ingredients(colors)) > least * if is_wide { 1.0 } else { 2.4 }
        {
            swatches[index] = known.like(own).unwrap_or_else(|| {
                known.add(swatch, Some(own));
                swatch
            });
        }
    }
    let filled =
        |value, area: u32| swatches.get(area as usize).copied().filter(|&it| it != NONE).unwrap_or(value);
    Ok(swatches.iter().any(|&swatch| swatch != NONE).then(|| combine(grid, &areas.grid, filled)))
}

/// The open pixels that are no ink, and like those to their right and below.
fn calm(drawing: &Drawing, grid: &Grid) -> Grid {
    let Drawing { census, edges, .. } = drawing;
    let is_paint: Vec<bool> = (census.swatches.iter().zip(&drawing.roles))
        .map(|(swatch, &role)| {
            role != Role::Line
                && swatch.color.is_some_and(|it| edges.inks.iter().all(|&ink| distance(it, ink) > 40.0))
        })
        .collect();
    let open =
        mapped(
            grid,
            |value| if open_swatch(value).is_some_and(|it| is_paint[it as usize]) { 0 } else { NONE },
        );
    let (step, squares) = (census.block, erode(&open, 1, census.block + 1));
    redraw(&squares, |y, out| {
        let mut rows = [Vec::new(), Vec::new()];
        for (columns, _) in squares.spans(y).filter(|&(_, value)| value != NONE) {
            for (row, y) in rows.iter_mut().zip([y, y + step]) {
                row.clear();
                for (span, swatch) in within(census.grid.row(y), columns.start..columns.end + step) {
                    row.extend(span.filter_map(|_| census.swatch(swatch).color));
                }
            }
            if columns.start > 0 {
                out.push(columns.start, NONE);
            }
            for (at, x) in columns.enumerate() {
                let [[a, b], [c, d]] = [at, at + step as usize].map(|at| [rows[0][at], rows[1][at]]);
                let is_calm = [(a, b), (a, c), (a, d), (b, c)].iter().all(|&(p, q)| distance(p, q) <= CALM);
                out.push(x + 1, if is_calm { 0 } else { NONE });
            }
        }
    })
}

/// Swatches by their colour, in cells twice as wide as [`SAME`].
#[derive(Default)]
struct Known(HashMap<[u8; 3], Vec<(Color, u32)>>);

impl Known {
    const CELL: u8 = 2 * SAME as u8;

    fn add(&mut self, swatch: u32, color: Option<Color>) {
        if let Some(color) = color {
            self.0.entry(color.rgb().map(|level| level / Self::CELL)).or_default().push((color, swatch));
        }
    }

    fn like(&self, color: Color) -> Option<u32> {
        let [red, green, blue] = color.rgb().map(|it| {
            [it.saturating_sub(SAME as u8), it.saturating_add(SAME as u8)].map(|it| it / Self::CELL)
        });
        let cells =
            red.into_iter().flat_map(|r| green.into_iter().flat_map(move |g| blue.map(|b| [r, g, b])));
        let near = cells
            .filter_map(|cell| self.0.get(&cell))
            .flatten()
            .filter(|&&(other, _)| distance(color, other) <= SAME);
        near.min_by_key(|&&(other, swatch)| (color.distance_squared(other), swatch))
            .map(|&(_, swatch)| swatch)
    }
}
