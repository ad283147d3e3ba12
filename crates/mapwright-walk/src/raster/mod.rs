//! From triangles to the surfaces and walls in each column.
//!
//! One [`Pass`] over all triangles samples the middle of each tile and finds the tiles that need detail. Only the
//! triangles near those are then looked at again.

mod cover;
mod outline;
mod pass;
mod sample;
mod tile;
mod triangle;

pub(crate) use self::pass::{Marks, Pass};

#[derive(Clone, Copy, Default)]
pub(crate) struct Surface {
    pub height: f32,
    pub mesh: u32,
    pub faces_up: bool,
    pub is_steep: bool,
}

/// The heights between which a body cannot have its feet, for a wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub from: f32,
    pub to: f32,
}
