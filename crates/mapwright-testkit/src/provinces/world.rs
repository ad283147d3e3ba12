//! Maps like those of grand-strategy games: cells around scattered seeds, bent by noise.

use super::{Painting, color, hash};

/// Pixels on the side of the noise that bends the borders, after which it repeats.
const TILE: u32 = 256;
/// Land provinces across one sea.
const SEA: u32 = 9;

/// A recipe for a province map.
#[derive(Clone, Copy, Debug)]
pub struct World {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// About how many provinces there would be without seas.
    pub provinces: u32,
    /// How far the borders wander, in pixels. From about 6 on they shed specks.
    pub roughness: f32,
    /// The percentage of the map that is covered by large sea provinces.
    pub sea: u32,
}

impl World {
    /// The map.
    pub fn paint(self) -> Painting {
        let cell = (self.width as f32 * self.height as f32 / self.provinces as f32).sqrt();
        let tile =
            (0..TILE * TILE).map(|at| [0, 1].map(|axis| noise(at % TILE, at / TILE, axis) * self.roughness));
        let bends: Vec<[f32; 2]> = tile.collect();
        let brush = move |x: u32, y: u32| {
            let bend = bends[(y % TILE * TILE + x % TILE) as usize];
            let at = [(x as f32 + bend[0]) / cell + SEA as f32, (y as f32 + bend[1]) / cell + SEA as f32];
            let (land, lead) = nearest_seed(at);
            let (region, _) = nearest_seed(land.map(|cell| cell as f32 / SEA as f32 + 1.0));
            let is_sea = hash(region[1], region[0]) % 100 < self.sea;
            let number = if is_sea { 1 << 23 | region[1] << 11 | region[0] } else { land[1] << 11 | land[0] };
            (color(number), (lead * cell / 2.0 - self.roughness).max(1.0) as u32)
        };
        Painting { width: self.width, height: self.height, brush: Box::new(brush) }
    }
}

/// The cell whose seed is nearest, and how much farther the next seed is.
fn nearest_seed([x, y]: [f32; 2]) -> ([u32; 2], f32) {
    let (mut nearest, mut first, mut second) = ([0, 0], f32::MAX, f32::MAX);
    for around in 0..9 {
        let cell = [(x as u32 + around % 3).saturating_sub(1), (y as u32 + around / 3).saturating_sub(1)];
        let [across, down, ..] = hash(cell[0], cell[1]).to_le_bytes();
        let across = cell[0] as f32 + 0.1 + f32::from(across) / 320.0 - x;
        let down = cell[1] as f32 + 0.1 + f32::from(down) / 320.0 - y;
        let distance = across * across + down * down;
        if distance < first {
            (nearest, first, second) = (cell, distance, first);
        } else if distance < second {
            second = distance;
        }
    }
    (nearest, second.sqrt() - first.sqrt())
}

/// Smooth noise at three scales, between about -1 and 1.
fn noise(x: u32, y: u32, seed: u32) -> f32 {
    let layer = |(size, weight): (u32, f32)| {
        let lattice = |right: u32, down: u32| {
            let [column, row] = [x / size + right, y / size + down].map(|at| at % (TILE / size));
            (hash(column + TILE * seed, row + TILE * size) % 2001) as f32 / 1000.0 - 1.0
        };
        let mix = |a: f32, b: f32, at: u32| a + (b - a) * (at % size) as f32 / size as f32;
        weight * mix(mix(lattice(0, 0), lattice(1, 0), x), mix(lattice(0, 1), lattice(1, 1), x), y)
    };
    [(16, 0.6), (8, 0.3), (4, 0.2)].into_iter().map(layer).sum()
}
