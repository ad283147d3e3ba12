//! Where two lines cross, four provinces meet in a point. Dissolving the lines must not make two more neighbours.

use std::collections::BTreeMap;

use super::grow::open_swatch;
use super::layout::{Layout, contacts};
use super::roles::Drawing;
use super::shapes::redraw;
use crate::Pixel;
use crate::grid::Grid;

/// The length up to which a border was a corner, if any border is that short.
pub(super) fn longest(Drawing { census, edges, .. }: &Drawing, layout: &Layout) -> Option<u32> {
    let borders = || layout.neighbours.iter().flatten().map(|&(_, length)| length);
    let within = |longest: u32| borders().filter(|&length| length <= longest).count();
    let (sure, likely) = (edges.core.max(2 * census.block), (edges.width + 1).max(3 * census.block));
    // Only a grid has that many short ones.
    let longest = if 10 * within(likely) >= borders().count() { likely.max(sure) } else { sure };
    (edges.width > 0 && within(longest) > 0).then_some(longest)
}

/// Redraws each border of up to `longest` pixels that lay wholly under a line or a halo, as a corner.
pub(super) fn restore(grid: Grid, seeds: &Grid, longest: u32) -> Grid {
    let mut changes = BTreeMap::<Pixel, u32>::new();
    for contact in contacts(&grid).into_iter().filter(|contact| contact.length <= longest) {
        let Pixel { x, y } = contact.first;
        let mut beside = [(x, y), (x.saturating_sub(1), y), (x, y.saturating_sub(1))].into_iter();
        if beside.any(|(x, y)| open_swatch(seeds.value_at(Pixel { x, y })).is_some()) {
            let owner = |pixel: Pixel| changes.get(&pixel).copied().unwrap_or_else(|| grid.value_at(pixel));
            let sizes = contact.length..=contact.length + 3;
            let found = sizes
                .into_iter()
                .find_map(|size| Square::new(contact.first, size + 1, &grid)?.corner(contact.values, owner));
            changes.extend(found.into_iter().flatten());
        }
    }
    if changes.is_empty() {
        return grid;
    }
    redraw(&grid, |y, out| {
        let mut changes = changes.range(Pixel { x: 0, y }..Pixel { x: 0, y: y + 1 }).peekable();
        for (columns, value) in grid.spans(y) {
            let mut x = columns.start;
            while let Some((pixel, &owner)) = changes.next_if(|(pixel, _)| pixel.x < columns.end) {
                if pixel.x > x {
                    out.push(pixel.x, value);
                }
                x = pixel.x + 1;
                out.push(x, owner);
            }
            if columns.end > x {
                out.push(columns.end, value);
            }
        }
    })
}

/// The pixels around a corner.
struct Square {
    middle: Pixel,
    reach: u32,
}

impl Square {
    fn new(middle: Pixel, reach: u32, grid: &Grid) -> Option<Self> {
        let fits = |middle: u32, size: u32| middle > reach && middle + reach < size;
        (fits(middle.x, grid.width) && fits(middle.y, grid.height())).then_some(Self { middle, reach })
    }

    fn pixels(&self, reach: u32) -> impl Iterator<Item = Pixel> {
        let Pixel { x, y } = self.middle;
        (y - reach..y + reach).flat_map(move |y| (x - reach..x + reach).map(move |x| Pixel { x, y }))
    }

    /// The four quarters, painted so that neither the two `apart` nor the other two owners touch.
    fn corner(&self, apart: [u32; 2], owner: impl Fn(Pixel) -> u32) -> Option<Vec<(Pixel, u32)>> {
        let mut others: Vec<u32> =
            self.pixels(self.reach + 1).map(&owner).filter(|it| !apart.contains(it)).collect();
        others.sort_unstable();
        others.dedup();
        let ([a, c], &[b, d]) = (apart, &others[..]) else { return None };
        let paint = |quarters: [u32; 4], pixel: Pixel| {
            let inside = |at: u32, middle: u32| (middle - self.reach..middle + self.reach).contains(&at);
            match inside(pixel.x, self.middle.x) && inside(pixel.y, self.middle.y) {
                true => {
                    quarters
                        [usize::from(pixel.x >= self.middle.x) + 2 * usize::from(pixel.y >= self.middle.y)]
                }
                false => owner(pixel),
            }
        };
        let is_clean = |&quarters: &[u32; 4]| {
            self.pixels(self.reach).all(|pixel @ Pixel { x, y }| {
                let beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
                beside
                    .into_iter()
                    .map(|(x, y)| [paint(quarters, pixel), paint(quarters, Pixel { x, y })])
                    .all(|pair| ![[a, c], [c, a], [b, d], [d, b]].contains(&pair))
            })
        };
        let ways = [
            [a, b, d, c],
            [a, d, b, c],
            [c, b, d, a],
            [c, d, b, a],
            [b, a, c, d],
            [b, c, a, d],
            [d, a, c, b],
            [d, c, a, b],
        ];
        let moved = |&quarters: &[u32; 4]| {
            self.pixels(self.reach).filter(|&it| paint(quarters, it) != owner(it)).count()
        };
        let best = ways.into_iter().filter(is_clean).min_by_key(moved)?;
        Some(self.pixels(self.reach).map(|pixel| (pixel, paint(best, pixel))).collect())
    }
}
