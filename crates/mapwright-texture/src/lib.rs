#![doc = include_str!("../README.md")]

mod blocks;
mod dds;
mod error;
mod format;
mod header;
mod image;
mod pixels;
mod shrink;
mod tex;
mod texture;

pub use error::Error;
pub use format::{Format, Masks};
pub use header::{Container, Header, Shape, is_texture};
pub use image::Image;
pub use mapwright_core::LimitError;
pub use texture::{Limits, Texture};
