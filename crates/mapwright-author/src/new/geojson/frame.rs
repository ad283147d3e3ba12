//! The size of the image, and where in it the regions lie.

use super::shape::{Bounds, Shape, points};

/// The longer side by default. It is doubled while more than a share of the regions would be small.
const SIDES: [(u32, f64); 2] = [(2048, 0.1), (4096, 0.5)];
const LARGEST_SIDE: u32 = 8192;
/// Pixels of a region that is not small.
const ROOMY: f64 = 100.0;
/// The share of the longer side that is left as sea at each edge.
const MARGIN: f64 = 0.02;

#[derive(Clone, Copy)]
pub(super) enum Size {
    Default,
    LongerSide(u32),
    Exact([u32; 2]),
}

/// Moves the shapes into pixels, and gives the image's size. What `sheet` the file has is shown whole, with no margin.
pub(super) fn fit(shapes: &mut [Shape], regions: usize, sheet: Option<Bounds>, size: Size) -> [u32; 2] {
    let bounds = Bounds::of(points(shapes).chain(sheet.iter().flat_map(|sheet| [&sheet.low, &sheet.high])));
    let extent = bounds.size().map(|side| side.max(1e-15));
    let longer = extent[0].max(extent[1]);
    let margin = if sheet.is_some() || matches!(size, Size::Exact(_)) { 0.0 } else { MARGIN * longer };
    let extent = extent.map(|side| side + 2.0 * margin);
    let longer = longer + 2.0 * margin;

    let of_side = |side: u32| extent.map(|part| ((part / longer * f64::from(side)).round() as u32).max(1));
    let size = match size {
        Size::Default => of_side(default_side(shapes, regions, longer)),
        Size::LongerSide(side) => of_side(side),
        Size::Exact(size) => size,
    };
    let [across, down] = [0, 1].map(|axis| f64::from(size[axis]) / extent[axis]);
    let (scale, middle) = (across.min(down), bounds.middle());
    for point in shapes.iter_mut().flat_map(|shape| shape.rings.iter_mut().flatten()) {
        *point = [0, 1].map(|axis| {
            let side = f64::from(size[axis]);
            ((point[axis] - middle[axis]) * scale + side / 2.0).clamp(0.0, side)
        });
    }
    size
}

fn default_side(shapes: &[Shape], regions: usize, longer: f64) -> u32 {
    let mut areas = vec![0.0; regions];
    shapes.iter().for_each(|shape| areas[shape.region as usize] += shape.area());
    let is_enough = |&(side, share): &(u32, f64)| {
        let pixel = longer / f64::from(side);
        let small = areas.iter().filter(|&&area| area < ROOMY * pixel * pixel).count();
        // No size would help the odd microstate.
        small <= 5 || small as f64 <= share * regions as f64
    };
    SIDES.into_iter().find(is_enough).map_or(LARGEST_SIDE, |(side, _)| side)
}
