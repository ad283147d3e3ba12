//! Morphology on runs, so that the work follows the length of the edges and not the area.

use std::ops::Range;

use crate::Pixel;
use crate::grid::{Grid, NONE, RowWriter, Run, within};
use crate::threads::Threads;

/// Calls `each` with the end of every stretch in which neither row changes, and with their two values.
#[inline]
fn overlay(first: &[Run], second: &[Run], mut each: impl FnMut(u32, u32, u32)) {
    let (mut a, mut b) = (usize::from(first[0].end == 0), usize::from(second[0].end == 0));
    loop {
        let end = first[a].end.min(second[b].end);
        if end == u32::MAX {
            return;
        }
        each(end, first[a].value, second[b].value);
        (a, b) = (a + usize::from(first[a].end == end), b + usize::from(second[b].end == end));
    }
}

/// Some rows of a grid of that width, as `fill` writes them.
pub(super) fn draw(width: u32, rows: Range<u32>, mut fill: impl FnMut(u32, &mut RowWriter)) -> Grid {
    let (mut drawn, mut writer) = (Grid::new(width), RowWriter::default());
    rows.for_each(|y| drawn.push(writer.write(|out| fill(y, out))));
    drawn
}

/// A grid of the same size, of which `part` draws some rows at a time, on several threads where that pays.
pub(super) fn redraw_parts(grid: &Grid, part: impl Fn(Range<u32>) -> Grid + Sync) -> Grid {
    let threads = Threads::MANY.for_runs(grid.runs.len());
    let parts = threads.split(grid.height() as usize, |rows| part(rows.start as u32..rows.end as u32));
    let mut whole = Grid::new(grid.width);
    whole.runs.reserve(parts.iter().map(|part| part.runs.len()).sum());
    parts.into_iter().for_each(|part| whole.append(&part));
    whole
}

/// A grid of the same size, whose rows `fill` writes.
pub(super) fn redraw(grid: &Grid, fill: impl Fn(u32, &mut RowWriter) + Sync) -> Grid {
    redraw_parts(grid, |rows| draw(grid.width, rows, &fill))
}

/// What `join` makes of the values of two grids. Where neither has one, it must give [`NONE`].
pub(super) fn combine(first: &Grid, second: &Grid, join: impl Fn(u32, u32) -> u32 + Sync) -> Grid {
    redraw(first, |y, out| overlay(first.row(y), second.row(y), |end, a, b| out.push(end, join(a, b))))
}

/// What `change` makes of each value.
pub(super) fn mapped(grid: &Grid, change: impl Fn(u32) -> u32 + Sync) -> Grid {
    redraw(grid, |y, out| {
        let runs = grid.row(y).iter().filter(|run| (1..u32::MAX).contains(&run.end));
        runs.for_each(|run| out.push(run.end, if run.value == NONE { NONE } else { change(run.value) }));
    })
}

/// Calls `each` with the values that two grids have in the same pixels, and with the number of those.
pub(super) fn for_each_overlap(first: &Grid, second: &Grid, mut each: impl FnMut(u32, u32, u32)) {
    for y in 0..first.height() {
        let mut x = 0;
        overlay(first.row(y), second.row(y), |end, a, b| each(a, b, end - std::mem::replace(&mut x, end)));
    }
}

/// The top left pixels of all squares of one value that have sides of `to`, given those with sides of `from`.
pub(super) fn erode(grid: &Grid, from: u32, to: u32) -> Grid {
    let by = from.min(to - from);
    let eroded = redraw(grid, |y, out| wear(grid, [y, y + by], by, out));
    if from + by < to { erode(&eroded, from + by, to) } else { eroded }
}

/// Writes what two rows share, with `by` pixels less at the right end of each run.
pub(super) fn wear(grid: &Grid, [upper, lower]: [u32; 2], by: u32, out: &mut RowWriter) {
    if lower >= grid.height() {
        return;
    }
    let mut start = 0;
    overlay(grid.row(upper), grid.row(lower), |end, a, b| {
        if a == b && a != NONE && end - start > by {
            if start > 0 {
                out.push(start, NONE);
            }
            out.push(end - by, a);
        }
        start = end;
    });
}

/// The pixels of `value` that lie in a square of it with that side. All others are [`NONE`].
pub(super) fn wide_parts(grid: &Grid, value: u32, side: u32) -> Grid {
    let only = mapped(grid, |other| if other == value { value } else { NONE });
    let (mut parts, mut reached) = (erode(&only, 1, side), 1);
    while reached < side {
        let by = reached.min(side - reached);
        parts = redraw(&parts, |y, out| {
            let (mut start, mut written) = (0, 0);
            overlay(parts.row(y), parts.row_above((y + 1).saturating_sub(by)), |end, a, b| {
                if a.min(b) != NONE {
                    if start > written {
                        out.push(start, NONE);
                    }
                    written = end + by;
                    out.push(written, value);
                }
                start = end;
            });
        });
        reached += by;
    }
    parts
}

/// The pixels that are more than `by` from the edge of their value. All others are [`NONE`].
pub(super) fn shrink(grid: &Grid, by: u32) -> Grid {
    let squares = erode(grid, 1, 2 * by + 1);
    redraw(grid, |y, out| {
        let row = squares.row_above((y + 1).saturating_sub(by));
        row[..row.len() - 1].iter().for_each(|run| out.push(run.end + by, run.value));
    })
}

/// Calls `each` wherever two values share pixel sides: with the two, the number of sides, and a pixel of the second.
#[inline]
pub(super) fn for_each_contact(grid: &Grid, mut each: impl FnMut([u32; 2], u32, Pixel)) {
    for y in 0..grid.height() {
        for pair in grid.row(y).windows(2).filter(|pair| (1..grid.width).contains(&pair[0].end)) {
            each([pair[0].value, pair[1].value], 1, Pixel { x: pair[0].end, y });
        }
        let mut x = 0;
        if y > 0 {
            overlay(grid.row_above(y), grid.row(y), |end, above, here| {
                if above != here {
                    each([above, here], end - x, Pixel { x, y });
                }
                x = end;
            });
        }
    }
}

/// The values along the image's edge, each with a number of pixel sides.
pub(super) fn frame(grid: &Grid) -> impl Iterator<Item = (u32, u32)> {
    let rows = [0, grid.height() - 1].into_iter().flat_map(|y| grid.spans(y));
    let columns = grid.seam().flat_map(|(_, sides)| sides);
    rows.map(|(columns, value)| (value, columns.len() as u32)).chain(columns.map(|value| (value, 1)))
}

/// The distinct values that are `wanted` within about `reach` of a pixel. Of a wide window, only some rows are read.
pub(super) fn around(
    grid: &Grid,
    Pixel { x, y }: Pixel,
    reach: u32,
    wanted: impl Fn(u32) -> bool,
) -> Vec<u32> {
    let reach = reach.min(100);
    let near = |middle: u32, size: u32| middle.saturating_sub(reach)..size.min(middle + reach + 1);
    let rows = near(y, grid.height()).step_by((reach as usize / 6).max(1));
    let spans = rows.flat_map(|y| within(grid.row(y), near(x, grid.width)));
    let mut values: Vec<u32> = spans.map(|(_, value)| value).filter(|&value| wanted(value)).collect();
    values.sort_unstable();
    values.dedup();
    values
}
