//! Meshes seen from straight above: for each pixel, the highest surface and the object that it is part of.

mod cover;
mod cut;
mod fill;
mod grid;
mod ground;
mod paint;
mod shade;

pub(super) use self::cover::Cover;
pub(super) use self::cut::Cut;
use self::cut::Outline;
use self::fill::{Pen, Triangle};
use self::grid::Grid;
pub(super) use self::grid::Tops;
pub(super) use self::ground::{height_colors, veil};
pub(super) use self::paint::{Face, Paint, Painting};
pub(super) use self::shade::{CUT, Light, Palette};
use super::drawing::style::Rgba;
use super::drawing::{Frame, Heights, Raster, Tip};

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
    /// Whether it is where an object passes through the cut.
    is_cut: bool,
}

pub(super) struct Relief {
    grid: Grid,
    cut: Option<Cut>,
    cells: Vec<Cell>,
    tips: Vec<Tip>,
}

impl Relief {
    /// An empty relief with `detail` pixels along the frame's longer side.
    pub(super) fn new(frame: &Frame, detail: u32) -> Self {
        let grid = Grid::new(frame, detail);
        let empty = Cell { height: f32::NEG_INFINITY, object: 0, tilt: [0; 2], is_cut: false };
        Self { grid, cut: None, cells: vec![empty; grid.size[0] * grid.size[1]], tips: Vec::new() }
    }

    pub(super) fn with_cut(self, cut: Option<Cut>) -> Self {
        Self { cut, ..self }
    }

    /// Adds one object, whose y is up. `tip` is asked only if some of it shows.
    pub(super) fn add(
        &mut self,
        triangles: impl Iterator<Item = Triangle>,
        budget: &mut Budget,
        tip: impl FnOnce() -> Tip,
    ) {
        let (mut pen, mut outline) = (Pen::new(self.tips.len() as u32 + 1), Outline::default());
        for triangle in triangles {
            if triangle.as_flattened().iter().all(|&part| (part as f32).is_finite()) {
                match self.cut {
                    Some(cut) => self.fill_below(cut, triangle, &mut outline, &mut pen),
                    None => self.fill(triangle, &mut pen),
                }
            }
            if !budget.spend(WORK_OF_A_TRIANGLE + std::mem::take(&mut pen.work)) {
                break;
            }
        }
        self.cap(&outline, &mut pen);
        budget.spend(pen.work);
        if pen.has_drawn {
            self.tips.push(tip());
        }
    }

    /// The outline of every object, in `color`. `None` if nothing shows.
    pub(super) fn outlined(self, color: Rgba) -> Option<Raster> {
        const REACH: usize = 2;
        let width = self.grid.size[0];
        let mut rgba = vec![[0; 4]; self.cells.len()];
        for (index, cell) in self.cells.iter().enumerate().filter(|(_, cell)| cell.object != 0) {
            // The higher of two objects draws the line between them, and of two as high the later.
            let is_below = |other: Cell| {
                (other.object, other.is_cut) != (cell.object, cell.is_cut)
                    && (other.height, other.object) < (cell.height, cell.object)
            };
            let around = self.grid.around(index % width, index / width, REACH);
            if around.iter().any(|&other| is_below(self.cells[other])) {
                rgba[index] = color.0;
            }
        }
        self.into_raster(rgba)
    }

    pub(super) fn is_cut_anywhere(&self) -> bool {
        self.cells.iter().any(|cell| cell.is_cut)
    }

    pub(super) fn tops(&self) -> Tops {
        let (heights, is_cut) = self.cells.iter().map(|cell| (cell.height, cell.is_cut)).unzip();
        Tops { grid: self.grid, heights, is_cut }
    }

    /// The height of each pixel, for the tips.
    pub(super) fn heights(&self) -> Heights {
        let rows = self.cells.chunks(self.grid.size[0]).map(|row| {
            row.iter().enumerate().filter(|(_, cell)| cell.object != 0).map(|(x, cell)| (x, cell.height))
        });
        Heights::new(rows, 1.0 / self.grid.pixels_per_unit())
    }

    fn into_raster(self, rgba: Vec<[u8; 4]>) -> Option<Raster> {
        if self.tips.is_empty() {
            return None;
        }
        let rows =
            self.cells.chunks(self.grid.size[0]).map(|row| Raster::runs(row, |cell| cell.object)).collect();
        Some(Raster { rows, tips: self.tips, ..self.grid.raster(rgba) })
    }
}

#[test]
fn drawing_stops_when_the_budget_is_spent() {
    use super::drawing::{Axes, Extent};

    let axes = Axes::new(["x", "z"], "m");
    let mut relief = Relief::new(&Frame::new(Extent { min: [0.0; 2], max: [1.0; 2] }, axes), 16);
    let mut budget = Budget(10_000);
    let endless = std::iter::repeat([[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]);
    relief.add(endless, &mut budget, Vec::new);
    assert!(budget.omission().is_some());
    assert_eq!(relief.tips.len(), 1);
}
