//! The pixels that fill a frame.

use crate::preview::drawing::{Frame, Raster, SIDE};

#[derive(Clone, Copy)]
pub(super) struct Grid {
    frame: Frame,
    pub size: [usize; 2],
    /// Pixels for one unit of the drawing.
    zoom: [f64; 2],
}

impl Grid {
    /// With `detail` pixels along the frame's longer side.
    pub(super) fn new(frame: &Frame, detail: u32) -> Self {
        let size = frame.size.map(|side| (side as u64 * u64::from(detail)).div_ceil(SIDE as u64) as usize);
        Self { frame: *frame, size, zoom: [0, 1].map(|axis| size[axis] as f64 / f64::from(frame.size[axis])) }
    }

    pub(super) fn pixels_per_unit(&self) -> f64 {
        self.frame.scale[0] * self.zoom[0]
    }

    /// The column and row of a position on the ground.
    pub(super) fn pixel(&self, world: [f64; 2]) -> [f64; 2] {
        let [x, y] = self.frame.project(world);
        [x * self.zoom[0], y * self.zoom[1]]
    }

    /// The indices of the four pixels at that distance, or else at the edge.
    pub(super) fn around(&self, x: usize, y: usize, reach: usize) -> [usize; 4] {
        let [width, height] = self.size;
        let index = y * width + x;
        [
            index - x.min(reach),
            index + (width - 1 - x).min(reach),
            index - y.min(reach) * width,
            index + (height - 1 - y).min(reach) * width,
        ]
    }

    pub(super) fn raster(&self, rgba: Vec<[u8; 4]>) -> Raster {
        Raster::new(self.size.map(|side| side as u32), rgba, self.frame.size)
    }
}

/// The height of the highest surface at each pixel.
pub(in crate::preview) struct Tops {
    pub(super) grid: Grid,
    pub(super) heights: Vec<f32>,
    /// Whether an object passes through the cut there.
    pub(super) is_cut: Vec<bool>,
}

impl Tops {
    /// Minus infinity where there is none.
    pub(in crate::preview) fn at(&self, world: [f64; 2]) -> f64 {
        let ([x, y], [width, height]) = (self.grid.pixel(world), self.grid.size);
        self.heights[(y as usize).min(height - 1) * width + (x as usize).min(width - 1)].into()
    }
}
