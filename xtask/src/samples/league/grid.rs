//! The navigation grid of the map before it floods.

use mapwright_testkit::league::navgrid::NavGrid;

use super::layout::{Feature, Point, SIZE, Surface};

const CELLS: u32 = 80;
const BRUSH: u16 = 0x1;
const WALL: u16 = 0x2;
const OBSTACLE: u16 = 0x4;

pub(super) fn nav_grid(features: &[Feature]) -> NavGrid {
    let surfaces = |at: Point| {
        let present = features.iter().filter(move |feature| feature.is_initial() && feature.covers(at));
        present.map(|feature| feature.surface)
    };
    let ground = |at| {
        surfaces(at).filter(|surface| flags(*surface) == 0).map(|open| open.look().2).fold(0.0, f32::max)
    };
    let mut grid = NavGrid::new(7, CELLS, CELLS);
    grid.cell_size = SIZE / CELLS as f32;
    for (number, cell) in (0..).zip(&mut grid.cells) {
        let middle = [number % CELLS, number / CELLS].map(|step| (step as f32 + 0.5) * grid.cell_size);
        cell.flags = surfaces(middle).map(flags).max().unwrap_or(0);
        cell.height = if cell.flags == WALL { 0.0 } else { ground(middle) };
    }
    let side = 2 * CELLS + 1;
    for (number, sample) in (0..).zip(&mut grid.samples) {
        *sample = ground([number % side, number / side].map(|step| step as f32 * grid.cell_size / 2.0));
    }
    grid
}

fn flags(surface: Surface) -> u16 {
    match surface {
        Surface::Brush => BRUSH,
        Surface::Rock => WALL,
        Surface::Tower => OBSTACLE,
        Surface::Grass | Surface::Water | Surface::Lane | Surface::Paving => 0,
    }
}
