//! Few triangles that follow a field: a right-triangulated irregular network (Evans, Kirkpatrick and
//! Townsend). A triangle is halved across its long side for as long as the ground strays from it.

use super::field::{CELLS, Field, SIDE, SPOTS};

/// Metres by which the ground may stray at a halving, unless that takes too many triangles.
const CLOSE: f64 = 0.08;
const MOST_TRIANGLES: usize = 20_000;

/// The two ends of the long side, then the right angle. Anticlockwise, seen from above.
type Triangle = [usize; 3];

const WHOLE: [Triangle; 2] = [[SPOTS - 1, 0, CELLS * SIDE], [0, SPOTS - 1, CELLS]];

/// Triangles over the field's spots that leave no crack. Those near in the list are near on the ground.
pub(super) fn triangles(field: &Field) -> Vec<Triangle> {
    let (strays, mut tolerance) = (strays(&field.heights), CLOSE);
    loop {
        let (mut pending, mut kept) = (WHOLE.to_vec(), Vec::new());
        while let Some(triangle) = pending.pop() {
            match halves(triangle) {
                Some(halves) if strays[middle(triangle)] > tolerance => pending.extend(halves),
                _ => kept.push(triangle),
            }
        }
        if kept.len() <= MOST_TRIANGLES {
            return kept;
        }
        tolerance *= 1.25;
    }
}

/// For the middle of each long side, the most that the ground strays there or at any later halving.
///
/// Both triangles on a side share the figure, so they are halved together. The smallest go first, so that a
/// figure is complete before a larger triangle takes it up.
fn strays(heights: &[f64]) -> Vec<f64> {
    let mut all = WHOLE.to_vec();
    let mut next = 0;
    while let Some(halves) = halves(all[next]) {
        all.extend(halves);
        next += 1;
    }
    let mut strays = vec![0.0_f64; SPOTS];
    for &triangle @ [a, b, _] in all[..next].iter().rev() {
        let spot = middle(triangle);
        let own = (heights[a].midpoint(heights[b]) - heights[spot]).abs();
        let later = halves(triangle).into_iter().flatten().filter(|&half| halves(half).is_some());
        strays[spot] = later.map(|half| strays[middle(half)]).fold(own.max(strays[spot]), f64::max);
    }
    strays
}

fn middle([a, b, _]: Triangle) -> usize {
    a.midpoint(b)
}

/// `None` for half a cell.
fn halves(triangle @ [a, b, corner]: Triangle) -> Option<[Triangle; 2]> {
    let spot = middle(triangle);
    (![1, SIDE].contains(&a.abs_diff(corner))).then_some([[corner, a, spot], [b, corner, spot]])
}
