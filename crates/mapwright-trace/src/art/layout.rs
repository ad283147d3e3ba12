//! The areas of an image once its lines and noise are dissolved, and how they lie to each other.

use super::census::Census;
use super::grow::{grow, has_open, open_swatch};
use super::shapes::{combine, for_each_contact, frame};
use crate::Pixel;
use crate::grid::{Grid, NONE, cache_slot};
use crate::owners::{Area, Areas};

/// Where two values of a grid meet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// The lower first.
    pub(super) values: [u32; 2],
    pub(super) length: u32,
    pub(super) first: Pixel,
}

/// Every pair of values that meet, in ascending order.
pub(super) fn contacts(grid: &Grid) -> Vec<Contact> {
    // Most sides continue a contact that was met in the row above, and so never reach the sort.
    let (mut all, mut recent) = (Vec::<Contact>::new(), vec![usize::MAX; 1 << 12]);
    for_each_contact(grid, |[a, b], length, first| {
        let values = [a.min(b), a.max(b)];
        let slot = &mut recent[cache_slot(values[0].rotate_left(16) ^ values[1], 12)];
        match all.get_mut(*slot).filter(|known| known.values == values) {
            Some(known) => known.length += length,
            None if values[1] == NONE => {}
            None => {
                *slot = all.len();
                all.push(Contact { values, length, first });
            }
        }
    });
    all.sort_by_key(|contact| contact.values);
    let pairs = all.chunk_by(|a, b| a.values == b.values);
    pairs.map(|parts| Contact { length: parts.iter().map(|part| part.length).sum(), ..parts[0] }).collect()
}

pub(super) struct Layout {
    /// Its values are positions in `areas`, or [`NONE`] where none reached.
    pub(super) grid: Grid,
    /// Their values are swatches, and their pixels those that they had before they grew.
    pub(super) areas: Vec<Area>,
    /// For each area, the others that it touches and the length of each border.
    pub(super) neighbours: Vec<Vec<(u32, u32)>>,
    /// For each area, its share of the image's edge in pixels.
    pub(super) frame: Vec<u32>,
}

impl Layout {
    /// Gives each open pixel of `seeds` to the nearest area within `reach`. Of two as near, the closer colour wins.
    pub(super) fn new(census: &Census, seeds: &Grid, areas: Areas, reach: u32) -> Self {
        let Areas { mut grid, list: areas } = areas;
        if has_open(seeds) {
            let colors: Vec<_> = areas.iter().map(|area| census.swatch(area.value).color).collect();
            let choose = |[a, b]: [u32; 2], swatch| {
                let away = |area: u32| {
                    let colors = colors[area as usize].zip(census.swatch(swatch).color);
                    colors.map_or(u32::MAX, |(a, b)| a.distance_squared(b))
                };
                Some(if a == b || away(a) <= away(b) { a } else { b })
            };
            grid = combine(&grid, seeds, |area, value| if area == NONE { value } else { area });
            // Few rounds need few rows around each band, and are nearly always enough.
            for rounds in [reach / 4, reach - reach / 4] {
                if has_open(&grid) {
                    grid = grow(&grid, rounds, choose);
                }
            }
            if has_open(&grid) {
                grid = grid.map(|value| if open_swatch(value).is_some() { NONE } else { value });
            }
        }
        let (mut neighbours, mut sides) = (vec![Vec::new(); areas.len()], vec![0; areas.len()]);
        for Contact { values: [a, b], length, .. } in contacts(&grid) {
            neighbours[a as usize].push((b, length));
            neighbours[b as usize].push((a, length));
        }
        for (area, length) in frame(&grid).filter(|&(area, _)| area != NONE) {
            sides[area as usize] += length;
        }
        Self { grid, areas, neighbours, frame: sides }
    }

    pub(super) fn swatch(&self, area: u32) -> u32 {
        self.areas[area as usize].value
    }

    pub(super) fn pixels(&self, area: u32) -> u32 {
        self.areas[area as usize].pixels
    }

    pub(super) fn all(&self) -> std::ops::Range<u32> {
        0..self.areas.len() as u32
    }

    /// The first pixel that no area reached, and the number of those.
    pub(super) fn unreached(&self) -> Option<(Pixel, u32)> {
        let spans = (0..self.grid.height())
            .flat_map(|y| self.grid.spans(y).map(move |(columns, area)| (y, columns, area)));
        let parts = spans
            .filter(|&(.., area)| area == NONE)
            .map(|(y, columns, _)| (Pixel { x: columns.start, y }, columns.len() as u32));
        parts.reduce(|(first, sum), (_, pixels)| (first, sum + pixels))
    }

    /// The size of the area in which a pixel typically lies, the largest apart.
    pub(super) fn typical_pixels(&self, areas: impl Iterator<Item = u32>) -> u32 {
        let mut sizes: Vec<u32> = areas.map(|area| self.pixels(area)).collect();
        sizes.sort_unstable();
        sizes.pop();
        let (half, mut sum) = (sizes.iter().sum::<u32>() / 2, 0);
        sizes.into_iter().find(|&size| (sum += size, sum > half).1).unwrap_or(0)
    }
}
