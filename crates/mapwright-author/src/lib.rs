#![doc = include_str!("../README.md")]

pub mod convert;
pub mod diff;
pub mod fix;
pub mod new;
mod write;

pub use write::{WriteError, write_new};
