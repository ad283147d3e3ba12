//! Meshes seen from straight above: for each pixel, the highest surface and the object that it is part of.

mod ground;
mod shade;

pub(super) use self::ground::{height_colors, veil};
pub(super) use self::shade::Light;
use super::drawing::style::{INK, Rgba};
use super::drawing::{Frame, Raster, SIDE, Tip};

/// The work that the meshes of one preview may take, in pixels filled: a few seconds.
const MOST_WORK: u64 = 900_000_000;
const WORK_OF_A_TRIANGLE: u64 = 60;
const WORK_OF_A_ROW: u64 = 8;

/// What is left of [`MOST_WORK`].
pub(super) struct Budget(u64);

impl Budget {
    pub(super) fn new() -> Self {
        Self(MOST_WORK)
    }

    /// For what is drawn besides the map's own meshes, or only measured.
    pub(super) fn small() -> Self {
        Self(MOST_WORK / 3)
    }

    /// Pays for setting up that many triangles, unless nothing is left.
    pub(super) fn spend_on(&mut self, triangles: u64) -> bool {
        self.spend(triangles.saturating_mul(WORK_OF_A_TRIANGLE))
    }

    fn spend(&mut self, work: u64) -> bool {
        self.0 = self.0.saturating_sub(work);
        self.0 > 0
    }

    /// What to tell the viewer, if it ran out.
    pub(super) fn omission(&self) -> Option<String> {
        (self.0 == 0).then(|| "some meshes are left out: there are too many triangles to draw".to_owned())
    }
}

#[derive(Clone, Copy)]
struct Cell {
    height: f32,
    /// Its place in `tips` counted from 1, or 0 where there is no surface.
    object: u32,
    /// The surface's upward unit normal along the picture's x and y, times 127.
    tilt: [i8; 2],
}

pub(super) struct Relief {
    frame: Frame,
    size: [usize; 2],
    /// Pixels for one unit of the drawing.
    zoom: [f64; 2],
    cells: Vec<Cell>,
    tips: Vec<Tip>,
}

/// A corner of a triangle: its column, its row and its height in the world.
type Corner = [f64; 3];

impl Relief {
    /// An empty relief with `detail` pixels along the frame's longer side.
    pub(super) fn new(frame: &Frame, detail: u32) -> Self {
        let size = frame.size.map(|side| (side as u64 * u64::from(detail)).div_ceil(SIDE as u64) as usize);
        let empty = Cell { height: f32::NEG_INFINITY, object: 0, tilt: [0; 2] };
        let zoom = [0, 1].map(|axis| size[axis] as f64 / f64::from(frame.size[axis]));
        Self { frame: *frame, size, zoom, cells: vec![empty; size[0] * size[1]], tips: Vec::new() }
    }

    /// Adds one object, whose y is up. `tip` is asked only if some of it shows.
    pub(super) fn add(
        &mut self,
        triangles: impl Iterator<Item = [[f64; 3]; 3]>,
        budget: &mut Budget,
        tip: impl FnOnce() -> Tip,
    ) {
        let mut pen = Pen { object: self.tips.len() as u32 + 1, tilt: [0; 2], work: 0, has_drawn: false };
        for triangle in triangles {
            if triangle.as_flattened().iter().all(|&part| (part as f32).is_finite()) {
                self.fill(triangle, &mut pen);
            }
            if !budget.spend(WORK_OF_A_TRIANGLE + std::mem::take(&mut pen.work)) {
                break;
            }
        }
        if pen.has_drawn {
            self.tips.push(tip());
        }
    }

    fn pixels_per_unit(&self) -> f64 {
        self.frame.scale[0] * self.zoom[0]
    }

    fn fill(&mut self, triangle: [[f64; 3]; 3], pen: &mut Pen) {
        let mut corners = triangle.map(|[x, height, z]| {
            let [x, y] = self.frame.project([x, z]);
            [x * self.zoom[0], y * self.zoom[1], height]
        });
        corners.sort_unstable_by(|a, b| a[1].total_cmp(&b[1]));
        let [top, middle, bottom] = corners;
        let [u, v] = [middle, bottom].map(|corner| [0, 1, 2].map(|axis| corner[axis] - top[axis]));
        let area = u[0] * v[1] - u[1] * v[0];
        let slope = [(u[2] * v[1] - v[2] * u[1]) / area, (v[2] * u[0] - u[2] * v[0]) / area];
        let [across, down] = slope.map(|slope| slope * self.pixels_per_unit());
        let steepness = (1.0 + across * across + down * down).sqrt();
        // An upright face covers no pixel's centre, and a wall must show all the same.
        if steepness.is_nan() || steepness > 50.0 {
            pen.tilt = [0; 2];
            for edge in [[top, middle], [middle, bottom], [top, bottom]] {
                self.stroke(edge, pen);
            }
            return;
        }
        pen.tilt = [across, down].map(|slope| (-127.0 * slope / steepness) as i8);
        for row in centres(top[1], bottom[1], self.size[1]) {
            let y = row as f64 + 0.5;
            let cross = |a: Corner, b: Corner| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]);
            let long = cross(top, bottom);
            let short = if y < middle[1] { cross(top, middle) } else { cross(middle, bottom) };
            let columns = centres(long.min(short), long.max(short), self.size[0]);
            let at_left_edge = top[2] + slope[1] * (y - top[1]) + slope[0] * (0.5 - top[0]);
            pen.work += WORK_OF_A_ROW + columns.len() as u64;
            for column in columns {
                pen.plot(
                    &mut self.cells[row * self.size[0] + column],
                    at_left_edge + slope[0] * column as f64,
                );
            }
        }
    }

    fn stroke(&mut self, [mut from, mut to]: [Corner; 2], pen: &mut Pen) {
        let along = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        if from[along] > to[along] {
            (from, to) = (to, from);
        }
        for step in centres(from[along], to[along], self.size[along]) {
            let share = (step as f64 + 0.5 - from[along]) / (to[along] - from[along]);
            let [x, y, height] = [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
            pen.work += WORK_OF_A_ROW;
            if (0.0..self.size[0] as f64).contains(&x) && (0.0..self.size[1] as f64).contains(&y) {
                pen.plot(&mut self.cells[y as usize * self.size[0] + x as usize], height);
            }
        }
    }

    /// Every object hatched in `color`, with a solid outline. `None` if nothing shows.
    pub(super) fn outlined(self, color: Rgba) -> Option<Raster> {
        const REACH: usize = 3;
        const HATCH_PERIOD: usize = 24;
        let [width, height] = self.size;
        let pixel = |index: usize| {
            let (cell, x, y) = (self.cells[index], index % width, index / width);
            let around = [
                index - x.min(REACH),
                index + (width - 1 - x).min(REACH),
                index - y.min(REACH) * width,
                index + (height - 1 - y).min(REACH) * width,
            ];
            // The higher of two objects draws the line between them, and of two as high the later.
            let is_below = |other: Cell| {
                other.object != cell.object && (other.height, other.object) < (cell.height, cell.object)
            };
            match cell.object {
                0 => [0; 4],
                _ if around.iter().any(|&other| is_below(self.cells[other])) => color.0,
                _ if (x + y) % HATCH_PERIOD < 2 => color.alpha(80).0,
                _ if (x + y) % HATCH_PERIOD < 4 => INK.alpha(45).0,
                _ => [0; 4],
            }
        };
        let rgba = (0..self.cells.len()).map(pixel).collect();
        self.into_raster(rgba)
    }

    fn into_raster(self, rgba: Vec<[u8; 4]>) -> Option<Raster> {
        if self.tips.is_empty() {
            return None;
        }
        let rows = self.cells.chunks(self.size[0]).map(|row| Raster::runs(row, |cell| cell.object)).collect();
        let raster = Raster::new(self.size.map(|side| side as u32), rgba, self.frame.size);
        Some(Raster { rows, tips: self.tips, ..raster })
    }
}

struct Pen {
    object: u32,
    tilt: [i8; 2],
    work: u64,
    has_drawn: bool,
}

impl Pen {
    fn plot(&mut self, cell: &mut Cell, height: f64) {
        let height = height as f32;
        if height >= cell.height && height.is_finite() {
            *cell = Cell { height, object: self.object, tilt: self.tilt };
            self.has_drawn = true;
        }
    }
}

/// The pixels, of `count`, whose centres lie from `low` up to but not at `high`.
fn centres(low: f64, high: f64, count: usize) -> std::ops::Range<usize> {
    // Rounded up by hand, since `ceil` is a slow call on baseline x86-64.
    let first = |edge: f64| {
        let below = ((edge - 0.5) as u32 as usize).min(count);
        (below + usize::from((below as f64) < edge - 0.5)).min(count)
    };
    first(low)..first(high)
}

#[test]
fn drawing_stops_when_the_budget_is_spent() {
    use super::drawing::{Axes, Extent};

    let axes = Axes { names: ["x", "z"], unit: "m", upwards: false };
    let mut relief = Relief::new(&Frame::new(Extent { min: [0.0; 2], max: [1.0; 2] }, axes), 16);
    let mut budget = Budget(10_000);
    let endless = std::iter::repeat([[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]);
    relief.add(endless, &mut budget, Vec::new);
    assert!(budget.omission().is_some());
    assert_eq!(relief.tips.len(), 1);
}
