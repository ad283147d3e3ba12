#![doc = include_str!("../README.md")]

pub mod codes;
mod copy;
mod deferring;
mod entry;
mod error;
mod layout;
mod limits;
mod manifest;
mod map_zip;
mod names;
mod pack;
#[cfg(feature = "disk")]
mod save;
#[cfg(feature = "disk")]
mod store;
mod verdict;

pub use error::Error;
pub use limits::Limits;
pub use map_zip::MapZip;
pub use mapwright_core::LimitError;
pub use mapwright_diagnostic as diagnostic;
pub use mapwright_source as source;
pub use names::{LeftOut, Reason};
pub use pack::{Packed, Plan};
#[cfg(feature = "disk")]
pub use save::{pack, pack_map};
#[cfg(feature = "disk")]
pub use store::{Installed, Store};
