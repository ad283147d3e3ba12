//! From triangles to the surfaces and walls in each column.

mod cover;
mod detail;
mod sample;
mod triangle;

pub(crate) use self::detail::Detail;
pub(crate) use self::sample::{Obstacle, Surface, sample};
