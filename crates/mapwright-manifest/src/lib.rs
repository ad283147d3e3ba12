#![doc = include_str!("../README.md")]

#[cfg(feature = "coilbox")]
pub mod coilbox;
#[cfg(feature = "colors")]
pub mod colors;
#[cfg(feature = "ironlark")]
pub mod ironlark;

pub use mapwright_core::{Color, LimitError};
pub use mapwright_diagnostic as diagnostic;
