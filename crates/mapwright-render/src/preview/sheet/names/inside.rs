//! A place for a name inside its own area.

use std::iter::successors;

use super::{Block, Names};
use crate::inside::stretches;
use crate::preview::drawing::{Extent, Label, Point, Shape};
use crate::preview::sheet::Pixel;
use crate::preview::sheet::space::Use;

/// How many pixels farther a name goes to keep off a line.
const DETOUR: f32 = 45.0;
/// After that many corners of outlines, a name is tried at one height only.
const MOST_VISITS: usize = 200_000_000;

impl Names<'_> {
    /// The best setting that fits anywhere in the area, as near to its spot as it can be.
    pub(super) fn inside<'l>(&mut self, label: &'l Label, area: &Shape) -> Option<(Block<'l>, Pixel)> {
        let bounds = Extent::around(area.iter().flatten().map(|corner| self.corner(corner)))?;
        Vec::from_iter(self.blocks(label)).into_iter().find_map(|block| {
            let centre = self.nearest(area, bounds, self.view.pixel(label.at), block.size)?;
            Some((block, centre))
        })
    }

    fn corner(&self, corner: &Point) -> [f64; 2] {
        self.view.pixel(*corner).map(f64::from)
    }

    /// Where a box of that size is inside the area and covers nothing.
    fn nearest(&mut self, area: &Shape, bounds: Extent, near: Pixel, size: [f32; 2]) -> Option<Pixel> {
        let [across, down] = size.map(|side| side / 2.0);
        if bounds.max[0] - bounds.min[0] < size[0].into() {
            return None;
        }
        let (mut best, mut least) = (None, f32::INFINITY);
        let corners: usize = area.iter().map(Vec::len).sum();
        let heights = outwards(near[1], bounds.min[1] as f32 + down, bounds.max[1] as f32 - down);
        for (tries, y) in heights.enumerate() {
            if (y - near[1]).abs() >= least || (tries > 0 && self.visited > MOST_VISITS) {
                break;
            }
            self.visited = self.visited.saturating_add(corners);
            let band = [y - down, y + down].map(f64::from);
            for [left, right] in stretches(area, |corner| self.corner(corner), band) {
                for x in outwards(near[0], left as f32 + across, right as f32 - across) {
                    let distance = libm::hypotf(x - near[0], y - near[1]);
                    if distance >= least {
                        break;
                    }
                    let cost = match self.space.worst([x, y], size, Use::Crossed) {
                        Some(Use::Free) => distance,
                        Some(_) => distance + DETOUR,
                        None => continue,
                    };
                    if cost < least {
                        (best, least) = (Some([x, y]), cost);
                    }
                }
            }
        }
        best
    }
}

/// Places from `low` to `high`, from the nearest to `start` outwards. The steps grow, so there are few.
fn outwards(start: f32, low: f32, high: f32) -> impl Iterator<Item = f32> {
    let start = start.max(low).min(high);
    let offsets = successors(Some(2.0_f32), |offset| Some(offset + (offset / 8.0).max(2.0)));
    let around = offsets.take_while(move |&offset| offset <= high - low);
    let around = around.flat_map(move |offset| [start + offset, start - offset]);
    [start].into_iter().chain(around).filter(move |place| (low..=high).contains(place))
}
