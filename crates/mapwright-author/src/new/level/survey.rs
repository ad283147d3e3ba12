//! A coarse look at a level's connected areas: which lies over which, and where walls stand on them.

use mapwright_gltf::Scene;
use mapwright_ironlark::is_collider;
use mapwright_ironlark::walk::Ground;

/// The largest areas are compared, on a grid of at most so many cells a side.
const RIVALS: usize = 64;
const CELLS: f64 = 512.0;
/// Metres above the ground at which a face counts as a wall.
const WAIST: f64 = 1.0;

/// One area as the grid sees it.
pub(super) struct Rival {
    pub(super) region: usize,
    pub(super) area: f64,
    pub(super) is_indoors: bool,
    pub(super) min: [f64; 3],
    pub(super) max: [f64; 3],
    pub(super) cells: usize,
    /// The cells that are next to a wall.
    pub(super) by_walls: usize,
    /// The x and z of their middles.
    pub(super) built: Vec<[f64; 2]>,
}

/// Some ground of one rival in one cell.
pub(super) struct Floor {
    pub(super) rival: usize,
    pub(super) height: f64,
    pub(super) is_by_wall: bool,
}

pub(super) struct Grid {
    origin: [f64; 2],
    size: f64,
    side: usize,
    pub(super) cells: Vec<Vec<Floor>>,
}

/// The largest first.
pub(super) fn rivals(ground: &Ground) -> Vec<Rival> {
    let walkable = ground.regions().iter().enumerate().filter(|(_, it)| !it.is_inside);
    let mut rivals: Vec<Rival> = walkable
        .map(|(region, it)| Rival {
            region,
            area: it.area,
            is_indoors: it.covered_area > it.area / 2.0,
            min: [f64::INFINITY; 3],
            max: [f64::NEG_INFINITY; 3],
            cells: 0,
            by_walls: 0,
            built: Vec::new(),
        })
        .collect();
    rivals.sort_by(|a, b| b.area.total_cmp(&a.area));
    rivals.truncate(RIVALS);
    rivals
}

impl Rival {
    pub(super) fn is_flat(&self) -> bool {
        self.max[1] - self.min[1] < WAIST
    }

    /// Whether it reaches past the other on all four sides.
    pub(super) fn surrounds(&self, other: &Self) -> bool {
        [0, 2].iter().all(|&i| self.min[i] < other.min[i] && other.max[i] < self.max[i])
    }
}

impl Grid {
    pub(super) fn new(scene: &Scene, ground: &Ground, rivals: &mut [Rival]) -> Option<Self> {
        let mut places = vec![None; ground.regions().len()];
        rivals.iter().enumerate().for_each(|(at, rival)| places[rival.region] = Some(at));
        let patches = || ground.patches().filter_map(|(patch, region)| Some((patch, places[region]?)));
        for (patch, at) in patches() {
            let (rival, [x, z]) = (&mut rivals[at], patch.min);
            let (low, high) = ([x, patch.height, z], [x + patch.size, patch.height, z + patch.size]);
            rival.min = [0, 1, 2].map(|i| rival.min[i].min(low[i]));
            rival.max = [0, 1, 2].map(|i| rival.max[i].max(high[i]));
        }
        let least = |i: usize| rivals.iter().map(|rival| rival.min[i]).reduce(f64::min);
        let origin = [least(0)?, least(2)?];
        let width =
            rivals.iter().map(|it| (it.max[0] - origin[0]).max(it.max[2] - origin[1])).fold(0.0, f64::max);
        let size = (width / CELLS).max(1.0);
        let side = (width / size) as usize + 1;
        let mut grid = Self { origin, size, side, cells: (0..side * side).map(|_| Vec::new()).collect() };
        for (patch, rival) in patches() {
            for cell in grid.within(patch.min, patch.min.map(|low| low + 0.99 * patch.size)) {
                let floors = &mut grid.cells[cell];
                if !floors
                    .iter()
                    .any(|it| it.rival == rival && (it.height - patch.height).abs() < WAIST.max(size))
                {
                    floors.push(Floor { rival, height: patch.height, is_by_wall: false });
                }
            }
        }
        let colliders = scene.nodes.iter().filter(|node| is_collider(node));
        colliders.flat_map(|node| scene.triangles(node)).for_each(|corners| grid.add_wall(corners));
        for (cell, floors) in grid.cells.iter().enumerate() {
            let at = [origin[0] + (cell % side) as f64 * size, origin[1] + (cell / side) as f64 * size];
            for floor in floors {
                let rival = &mut rivals[floor.rival];
                rival.cells += 1;
                if floor.is_by_wall {
                    rival.built.push(at.map(|low| low + size / 2.0));
                    rival.by_walls += 1;
                }
            }
        }
        Some(grid)
    }

    fn within(&self, min: [f64; 2], max: [f64; 2]) -> impl Iterator<Item = usize> + use<> {
        let side = self.side;
        let [across, down] = [0, 1].map(|i| {
            let [first, last] = [min[i], max[i]].map(|at| (at - self.origin[i]) / self.size);
            first as usize..((last + 1.0) as usize).min(side)
        });
        down.flat_map(move |row| across.clone().map(move |column| row * side + column))
    }

    /// Marks the ground along a triangle, if that is upright.
    fn add_wall(&mut self, [a, b, c]: [[f64; 3]; 3]) {
        let [u, v] = [b, c].map(|corner| [0, 1, 2].map(|i| corner[i] - a[i]));
        let [x, y, z] = [0, 1, 2].map(|i| u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]);
        if 4.0 * y * y >= x * x + z * z {
            return;
        }
        let heights = a[1].min(b[1]).min(c[1]) - WAIST..a[1].max(b[1]).max(c[1]) - WAIST / 2.0;
        for (from, to) in [(a, b), (b, c)] {
            let length = (to[0] - from[0]).abs().max((to[2] - from[2]).abs());
            let steps = (length / self.size).min(2.0 * CELLS) as usize + 1;
            for step in 0..=steps {
                let at = [0, 2].map(|i| from[i] + (to[i] - from[i]) * step as f64 / steps as f64);
                for cell in self.within(at.map(|it| it - self.size), at.map(|it| it + self.size)) {
                    self.cells[cell]
                        .iter_mut()
                        .for_each(|floor| floor.is_by_wall |= heights.contains(&floor.height));
                }
            }
        }
    }
}
