//! From a point to the ground near it.

use crate::field::At;
use crate::grid::{COMPASS, Cell, ahead, union};
use crate::{Ground, Patch};

/// A place where the body can stand.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// Where its feet are.
    pub position: [f64; 3],
    /// The id of the region.
    pub region: usize,
    /// The metres from the feet up to the next solid surface. Infinite in the open.
    pub headroom: f64,
    /// The index of the mesh that it stands on.
    pub mesh: usize,
}

impl Ground {
    /// Where a body comes to stand that is let go at `point`: the sample of the ground nearest to that place.
    /// `None` if it finds no footing straight below, or does not fit there.
    pub fn landing(&self, [x, y, z]: [f64; 3]) -> Option<Spot> {
        let (field, y) = (&self.field, y as f32);
        let cell = field.grid.cell_at([x, z]);
        let floor_in = |cell: Cell| {
            let column = field.grid.column_at(cell)?;
            let holds_point = |&at: &At| field.floor(at).ceiling > y;
            // The middle of a tile may be well uphill of the point.
            let mut floors = [0.0, field.doubt(cell).max(field.gait.step)].into_iter();
            floors
                .find_map(|above| field.floor_below(column, y + above).filter(holds_point))
                .filter(|&at| field.floor(at).is_open())
        };
        // Over a crack or at a rim, the body rests on what is beside its axis.
        let around =
            |cells: i32| COMPASS.into_iter().filter_map(move |way| floor_in(ahead(cell, way, cells)));
        let height = |at: At| field.floor(at).height;
        let higher =
            |best: At, next: At| if height(next) > height(best) + field.gait.step { next } else { best };
        let near = floor_in(cell).into_iter().chain(around(1)).reduce(higher);
        near.or_else(|| (2..=field.gait.clear).find_map(|cells| around(cells).next())).map(|at| self.spot(at))
    }

    /// The spot nearest to `point` in a region whose id is kept and that is not inside a solid. One that is a stride
    /// away from walls and ledges is preferred.
    pub fn nearest(&self, point: [f64; 3], keep: impl Fn(usize) -> bool) -> Option<Spot> {
        self.nearest_where(point, keep, |_| true)
    }

    /// As [`nearest`](Self::nearest), of the spots for which `is_good` holds.
    pub fn nearest_where(
        &self,
        point: [f64; 3],
        keep: impl Fn(usize) -> bool,
        mut is_good: impl FnMut(&Spot) -> bool,
    ) -> Option<Spot> {
        let is_kept = |region: usize| !self.regions.all[region].is_inside && keep(region);
        let spans = (0..self.regions.all.len())
            .filter(|&region| is_kept(region))
            .map(|region| self.regions.spans[region]);
        let span = spans.reduce(union)?.map(|cell| cell.map(|at| at >> self.field.grid.shift));
        let stride = self.field.gait.clear + 1;
        let has_room = |at: At| COMPASS.into_iter().all(|way| self.run(at, way, stride) >= stride);
        let mut search = |needs_room: bool| {
            self.search(point, span, |at| {
                is_kept(self.regions.of(at)) && (!needs_room || has_room(at)) && is_good(&self.spot(at))
            })
        };
        search(true).or_else(|| search(false)).map(|at| self.spot(at))
    }

    /// The ground of every storey that comes within `reach` of a vertical through that x and z. Each spot comes with
    /// the square that it stands for.
    pub fn around(&self, axis: [f64; 2], reach: f64) -> Vec<(Spot, Patch)> {
        let (field, grid) = (&self.field, &self.field.grid);
        let Some([least, most]) = self.regions.spans.iter().copied().reduce(union) else { return Vec::new() };
        let [from, to] = [-reach, reach].map(|way| grid.cell_at(axis.map(|at| at + way)));
        let along = |i: usize| from[i].max(least[i]) >> grid.shift..=to[i].min(most[i]) >> grid.shift;
        let tiles = along(1).flat_map(|z| along(0).map(move |x| [x, z]));
        let floors =
            tiles.flat_map(|tile| grid.columns_of(grid.number(tile))).flat_map(|it| field.open_in(it));
        floors
            .map(|at| (self.spot(at), grid.patch(at.column, field.floor(at).height)))
            .filter(|(_, patch)| patch.distance(axis) <= reach)
            .collect()
    }

    /// Looks through rings of the tiles from `first` to `last`, until the next is further away than the best floor.
    fn search(
        &self,
        point: [f64; 3],
        [first, last]: [Cell; 2],
        mut is_good: impl FnMut(At) -> bool,
    ) -> Option<At> {
        let (grid, size) = (&self.field.grid, self.tile_size());
        let home = grid.cell_at([point[0], point[2]]).map(|at| at >> grid.shift);
        let squared_gap = |tile: Cell| {
            (0..2)
                .map(|i| f64::from(((tile[i] - home[i]).abs() - 1).max(0)) * size)
                .map(|gap| gap * gap)
                .sum::<f64>()
        };
        let middle = [0, 1].map(|i| home[i].clamp(first[i], last[i]));
        let (mut best, mut least) = (None, f64::INFINITY);
        for ring in 0..=(last[0] - first[0]).max(last[1] - first[1]) {
            let inner = f64::from((ring - 1).max(0)) * size;
            if squared_gap(middle) + inner * inner > least {
                break;
            }
            for tile in ring_of(middle, ring, [first, last]) {
                if squared_gap(tile) > least {
                    continue;
                }
                for at in grid.columns_of(grid.number(tile)).flat_map(|column| self.field.open_in(column)) {
                    let squared = squared_distance(point, self.field.point(at));
                    if squared < least && is_good(at) {
                        (best, least) = (Some(at), squared);
                    }
                }
            }
        }
        best
    }

    /// The cells that a body walks straight on from a floor, until it is stopped or they are `enough`.
    pub(crate) fn run(&self, mut at: At, way: Cell, enough: i32) -> i32 {
        let (start, mut walked) = (self.field.grid.cell_of(at.column), 0);
        while walked < enough
            && let Some((to, cells)) = self.field.stride(at, ahead(start, way, walked), way)
        {
            (at, walked) = (to, walked + cells);
        }
        walked
    }

    pub(crate) fn spot(&self, at: At) -> Spot {
        let floor = self.field.floor(at);
        let headroom = f64::from(floor.ceiling) - f64::from(floor.height);
        Spot {
            position: self.field.point(at),
            region: self.regions.of(at),
            headroom,
            mesh: floor.mesh as usize,
        }
    }
}

/// The tiles that are `ring` from a middle one along x or z, and within a span.
fn ring_of([x, z]: Cell, ring: i32, [first, last]: [Cell; 2]) -> impl Iterator<Item = Cell> {
    let ends = move |middle: i32, i: usize| {
        let both = [middle - ring, middle + ring].into_iter().take(if ring == 0 { 1 } else { 2 });
        both.filter(move |end| (first[i]..=last[i]).contains(end))
    };
    let rows = ends(z, 1)
        .flat_map(move |z| ((x - ring).max(first[0])..=(x + ring).min(last[0])).map(move |x| [x, z]));
    rows.chain(
        ends(x, 0).flat_map(move |x| {
            ((z - ring + 1).max(first[1])..=(z + ring - 1).min(last[1])).map(move |z| [x, z])
        }),
    )
}

#[inline]
pub(crate) fn squared_distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    let [x, y, z] = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    x * x + y * y + z * z
}
