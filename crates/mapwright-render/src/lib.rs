#![doc = include_str!("../README.md")]

pub mod export;
mod inside;
#[cfg(feature = "preview")]
#[cfg_attr(
    not(all(feature = "coilbox", feature = "ironlark", feature = "league")),
    allow(dead_code, unused_imports, reason = "each format uses its own part of the drawing")
)]
mod preview;
#[cfg(feature = "preview")]
pub mod viewer;
mod xml;

#[cfg(feature = "preview")]
pub use preview::{Error, Options, Preview};
