//! Regions that are too small to be seen, or to hold a pixel's centre.

use std::collections::HashMap;

use mapwright_core::LimitError;

use super::borders::pair;
use super::brush::{Brush, PIECE};
use super::canvas::{WATER, is_land};
use super::limits::Budget;
use super::shape::{Bounds, Point, Shape};

/// A disc that is five pixels across.
pub(super) const VISIBLE: usize = 21;
/// Pixels that a region may be moved for the sake of the right neighbours.
const SHIFT: usize = 5;

pub(super) struct Small {
    pub(super) region: u32,
    at: Point,
}

/// The regions of fewer than `least` pixels. One that lies on another becomes its neighbour.
pub(super) fn find(
    brush: &mut Brush,
    shapes: &[Shape],
    least: usize,
    steps: &mut Budget,
) -> Result<Vec<Small>, LimitError> {
    let mut by_region = vec![Vec::new(); brush.areas.len()];
    for shape in shapes {
        by_region[shape.region as usize].push((shape, Bounds::of(shape.rings.iter().flatten())));
    }
    let mut small = Vec::new();
    for (region, own) in (0..).zip(&by_region).filter(|&(region, _)| brush.areas[region as usize] < least) {
        let areas = own.iter().map(|(shape, _)| (shape.area(), shape));
        let Some((_, largest)) = areas.max_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
        let at = largest.inner_point();
        let mut hosts: Vec<u32> = brush
            .canvas
            .near(brush.canvas.pixel_at(at), 1)
            .into_iter()
            .map(|pixel| brush.owner(pixel))
            .collect();
        hosts.retain(|&host| is_land(host) && !brush.borders.allow([region, host]));
        hosts.sort_unstable();
        hosts.dedup();
        for (shape, bounds) in hosts.into_iter().flat_map(|host| &by_region[host as usize]) {
            steps.spend(if bounds.contains(at) { shape.rings.iter().map(Vec::len).sum() } else { 1 })?;
            if bounds.contains(at) && shape.contains(at) {
                let host = pair([region, shape.region]);
                brush.borders.pairs.entry(host).or_default().at = Some(at);
                brush.borders.has_coast[region as usize] = false;
            }
        }
        small.push(Small { region, at });
    }
    Ok(small)
}

/// Gives a pixel to each that has none. Returns whether there was room.
pub(super) fn seed(brush: &mut Brush, small: &[Small], steps: &mut Budget) -> Result<bool, LimitError> {
    // Where many crowd on one spot, each goes on from where the last found room.
    let mut crowds = HashMap::new();
    for &Small { region, at } in small {
        if brush.areas[region as usize] > 0 {
            continue;
        }
        steps.spend(2000)?;
        let middle = brush.canvas.pixel_at(at);
        let near = brush.canvas.near(middle, SHIFT);
        let fits = |pixel: &usize| brush.suits(*pixel, region) && brush.can_spare(*pixel, PIECE);
        let is_dry = |pixel: &usize| brush.owner(*pixel) != WATER && !brush.beside(*pixel).contains(&WATER);
        let inland = (!brush.borders.has_coast[region as usize])
            .then(|| near.iter().copied().find(|pixel| is_dry(pixel) && fits(pixel)));
        let mut pixel = inland.flatten().or_else(|| near.iter().copied().find(fits));

        let (reach, queue): &mut (usize, Vec<usize>) = crowds.entry(middle).or_default();
        while pixel.is_none() {
            if queue.is_empty() {
                if *reach > brush.canvas.size[0].max(brush.canvas.size[1]) {
                    return Ok(false);
                }
                *reach += 1 + *reach / 2;
                *queue = brush.canvas.near(middle, *reach);
                queue.reverse();
                steps.spend(20 * queue.len())?;
            }
            pixel = queue.pop().filter(|&pixel| brush.areas.get(brush.owner(pixel) as usize) != Some(&1));
        }
        pixel.into_iter().for_each(|pixel| brush.set(pixel, region));
    }
    Ok(true)
}

/// Grows each to `area` pixels, as far as its neighbours can spare them.
pub(super) fn grow(brush: &mut Brush, small: &[Small], area: usize) {
    let middles: HashMap<u32, usize> =
        small.iter().map(|it| (it.region, brush.canvas.pixel_at(it.at))).collect();
    let mut pixels: HashMap<u32, Vec<usize>> = HashMap::new();
    for (run, owner) in (0..brush.canvas.size[1]).flat_map(|y| brush.canvas.runs(y)) {
        if middles.contains_key(&owner) {
            pixels.entry(owner).or_default().extend(run);
        }
    }
    // They grow in turns, so that none is shut in by the one before it.
    for area in [2, 3, 5, PIECE, 14, area].map(|turn| turn.min(area)) {
        for &Small { region, .. } in small {
            let own =
                pixels.get(&region).into_iter().flatten().filter(|&&pixel| brush.owner(pixel) == region);
            let Some(&start) = own.min_by_key(|&&pixel| brush.canvas.distance(middles[&region], pixel))
            else {
                continue;
            };
            if brush.grow(start, area, !brush.borders.has_coast[region as usize]) < area.min(PIECE) {
                brush.grow(start, area, false);
            }
        }
    }
}
