//! Closing the gaps that are left where the two sides of a border were drawn apart.

use std::collections::{BTreeSet, VecDeque};

use super::borders::Borders;
use super::canvas::{Canvas, OUTSIDE, WATER, is_land};

/// Marks water that has been looked at.
const SEEN: u32 = OUTSIDE - 1;
/// A closed pocket is a sliver up to this many hairlines of mean width, since simplified borders stray that far.
const POCKET: f64 = 2.0;

pub(super) fn close(canvas: &mut Canvas, borders: &Borders) {
    let hairline = borders.hairline;
    if borders.pairs.values().any(|border| border.is_loose) {
        // A slanted gap is longer along a row than it is wide.
        bridge(canvas, borders, (hairline * std::f64::consts::SQRT_2).ceil() as usize);
        pockets(canvas, borders, hairline * POCKET + 1.0);
    }
}

/// Shares out each short stretch of water, in a row or a column, that has such a border's sides at its ends.
fn bridge(canvas: &mut Canvas, borders: &Borders, longest: usize) {
    let (mut changes, owners) = (Vec::new(), &canvas.owners);
    for step in [1, canvas.stride()] {
        for start in (step..owners.len()).filter(|&at| owners[at] == WATER && is_land(owners[at - step])) {
            let Some(length) = (1..=longest).find(|length| owners[start + length * step] != WATER) else {
                continue;
            };
            let sides = [owners[start - step], owners[start + length * step]];
            if borders.is_loose(sides) {
                changes.extend((0..length).map(|at| (start + at * step, sides[2 * at / length])));
            }
        }
    }
    changes.into_iter().for_each(|(pixel, owner)| canvas.owners[pixel] = owner);
}

/// Fills thin water that such a border's sides shut in.
fn pockets(canvas: &mut Canvas, borders: &Borders, widest: f64) {
    let (mut queue, mut shore, mut filling) = (VecDeque::new(), Vec::new(), VecDeque::new());
    for start in 0..canvas.owners.len() {
        if canvas.owners[start] != WATER {
            continue;
        }
        let (mut area, mut is_open) = (0, false);
        shore.clear();
        canvas.owners[start] = SEEN;
        queue.push_back(start);
        while let Some(pixel) = queue.pop_front() {
            area += 1;
            for side in canvas.sides(pixel) {
                match canvas.owners[side] {
                    WATER => {
                        canvas.owners[side] = SEEN;
                        queue.push_back(side);
                    }
                    SEEN => {}
                    OUTSIDE => is_open = true,
                    owner => shore.push((pixel, owner)),
                }
            }
        }
        if !is_open && 2.0 * f64::from(area) <= widest * shore.len() as f64 {
            let owners: BTreeSet<u32> = shore.iter().map(|&(_, owner)| owner).collect();
            let has_loose_side = |&a: &u32| {
                let later = borders.pairs.range([a, a]..[a + 1, 0]);
                later.take(64).any(|([_, b], border)| border.is_loose && owners.contains(b))
            };
            if owners.iter().any(has_loose_side) {
                filling.extend(&shore);
            }
        }
    }
    while let Some((pixel, owner)) = filling.pop_front() {
        if canvas.owners[pixel] == SEEN {
            canvas.owners[pixel] = owner;
            filling.extend(canvas.sides(pixel).map(|side| (side, owner)));
        }
    }
    canvas.owners.iter_mut().filter(|owner| **owner == SEEN).for_each(|owner| *owner = WATER);
}
