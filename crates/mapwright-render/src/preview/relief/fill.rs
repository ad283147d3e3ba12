//! From triangles to pixels.

use super::{Cell, Relief, WORK_OF_A_ROW};

/// Its corners in the world, whose y is up.
pub(super) type Triangle = [[f64; 3]; 3];
/// A corner of a triangle: its column, its row and its height in the world.
pub(super) type Corner = [f64; 3];

impl Relief {
    pub(super) fn corner(&self, [x, height, z]: [f64; 3]) -> Corner {
        let [x, y] = self.grid.pixel([x, z]);
        [x, y, height]
    }

    pub(super) fn fill(&mut self, triangle: Triangle, pen: &mut Pen) {
        self.fill_where(triangle.map(|corner| self.corner(corner)), pen, |_, _, _| true);
    }

    /// Asks `takes` about each pixel at which the triangle is the highest surface so far. That is given the
    /// pixel's index, whether it is still empty, and the triangle's point there.
    pub(super) fn fill_where(
        &mut self,
        mut corners: [Corner; 3],
        pen: &mut Pen,
        mut takes: impl FnMut(usize, bool, Corner) -> bool,
    ) {
        corners.sort_unstable_by(|a, b| a[1].total_cmp(&b[1]));
        let [top, middle, bottom] = corners;
        let [u, v] = [middle, bottom].map(|corner| [0, 1, 2].map(|axis| corner[axis] - top[axis]));
        let area = u[0] * v[1] - u[1] * v[0];
        let slope = [(u[2] * v[1] - v[2] * u[1]) / area, (v[2] * u[0] - u[2] * v[0]) / area];
        let [across, down] = slope.map(|slope| slope * self.grid.pixels_per_unit());
        let steepness = (1.0 + across * across + down * down).sqrt();
        // An upright face covers no pixel's centre, and a wall must show all the same.
        if steepness.is_nan() || steepness > 50.0 {
            pen.tilt = [0; 2];
            for edge in [[top, middle], [middle, bottom], [top, bottom]] {
                self.stroke_where(edge, pen, &mut takes);
            }
            return;
        }
        pen.tilt = [across, down].map(|slope| (-127.0 * slope / steepness) as i8);
        for row in centres(top[1], bottom[1], self.grid.size[1]) {
            let y = row as f64 + 0.5;
            let cross = |a: Corner, b: Corner| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]);
            let long = cross(top, bottom);
            let short = if y < middle[1] { cross(top, middle) } else { cross(middle, bottom) };
            let columns = centres(long.min(short), long.max(short), self.grid.size[0]);
            let at_left_edge = top[2] + slope[1] * (y - top[1]) + slope[0] * (0.5 - top[0]);
            pen.work += WORK_OF_A_ROW + columns.len() as u64;
            for column in columns {
                let at = [column as f64 + 0.5, y, at_left_edge + slope[0] * column as f64];
                self.offer(row * self.grid.size[0] + column, at, pen, &mut takes);
            }
        }
    }

    pub(super) fn stroke(&mut self, edge: [Corner; 2], pen: &mut Pen) {
        self.stroke_where(edge, pen, &mut |_, _, _| true);
    }

    #[inline]
    fn offer(
        &mut self,
        index: usize,
        at: Corner,
        pen: &mut Pen,
        takes: &mut impl FnMut(usize, bool, Corner) -> bool,
    ) {
        let cell = &mut self.cells[index];
        if at[2] as f32 >= cell.height && takes(index, cell.object == 0, at) {
            pen.plot(cell, at[2]);
        }
    }

    fn stroke_where(
        &mut self,
        [mut from, mut to]: [Corner; 2],
        pen: &mut Pen,
        takes: &mut impl FnMut(usize, bool, Corner) -> bool,
    ) {
        let along = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        if from[along] > to[along] {
            (from, to) = (to, from);
        }
        for step in centres(from[along], to[along], self.grid.size[along]) {
            let share = (step as f64 + 0.5 - from[along]) / (to[along] - from[along]);
            let [x, y, height] = [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
            pen.work += WORK_OF_A_ROW;
            if (0.0..self.grid.size[0] as f64).contains(&x) && (0.0..self.grid.size[1] as f64).contains(&y) {
                self.offer(y as usize * self.grid.size[0] + x as usize, [x, y, height], pen, takes);
            }
        }
    }
}

pub(super) struct Pen {
    object: u32,
    tilt: [i8; 2],
    is_cut: bool,
    pub work: u64,
    pub has_drawn: bool,
}

impl Pen {
    pub(super) fn new(object: u32) -> Self {
        Self { object, tilt: [0; 2], is_cut: false, work: 0, has_drawn: false }
    }

    /// What `draw` plots lies in the cut.
    pub(super) fn cutting(&mut self, draw: impl FnOnce(&mut Self)) {
        (self.tilt, self.is_cut) = ([0; 2], true);
        draw(self);
        self.is_cut = false;
    }

    pub(super) fn plot(&mut self, cell: &mut Cell, height: f64) {
        let height = height as f32;
        if height >= cell.height && height.is_finite() {
            *cell = Cell { height, object: self.object, tilt: self.tilt, is_cut: self.is_cut };
            self.has_drawn = true;
        }
    }
}

/// The pixels, of `count`, whose centres lie from `low` up to but not at `high`.
pub(super) fn centres(low: f64, high: f64, count: usize) -> std::ops::Range<usize> {
    // Rounded up by hand, since `ceil` is a slow call on baseline x86-64.
    let first = |edge: f64| {
        let below = ((edge - 0.5) as u32 as usize).min(count);
        (below + usize::from((below as f64) < edge - 0.5)).min(count)
    };
    first(low)..first(high)
}
