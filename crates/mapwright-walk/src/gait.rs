//! A body, measured in the cells of one grid.

use crate::Body;
use crate::body::SLACK;

/// Metres of the largest cell that still sees each step of a staircase.
const TREAD: f64 = 0.15;
/// The most cells in a body's radius.
pub(crate) const MOST_CELLS: usize = 8;
/// Cells within which every wall counts. It is over half a diagonal, so no wall passes between two cells unseen.
pub(crate) const NEAR: f64 = 0.72;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gait {
    /// The radius in cells, less half a cell. A gap that the body fits through then holds a row of free cells.
    pub radius: f64,
    /// Cells past a ledge at which the body is clear of it.
    pub clear: i32,
    /// The most cells from one side of a gap to the other, if the body does not fall in.
    pub width: i32,
    pub height: f32,
    /// Metres that it climbs from one cell to the next.
    pub step: f32,
    /// Metres that the steepest ground rises in one cell.
    pub rise: f32,
    /// Likewise the steepest stairs.
    pub rise_of_stairs: f64,
}

/// Metres along a cell, unless the level is too large for that.
pub(crate) fn finest_cell(body: &Body) -> f64 {
    (body.radius / 2.0).min(TREAD).max(body.radius / MOST_CELLS as f64)
}

impl Gait {
    pub(crate) fn new(body: &Body, cell: f64) -> Self {
        let radius = (body.radius / cell - 0.5).max(NEAR);
        // A coarse cell holds several steps of a staircase.
        let more_steps = (cell - finest_cell(body)) * body.rise_of_stairs();
        let height = body.height - SLACK;
        Self {
            radius,
            clear: radius.ceil() as i32,
            width: ((2.0 * body.radius / cell).round() as i32).max(1),
            height: height as f32,
            step: (body.step + SLACK + more_steps) as f32,
            rise: (body.rise() * cell) as f32,
            rise_of_stairs: body.rise_of_stairs() * cell,
        }
    }

    /// The most that the ground may rise between two cells so many apart.
    pub(crate) fn climb(&self, cells: f32) -> f32 {
        self.step.max(self.rise * cells)
    }
}
