//! The middle of the land on a globe, and the view from above it.

use libm::{atan2, cos, hypot, sincos};

use super::shape::{Point, Shape, along, length, points};

/// Degrees from the centre within which nearly all the land of a regional map lies. The scale there is 1.27 times
/// that at the centre.
const REACH: f64 = 55.0;
/// The same for land on all sides of a polar sea, which a regional map cannot show north up.
const POLAR_REACH: f64 = 35.0;
/// The share of the land that may lie farther out, as overseas territories do, and how far.
const OUTLYING: (f64, f64) = (0.05, 110.0);

pub(super) struct Centre {
    pub(super) at: Point,
    /// The sine and cosine of its latitude.
    tilt: (f64, f64),
}

impl Centre {
    pub(super) fn of(shapes: &[Shape]) -> Self {
        let equator = Self::new([0.0; 2]);
        let [right, down, near] = land(shapes).fold([0.0; 3], |sum, (point, weight)| {
            let view = equator.view(point);
            [0, 1, 2].map(|axis| sum[axis] + weight * view[axis])
        });
        Self::new([atan2(right, near), atan2(-down, hypot(right, near))].map(f64::to_degrees))
    }

    fn new(at: Point) -> Self {
        Self { at, tilt: sincos(at[1].to_radians()) }
    }

    /// Whether shapes that span `longitudes` make a regional map.
    pub(super) fn suits(&self, shapes: &[Shape], longitudes: f64) -> bool {
        let is_beyond = |point, degrees: f64| self.view(point)[2] < cos(degrees.to_radians());
        let has_pole = points(shapes).any(|point| point[1].abs() > 89.9);
        let reach = if longitudes > 220.0 && !has_pole { POLAR_REACH } else { REACH };
        let (all, far) = land(shapes).fold((0.0, 0.0), |(all, far), (point, weight)| {
            (all + weight, if is_beyond(point, reach) { far + weight } else { far })
        });
        far <= OUTLYING.0 * all && !points(shapes).any(|&point| is_beyond(point, OUTLYING.1))
    }

    pub(super) fn stereographic(&self, point: Point) -> Point {
        let [right, down, near] = self.view(point);
        // The far side of the globe would be infinitely large.
        [right, down].map(|part| part / (1.0 + near).max(0.05))
    }

    /// A point of the unit sphere as seen from above the centre: right, down and towards the eye.
    fn view(&self, [longitude, latitude]: Point) -> [f64; 3] {
        // Both sides of the cut come to the very same point.
        let east = if longitude == -180.0 { 180.0 } else { longitude } - self.at[0];
        let ((sin_x, cos_x), (sin_y, cos_y)) = (sincos(east.to_radians()), sincos(latitude.to_radians()));
        let ((sin_tilt, cos_tilt), forward) = (self.tilt, cos_y * cos_x);
        [cos_y * sin_x, sin_tilt * forward - cos_tilt * sin_y, sin_tilt * sin_y + cos_tilt * forward]
    }
}

/// Points that stand for the land: each shape's area, spread along its outline.
fn land(shapes: &[Shape]) -> impl Iterator<Item = (Point, f64)> {
    shapes.iter().flat_map(|shape| {
        // A shape without area still counts where there is no other.
        let share = (shape.area() + 1e-20) / shape.edges().map(|edge| length(edge) + 1e-12).sum::<f64>();
        let weight = move |edge: [Point; 2]| share * (length(edge) + 1e-12) * cos(edge[0][1].to_radians());
        shape.edges().map(move |edge| (along(edge, 0.5), weight(edge)))
    })
}
