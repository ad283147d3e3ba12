//! Taking off all that lies above a height, and showing the walls that pass through it.

use super::fill::{Corner, Pen, Triangle, centres};
use super::{Relief, WORK_OF_A_ROW};

/// A floor at the very height of the cut stays, whatever rounding did to it.
const SLACK: f64 = 0.002;
/// Anything thicker is only outlined, since it may be a hollow shell such as a room or a sky.
const THICKEST_WALL: f64 = 2.2;
/// The edges, and the pixels along them, of the longest outline that is filled.
const LONGEST_OUTLINE: usize = 1 << 21;

/// The height above which nothing is drawn.
#[derive(Clone, Copy)]
pub(in crate::preview) struct Cut(pub f64);

impl Cut {
    pub(in crate::preview) fn removes(self, height: f64) -> bool {
        height > self.0 + SLACK
    }
}

/// Where one object meets the cut. Its edges run clockwise in the picture, around what is solid.
#[derive(Default)]
pub(super) struct Outline(Vec<[Corner; 2]>);

/// A stretch of a row or a column: its number, and where along it the stretch begins and ends.
type Span = (usize, [f64; 2]);

impl Relief {
    /// Draws the part of a triangle that lies below the cut, and the edge along which it is cut.
    pub(super) fn fill_below(&mut self, cut: Cut, triangle: Triangle, outline: &mut Outline, pen: &mut Pen) {
        let plane = cut.0 - SLACK;
        let is_above = triangle.map(|corner| corner[1] > plane);
        let is_floor = || triangle.iter().all(|corner| !cut.removes(corner[1])) && faces_up(triangle);
        if is_above == [false; 3] || is_floor() {
            return self.fill(triangle, pen);
        }
        let (mut kept, mut count, mut edge) = ([[0.0; 3]; 4], 0, [[0.0; 3]; 2]);
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            if !is_above[from] {
                (kept[count], count) = (triangle[from], count + 1);
            }
            if is_above[from] != is_above[to] {
                // From the lower end, so that both triangles of an edge find the same point.
                let [low, high] = if is_above[to] { [from, to] } else { [to, from] }.map(|at| triangle[at]);
                let share = (plane - low[1]) / (high[1] - low[1]);
                let point = [0, 1, 2].map(|axis| low[axis] + (high[axis] - low[axis]) * share);
                (kept[count], count) = (point, count + 1);
                edge[usize::from(is_above[from])] = self.corner([point[0], cut.0 + 2.0 * SLACK, point[2]]);
            }
        }
        if count == 0 {
            return;
        }
        (2..count).for_each(|last| self.fill([kept[0], kept[last - 1], kept[last]], pen));
        // Three pixels wide, since a wall may be a single face.
        pen.cutting(|pen| {
            for [x, y] in [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [0.0, 1.0], [0.0, 0.0]] {
                self.stroke(edge.map(|end| [end[0] + x, end[1] + y, end[2]]), pen);
            }
        });
        if outline.0.len() < LONGEST_OUTLINE {
            outline.0.push(edge);
        }
    }

    /// Fills the walls within an outline. Rows and columns both are tried, since a wall may have open ends.
    pub(super) fn cap(&mut self, Outline(edges): &Outline, pen: &mut Pen) {
        let length: f64 = edges.iter().map(|[a, b]| libm::hypot(b[0] - a[0], b[1] - a[1])).sum();
        if edges.is_empty() || edges.len() == LONGEST_OUTLINE || length > LONGEST_OUTLINE as f64 {
            return;
        }
        let spans = [0, 1].map(|along| solid_spans(edges, along, self.grid.size[1 - along]));
        let [by_rows, by_columns] =
            spans.each_ref().map(|spans| spans.iter().map(|(_, [from, to])| to - from).sum::<f64>());
        pen.work += 8 * WORK_OF_A_ROW * length as u64;
        if 2.0 * by_rows.max(by_columns) > THICKEST_WALL * self.grid.pixels_per_unit() * length {
            return;
        }
        let (height, strides) = (edges[0][0][2], [1, self.grid.size[0]]);
        pen.cutting(|pen| {
            for (along, spans) in spans.iter().enumerate() {
                for &(line, [from, to]) in spans {
                    for step in centres(from, to, self.grid.size[along]) {
                        pen.work += 2;
                        pen.plot(&mut self.cells[line * strides[1 - along] + step * strides[along]], height);
                    }
                }
            }
        });
    }
}

fn faces_up([a, b, c]: Triangle) -> bool {
    (b[2] - a[2]) * (c[0] - a[0]) > (b[0] - a[0]) * (c[2] - a[2])
}

/// What is solid in each of the `lines` along an axis, but for those that enter more often than they leave.
fn solid_spans(edges: &[[Corner; 2]], along: usize, lines: usize) -> Vec<Span> {
    let across = 1 - along;
    let mut crossings: Vec<(usize, f64, i32)> = Vec::new();
    for [a, b] in edges {
        let turn = if (b[across] > a[across]) == (along == 1) { 1 } else { -1 };
        for line in centres(a[across].min(b[across]), a[across].max(b[across]), lines) {
            let share = (line as f64 + 0.5 - a[across]) / (b[across] - a[across]);
            crossings.push((line, a[along] + (b[along] - a[along]) * share, turn));
        }
    }
    crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
    let mut spans = Vec::new();
    for line in crossings.chunk_by(|a, b| a.0 == b.0) {
        if line.iter().map(|crossing| crossing.2).sum::<i32>() != 0 {
            continue;
        }
        let mut depth = 0;
        for pair in line.windows(2) {
            depth += pair[0].2;
            spans.extend((depth > 0).then_some((pair[0].0, [pair[0].1, pair[1].1])));
        }
    }
    spans
}
