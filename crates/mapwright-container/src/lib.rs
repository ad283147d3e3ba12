#![doc = include_str!("../README.md")]

mod cursor;
mod error;
mod hash;
mod limits;
pub mod mapgeo;
mod names;
pub mod prop;
mod text;

pub use error::Error;
pub use hash::{NameHash, PathHash};
pub use limits::Limits;
pub use names::Names;
pub use text::Str;
