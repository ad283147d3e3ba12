#![doc = include_str!("../README.md")]

mod advice;
pub mod challenge;
pub mod codes;
mod error;
#[cfg(feature = "library")]
pub mod game;
mod image;
#[cfg(feature = "library")]
pub mod library;
mod limits;
mod map;
pub mod play;
mod reader;

pub use error::Error;
pub use image::{Image, PixelSize};
pub use limits::Limits;
pub use map::{Layout, Map};
pub use reader::{MANIFEST, Reading, read};
