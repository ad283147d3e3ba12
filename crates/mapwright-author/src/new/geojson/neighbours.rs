//! Making the image's neighbours those of the file, where a strait or a border is finer than a pixel.

use std::collections::{HashMap, VecDeque};

use super::brush::{Brush, PIECE};
use super::canvas::{OUTSIDE, WATER, is_land};
use super::limits::Budget;

/// Pixels from a border within which its two sides are looked for.
const REACH: usize = 8;

/// Puts a region that lies between them, or else water, between regions that touch at `pixels` and should not.
pub(super) fn part(brush: &mut Brush, mut pixels: Vec<usize>) {
    // Every change ends a wrong contact and makes none, so this ends too.
    while let Some(pixel) = pixels.pop() {
        if !is_land(brush.owner(pixel)) {
            continue;
        }
        let is_wrong = |&side: &usize| !brush.borders.allow([brush.owner(pixel), brush.owner(side)]);
        let Some(side) = brush.canvas.sides(pixel).into_iter().find(is_wrong) else { continue };
        let mut both = [pixel, side];
        both.sort_by_key(|&pixel| std::cmp::Reverse(brush.areas[brush.owner(pixel) as usize]));
        let spare = || both.into_iter().filter(|&pixel| brush.can_spare(pixel, 1));
        let third = spare().find_map(|pixel| {
            let fits = |&region: &u32| is_land(region) && brush.suits(pixel, region);
            Some((pixel, brush.beside(pixel).into_iter().find(fits)?))
        });
        // A strait opens from the sea, so no hole appears inland.
        let is_coast = |&pixel: &usize| {
            brush.canvas.around(pixel).into_iter().any(|other| [WATER, OUTSIDE].contains(&brush.owner(other)))
        };
        if let Some((changed, owner)) = third.or_else(|| Some((spare().find(is_coast)?, WATER))) {
            brush.set(changed, owner);
            pixels.extend(brush.canvas.around(changed));
        }
    }
}

/// Lets regions touch that share a border in the file and not yet in the image.
pub(super) fn join(brush: &mut Brush, steps: &mut Budget) {
    let borders = brush.borders.pairs.iter().filter_map(|(&pair, border)| Some((pair, border.at?)));
    for ([a, b], at) in borders.filter(|([a, b], _)| a != b).collect::<Vec<_>>() {
        if brush.contact([a, b]) > 0 {
            continue;
        }
        // Unlike a pixel for each region, this is not worth a refusal. What stays apart is told.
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
