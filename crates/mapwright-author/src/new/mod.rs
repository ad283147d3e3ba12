//! Maps to start from. Each passes its game's check.

#[cfg(feature = "coilbox")]
mod coilbox;
#[cfg(feature = "coilbox")]
pub(crate) mod crossings;
#[cfg(feature = "coilbox")]
pub(crate) mod images;
#[cfg(feature = "ironlark")]
mod ironlark;
#[cfg(feature = "coilbox")]
mod islands;
pub(crate) mod names;

use mapwright_core::{Color, LimitError};
use mapwright_source::Memory;

#[cfg(feature = "coilbox")]
pub use self::coilbox::{coilbox, coilbox_from};
#[cfg(feature = "ironlark")]
pub use self::ironlark::ironlark;

/// What a new map is called and made for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What its title and id are made from, such as its folder's name.
    pub name: String,
    /// The shortname of a Coilbox map's game. Without one, the manifest has a placeholder.
    pub shortname: Option<String>,
    /// A colour of the painted image that is not a province.
    pub background: Option<Color>,
}

impl Options {
    /// For a map of that name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), shortname: None, background: None }
    }
}

/// A new map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scaffold {
    /// Its files, for [`write_new`](crate::write_new).
    pub files: Memory,
    /// What its author should know or do next, one sentence each.
    pub notes: Vec<String>,
}

/// Why no map was made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The image does not open.
    #[cfg(feature = "coilbox")]
    #[error(transparent)]
    Image(mapwright_trace::Error),
    /// The image has no province.
    #[error("the image has no area of one flat, opaque colour to make a province of")]
    NoPaint,
    /// The image or the map goes past one of the reader's limits.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The map that was made could not be checked.
    #[cfg(feature = "coilbox")]
    #[error(transparent)]
    Coilbox(mapwright_coilbox::Error),
    /// The level could not be put together.
    #[error(transparent)]
    Level(#[from] mapwright_gltf::WriteError),
    /// The map would not pass, for the reason given.
    #[error("the map would not pass its check: {0}")]
    Check(String),
}

#[cfg(feature = "coilbox")]
mapwright_core::wrap_error!(Error::Image, mapwright_trace::Error);
#[cfg(feature = "coilbox")]
mapwright_core::wrap_error!(Error::Coilbox, mapwright_coilbox::Error);
