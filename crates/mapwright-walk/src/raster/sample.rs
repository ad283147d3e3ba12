//! Goes through the columns, once the pass has found the tiles that need detail.

use mapwright_core::LimitError;

use super::cover::{for_each_tile, margin};
use super::pass::{CHUNK, Pass};
use super::tile::Tile;
use super::triangle::{BITS, Placer, Triangle};
use super::{Obstacle, Surface};
use crate::grid::{Cell, Grid};
use crate::limits::Budget;
use crate::lists::Lists;

/// The most tiles that are searched for a detailed one, in the hope of passing over a chunk.
const FEW_TILES: usize = 128;

impl Pass<'_> {
    /// Shows `each` every column of a refined `grid` in turn, with the surfaces in its middle from the lowest up,
    /// and the obstacles near it in any order. It gives the bytes that it kept.
    pub(crate) fn sample(
        &self,
        grid: &Grid,
        budget: &mut Budget,
        mut each: impl FnMut(&[Surface], &mut [Obstacle]) -> usize,
    ) -> Result<(), LimitError> {
        let mut show = |surfaces: &mut [Surface], obstacles: &mut [Obstacle]| {
            sort(surfaces);
            each(surfaces, obstacles)
        };
        let mut plain = Lists::group(grid.tiles(), &self.middles);
        let of_tile = |tile: usize| {
            show(if grid.slot(tile).is_none() { plain.get_mut(tile as u32) } else { &mut [] }, &mut [])
        };
        budget.hold((0..grid.tiles()).map(of_tile).sum())?;
        drop(plain);

        let (pieces, in_tiles) = self.pieces(grid, budget)?;
        let mut tile = Tile::new(grid);
        for (slot, &corner) in (0..).zip(&grid.detailed) {
            let mut held = 0;
            for &piece in in_tiles.get(slot) {
                let (triangle, surface) = &pieces[piece as usize];
                let mut cells = tile.add_surface(corner, triangle, *surface);
                if triangle.is_steep && self.has_obstacles() {
                    let tried = tile.add_wall(corner, triangle, &self.gait);
                    budget.spend(32 + 8 * tried)?;
                    cells += tried;
                }
                held += cells * size_of::<Surface>();
                budget.hold(cells * size_of::<Surface>())?;
                budget.spend(8 + 3 * cells)?;
            }
            budget.release(held);
            budget.hold(tile.drain(&mut show))?;
            budget.spend(4 << (2 * grid.split()))?;
        }
        Ok(())
    }

    /// The triangles that come near a detailed tile, and for each such tile the numbers of its own.
    fn pieces(&self, grid: &Grid, budget: &mut Budget) -> Result<(Vec<Piece>, Lists<u32>), LimitError> {
        let (mut pieces, mut in_tiles, mut chunks) = (Vec::<Piece>::new(), Vec::new(), self.chunks.iter());
        let margin = if self.has_obstacles() { margin(&self.gait) } else { 0 };
        for (index, mesh) in self.meshes.iter().enumerate() {
            let (placer, is_mirrored) = (Placer::new(mesh, grid), mesh.is_mirrored());
            let near = mesh
                .triangles
                .chunks(CHUNK)
                .zip(&mut chunks)
                .filter(|(_, around)| may_have_detail(grid, around, margin));
            for triangle in near
                .flat_map(|(chunk, _)| chunk)
                .filter_map(|&corners| Triangle::new(placer.corners(corners), &self.gait))
            {
                let before = in_tiles.len();
                let steps = for_each_tile(
                    grid,
                    &triangle.corners,
                    if triangle.is_steep { margin } else { 0 },
                    |_, tile| {
                        in_tiles.extend(grid.slot(tile).map(|slot| (slot, pieces.len() as u32)));
                    },
                );
                budget.spend(8 + steps)?;
                if in_tiles.len() > before {
                    pieces.push((triangle, triangle.surface(index, is_mirrored)));
                    budget.hold(size_of::<Piece>() + 12 * (in_tiles.len() - before))?;
                }
            }
        }
        Ok((pieces, Lists::group(grid.detailed.len(), &in_tiles)))
    }
}

#[inline]
fn may_have_detail(grid: &Grid, [min, max]: &[Cell; 2], margin: i32) -> bool {
    let bits = BITS + grid.shift;
    let tiles = |i: usize| {
        ((min[i] - margin) >> bits).max(grid.span[0][i])..((max[i] + margin) >> bits).min(grid.span[1][i]) + 1
    };
    let (across, down) = (tiles(0), tiles(1));
    let is_plain = |z: i32| grid.is_plain_row(grid.number([across.start, z]), across.len());
    across.len() * down.len() > FEW_TILES || !across.is_empty() && !down.into_iter().all(is_plain)
}

/// From the lowest up. Most columns have so few surfaces that a call would cost more than inserting each.
#[inline]
fn sort(surfaces: &mut [Surface]) {
    if surfaces.len() > 8 {
        return surfaces.sort_by(|a, b| a.height.total_cmp(&b.height));
    }
    for mut at in 1..surfaces.len() {
        while at > 0 && surfaces[at - 1].height > surfaces[at].height {
            surfaces.swap(at - 1, at);
            at -= 1;
        }
    }
}

/// A triangle, and what its surfaces are but for their height.
type Piece = (Triangle, Surface);
