//! Painting polygons: a pixel goes to the one that holds its centre.

use mapwright_core::LimitError;

use super::borders::Borders;
use super::canvas::{Canvas, WATER};
use super::limits::Budget;
use super::shape::{Point, Shape, ordered, x_at};

/// Paints the largest first, so that a small one on top of it shows. Tells `borders` of each overlap.
pub(super) fn shapes(
    canvas: &mut Canvas,
    shapes: &[Shape],
    borders: &mut Borders,
    steps: &mut Budget,
) -> Result<(), LimitError> {
    let mut by_area: Vec<(f64, &Shape)> = shapes.iter().map(|shape| (shape.area(), shape)).collect();
    by_area.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, shape) in by_area {
        let (mut painted, mut covered, mut last) = (0, 0, shape.region);
        scan(shape, |y, left, right| {
            let span = &mut canvas.row_mut(y)[left..right];
            for run in span.chunk_by(|a, b| a == b).filter(|run| run[0] != WATER && run[0] != shape.region) {
                covered += run.len();
                if std::mem::replace(&mut last, run[0]) != run[0] {
                    steps.spend(100)?;
                    borders.add_overlap([shape.region, run[0]]);
                }
            }
            span.fill(shape.region);
            painted += span.len();
            steps.spend(span.len() / 4)
        })?;
        borders.on_top[shape.region as usize] |= covered * 2 > painted;
    }
    Ok(())
}

/// The first row or column whose centre is not before `at`.
fn first(at: f64) -> usize {
    (at - 0.5).ceil() as usize
}

/// Visits the spans inside a shape, each as its row and its columns.
fn scan<E>(shape: &Shape, mut visit: impl FnMut(usize, usize, usize) -> Result<(), E>) -> Result<(), E> {
    let mut waiting: Vec<[Point; 2]> =
        shape.edges().map(ordered).filter(|[top, bottom]| first(top[1]) < first(bottom[1])).collect();
    waiting.sort_unstable_by(|[a, _], [b, _]| b[1].total_cmp(&a[1]));
    let (mut active, mut columns, mut y) = (Vec::new(), Vec::new(), 0);
    loop {
        if active.is_empty() {
            let Some([top, _]) = waiting.last() else { return Ok(()) };
            y = first(top[1]);
        }
        active.extend(std::iter::from_fn(|| waiting.pop_if(|[top, _]| first(top[1]) <= y)));
        columns.clear();
        columns.extend(active.iter().map(|&edge| first(x_at(edge, y as f64 + 0.5))));
        columns.sort_unstable();
        for &[left, right] in columns.as_chunks().0 {
            visit(y, left, right)?;
        }
        y += 1;
        active.retain(|[_, bottom]| first(bottom[1]) > y);
    }
}
