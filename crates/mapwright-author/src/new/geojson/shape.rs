//! Polygons in a plane.

pub(super) type Point = [f64; 2];
/// Its last point is joined to its first.
pub(super) type Ring = Vec<Point>;

/// One polygon. A point is inside it if an odd number of its rings go round the point.
pub(super) struct Shape {
    pub(super) feature: u32,
    pub(super) region: u32,
    pub(super) rings: Vec<Ring>,
    /// Whether each ring is a hole. Cutting a world open can make several rings of one.
    pub(super) holes: Vec<bool>,
}

impl Shape {
    pub(super) fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        self.rings.iter().flat_map(|ring| edges(ring))
    }

    pub(super) fn area(&self) -> f64 {
        let area = |(ring, &is_hole): (&Ring, &bool)| {
            let twice: f64 = edges(ring).map(|[a, b]| (b[0] - a[0]) * (a[1] + b[1] - 2.0 * ring[0][1])).sum();
            twice.abs() / if is_hole { -2.0 } else { 2.0 }
        };
        self.rings.iter().zip(&self.holes).map(area).sum::<f64>().abs()
    }

    pub(super) fn contains(&self, [x, y]: Point) -> bool {
        self.crossings(y).filter(|&at| at < x).count() % 2 == 1
    }

    /// A point inside it, or on it if it has no area.
    pub(super) fn inner_point(&self) -> Point {
        let [x, y] = Bounds::of(self.rings.iter().flatten()).middle();
        let mut crossings: Vec<f64> = self.crossings(y).collect();
        crossings.sort_by(f64::total_cmp);
        let widest = crossings.as_chunks().0.iter().max_by(|[a, b], [c, d]| (b - a).total_cmp(&(d - c)));
        [widest.map_or(x, |&[left, right]| left.midpoint(right)), y]
    }

    fn crossings(&self, y: f64) -> impl Iterator<Item = f64> {
        self.edges().filter(move |[a, b]| (a[1] <= y) != (b[1] <= y)).map(move |edge| x_at(edge, y))
    }
}

pub(super) fn edges(ring: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

pub(super) fn points(shapes: &[Shape]) -> impl Iterator<Item = &Point> {
    shapes.iter().flat_map(|shape| shape.rings.iter().flatten())
}

/// Where an edge that is not level has the height `y`.
pub(super) fn x_at([a, b]: [Point; 2], y: f64) -> f64 {
    a[0] + (b[0] - a[0]) * ((y - a[1]) / (b[1] - a[1]))
}

pub(super) fn along([a, b]: [Point; 2], share: f64) -> Point {
    [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

pub(super) fn length([a, b]: [Point; 2]) -> f64 {
    let [across, down] = [b[0] - a[0], b[1] - a[1]];
    (across * across + down * down).sqrt()
}

/// The edge from its upper end, so that both its sides round alike.
pub(super) fn ordered([a, b]: [Point; 2]) -> [Point; 2] {
    if (a[1], a[0]) <= (b[1], b[0]) { [a, b] } else { [b, a] }
}

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) low: Point,
    pub(super) high: Point,
}

impl Bounds {
    pub(super) fn of<'a>(points: impl IntoIterator<Item = &'a Point>) -> Self {
        let none = Self { low: [f64::INFINITY; 2], high: [f64::NEG_INFINITY; 2] };
        points.into_iter().fold(none, |Self { low, high }, point| Self {
            low: [0, 1].map(|axis| low[axis].min(point[axis])),
            high: [0, 1].map(|axis| high[axis].max(point[axis])),
        })
    }

    pub(super) fn size(self) -> [f64; 2] {
        [0, 1].map(|axis| self.high[axis] - self.low[axis])
    }

    pub(super) fn middle(self) -> Point {
        along([self.low, self.high], 0.5)
    }

    pub(super) fn contains(self, point: Point) -> bool {
        (0..2).all(|axis| (self.low[axis]..=self.high[axis]).contains(&point[axis]))
    }
}
