//! The part of a triangle that lies within an upright cylinder.

/// A triangle, ready for cylinders of one radius. Heights may have another unit than x and z.
pub(crate) struct Footprint {
    edges: [Edge; 3],
    radius: f64,
    /// How the height changes along x and z, unless the triangle is upright.
    gradient: Option<[f64; 2]>,
    /// From a cylinder's axis to its rim, uphill.
    uphill: [f64; 2],
}

/// The inside of the triangle is where [`Edge::locate`] gives a positive distance.
struct Edge {
    from: [f64; 3],
    direction: [f64; 2],
    length: f64,
    per_length: f64,
    rise: f64,
}

pub(crate) struct Part {
    pub low: f64,
    pub high: f64,
    /// From the axis to the triangle, seen from above.
    pub distance: f64,
}

impl Edge {
    fn new(from: [f64; 3], to: [f64; 3]) -> Self {
        let (x, z) = (to[0] - from[0], to[2] - from[2]);
        let length = (x * x + z * z).sqrt();
        let direction = if length > 0.0 { [x / length, z / length] } else { [1.0, 0.0] };
        Self { from, direction, length, per_length: 1.0 / length, rise: to[1] - from[1] }
    }

    /// How far along the edge a point lies, and how far beside it.
    #[inline]
    fn locate(&self, [x, z]: [f64; 2]) -> (f64, f64) {
        let (x, z) = (x - self.from[0], z - self.from[2]);
        (x * self.direction[0] + z * self.direction[1], z * self.direction[0] - x * self.direction[1])
    }
}

impl Footprint {
    pub(crate) fn new([a, b, c]: [[f64; 3]; 3], radius: f64) -> Self {
        let [u, v] = [b, c].map(|corner| [0, 1, 2].map(|axis| corner[axis] - a[axis]));
        let area = u[0] * v[2] - u[2] * v[0];
        let gradient = [(u[1] * v[2] - v[1] * u[2]) / area, (v[1] * u[0] - u[1] * v[0]) / area];
        let rise = (gradient[0] * gradient[0] + gradient[1] * gradient[1]).sqrt();
        let (b, c) = if area < 0.0 { (c, b) } else { (b, c) };
        Self {
            edges: [Edge::new(a, b), Edge::new(b, c), Edge::new(c, a)],
            radius,
            // Past this, rounding decides on which side of the face a point lies.
            gradient: (rise < 1e6).then_some(gradient),
            uphill: gradient.map(|part| if rise > 0.0 { part / rise * radius } else { 0.0 }),
        }
    }

    /// How much the triangle rises in one unit.
    pub(crate) fn rise(&self) -> f64 {
        self.gradient.map_or(f64::INFINITY, |[x, z]| (x * x + z * z).sqrt())
    }

    /// Two values of x outside which no cylinder at that z meets the triangle.
    #[inline]
    pub(crate) fn across(&self, z: f64) -> [f64; 2] {
        let (mut from, mut to) = (f64::NEG_INFINITY, f64::INFINITY);
        // An upright triangle has no sides to tell apart, but lies along each edge that has a length.
        for edge in self.edges.iter().filter(|edge| self.gradient.is_some() || edge.length > self.radius) {
            let end = edge.from[0]
                + ((z - edge.from[2]) * edge.direction[0] + 1.001 * self.radius) / edge.direction[1];
            if edge.direction[1] > 0.0 && end < to {
                to = end;
            } else if edge.direction[1] < 0.0 && end > from {
                from = end;
            }
        }
        [from, to]
    }

    /// The highest and the lowest point lie on an edge, or else on the rim straight uphill and downhill.
    #[inline(always)]
    pub(crate) fn at(&self, axis: [f64; 2]) -> Option<Part> {
        let (mut low, mut high, mut nearest) = (f64::INFINITY, f64::NEG_INFINITY, f64::INFINITY);
        let mut add = |height: f64| {
            low = if height < low { height } else { low };
            high = if height > high { height } else { high };
        };
        let mut is_over = self.gradient.is_some();
        for edge in &self.edges {
            let (along, beside) = edge.locate(axis);
            is_over &= beside >= 0.0;
            let past = along
                - if along < 0.0 {
                    0.0
                } else if along > edge.length {
                    edge.length
                } else {
                    along
                };
            let squared = past * past + beside * beside;
            if squared > self.radius * self.radius {
                continue;
            }
            nearest = if squared < nearest { squared } else { nearest };
            let half = (self.radius * self.radius - beside * beside).sqrt();
            let share = |at: f64, upright: f64| {
                if edge.length > 0.0 { (at * edge.per_length).clamp(0.0, 1.0) } else { upright }
            };
            add(edge.from[1] + share(along - half, 0.0) * edge.rise);
            add(edge.from[1] + share(along + half, 1.0) * edge.rise);
        }
        if let Some(gradient) = self.gradient {
            let from = self.edges[0].from;
            for way in [-1.0, 1.0] {
                let rim = [axis[0] + way * self.uphill[0], axis[1] + way * self.uphill[1]];
                if self.edges.iter().all(|edge| edge.locate(rim).1 >= 0.0) {
                    add(from[1] + gradient[0] * (rim[0] - from[0]) + gradient[1] * (rim[1] - from[2]));
                }
            }
        }
        (low <= high).then(|| Part { low, high, distance: if is_over { 0.0 } else { nearest.sqrt() } })
    }
}
