#![doc = include_str!("../README.md")]

pub mod league;
pub mod provinces;
#[cfg(feature = "slow-tracer")]
pub mod slow_tracer;
