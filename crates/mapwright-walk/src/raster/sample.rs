//! The surfaces that each column meets in its middle, and the walls that come near it.

use std::ops::Range;

use mapwright_core::LimitError;

use super::cover::{bounds, for_each_tile, margin};
use super::triangle::{BITS, Placed, Triangle, UNITS};
use crate::Mesh;
use crate::footprint::Footprint;
use crate::gait::{Gait, NEAR};
use crate::grid::{Cell, Grid};
use crate::limits::Budget;
use crate::lists::Lists;

#[derive(Clone, Copy, Default)]
pub(crate) struct Surface {
    pub height: f32,
    pub mesh: u32,
    pub faces_up: bool,
    pub is_steep: bool,
}

/// The heights between which a body cannot have its feet, for a wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub from: f32,
    pub to: f32,
}

/// A triangle, and what its surfaces are but for their height.
type Piece = (Triangle, Surface);

/// Shows `each` every column in turn, with its surfaces from the lowest up and, if `with_walls`, its obstacles in any
/// order. It gives the bytes that it kept.
pub(crate) fn sample(
    meshes: &[Mesh],
    grid: &Grid,
    gait: &Gait,
    with_walls: bool,
    budget: &mut Budget,
    mut each: impl FnMut(&[Surface], &mut [Obstacle]) -> usize,
) -> Result<(), LimitError> {
    let Sorted { mut plain, pieces, in_tiles } = sort(meshes, grid, gait, with_walls, budget)?;
    let mut show = |surfaces: &mut [Surface], obstacles: &mut [Obstacle]| {
        if surfaces.len() > 1 {
            surfaces.sort_by(|a, b| a.height.total_cmp(&b.height));
        }
        each(surfaces, obstacles)
    };
    budget.hold((0..grid.tiles() as u32).map(|tile| show(plain.get_mut(tile), &mut [])).sum())?;
    let mut tile = Tile { side: grid.side(), columns: vec![Default::default(); 1 << (2 * grid.shift)] };
    for (slot, &corner) in (0..).zip(&grid.detailed) {
        let mut held = 0;
        for &piece in in_tiles.get(slot) {
            let piece = &pieces[piece as usize];
            let mut cells = tile.add_surface(corner, piece);
            if with_walls && piece.0.is_steep {
                cells += tile.add_wall(corner, &piece.0, gait);
            }
            held += cells * size_of::<Surface>();
            budget.hold(cells * size_of::<Surface>())?;
            budget.spend(8 + 3 * cells)?;
        }
        budget.release(held);
        let mut kept = 0;
        for (surfaces, obstacles) in &mut tile.columns {
            kept += show(surfaces, obstacles);
            surfaces.clear();
            obstacles.clear();
        }
        budget.hold(kept)?;
        budget.spend(4 * tile.columns.len())?;
    }
    Ok(())
}

struct Sorted {
    /// The surfaces of each plain tile.
    plain: Lists<Surface>,
    pieces: Vec<Piece>,
    /// The pieces near each detailed tile.
    in_tiles: Lists<u32>,
}

/// Samples the plain tiles at once, and keeps only the triangles that come near a detailed one.
fn sort(
    meshes: &[Mesh],
    grid: &Grid,
    gait: &Gait,
    with_walls: bool,
    budget: &mut Budget,
) -> Result<Sorted, LimitError> {
    let (mut placed, mut plain, mut pieces, mut in_tiles) =
        (Placed::default(), Vec::new(), Vec::new(), Vec::new());
    let middle = |tile: i32| ((tile << grid.shift) + grid.side() / 2) * UNITS + UNITS / 2;
    for (index, mesh) in (0..).zip(meshes) {
        budget.spend(3 * (mesh.triangles.len() + 1))?;
        placed.load(mesh, grid);
        let is_mirrored = mesh.is_mirrored();
        for &corners in placed.triangles(mesh) {
            let Some(triangle) = placed.corners(corners).and_then(|corners| Triangle::new(corners, gait))
            else {
                continue;
            };
            let Triangle { corners, is_reversed, is_steep } = triangle;
            let surface =
                Surface { height: 0.0, mesh: index, faces_up: is_reversed != is_mirrored, is_steep };
            let ([min, max], before) = (bounds(&corners, 0), (plain.len(), in_tiles.len()));
            let margin = if with_walls && is_steep { margin(gait) } else { 0 };
            let steps = for_each_tile(grid, &corners, margin, |at, tile| {
                let [x, z] = at.map(middle);
                if let Some(slot) = grid.slot(tile) {
                    in_tiles.push((slot, pieces.len() as u32));
                } else if (min[0] <= x) & (x <= max[0]) & (min[1] <= z) & (z <= max[1])
                    && let Some(face) = triangle.face().filter(|face| face.covers(x, z))
                {
                    plain.push((tile as u32, Surface { height: face.height(x, z), ..surface }));
                }
            });
            let mut bytes = (plain.len() - before.0) * 28 + (in_tiles.len() - before.1) * 12;
            if in_tiles.len() > before.1 {
                pieces.push((triangle, surface));
                bytes += size_of::<Piece>();
            }
            budget.hold(bytes)?;
            budget.spend(steps)?;
        }
    }
    Ok(Sorted {
        plain: Lists::group(grid.tiles(), &plain),
        pieces,
        in_tiles: Lists::group(grid.detailed.len(), &in_tiles),
    })
}

/// One detailed tile at a time.
struct Tile {
    side: i32,
    columns: Vec<(Vec<Surface>, Vec<Obstacle>)>,
}

impl Tile {
    /// Along x and z, the cells of the tile at `corner` whose middles lie within the bounds.
    fn cells(&self, corner: Cell, [min, max]: [Cell; 2]) -> [Range<i32>; 2] {
        [0, 1].map(|i| {
            let (first, last) = ((min[i] + UNITS / 2 - 1) >> BITS, (max[i] - UNITS / 2) >> BITS);
            (first - corner[i]).max(0)..(last + 1 - corner[i]).min(self.side)
        })
    }

    /// Gives the cells that it tried.
    fn add_surface(&mut self, corner: Cell, (triangle, surface): &Piece) -> usize {
        let [across, down] = self.cells(corner, bounds(&triangle.corners, 0));
        let cells = across.len() * down.len();
        let Some(face) = (cells > 0).then(|| triangle.face()).flatten() else { return 0 };
        for row in down {
            let (mut x, z) = (middle(corner[0] + across.start), middle(corner[1] + row));
            let mut sides = face.sides(x, z);
            let columns = &mut self.columns[(row * self.side + across.start) as usize..][..across.len()];
            for (surfaces, _) in columns {
                if (sides[0].0 | sides[1].0 | sides[2].0) >= 0 {
                    surfaces.push(Surface { height: face.height(x, z), ..*surface });
                }
                sides = sides.map(|(side, per_unit)| (side + (per_unit << BITS), per_unit));
                x += UNITS;
            }
        }
        cells
    }

    /// Gives the cells that it tried.
    fn add_wall(&mut self, corner: Cell, triangle: &Triangle, gait: &Gait) -> usize {
        let [across, down] = self.cells(corner, bounds(&triangle.corners, margin(gait)));
        let within = |units: i32, first: i32| f64::from(units - middle(first)) / f64::from(UNITS);
        let corners =
            triangle.corners.map(|at| [within(at.x, corner[0]), at.y.into(), within(at.z, corner[1])]);
        let footprint = Footprint::new(corners, gait.radius);
        for row in down.clone() {
            for column in across.clone() {
                let Some(part) = footprint.at([column.into(), row.into()]) else { continue };
                let stairs = if part.distance > NEAR { part.distance * gait.rise_of_stairs } else { 0.0 };
                let (from, to) = (part.low as f32 - gait.height, (part.high - stairs) as f32 - gait.step);
                if from < to {
                    self.columns[(row * self.side + column) as usize].1.push(Obstacle { from, to });
                }
            }
        }
        across.len() * down.len()
    }
}

fn middle(cell: i32) -> i32 {
    cell * UNITS + UNITS / 2
}
