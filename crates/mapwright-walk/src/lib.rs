#![doc = include_str!("../README.md")]

mod body;
mod borders;
mod drawn;
mod error;
mod field;
mod footing;
mod footprint;
mod gait;
mod grid;
mod ground;
mod limits;
mod links;
mod lists;
mod mesh;
mod moves;
mod raster;
mod reach;
mod regions;
mod room;
mod spots;

pub use body::{Body, slope};
pub use drawn::{Comparison, Floating, Hole};
pub use error::Error;
pub use footing::Footing;
pub use ground::{Ground, Patch};
pub use limits::Limits;
pub use mapwright_core::LimitError;
pub use mesh::Mesh;
pub use reach::Reach;
pub use regions::Region;
pub use room::RoomySpot;
pub use spots::Spot;
