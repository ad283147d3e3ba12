//! Handing unlisted paint to the owners beside it, and reporting what is left.

use super::Areas;
use super::palette::{is_open, open_color};
use crate::grid::{Grid, GridBuilder, NONE, Run};
use crate::{Color, Error, Limits, Options, Patch};

/// Gives a grid of owners with no open paint in it, and the patches that no soft edge took.
pub(super) fn absorb(
    mut grid: Grid,
    colors: &[Color],
    options: &Options,
    limits: &Limits,
) -> Result<(Grid, Vec<Patch>), Error> {
    let any_open = |grid: &Grid| grid.runs.iter().any(|run| is_open(run.value));
    for _ in 0..options.edge_softness {
        grid = Pass { grid: &grid, colors, background: options.background }.run(limits)?;
        if !any_open(&grid) {
            return Ok((grid, Vec::new()));
        }
    }
    let open = grid.clone().map(|value| if is_open(value) { 0 } else { NONE });
    let patches = Areas::find(&open, |_| true, limits)?.list.into_iter().map(|area| Patch {
        pixel: area.first,
        color: open_color(grid.value_at(area.first)),
        pixels: area.pixels,
    });
    let patches = patches.collect();
    Ok((grid.map(|value| if is_open(value) { NONE } else { value }), patches))
}

/// Every open pixel chooses at once among the owners beside it.
struct Pass<'a> {
    grid: &'a Grid,
    colors: &'a [Color],
    background: Option<Color>,
}

impl Pass<'_> {
    fn run(&self, limits: &Limits) -> Result<Grid, Error> {
        let mut next = GridBuilder::new(self.grid.width, limits);
        for y in 0..self.grid.height() {
            self.soften_row(y, &mut next);
            next.end_row()?;
        }
        Ok(next.finish())
    }

    fn soften_row(&self, y: u32, next: &mut GridBuilder) {
        let grid = self.grid;
        let (mut above, mut below) = (grid.row_above(y), grid.row(y + 1));
        next.push(grid.row(y)[0].end, NONE);
        for &[left, run, right] in grid.row(y).array_windows() {
            if !is_open(run.value) {
                next.push(run.end, run.value);
                continue;
            }
            // Pixels choose alike until a row beside them changes. The first and last have more choices.
            let mut x = left.end;
            while x < run.end {
                let (over, under) = (advance(&mut above, x), advance(&mut below, x));
                let (is_first, is_last) = (x == left.end, x + 1 == run.end);
                let candidates = [
                    (y > 0).then_some(over.value),
                    (is_first && x > 0).then_some(left.value),
                    (is_last && run.end < grid.width).then_some(right.value),
                    (y + 1 < grid.height()).then_some(under.value),
                ];
                x = if is_first || is_last { x + 1 } else { over.end.min(under.end).min(run.end - 1) };
                let owners = candidates.into_iter().flatten().filter(|&owner| !is_open(owner));
                let cheapest = owners.min_by_key(|&owner| self.cost(open_color(run.value), owner));
                next.push(x, cheapest.unwrap_or(run.value));
            }
        }
    }

    fn cost(&self, paint: Color, owner: u32) -> u32 {
        let color = self.colors.get(owner as usize).copied().or(self.background);
        color.map_or(u32::MAX, |color| color.distance_squared(paint))
    }
}

/// Drops the runs before column `x`, and gives the one that holds it.
fn advance(row: &mut &[Run], x: u32) -> Run {
    while row[0].end <= x {
        *row = &row[1..];
    }
    row[0]
}
