//! Maps to start from. Each passes its game's check.

#[cfg(feature = "coilbox")]
pub(crate) mod art;
#[cfg(feature = "coilbox")]
pub(crate) mod artwork;
#[cfg(feature = "coilbox")]
mod coilbox;
#[cfg(feature = "coilbox")]
pub(crate) mod crossings;
#[cfg(feature = "coilbox")]
mod folder;
#[cfg(feature = "coilbox")]
mod geojson;
#[cfg(feature = "coilbox")]
mod ids;
#[cfg(feature = "coilbox")]
pub(crate) mod images;
#[cfg(feature = "ironlark")]
mod ironlark;
#[cfg(feature = "coilbox")]
mod islands;
#[cfg(feature = "ironlark")]
pub(crate) mod level;
pub(crate) mod names;
#[cfg(feature = "coilbox")]
mod painting;
#[cfg(feature = "coilbox")]
mod palette;
#[cfg(feature = "coilbox")]
mod setup;
#[cfg(feature = "coilbox")]
mod table;

use mapwright_core::LimitError;
use mapwright_diagnostic::Report;
#[cfg(feature = "coilbox")]
use mapwright_manifest::colors::ColorTable;
use mapwright_source::Memory;

#[cfg(feature = "coilbox")]
pub use self::coilbox::{coilbox, coilbox_from};
#[cfg(feature = "coilbox")]
pub use self::geojson::{GeoJsonError, Projection};
#[cfg(feature = "ironlark")]
pub use self::ironlark::ironlark;
#[cfg(feature = "ironlark")]
pub use self::level::{LevelError, Update, ironlark_from, ironlark_update};

/// What a new map is called and made for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What its title and id are made from, such as its folder's name.
    pub name: String,
    /// The shortname of a Coilbox map's game. Without one, the manifest has a placeholder.
    pub shortname: Option<String>,
    /// Overrules the guesses about the image's sea, lines and noise.
    #[cfg(feature = "coilbox")]
    pub art: mapwright_trace::art::Options,
    /// The provinces of the painted image, in order, with their names and ids. No other paint is a province.
    #[cfg(feature = "coilbox")]
    pub colors: Option<ColorTable>,
    /// The property of GeoJSON that names the provinces. Without one, it is guessed.
    pub name_property: Option<String>,
    /// The property that gives their ids. Features are then joined by it, and not by name.
    pub id_property: Option<String>,
    /// How GeoJSON is laid on the map. Without one, it is guessed from the coordinates.
    #[cfg(feature = "coilbox")]
    pub projection: Option<Projection>,
    /// The pixels of the longer side that GeoJSON is painted at, unless there is a picture. By default 2,048, and
    /// up to 8,192 where many regions are small.
    pub size: Option<u32>,
    /// The image file that players see, in place of a drawn one.
    pub picture: Option<Vec<u8>>,
    /// The image file that raises the land.
    pub heightmap: Option<Vec<u8>>,
    /// The body that must be able to walk an Ironlark level.
    #[cfg(feature = "ironlark")]
    pub body: mapwright_ironlark::walk::Body,
    /// The inputs that lie in the map's folder already, by their names there. The map uses one where it is if it
    /// can, and otherwise gives its own file another name.
    pub present: Memory,
}

impl Options {
    /// For a map of that name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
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
    /// Its check. An Ironlark mod has none, since its verdict depends on the folder that it is written to.
    pub report: Option<Report>,
}

/// Why no map was made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No provinces can be seen in the image.
    #[cfg(feature = "coilbox")]
    #[error(transparent)]
    Image(mapwright_trace::Error),
    /// The image has no province.
    #[error("the image has no area of one flat, opaque colour to make a province of")]
    NoPaint,
    /// The GeoJSON gives no map.
    #[cfg(feature = "coilbox")]
    #[error(transparent)]
    GeoJson(#[from] GeoJsonError),
    /// The input is of no kind that a map is made from, or an option is for another kind.
    #[error("{0}")]
    WrongInput(&'static str),
    /// No colour of the table is painted.
    #[error("none of the table's colours is painted in the image")]
    NotListed,
    /// An image does not open.
    #[error("the {role} does not open as an image: {reason}")]
    #[non_exhaustive]
    Artwork {
        /// `picture`, `heightmap`, or `file` for the one that the map is made from.
        role: &'static str,
        /// What is wrong with it.
        reason: String,
    },
    /// The picture is smaller than the province image, or has another shape.
    #[error(
        "the picture is {} by {} pixels and the province image {} by {}; resize the picture to match",
        picture[0], picture[1], provinces[0], provinces[1]
    )]
    #[non_exhaustive]
    PictureSize {
        /// The picture's pixels across and down.
        picture: [u32; 2],
        /// Those of the province image.
        provinces: [u32; 2],
    },
    /// The image or the map goes past one of the reader's limits.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The map that was made could not be checked.
    #[cfg(feature = "coilbox")]
    #[error(transparent)]
    Coilbox(mapwright_coilbox::Error),
    /// The glTF file gives no playable level.
    #[cfg(feature = "ironlark")]
    #[error(transparent)]
    Geometry(#[from] LevelError),
    /// The level could not be read or checked.
    #[cfg(feature = "ironlark")]
    #[error(transparent)]
    Ironlark(mapwright_ironlark::Error),
    /// The body is not one that can walk.
    #[cfg(feature = "ironlark")]
    #[error(transparent)]
    Walk(mapwright_ironlark::walk::Error),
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
#[cfg(feature = "ironlark")]
mapwright_core::wrap_error!(Error::Ironlark, mapwright_ironlark::Error);
#[cfg(feature = "ironlark")]
mapwright_core::wrap_error!(Error::Walk, mapwright_ironlark::walk::Error);
