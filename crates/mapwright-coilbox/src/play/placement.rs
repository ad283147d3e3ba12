//! Where a placed model ends up.

use mapwright_manifest::coilbox::{Model, Point, Size};
use serde::Serialize;

use super::Terrain;

/// A model's place on the map, with every default filled in. It is never tilted to the slope.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Placement {
    /// Where its origin is.
    pub pos: Point,
    /// The height of its origin: the author's, which is not measured from the ground, or else the ground's.
    pub height: f64,
    /// Degrees anticlockwise, seen from above.
    pub rotation: f64,
    /// Map units for each unit of the model.
    pub scale: f64,
}

impl Placement {
    /// The place of an entry of `models` on that ground.
    pub fn new(model: &Model, terrain: &Terrain) -> Self {
        Self {
            pos: model.pos,
            height: model.height.unwrap_or_else(|| terrain.height_at(model.pos)),
            rotation: model.rotation.unwrap_or(0.0),
            scale: model.scale.unwrap_or(1.0),
        }
    }

    /// The position and height at which a point of the model, whose Y is up, ends up.
    pub fn apply(&self, [x, up, z]: [f64; 3]) -> (Point, f64) {
        let (sin, cos) = self.scaled_sin_cos();
        let pos = Point { x: self.pos.x + x * cos + z * sin, y: self.pos.y + z * cos - x * sin };
        (pos, self.height + self.scale * up)
    }

    /// The columns of the matrix that takes the model into the game's scene for a map of that size.
    ///
    /// The scene is right-handed, with Y up, the map's y along Z and the map's middle at the origin.
    pub fn matrix(&self, size: Size) -> [[f64; 4]; 4] {
        let (sin, cos) = self.scaled_sin_cos();
        let origin = [self.pos.x - size.width / 2.0, self.height, self.pos.y - size.height / 2.0, 1.0];
        [[cos, 0.0, -sin, 0.0], [0.0, self.scale, 0.0, 0.0], [sin, 0.0, cos, 0.0], origin]
    }

    fn scaled_sin_cos(&self) -> (f64, f64) {
        // The platform's own sine may differ in the last bit, and exports must not.
        let (sin, cos) = libm::sincos((self.rotation % 360.0).to_radians());
        (self.scale * sin, self.scale * cos)
    }
}
