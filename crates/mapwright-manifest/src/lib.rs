#![doc = include_str!("../README.md")]

#[cfg(feature = "coilbox")]
pub mod coilbox;
mod color;
#[cfg(feature = "colors")]
pub mod colors;
#[cfg(feature = "ironlark")]
pub mod ironlark;

pub use color::Color;
pub use mapwright_diagnostic as diagnostic;
