//! Triangles and boxes along the axes, in metres with y up.

use glam::{DAffine3, DVec3};

/// Anticlockwise, seen from the front.
#[derive(Clone, Copy, Debug)]
pub(super) struct Triangle(pub [DVec3; 3]);

impl Triangle {
    /// The normal, as long as the triangle's area.
    pub(super) fn area_vector(&self) -> DVec3 {
        let [a, b, c] = self.0;
        (b - a).cross(c - a) / 2.0
    }

    pub(super) fn area(&self) -> f64 {
        self.area_vector().length()
    }

    pub(super) fn normal(&self) -> DVec3 {
        self.area_vector().normalize_or_zero()
    }

    pub(super) fn centre(&self) -> DVec3 {
        self.0.iter().sum::<DVec3>() / 3.0
    }

    pub(super) fn edges(&self) -> [[DVec3; 2]; 3] {
        let [a, b, c] = self.0;
        [[a, b], [b, c], [c, a]]
    }

    /// The corners, turned so that the longest side comes first.
    pub(super) fn longest_first(&self) -> [DVec3; 3] {
        let [a, b, c] = self.0;
        let length = |corners: &[DVec3; 3]| corners[0].distance_squared(corners[1]);
        [[b, c, a], [c, a, b]]
            .into_iter()
            .fold(self.0, |best, it| if length(&it) > length(&best) { it } else { best })
    }

    /// Its least width.
    pub(super) fn width(&self) -> f64 {
        let [a, b, _] = self.longest_first();
        2.0 * self.area() / a.distance(b)
    }

    /// Whether it is wide enough for a foot, as a tread or a slope is and a bevel is not.
    pub(super) fn is_footing(&self) -> bool {
        self.width() > if self.normal().y > 0.95 { 0.15 } else { 0.4 }
    }

    /// How many times `direction` lies between `origin` and the triangle, if the ray meets it.
    pub(super) fn meets(&self, origin: DVec3, direction: DVec3) -> Option<f64> {
        let normal = self.area_vector();
        let distance = (self.0[0] - origin).dot(normal) / direction.dot(normal);
        (distance.is_finite() && distance >= 0.0 && self.is_over(origin + direction * distance))
            .then_some(distance)
    }

    /// Whether the point lies straight in front of the triangle or behind it.
    fn is_over(&self, point: DVec3) -> bool {
        let normal = self.area_vector();
        let slack = -1e-9 * normal.length_squared();
        slack < 0.0 && self.edges().iter().all(|&[a, b]| (b - a).cross(point - a).dot(normal) >= slack)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Aabb {
    pub min: DVec3,
    pub max: DVec3,
}

impl Aabb {
    pub(super) fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        let empty = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
        points.into_iter().fold(empty, |all, it| Self { min: all.min.min(it), max: all.max.max(it) })
    }

    pub(super) fn size(&self) -> DVec3 {
        self.max - self.min
    }

    /// Its longest side.
    pub(super) fn extent(&self) -> f64 {
        self.size().max_element()
    }

    pub(super) fn centre(&self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    pub(super) fn grown(&self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub(super) fn holds(&self, other: &Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    /// A corner is at `max` along each axis whose bit is set in its index.
    pub(super) fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|bits| {
            DVec3::from_array([0, 1, 2].map(|axis| [self.min, self.max][bits >> axis & 1][axis]))
        })
    }

    pub(super) fn moved(&self, matrix: &DAffine3) -> Self {
        Self::around(self.corners().map(|corner| matrix.transform_point3(corner)))
    }

    pub(super) fn envelope(&self) -> rstar::AABB<[f64; 3]> {
        rstar::AABB::from_corners(self.min.to_array(), self.max.to_array())
    }
}

/// A shape without dents: a triangle is near one if its corners are.
pub(super) trait Convex {
    fn bounds(&self) -> Aabb;
    fn is_near(&self, point: DVec3, tolerance: f64) -> bool;
}

impl Convex for Aabb {
    fn bounds(&self) -> Aabb {
        *self
    }

    fn is_near(&self, point: DVec3, tolerance: f64) -> bool {
        point.max(self.min).min(self.max).distance(point) <= tolerance
    }
}

impl Convex for Triangle {
    fn bounds(&self) -> Aabb {
        Aabb::around(self.0)
    }

    fn is_near(&self, point: DVec3, tolerance: f64) -> bool {
        let is_near_edge = |&[a, b]: &[DVec3; 2]| {
            let share = ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
            a.lerp(b, share).distance(point) <= tolerance
        };
        (point - self.0[0]).dot(self.normal()).abs() <= tolerance
            && (self.is_over(point) || self.edges().iter().any(is_near_edge))
    }
}

/// Whether every point of the triangle is near one of the shapes.
pub(super) fn is_covered<T: Convex>(triangle: Triangle, shapes: &[&T], tolerance: f64) -> bool {
    let finest = (tolerance / 2.0).max(triangle.bounds().extent() / 1024.0);
    is_covered_down_to(finest, triangle, shapes, tolerance)
}

fn is_covered_down_to<T: Convex>(finest: f64, triangle: Triangle, shapes: &[&T], tolerance: f64) -> bool {
    let reach = triangle.bounds().grown(tolerance);
    let near: Vec<&T> = shapes.iter().copied().filter(|shape| shape.bounds().meets(&reach)).collect();
    if near.iter().any(|shape| triangle.0.iter().all(|&corner| shape.is_near(corner, tolerance))) {
        return true;
    }
    let [a, b, c] = triangle.longest_first();
    let halves = [[a, a.midpoint(b), c], [a.midpoint(b), b, c]].map(Triangle);
    near.iter().any(|shape| shape.is_near(triangle.centre(), tolerance))
        && (a.distance(b) <= finest
            || halves.into_iter().all(|half| is_covered_down_to(finest, half, &near, tolerance)))
}

/// The part of a vector that is seen from above.
pub(super) fn plan(vector: DVec3) -> DVec3 {
    vector.with_y(0.0)
}

/// The turn about the vertical that takes x to this level unit vector.
pub(super) fn turn_to(x: DVec3) -> DAffine3 {
    DAffine3::from_cols(x, DVec3::Y, x.cross(DVec3::Y), DVec3::ZERO)
}

/// The number of whole steps nearest to a value, by which nearly equal values are sorted together.
pub(super) fn steps(value: f64, step: f64) -> i64 {
    (value / step).round() as i64
}
