#![doc = include_str!("../README.md")]

mod advice;
pub mod challenge;
pub mod codes;
mod edits;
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
mod wording;

pub use error::Error;
pub use image::{Image, PixelSize, without_color_profile};
pub use limits::Limits;
pub use map::{Layout, Map};
pub use mapwright_core::LimitError;
pub use mapwright_diagnostic as diagnostic;
pub use mapwright_fingerprint::Fingerprint;
pub use mapwright_graph as graph;
pub use mapwright_manifest::{Color, coilbox as manifest};
pub use mapwright_source as source;
pub use mapwright_trace as trace;
pub use reader::{Cache, MANIFEST, Reading, read, read_cached};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
