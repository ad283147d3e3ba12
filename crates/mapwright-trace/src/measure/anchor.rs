//! The pixel that lies deepest inside a piece.

use std::ops::Range;

use super::Shape;
use crate::Pixel;

/// A row with no more spans than this is read through rather than searched.
const FEW_SPANS: usize = 8;

/// Looks for the largest diamond that fits in a piece. Its middle is the deepest pixel.
#[derive(Default)]
pub(super) struct Search {
    /// The columns on which the last diamond that fitted can be centred.
    centers: Vec<Range<i32>>,
    untried: Vec<Range<i32>>,
    fitting: Vec<Range<i32>>,
}

impl Search {
    pub(super) fn anchor(&mut self, shape: &Shape, top: u32, [mean_x, mean_y]: [f64; 2]) -> Pixel {
        let mut radius = 0;
        let mut best = (f64::INFINITY, Pixel::default());
        for row in coarse_to_fine(shape.rows() + 1).map(|row| row - 1) {
            let y = top + row as u32;
            let down = f64::from(y) - mean_y;
            // A row farther from the middle than the best pixel so far has to be deeper, not just as deep.
            let needed = radius + usize::from(down * down > best.0);
            if !self.fits(shape, row, needed) {
                continue;
            }
            let widest = self.widen(shape, row, needed);
            if widest > radius {
                (radius, best.0) = (widest, f64::INFINITY);
            }
            for columns in &self.centers {
                for x in [mean_x as i32, mean_x as i32 + 1].map(|x| x.clamp(columns.start, columns.end - 1)) {
                    let across = f64::from(x) - mean_x;
                    let candidate = (across * across + down * down, Pixel { x: x as u32, y });
                    if candidate < best {
                        best = candidate;
                    }
                }
            }
        }
        best.1
    }

    /// The largest radius that fits on a row, given one that does.
    fn widen(&mut self, shape: &Shape, row: usize, mut radius: usize) -> usize {
        // Steps double until one fails, and then halve. The first row tried starts with a long one.
        let mut step = if radius == 0 { shape.rows().next_power_of_two() } else { 1 };
        while self.fits(shape, row, radius + step) {
            radius += step;
            step *= 2;
        }
        while step > 1 {
            step /= 2;
            if self.fits(shape, row, radius + step) {
                radius += step;
            }
        }
        radius
    }

    /// Whether a diamond that reaches `radius` pixels from its middle fits somewhere on a row.
    #[inline(always)]
    fn fits(&mut self, shape: &Shape, row: usize, radius: usize) -> bool {
        if radius > row || row + radius >= shape.rows() {
            return false;
        }
        let room = room(shape, row, radius);
        !room.is_empty() && self.fits_within(&room, shape, row, radius)
    }

    fn fits_within(&mut self, room: &Range<i32>, shape: &Shape, row: usize, radius: usize) -> bool {
        let Self { centers, untried, fitting } = self;
        fitting.clear();
        for span in shape.row(row) {
            let mut next = Some(overlap(room, &shrink(span, radius))).filter(|columns| !columns.is_empty());
            while let Some(mut columns) = next {
                let fits = coarse_to_fine(radius + 1).all(|reach| {
                    let (away, margin) = (radius + 1 - reach, reach - 1);
                    narrow(&mut columns, shape.row(row - away), margin, untried)
                        && narrow(&mut columns, shape.row(row + away), margin, untried)
                });
                if fits {
                    fitting.push(columns);
                }
                next = untried.pop();
            }
        }
        let fits = !fitting.is_empty();
        if fits {
            std::mem::swap(centers, fitting);
        }
        fits
    }
}

/// Columns outside these cannot be the middle of a diamond. Most rows fail here, without a branch.
#[inline(always)]
fn room(shape: &Shape, row: usize, radius: usize) -> Range<i32> {
    let extents = &shape.extents[row - radius..=row + radius];
    let mut room = shrink(&extents[radius], radius);
    for away in [radius / 4, radius / 2, radius - radius / 4, radius] {
        let both = overlap(&extents[radius - away], &extents[radius + away]);
        room = overlap(&room, &shrink(&both, radius - away));
    }
    room
}

/// Keeps the columns that have `margin` pixels of `spans` on each side, and says whether any are left.
/// Where they fall apart, one part is kept and the others go to `rest`.
#[inline(always)]
fn narrow(columns: &mut Range<i32>, spans: &[Range<i32>], margin: usize, rest: &mut Vec<Range<i32>>) -> bool {
    let whole = columns.clone();
    if let [span] = spans {
        *columns = overlap(&whole, &shrink(span, margin));
        return columns.start < columns.end;
    }
    let from =
        if spans.len() > FEW_SPANS { spans.partition_point(|span| span.end <= whole.start) } else { 0 };
    let mut any = false;
    for span in spans[from..].iter().take_while(|span| span.start < whole.end) {
        let part = overlap(&whole, &shrink(span, margin));
        if !part.is_empty() {
            let earlier = std::mem::replace(columns, part);
            if std::mem::replace(&mut any, true) {
                rest.push(earlier);
            }
        }
    }
    any
}

fn shrink(span: &Range<i32>, margin: usize) -> Range<i32> {
    span.start + margin as i32..span.end - margin as i32
}

fn overlap(a: &Range<i32>, b: &Range<i32>) -> Range<i32> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// `1..end`, the numbers far apart first, so that a search meets its best case or its failure early.
fn coarse_to_fine(end: usize) -> impl Iterator<Item = usize> {
    let mut stride = end.next_power_of_two() / 2;
    let mut next = stride;
    std::iter::from_fn(move || {
        if next >= end {
            stride /= 2;
            next = stride;
        }
        let number = next;
        next += 2 * stride;
        (stride > 0).then_some(number)
    })
}
