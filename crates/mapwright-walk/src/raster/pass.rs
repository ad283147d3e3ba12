//! The one pass over all triangles.

use mapwright_core::LimitError;

use super::Surface;
use super::cover::{bounds, for_each_tile, margin};
use super::outline::{Balance, edge_hash};
use super::triangle::{BITS, Placer, Triangle, UNITS, Vertex};
use crate::Mesh;
use crate::gait::Gait;
use crate::grid::{Cell, Grid, union};
use crate::limits::Budget;

/// Triangles that share one box. An exporter writes neighbours together.
pub(super) const CHUNK: usize = 8;

/// What gives a tile detail.
#[derive(Clone, Copy)]
pub(crate) enum Marks<'a> {
    /// A steep triangle near it, or the end of a floor.
    WallsAndLedges,
    /// The end of a floor in it, if that matters at the tile's middle cell and the floor's height.
    Ends(&'a dyn Fn(Cell, f32) -> bool),
}

pub(crate) struct Pass<'a> {
    pub(super) meshes: &'a [Mesh<'a>],
    pub(super) gait: Gait,
    marks: Marks<'a>,
    grid: Grid,
    /// The surfaces in the middle of each tile.
    pub(super) middles: Vec<(u32, Surface)>,
    /// The box around each chunk of each mesh in turn.
    pub(super) chunks: Vec<[Cell; 2]>,
    /// For each tile, the sum of the hashes of the edges near it.
    edges: Vec<u64>,
    is_marked: Vec<bool>,
    /// For each mesh, whether it is more than a level sheet.
    pub has_inside: Vec<bool>,
}

impl<'a> Pass<'a> {
    pub(crate) fn new(
        meshes: &'a [Mesh<'a>],
        grid: Grid,
        gait: Gait,
        marks: Marks<'a>,
        budget: &mut Budget,
    ) -> Result<Self, LimitError> {
        let (edges, is_marked, has_inside) =
            (vec![0; grid.tiles()], vec![false; grid.tiles()], vec![false; meshes.len()]);
        let middles = Vec::with_capacity(grid.tiles());
        let mut pass =
            Self { meshes, gait, marks, grid, middles, chunks: Vec::new(), edges, is_marked, has_inside };
        let (mut vertices, mut in_turn, mut balance) = (Vec::new(), Vec::new(), Balance::default());
        for (index, mesh) in meshes.iter().enumerate() {
            budget.spend(8 * (mesh.triangles.len() + 1))?;
            budget.hold(mesh.triangles.len().div_ceil(CHUNK) * size_of::<[Cell; 2]>())?;
            let placer = Placer::new(mesh, &pass.grid);
            vertices.clear();
            let triangles = if mesh.is_sparse() {
                vertices.extend(mesh.triangles.iter().flat_map(|&corners| placer.corners(corners)));
                in_turn.extend(
                    (in_turn.len() as u32..mesh.triangles.len() as u32)
                        .map(|at| [3 * at, 3 * at + 1, 3 * at + 2]),
                );
                &in_turn[..mesh.triangles.len()]
            } else {
                vertices.extend(mesh.positions.iter().map(|&position| placer.place(position)));
                mesh.triangles
            };
            let heights = vertices.iter().map(|vertex| vertex.y).filter(|y| !y.is_nan());
            pass.has_inside[index] = heights
                .clone()
                .next()
                .is_some_and(|first| heights.clone().any(|y| (y - first).abs() > gait.step));
            balance.reset(vertices.len());
            let is_mirrored = mesh.is_mirrored();
            for chunk in triangles.chunks(CHUNK) {
                let before = pass.middles.len();
                let steps = pass.add_chunk(index, is_mirrored, &vertices, chunk, &mut balance);
                budget.spend(steps)?;
                budget.hold(
                    (pass.middles.len() - before) * (size_of::<(u32, Surface)>() + size_of::<Surface>()),
                )?;
            }
            for &indices in triangles.iter().filter(|&&indices| balance.may_end(indices)) {
                budget.spend(pass.add_ends(&vertices, indices, &balance))?;
            }
        }
        Ok(pass)
    }

    /// The grid with detail in the tiles that have these cells and, if `with_marks`, in those that the pass marked.
    pub(crate) fn refined(
        &self,
        cells: impl Iterator<Item = Cell>,
        with_marks: bool,
        budget: &Budget,
    ) -> Result<Grid, LimitError> {
        let marks = self.is_marked.iter().zip(&self.edges);
        let mut is_detailed: Vec<bool> =
            marks.map(|(&is_marked, &edges)| with_marks && (is_marked || edges != 0)).collect();
        cells.filter_map(|cell| self.grid.tile_at(cell)).for_each(|tile| is_detailed[tile] = true);
        let (mut grid, tiles) = (self.grid.clone(), (0..is_detailed.len()).filter(|&tile| is_detailed[tile]));
        budget.allow_cells((tiles.clone().count() as u64) << (2 * grid.split()))?;
        grid.refine(tiles);
        Ok(grid)
    }

    pub(super) fn has_obstacles(&self) -> bool {
        matches!(self.marks, Marks::WallsAndLedges)
    }

    /// Gives the steps taken.
    fn add_chunk(
        &mut self,
        mesh: usize,
        is_mirrored: bool,
        vertices: &[Vertex],
        chunk: &[[u32; 3]],
        balance: &mut Balance,
    ) -> usize {
        let bits = BITS + self.grid.shift;
        let middle = self.grid.side() / 2 * UNITS + UNITS / 2;
        let (mut around, mut steps) = ([[i32::MAX; 2], [i32::MIN; 2]], 0);
        for &indices in chunk {
            let Some(triangle) = triangle(vertices, indices, &self.gait) else { continue };
            let [min, max] = bounds(&triangle.corners, 0);
            around = union(around, [min, max]);
            if !triangle.is_steep {
                balance.add(indices, triangle.is_reversed);
            } else if self.has_obstacles() {
                steps += for_each_tile(&self.grid, &triangle.corners, margin(&self.gait), |_, tile| {
                    self.is_marked[tile] = true
                });
            }
            // The tiles before the first and at the last middle within the box. Most small triangles have none.
            let before = [(min[0] - middle - 1) >> bits, (min[1] - middle - 1) >> bits];
            let last = [(max[0] - middle) >> bits, (max[1] - middle) >> bits];
            let tiles = i64::from(last[0] - before[0]) * i64::from(last[1] - before[1]);
            if tiles == 1 {
                let (x, z) = ((last[0] << bits) + middle, (last[1] << bits) + middle);
                if triangle.covers(x, z)
                    && let (Some(tile), Some(face)) =
                        (self.grid.tile_at([x >> BITS, z >> BITS]), triangle.face())
                {
                    self.middles.push((
                        tile as u32,
                        Surface { height: face.height(x, z), ..triangle.surface(mesh, is_mirrored) },
                    ));
                }
            } else if tiles > 1 {
                steps += self.add_middles(
                    &triangle,
                    triangle.surface(mesh, is_mirrored),
                    [[before[0] + 1, before[1] + 1], last],
                );
            }
        }
        self.chunks.push(around);
        steps
    }

    /// Samples a triangle in the tiles from the first to the last, and gives the steps taken.
    fn add_middles(&mut self, triangle: &Triangle, surface: Surface, [first, last]: [Cell; 2]) -> usize {
        let (Some(face), grid, before) = (triangle.face(), &self.grid, self.middles.len()) else { return 0 };
        let [across, down] = [0, 1].map(|i| first[i].max(grid.span[0][i])..last[i].min(grid.span[1][i]) + 1);
        let (bits, middle) = (BITS + grid.shift, grid.side() / 2 * UNITS + UNITS / 2);
        for row in down.clone() {
            let (x, z, first) =
                ((across.start << bits) + middle, (row << bits) + middle, grid.number([across.start, row]));
            let sample = |index: i32| {
                (
                    (first + index as usize) as u32,
                    Surface { height: face.height(x + (index << bits), z), ..surface },
                )
            };
            self.middles.extend(triangle.covered(x, z, bits, across.len() as i32).map(sample));
        }
        4 * down.len() + self.middles.len() - before
    }

    /// Gives the steps taken.
    fn add_ends(&mut self, vertices: &[Vertex], indices: [u32; 3], balance: &Balance) -> usize {
        let floor = triangle(vertices, indices, &self.gait).filter(|triangle| !triangle.is_steep);
        let (Some(Triangle { corners, is_reversed, .. }), grid, mut steps) = (floor, &self.grid, 0) else {
            return 0;
        };
        for (from, to) in if is_reversed { [(1, 0), (2, 1), (0, 2)] } else { [(0, 1), (1, 2), (2, 0)] } {
            if !balance.is_open(indices[from]) || !balance.is_open(indices[to]) {
                continue;
            }
            let (ends, hash) = ([corners[from], corners[to]], edge_hash([corners[from], corners[to]]));
            let mut add = |tile: usize| self.edges[tile] = self.edges[tile].wrapping_add(hash);
            steps += match self.marks {
                Marks::WallsAndLedges => for_each_tile(grid, &ends, margin(&self.gait), |_, tile| add(tile)),
                Marks::Ends(matters) => {
                    4 * for_each_tile(grid, &ends, 0, |at, tile| {
                        if matters(
                            at.map(|at| (at << grid.shift) + grid.side() / 2),
                            ends[0].y.max(ends[1].y),
                        ) {
                            add(tile);
                        }
                    })
                }
            };
        }
        steps
    }
}

#[inline(always)]
fn triangle(vertices: &[Vertex], [a, b, c]: [u32; 3], gait: &Gait) -> Option<Triangle> {
    let vertex = |index: u32| vertices.get(index as usize).copied();
    Triangle::new([vertex(a)?, vertex(b)?, vertex(c)?], gait)
}
