//! Rings of longitude and latitude, made into ones that a plane can hold.

use mapwright_core::LimitError;

use super::limits::Budget;
use super::shape::{Bounds, Point, Ring, Shape, along, edges, length, ordered, points, x_at};

/// An edge that spans more degrees of longitude than this goes the short way, across the antimeridian.
const JUMP: f64 = 270.0;
/// Slices of the globe, among which the place to cut it is chosen.
const SLICES: usize = 1440;
const SLICE: f64 = 360.0 / SLICES as f64;

/// Whether the coordinates can be degrees. Longitudes may also run from 0 to 360.
pub(super) fn could_hold(bounds: Bounds) -> bool {
    let range = Bounds { low: [-360.5, -90.01], high: [360.5, 90.01] };
    range.contains(bounds.low) && range.contains(bounds.high) && bounds.size()[0] <= 400.0
}

/// Rounds to a tenth of a millimetre, after which adding whole turns loses nothing.
fn snap(point: Point) -> Point {
    let steps = f64::from(1 << 30);
    point.map(|degrees| (degrees * steps).round() / steps)
}

/// Lets a ring run on past the antimeridian, and closes one that goes round a pole over that pole.
pub(super) fn unwrap(ring: &mut Ring) {
    ring.iter_mut().for_each(|point| *point = snap([point[0], point[1].clamp(-90.0, 90.0)]));
    let jump =
        |[a, b]: [Point; 2]| if (b[0] - a[0]).abs() > JUMP { 360_f64.copysign(a[0] - b[0]) } else { 0.0 };
    if edges(ring).all(|edge| jump(edge) == 0.0) {
        return;
    }
    let (mut unwrapped, mut turned) = (Ring::new(), 0.0);
    for edge @ [[x, y], _] in edges(ring) {
        unwrapped.push([x + turned, y]);
        turned += jump(edge);
    }
    let bounds = Bounds::of(&unwrapped);
    if turned != 0.0 {
        // A band round the world goes up the antimeridian, all the way back and down again.
        let x = |index: usize| ring[index % ring.len()][0];
        let is_band = (0..ring.len())
            .any(|at| x(at) == x(at + 1) && (x(at + 1) - x(at + 2)).abs() == 360.0 && x(at + 2) == x(at + 3));
        let is_polar = bounds.low[1] > 45.0 || bounds.high[1] < -45.0;
        if is_band || !is_polar {
            return;
        }
        let ([x, y], pole) = (ring[0], 90_f64.copysign(ring[0][1]));
        unwrapped.extend([[x + turned, y], [x + turned, pole], [x, pole]]);
    }
    if (f64::MIN_POSITIVE..720.0).contains(&bounds.size()[0]) {
        *ring = unwrapped;
    }
}

/// The longitudes that a map covers.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// The meridian opposite the one at which the globe is cut open.
    pub(super) middle: f64,
    pub(super) width: f64,
}

/// Cuts the globe in its widest ocean, or where there is least land. What goes all round it is cut in any case.
pub(super) fn span(shapes: &[Shape]) -> Span {
    let all = Bounds::of(points(shapes));
    if all.size()[0] < 180.0 {
        return Span { middle: snap(all.middle())[0], width: all.size()[0] };
    }
    let rings =
        shapes.iter().flat_map(|shape| shape.rings.iter().map(|ring| (shape.region, Bounds::of(ring))));
    let mut changes = vec![0_i64; 2 * SLICES + 2];
    let (mut western, mut eastern, mut is_crossed) = (Vec::new(), Vec::new(), false);
    for (region, bounds @ Bounds { low, high }) in rings.filter(|(_, bounds)| bounds.size()[0] < 359.0) {
        let first = ((low[0] + 180.0).rem_euclid(360.0) / SLICE) as usize % SLICES;
        let height = 1 + (bounds.size()[1] * 100.0) as i64;
        changes[first] += height;
        changes[first + (bounds.size()[0] / SLICE) as usize + 2] -= height;
        is_crossed |= low[0] < -180.0 || high[0] > 180.0;
        western.extend((low[0] <= -179.999).then_some(region));
        eastern.extend((high[0] >= 179.999).then_some(region));
    }
    western.sort_unstable();
    is_crossed |= eastern.iter().any(|region| western.binary_search(region).is_ok());
    let (mut land, mut sum) = (vec![0; SLICES], 0);
    for (slice, change) in changes.into_iter().enumerate() {
        sum += change;
        land[slice % SLICES] += sum;
    }

    let least = land.iter().copied().min().unwrap_or(0);
    let (mut run, mut widest, mut end) = (0, 0, 0);
    for slice in 0..2 * SLICES {
        run = if land[slice % SLICES] == least { SLICES.min(run + 1) } else { 0 };
        (widest, end) = if run > widest { (run, slice + 1) } else { (widest, end) };
    }
    let ocean = if least == 0 && widest < SLICES { widest as f64 * SLICE } else { 0.0 };
    // A world whose maker put its edge at the antimeridian keeps it there.
    if widest == SLICES || !is_crossed && ocean < 360.0 - all.size()[0] + 90.0 {
        return Span { middle: snap(all.middle())[0], width: all.size()[0] };
    }
    let middle = (end as f64 - widest as f64 / 2.0) * SLICE;
    Span { middle: (middle + 180.0).rem_euclid(360.0) - 180.0, width: 360.0 - ocean }
}

/// Counts longitudes from `middle`, and cuts the rings at the meridian opposite.
pub(super) fn cut(shape: &mut Shape, middle: f64) {
    let holes = std::mem::take(&mut shape.holes);
    for (ring, is_hole) in std::mem::take(&mut shape.rings).into_iter().zip(holes) {
        let Bounds { low, high } = Bounds::of(&ring);
        let first = ((low[0] - middle + 180.0) / 360.0).floor() as i32;
        let last = ((high[0] - middle - 180.0) / 360.0).ceil() as i32;
        for turn in first..=last.max(first) {
            let shifted: Ring =
                ring.iter().map(|&[x, y]| [x - middle - 360.0 * f64::from(turn), y]).collect();
            let part = if last > first { clip(&clip(&shifted, -180.0), 180.0) } else { shifted };
            if !part.is_empty() {
                shape.rings.push(part);
                shape.holes.push(is_hole);
            }
        }
    }
}

/// What lies between the middle and `meridian`, by Sutherland and Hodgman's method.
fn clip(ring: &[Point], meridian: f64) -> Ring {
    let is_inside = |point: Point| point[0] * meridian.signum() <= meridian.abs();
    let mut kept = Ring::new();
    for edge @ [a, b] in edges(ring) {
        kept.extend(is_inside(a).then_some(a));
        if is_inside(a) != is_inside(b) {
            kept.push([meridian, x_at(ordered(edge).map(|[x, y]| [y, x]), meridian)]);
        }
    }
    kept
}

/// Adds points until no edge is longer than `step`, so that a parallel curves as it should.
pub(super) fn densify(ring: &[Point], step: f64, positions: &mut Budget) -> Result<Ring, LimitError> {
    let mut dense = Ring::with_capacity(ring.len());
    for edge in edges(ring) {
        let (parts, both_ways) = ((length(edge) / step).ceil().max(1.0) as usize, ordered(edge));
        positions.spend(parts)?;
        dense.push(edge[0]);
        let from_top = |part| if both_ways == edge { part } else { parts - part };
        dense.extend((1..parts).map(|part| snap(along(both_ways, from_top(part) as f64 / parts as f64))));
    }
    Ok(dense)
}
