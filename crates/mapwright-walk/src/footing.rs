//! What it is like to stand at each place of a region, for callers that choose spots by their own rules.

use crate::field::At;
use crate::grid::{Cell, SIDES, ahead};
use crate::moves::Descent;
use crate::{Ground, RoomySpot};

/// A drop of more than so many times the body's height is a brink.
const DEEP: f64 = 2.5;

/// One sample of the ground.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    /// Where the feet are.
    pub position: [f64; 3],
    /// The square metres that it stands for.
    pub area: f32,
    /// The metres that the body can walk from there in any direction.
    pub room: f32,
    /// The metres from the feet up to the next solid surface. Infinite in the open.
    pub headroom: f32,
    /// The metres to the nearest fall out of the level or deep drop. Infinite if the region has none.
    pub brink: f32,
    /// The rise of the ground around it for each metre. Stairs count as a slope.
    pub gradient: f32,
    at: At,
}

impl Ground {
    /// All samples of a region, the roomiest last.
    pub fn footings(&self, region: usize) -> Vec<Footing> {
        let field = &self.field;
        let ledges = self.regions.ledges.iter().filter(|ledge| self.regions.of(ledge.at) == region);
        let brinks = ledges.filter(|ledge| self.is_brink(ledge.at, ledge.way.map(i32::from)));
        let mut from_brink = vec![f32::INFINITY; field.floors.items.len()];
        for (at, metres) in self.distances(region, brinks.map(|ledge| ledge.at)) {
            from_brink[at.floor as usize] = metres;
        }
        let footing = |(at, room): (At, f32)| Footing {
            position: field.point(at),
            area: field.grid.area(at.column) as f32,
            room,
            headroom: field.floor(at).ceiling - field.floor(at).height,
            brink: from_brink[at.floor as usize],
            gradient: self.gradient(at),
            at,
        };
        self.rooms(region).into_iter().map(footing).collect()
    }

    /// Up to `count` of these [`footings`](Self::footings) that are far apart. They must be of this ground.
    pub fn spread_among(&self, footings: &[Footing], count: usize) -> Vec<RoomySpot> {
        let floors: Vec<_> = footings.iter().map(|footing| (footing.at, footing.room)).collect();
        floors.last().map_or_else(Vec::new, |&(roomiest, _)| self.far_apart(&floors, roomiest, count))
    }

    fn is_brink(&self, at: At, way: Cell) -> bool {
        let field = &self.field;
        let is_deep = match field.descend(at, way) {
            Some(Descent::Fall) => true,
            Some(Descent::Drop(to)) => {
                f64::from(field.floor(at).height - field.floor(to).height) > DEEP * self.body.height
            }
            Some(Descent::Stuck) | None => false,
        };
        is_deep && field.opens_beyond(at, way)
    }

    /// Measured to the rim of the body, or to the next tile.
    fn gradient(&self, at: At) -> f32 {
        let field = &self.field;
        let (start, here) = (field.grid.cell_of(at.column), field.point(at));
        let mut steepest = [0.0_f64; 2];
        for way in SIDES {
            let (mut end, mut walked) = (at, 0);
            while (walked <= field.gait.clear || end == at)
                && let Some((to, cells)) = field.stride(end, ahead(start, way, walked), way)
            {
                (end, walked) = (to, walked + cells);
            }
            let (there, axis) = (field.point(end), usize::from(way[0] == 0));
            let run = (there[2 * axis] - here[2 * axis]).abs().max(field.grid.cell);
            steepest[axis] = steepest[axis].max((there[1] - here[1]).abs() / run);
        }
        (steepest[0] * steepest[0] + steepest[1] * steepest[1]).sqrt() as f32
    }
}
