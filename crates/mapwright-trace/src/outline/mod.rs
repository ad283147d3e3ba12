//! Rings and borders, from the edges between pieces.

mod farthest;
mod network;
mod rings;
mod thin;

pub(crate) use rings::outline;
