//! The tiles that an edge or a triangle comes near.

use super::triangle::{BITS, UNITS, Vertex};
use crate::gait::Gait;
use crate::grid::{Cell, Grid};

/// Units from a wall or a ledge within which tiles are detailed. With a cell or more, the columns on the two sides
/// of a plain tile's border meet the same surfaces.
pub(super) fn margin(gait: &Gait) -> i32 {
    (gait.radius.max(1.0) * f64::from(UNITS)) as i32 + 1
}

/// The least and the greatest x and z, grown by `margin`.
#[inline]
pub(super) fn bounds<const N: usize>(corners: &[Vertex; N], margin: i32) -> [Cell; 2] {
    let (mut min, mut max) = ([i32::MAX; 2], [i32::MIN; 2]);
    for &Vertex { x, z, .. } in corners {
        (min, max) = ([min[0].min(x), min[1].min(z)], [max[0].max(x), max[1].max(z)]);
    }
    [[min[0] - margin, min[1] - margin], [max[0] + margin, max[1] + margin]]
}

/// Visits at least the tiles within `margin` of the shape, each with its number, and gives the steps taken.
#[inline]
pub(super) fn for_each_tile<const N: usize>(
    grid: &Grid,
    corners: &[Vertex; N],
    margin: i32,
    mut each: impl FnMut(Cell, usize),
) -> usize {
    let ([min, max], bits) = (bounds(corners, margin), BITS + grid.shift);
    let [[left, top], [right, bottom]] = grid.span;
    let [first, last] = [[min[0] >> bits, min[1] >> bits], [max[0] >> bits, max[1] >> bits]];
    let is_thin = last[0] - first[0] < 2 || last[1] - first[1] < 2;
    let mut steps = 1;
    for z in first[1].max(top)..last[1].min(bottom) + 1 {
        let [from, to] = if is_thin {
            [first[0], last[0]]
        } else {
            let [low, high] = across(corners, [(z << bits) - margin, ((z + 1) << bits) + margin]);
            [(low - margin - 1) >> bits, (high + margin + 1) >> bits]
        };
        let row = from.max(left)..to.min(right) + 1;
        steps += 1 + row.len();
        row.for_each(|x| each([x, z], grid.number([x, z])));
    }
    steps
}

/// The least and the greatest x of the shape between two values of z.
fn across<const N: usize>(corners: &[Vertex; N], band: [i32; 2]) -> [i32; 2] {
    let (mut low, mut high) = (i32::MAX / 2, i32::MIN / 2);
    for index in 0..N {
        let (a, b) = (corners[index], corners[(index + 1) % N]);
        let (a, b) = if (a.z, a.x) < (b.z, b.x) { (a, b) } else { (b, a) };
        if b.z < band[0] || a.z > band[1] {
            continue;
        }
        let x_at = |z: i32| a.x + (f64::from(b.x - a.x) * f64::from(z - a.z) / f64::from(b.z - a.z)) as i32;
        let ends = if a.z == b.z { [a.x, b.x] } else { [x_at(band[0].max(a.z)), x_at(band[1].min(b.z))] };
        (low, high) = (low.min(ends[0]).min(ends[1]), high.max(ends[0]).max(ends[1]));
    }
    [low, high]
}
