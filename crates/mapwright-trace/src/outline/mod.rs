//! Rings, polygons and borders, from the edges between pieces.

mod farthest;
mod network;
mod polygons;
mod rings;
mod thin;
mod untangle;

pub use polygons::{Arc, ArcUse, Polygon, Polygons, Ring};
pub(crate) use rings::{Outlines, add_up, outline};
