//! Which tiles need a column for each cell: those near a steep triangle, or near an edge at which a floor ends.
//!
//! Each edge of a floor adds its hash to the tiles near it. The triangle on its other side, of whichever mesh, runs
//! along it the other way and takes the hash off again.

use mapwright_core::LimitError;

use super::cover::{for_each_tile, margin};
use super::triangle::{Placed, Triangle, Vertex};
use crate::Mesh;
use crate::gait::Gait;
use crate::grid::{Cell, Grid};
use crate::limits::Budget;

pub(crate) struct Detail {
    edges: Vec<u64>,
    is_marked: Vec<bool>,
}

impl Detail {
    pub(crate) fn new(grid: &Grid) -> Self {
        Self { edges: vec![0; grid.tiles()], is_marked: vec![false; grid.tiles()] }
    }

    pub(crate) fn mark(&mut self, tile: usize) {
        self.is_marked[tile] = true;
    }

    /// Marks the tiles near walls and ledges, and tells for each mesh whether it has walls.
    pub(crate) fn add_solids(
        &mut self,
        meshes: &[Mesh],
        grid: &Grid,
        gait: &Gait,
        budget: &mut Budget,
    ) -> Result<Vec<bool>, LimitError> {
        let mut scratch = Scratch::default();
        let mut add = |mesh| {
            let mut has_walls = false;
            let wall = |corners: &[Vertex; 3]| {
                has_walls = true;
                for_each_tile(grid, corners, margin(gait), |_, tile| self.is_marked[tile] = true)
            };
            let ledge = |ends: &[Vertex; 2], hash| {
                let add = |_, tile: usize| self.edges[tile] = self.edges[tile].wrapping_add(hash);
                for_each_tile(grid, ends, margin(gait), add)
            };
            scratch.outline(mesh, grid, gait, budget, wall, ledge)?;
            Ok(has_walls)
        };
        meshes.iter().map(&mut add).collect()
    }

    /// Marks the tiles in which a floor ends, if that `matters` in the tile's middle cell at the floor's height.
    pub(crate) fn add_floors(
        &mut self,
        meshes: &[Mesh],
        grid: &Grid,
        gait: &Gait,
        budget: &mut Budget,
        matters: impl Fn(Cell, f32) -> bool,
    ) -> Result<(), LimitError> {
        let mut scratch = Scratch::default();
        let mut ledge = |ends: &[Vertex; 2], hash| {
            4 * for_each_tile(grid, ends, 0, |at, tile| {
                if matters(at.map(|at| (at << grid.shift) + grid.side() / 2), ends[0].y.max(ends[1].y)) {
                    self.edges[tile] = self.edges[tile].wrapping_add(hash);
                }
            })
        };
        meshes.iter().try_for_each(|mesh| scratch.outline(mesh, grid, gait, budget, |_| 0, &mut ledge))
    }

    pub(crate) fn refine(self, grid: &mut Grid, budget: &Budget) -> Result<(), LimitError> {
        let tiles = (0..grid.tiles()).filter(|&tile| self.is_marked[tile] || self.edges[tile] != 0);
        budget.allow_cells((tiles.clone().count() as u64) << (2 * grid.shift))?;
        grid.refine(tiles);
        Ok(())
    }
}

#[derive(Default)]
struct Scratch {
    placed: Placed,
    /// For each vertex, the vertices that follow it less those before it. It is 0 amid a floor.
    balance: Vec<u32>,
}

impl Scratch {
    /// Shows `wall` each steep triangle, and `ledge` each edge that may end a floor. Both give the steps that they took.
    fn outline(
        &mut self,
        mesh: &Mesh,
        grid: &Grid,
        gait: &Gait,
        budget: &mut Budget,
        mut wall: impl FnMut(&[Vertex; 3]) -> usize,
        mut ledge: impl FnMut(&[Vertex; 2], u64) -> usize,
    ) -> Result<(), LimitError> {
        let Self { placed, balance } = self;
        budget.spend(4 * (mesh.triangles.len() + 1))?;
        placed.load(mesh, grid);
        balance.clear();
        balance.resize(placed.vertices.len(), 0);
        let oriented = |[a, b, c]: [u32; 3]| {
            let triangle = Triangle::new(placed.corners([a, b, c])?, gait)?;
            Some((triangle, if triangle.is_reversed { [a, c, b] } else { [a, b, c] }))
        };
        for (triangle, [a, b, c]) in placed.triangles(mesh).iter().copied().filter_map(oriented) {
            if triangle.is_steep {
                budget.spend(wall(&triangle.corners))?;
                continue;
            }
            let [x, y, z] = [a, b, c].map(|index| mix(index.into()) as u32);
            for (vertex, next, before) in [(a, y, z), (b, z, x), (c, x, y)] {
                balance[vertex as usize] = balance[vertex as usize].wrapping_add(next.wrapping_sub(before));
            }
        }
        // Only an edge between two unbalanced vertices can be without its twin, which spares nearly all the hashing.
        let is_open = |index: u32| balance.get(index as usize).is_some_and(|&sum| sum != 0);
        let may_end =
            |&[a, b, c]: &[u32; 3]| [a, b, c].map(|index| u8::from(is_open(index))).iter().sum::<u8>() > 1;
        let near_ends = placed.triangles(mesh).iter().copied().filter(may_end).filter_map(oriented);
        for (Triangle { corners, .. }, indices) in near_ends.filter(|(triangle, _)| !triangle.is_steep) {
            for (from, to) in [(0, 1), (1, 2), (2, 0)] {
                if is_open(indices[from]) && is_open(indices[to]) {
                    let [a, b] = [corners[from], corners[to]].map(hash);
                    let edge = mix(a.wrapping_add(b));
                    budget.spend(ledge(
                        &[corners[from], corners[to]],
                        if a < b { edge } else { edge.wrapping_neg() },
                    ))?;
                }
            }
        }
        Ok(())
    }
}

/// Heights within a quarter of a millimetre mostly hash alike, so that meshes placed side by side still join.
fn hash(Vertex { x, z, y }: Vertex) -> u64 {
    mix(mix(u64::from(x as u32) << 32 | u64::from(z as u32)) ^ (f64::from(y) * 4096.0 + 0.3) as i64 as u64)
}

#[inline]
fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 32).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    value ^ value >> 29
}
