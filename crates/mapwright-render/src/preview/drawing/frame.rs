//! From a map's own coordinates to the drawing's.

use serde::Serialize;

/// A place in the drawing, from its top left. Whole numbers cannot be NaN, and are short as text.
pub(in crate::preview) type Point = [i32; 2];

/// The drawing's longer side.
pub(in crate::preview) const SIDE: i32 = 100_000;
/// A world that is smaller than this is framed as if it were this large.
const LEAST_SPAN: f64 = 1e-6;

/// A rectangle on the ground, in a map's own coordinates.
#[derive(Clone, Copy, Debug)]
pub(in crate::preview) struct Extent {
    pub min: [f64; 2],
    pub max: [f64; 2],
}

impl Extent {
    /// Farther out than this, a coordinate is a mistake and does not widen the frame.
    const FARTHEST: f64 = 1e8;

    pub(in crate::preview) fn around(points: impl IntoIterator<Item = [f64; 2]>) -> Option<Self> {
        let sane = points.into_iter().filter(|point| point.iter().all(|part| part.abs() <= Self::FARTHEST));
        sane.map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    pub(in crate::preview) fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// Its longer side.
    pub(in crate::preview) fn span(self) -> f64 {
        (self.max[0] - self.min[0]).max(self.max[1] - self.min[1])
    }

    pub(in crate::preview) fn padded(self, margin: f64) -> Self {
        Self { min: self.min.map(|part| part - margin), max: self.max.map(|part| part + margin) }
    }

    pub(in crate::preview) fn contains(self, point: [f64; 2]) -> bool {
        (0..2).all(|axis| (self.min[axis]..=self.max[axis]).contains(&point[axis]))
    }

    /// Takes in the points that lie near, so that one stray does not shrink the map to a dot.
    pub(in crate::preview) fn reaching(self, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        let near = self.padded(self.span());
        Self::around(points.into_iter().filter(|&point| near.contains(point)))
            .map_or(self, |more| self.union(more))
    }
}

/// What a format calls its coordinates.
#[derive(Clone, Copy, Serialize)]
pub(in crate::preview) struct Axes {
    pub names: [&'static str; 2],
    pub unit: &'static str,
    /// Whether the second one grows towards the top of the picture.
    #[serde(skip)]
    pub upwards: bool,
    /// Whether the page gives the second one with the other sign, as Blender's Y is glTF's -z.
    pub negated: bool,
}

impl Axes {
    pub(in crate::preview) const fn new(names: [&'static str; 2], unit: &'static str) -> Self {
        Self { names, unit, upwards: false, negated: false }
    }
}

/// The part of the world that is drawn.
#[derive(Clone, Copy, Serialize)]
pub(in crate::preview) struct Frame {
    pub size: Point,
    /// The world position of the top left corner.
    origin: [f64; 2],
    /// The drawing's units for one of the world's. Negative along an axis that grows upwards.
    pub scale: [f64; 2],
    pub axes: Axes,
    /// The size of the image that fills it, in which the page also gives positions.
    pub pixels: Option<[u32; 2]>,
    /// How far from the edge the things are drawn that lie outside.
    #[serde(skip)]
    inset: i32,
}

impl Frame {
    pub(in crate::preview) fn new(extent: Extent, axes: Axes) -> Self {
        let scale = f64::from(SIDE) / extent.span().max(LEAST_SPAN);
        let size = [0, 1]
            .map(|axis| (((extent.max[axis] - extent.min[axis]) * scale).round() as i32).clamp(1, SIDE));
        let (top, down) = if axes.upwards { (extent.max[1], -scale) } else { (extent.min[1], scale) };
        Self { size, origin: [extent.min[0], top], scale: [scale, down], axes, pixels: None, inset: 0 }
    }

    /// A frame with a margin, and at least `least` across.
    pub(in crate::preview) fn with_margin(extent: Extent, least: f64, axes: Axes) -> Self {
        let margin = (extent.span() * 0.04).max((least - extent.span()) / 2.0);
        Self { inset: SIDE / 60, ..Self::new(extent.padded(margin), axes) }
    }

    /// Whether a point of one is at the same place of the map in the other.
    pub(in crate::preview) fn is_like(&self, other: &Self) -> bool {
        (self.size, self.origin, self.scale) == (other.size, other.origin, other.scale)
    }

    /// Where a world position is, inside the frame or not.
    pub(in crate::preview) fn project(&self, world: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (world[axis] - self.origin[axis]) * self.scale[axis])
    }

    /// Where a world position is drawn: at the nearest edge if it lies outside, and nowhere if it is NaN.
    pub(in crate::preview) fn point(&self, world: [f64; 2]) -> Option<Point> {
        let at = self.project(world);
        let inside =
            [0, 1].map(|axis| (at[axis].round() as i32).min(self.size[axis] - self.inset).max(self.inset));
        (!at.iter().any(|part| part.is_nan())).then_some(inside)
    }

    /// Where a position is in an image of that size which fills the frame.
    pub(in crate::preview) fn image_point(&self, at: [f64; 2], image: [u32; 2]) -> Point {
        [0, 1].map(|axis| {
            ((at[axis] / f64::from(image[axis])).min(1.0) * f64::from(self.size[axis])).round() as i32
        })
    }
}
