//! WAD archives (`.wad.client`), major versions 1 to 3.
//!
//! [`Wad::open`] reads the table of entries and nothing else. Files come through [`Archive`](crate::Archive).

mod pieces;
mod reader;
mod table;
pub(crate) mod unpack;

pub use reader::Wad;
pub use table::{Entry, Storage};
