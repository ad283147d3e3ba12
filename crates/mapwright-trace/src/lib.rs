#![doc = include_str!("../README.md")]

pub mod art;
mod blends;
pub mod codes;
mod error;
mod geometry;
mod grid;
mod image;
mod json;
mod lint;
mod measure;
mod options;
mod outline;
mod owners;
mod province;
mod read_ahead;
mod threads;
mod trace;

pub use error::Error;
pub use geometry::{Bounds, Corner, Pixel};
pub use image::{Image, ImageBuilder, Layout};
pub use lint::{Entry, Table, lint, lint_with_table};
pub use mapwright_core::{Color, LimitError, ParseColorError};
pub use options::{Limits, Options};
pub use outline::{Arc, ArcUse, Polygon, Polygons, Ring};
pub use province::{Border, Patch, Piece, Province, ProvinceId, Run, Speck, Strip};
pub use trace::Trace;
