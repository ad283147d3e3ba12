//! Handing unlisted paint to the owners beside it, one row behind the rows that arrive.

use super::palette::{is_open, open_color};
use crate::Color;
use crate::grid::{NONE, RowWriter, Run};

/// Every open pixel chooses at once among the owners beside it.
pub(super) struct Pass<'a> {
    rule: Rule<'a>,
    /// The three latest rows, from the top down. One beyond the image is empty.
    rows: [Vec<Run>; 3],
    softened: RowWriter,
}

struct Rule<'a> {
    width: u32,
    colors: &'a [Color],
    background: Option<Color>,
}

/// Sends a row through the passes. Gives the row that comes out of the last, if one does yet.
pub(super) fn advance<'a>(passes: &'a mut [Pass<'_>], row: &'a [Run]) -> Option<&'a [Run]> {
    passes.iter_mut().try_fold(row, |row, pass| pass.advance(row))
}

impl<'a> Pass<'a> {
    pub(super) fn new(width: u32, colors: &'a [Color], background: Option<Color>) -> Self {
        Self {
            rule: Rule { width, colors, background },
            rows: Default::default(),
            softened: RowWriter::default(),
        }
    }

    /// Takes a row, or an empty one after the last, and gives the row above it.
    fn advance(&mut self, next: &[Run]) -> Option<&[Run]> {
        self.rows.rotate_left(1);
        next.clone_into(&mut self.rows[2]);
        let [above, row, below] = &self.rows;
        if !row.iter().any(|run| is_open(run.value)) {
            return (!row.is_empty()).then_some(row);
        }
        Some(self.softened.write(|out| self.rule.soften(above, row, below, out)))
    }
}

impl Rule<'_> {
    fn soften(&self, mut above: &[Run], row: &[Run], mut below: &[Run], out: &mut RowWriter) {
        out.push(row[0].end, NONE);
        for &[left, run, right] in row.array_windows() {
            if !is_open(run.value) {
                out.push(run.end, run.value);
                continue;
            }
            // Pixels choose alike until a row beside them changes. The first and last have more choices.
            let mut x = left.end;
            while x < run.end {
                let (over, under) = (run_at(&mut above, x), run_at(&mut below, x));
                let (is_first, is_last) = (x == left.end, x + 1 == run.end);
                let candidates = [
                    over.map(|over| over.value),
                    (is_first && x > 0).then_some(left.value),
                    (is_last && run.end < self.width).then_some(right.value),
                    under.map(|under| under.value),
                ];
                let change = over.iter().chain(&under).fold(run.end - 1, |end, other| end.min(other.end));
                x = if is_first || is_last { x + 1 } else { change };
                let owners = candidates.into_iter().flatten().filter(|&owner| !is_open(owner));
                let cheapest = owners.min_by_key(|&owner| self.cost(open_color(run.value), owner));
                out.push(x, cheapest.unwrap_or(run.value));
            }
        }
    }

    fn cost(&self, paint: Color, owner: u32) -> u32 {
        let color = self.colors.get(owner as usize).copied().or(self.background);
        color.map_or(u32::MAX, |color| color.distance_squared(paint))
    }
}

/// Drops the runs before column `x`, and gives the one that holds it.
fn run_at(row: &mut &[Run], x: u32) -> Option<Run> {
    while row.first()?.end <= x {
        *row = &row[1..];
    }
    Some(row[0])
}
