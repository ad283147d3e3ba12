use serde::Serialize;

/// The horizontal extent of a container or an instance. Nothing keeps the geometry inside it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bounds {
    /// The lowest world X and Z.
    pub min: [f32; 2],
    /// The highest world X and Z.
    pub max: [f32; 2],
}

/// A point in normalised map space: 0 at the lower bound and 1 at the upper, on each axis.
///
/// On the minimap `x` runs to the right and `z` runs up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct MapPoint {
    /// Along world X.
    pub x: f32,
    /// Along world Z.
    pub z: f32,
}

/// The bounds of a container that sets none.
impl Default for Bounds {
    fn default() -> Self {
        Self { min: [0.0, 0.0], max: [14820.0, 14881.0] }
    }
}

impl Bounds {
    /// The world X and Z of the middle, on which a camera is centred.
    pub fn center(self) -> [f32; 2] {
        [0, 1].map(|axis| self.min[axis].midpoint(self.max[axis]))
    }

    /// The bounds moved by a world offset, whose height is ignored.
    #[must_use]
    pub fn moved(self, [x, _, z]: [f32; 3]) -> Self {
        let [min, max] = [self.min, self.max].map(|corner| [corner[0] + x, corner[1] + z]);
        Self { min, max }
    }

    /// A world position in map space. It is not clamped, and is `None` when the extent is empty.
    pub fn normalize(self, [x, _, z]: [f32; 3]) -> Option<MapPoint> {
        let along = |axis: usize, at: f32| {
            Some((at - self.min[axis]) / (self.max[axis] - self.min[axis])).filter(|part| part.is_finite())
        };
        Some(MapPoint { x: along(0, x)?, z: along(1, z)? })
    }
}
