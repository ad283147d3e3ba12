#![doc = include_str!("../README.md")]

pub mod challenge;
#[cfg(feature = "library")]
pub mod game;
#[cfg(feature = "library")]
pub mod library;
pub mod play;
