//! League mod projects: made from a map of the game or from a packed mod, and packed as a `.fantome`.

mod archives;
mod error;
mod extract;
mod names;
mod pack;

pub use archives::Archives;
pub use error::Error;
pub use extract::{Extracted, GameMap, Listing, Sink, extract_map, extract_mod};
pub use pack::{Fantome, LeftOut, Reason};
