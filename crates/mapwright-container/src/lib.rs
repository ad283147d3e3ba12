#![doc = include_str!("../README.md")]

#[cfg(feature = "wad")]
mod archive;
mod cursor;
#[cfg(feature = "serde")]
mod dump;
mod error;
#[cfg(feature = "fantome")]
pub mod fantome;
mod hash;
mod limits;
pub mod mapgeo;
mod mod_name;
#[cfg(feature = "modpkg")]
pub mod modpkg;
mod names;
pub mod navgrid;
pub mod prop;
mod text;
#[cfg(feature = "wad")]
pub mod wad;

#[cfg(feature = "wad")]
pub use archive::Archive;
#[cfg(feature = "serde")]
pub use dump::Dump;
pub use error::Error;
pub use hash::{NameHash, PathHash, TagHash};
pub use limits::Limits;
pub use mapwright_core::LimitError;
pub use mod_name::ModName;
pub use names::Names;
pub use text::Str;
