//! Makes a project of one of the game's maps, or of a whole mod.

mod catalogue;
mod map;
mod mentions;
mod recover;
mod short_names;
mod whole_mod;
mod writer;

use std::io::Read;

use mapwright_source::write;
use serde::Serialize;

pub use catalogue::{GameMap, Listing};
pub use map::extract_map;
pub use whole_mod::extract_mod;

/// Takes each file of a project, one at a time: its `/`-separated name, which stays inside the project, and its bytes.
pub type Sink<'a> = &'a mut dyn FnMut(&str, &mut dyn Read) -> Result<(), write::Error>;

/// What went into a project.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Extracted {
    /// The map, unless a whole mod was extracted.
    pub map: Option<GameMap>,
    /// The names of the project's files, sorted.
    pub files: Vec<String>,
    /// Those of them that are bins as text.
    pub texts: Vec<String>,
    /// The textures that the map names and that no archive has, by path or by hash.
    pub missing: Vec<String>,
    /// What else the user should know, one sentence each.
    pub notes: Vec<String>,
}
