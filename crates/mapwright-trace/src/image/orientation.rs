//! Turning and mirroring runs.

use image::metadata::Orientation;

use super::rows::GridBuilder;
use crate::grid::{Grid, NONE, Run, within};
use crate::{Error, Limits};

pub(super) fn orient(grid: Grid, orientation: Orientation, limits: &Limits) -> Result<Grid, Error> {
    let [transposed, mirrored, upside_down] = match orientation {
        Orientation::NoTransforms => return Ok(grid),
        Orientation::FlipHorizontal => [false, true, false],
        Orientation::FlipVertical => [false, false, true],
        Orientation::Rotate180 => [false, true, true],
        Orientation::Rotate90FlipH => [true, false, false],
        Orientation::Rotate90 => [true, true, false],
        Orientation::Rotate270 => [true, false, true],
        Orientation::Rotate270FlipH => [true, true, true],
    };
    let grid = if transposed { transpose(grid, limits)? } else { grid };
    let (width, height) = (grid.width, grid.height());
    let (mut turned, mut spans) = (GridBuilder::new(width, limits), Vec::new());
    for y in 0..height {
        spans.clear();
        spans.extend(grid.spans(if upside_down { height - 1 - y } else { y }));
        turned.write_row(|out| {
            if mirrored {
                spans.iter().rev().for_each(|(columns, value)| out.push(width - columns.start, *value));
            } else {
                spans.iter().for_each(|(columns, value)| out.push(columns.end, *value));
            }
        })?;
    }
    Ok(turned.finish())
}

/// Swaps rows and columns, visiting only the pixels that differ from the one above.
fn transpose(grid: Grid, limits: &Limits) -> Result<Grid, Error> {
    let (mut columns, mut runs) = (vec![Vec::new(); grid.width as usize], 0);
    let height = grid.height();
    for y in 0..=height {
        for (span, below) in within(grid.row(y), 0..grid.width) {
            for (span, value) in within(grid.row_above(y), span).filter(|&(_, above)| above != below) {
                runs += if y == 0 && value == NONE { 0 } else { span.len() };
                limits.check_runs(runs.saturating_sub(columns.len()))?;
                span.for_each(|x| columns[x as usize].push(Run { end: y, value }));
            }
        }
    }
    drop(grid);
    let mut turned = GridBuilder::new(height, limits);
    for column in columns {
        turned.write_row(|out| column.iter().for_each(|run| out.push(run.end, run.value)))?;
    }
    Ok(turned.finish())
}
