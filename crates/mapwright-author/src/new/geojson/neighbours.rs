//! Making the image's neighbours those of the file, where a strait or a border is finer than a pixel.

use std::collections::{HashMap, VecDeque};

use super::brush::{Brush, PIECE};
use super::canvas::{WATER, is_land};
use super::limits::Budget;

/// Pixels from a border within which its two sides are looked for.
const REACH: usize = 8;
/// Pixels that may change hands to part two regions, as where four meet at a corner.
const SHIFTS: usize = 5;

/// Puts a region that lies between them, or else water, between regions that touch at `pixels` and should not.
pub(super) fn part(brush: &mut Brush, mut pixels: Vec<usize>, steps: &mut Budget) {
    // Every change ends a wrong contact and makes none, so this ends too.
    while let Some(pixel) = pixels.pop() {
        let Some(both) = wrong_contact(brush, pixel) else { continue };
        let mut changed = Vec::new();
        let is_parted = shift(brush, both, 1, &mut changed, steps)
            || flood(brush, both, &mut changed)
            || (2..=SHIFTS).any(|most| shift(brush, both, most, &mut changed, steps));
        if is_parted {
            pixels.extend(changed.into_iter().flat_map(|pixel| brush.canvas.around(pixel)));
        }
    }
}

/// The pixel and one that it should not touch, that of the larger region first.
fn wrong_contact(brush: &Brush, pixel: usize) -> Option<[usize; 2]> {
    let owner = Some(brush.owner(pixel)).filter(|&owner| is_land(owner))?;
    let mut sides = brush.canvas.sides(pixel).into_iter();
    let mut both = [pixel, sides.find(|&side| !brush.borders.allow([owner, brush.owner(side)]))?];
    both.sort_by_key(|&pixel| std::cmp::Reverse(brush.areas[brush.owner(pixel) as usize]));
    Some(both)
}

/// Gives up to `most` pixels to regions beside them, until none of those has a wrong contact.
fn shift(
    brush: &mut Brush,
    both: [usize; 2],
    most: usize,
    changed: &mut Vec<usize>,
    steps: &mut Budget,
) -> bool {
    for pixel in both {
        if most == 0 || steps.spend(500).is_err() || changed.contains(&pixel) || !brush.can_spare(pixel, 1) {
            continue;
        }
        let mut regions = brush.beside(pixel).to_vec();
        regions.retain(|&region| is_land(region) && region != brush.owner(pixel));
        regions.sort_unstable();
        regions.dedup();
        changed.push(pixel);
        for region in regions {
            let is_done = brush.attempt(|brush| {
                brush.set(pixel, region);
                let next = changed.iter().find_map(|&pixel| wrong_contact(brush, pixel));
                next.is_none_or(|both| shift(brush, both, most - 1, changed, steps))
            });
            if is_done {
                return true;
            }
        }
        changed.pop();
    }
    false
}

/// Makes water of one of the two. A strait opens from the sea, so no hole appears inland.
fn flood(brush: &mut Brush, both: [usize; 2], changed: &mut Vec<usize>) -> bool {
    let is_coast = |pixel| brush.canvas.around(pixel).into_iter().any(|other| !is_land(brush.owner(other)));
    let pixel = both.into_iter().find(|&pixel| is_coast(pixel) && brush.can_spare(pixel, 1));
    changed.extend(pixel);
    pixel.map(|pixel| brush.set(pixel, WATER)).is_some()
}

/// Lets regions touch that share a border in the file and not yet in the image.
pub(super) fn join(brush: &mut Brush, steps: &mut Budget) {
    let borders = brush.borders.pairs.iter().filter_map(|(&pair, border)| Some((pair, border.at?)));
    for ([a, b], at) in borders.filter(|([a, b], _)| a != b).collect::<Vec<_>>() {
        if brush.contact([a, b]) > 0 {
            continue;
        }
        if steps.spend(20_000).is_err() {
            break;
        }
        let near = brush.canvas.near(brush.canvas.pixel_at(at), REACH);
        let mut paths: Vec<_> = [[a, b], [b, a]]
            .into_iter()
            .filter_map(|ends| Some((path(brush, &near, ends)?, ends[0])))
            .collect();
        paths.sort_by_key(|(path, _)| path.len());
        let is_joined = paths.into_iter().any(|(path, region)| {
            brush.attempt(|brush| {
                path.into_iter().all(|pixel| take(brush, pixel, region)) && brush.contact([a, b]) > 0
            })
        });
        if !is_joined {
            // The border is that of an exclave which was too small to paint.
            let rank =
                |region| near.iter().position(|&pixel| brush.owner(pixel) == region).unwrap_or(usize::MAX);
            let lost = if rank(a) > rank(b) { [a, b] } else { [b, a] };
            plant(brush, &near, lost);
        }
    }
}

fn take(brush: &mut Brush, pixel: usize, region: u32) -> bool {
    let is_free = brush.suits(pixel, region) && brush.can_spare(pixel, PIECE);
    if is_free {
        brush.set(pixel, region);
    }
    is_free
}

/// The fewest of the pixels `near` that lead from one region to the side of the other.
fn path(brush: &Brush, near: &[usize], [from, to]: [u32; 2]) -> Option<Vec<usize>> {
    let mut before: HashMap<usize, Option<usize>> = near.iter().map(|&pixel| (pixel, None)).collect();
    let mut queue: VecDeque<usize> =
        near.iter().copied().filter(|&pixel| brush.owner(pixel) == from).collect();
    while let Some(pixel) = queue.pop_front() {
        if brush.beside(pixel).contains(&to) {
            let back = std::iter::successors(Some(pixel), |pixel| before[pixel]);
            let mut path: Vec<usize> = back.filter(|&pixel| brush.owner(pixel) != from).collect();
            path.reverse();
            return Some(path);
        }
        for side in brush.canvas.sides(pixel) {
            let is_new = before.get(&side) == Some(&None) && brush.owner(side) != from;
            if is_new && brush.suits(side, from) && brush.can_spare(side, 1) {
                before.insert(side, Some(pixel));
                queue.push_back(side);
            }
        }
    }
    None
}

/// Paints a piece of `region` that Coilbox keeps, beside `neighbour`.
fn plant(brush: &mut Brush, near: &[usize], [region, neighbour]: [u32; 2]) {
    let places: Vec<usize> =
        near.iter().copied().filter(|&pixel| brush.beside(pixel).contains(&neighbour)).collect();
    _ = places.into_iter().take(25).any(|pixel| {
        brush.attempt(|brush| {
            take(brush, pixel, region)
                && brush.grow(pixel, PIECE, false) >= PIECE
                && brush.contact([region, neighbour]) > 0
        })
    });
}
