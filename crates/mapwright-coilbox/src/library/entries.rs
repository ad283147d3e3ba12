//! What a library lists.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use mapwright_diagnostic::quote;
use mapwright_source::{Folder, Source};
use serde::Serialize;

use super::folders::lossy;
use super::scan::with_manifest;
use crate::game::{CarriedMap, Summary, Unlisted};

/// Where a map folder is. It displays as a phrase such as `carried by "Quarry Wars 2.4"`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Origin {
    /// In the app folder of a portable install.
    Bundled {
        /// The map's folder.
        #[serde(serialize_with = "lossy")]
        path: PathBuf,
    },
    /// In a game archive.
    Carried {
        /// The game's full name.
        game: String,
        /// The name of the map's folder in `coilbox/maps/`.
        folder: String,
    },
    /// In the data folder.
    Imported {
        /// The map's folder.
        #[serde(serialize_with = "lossy")]
        path: PathBuf,
    },
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bundled { path } => {
                write!(
                    f,
                    "bundled in the folder {}",
                    quote(&path.file_name().unwrap_or_default().to_string_lossy())
                )
            }
            Self::Carried { game, .. } => write!(f, "carried by {}", quote(game)),
            Self::Imported { .. } => f.write_str("imported"),
        }
    }
}

/// A map that Coilbox offers. Only its manifest has been checked, and that may have [errors](Summary::errors).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ListedMap {
    /// What a list shows of it.
    #[serde(flatten)]
    pub summary: Summary,
    /// Where it is.
    pub origin: Origin,
    #[serde(skip)]
    pub(super) files: Files,
}

#[derive(Clone, Debug)]
pub(super) enum Files {
    OnDisk(PathBuf),
    /// `game` counts among the games that the library was given.
    Carried {
        game: usize,
        map: CarriedMap,
    },
}

impl ListedMap {
    /// Its files.
    pub fn source(&self) -> Result<Arc<dyn Source>, crate::Error> {
        Ok(match &self.files {
            Files::OnDisk(path) => with_manifest(Folder::new(path)?, &Default::default())?,
            Files::Carried { map, .. } => map.source(),
        })
    }

    /// Runs [the reader](crate::read) on it, as Coilbox does when the map is opened.
    pub fn read(&self, limits: &crate::Limits) -> Result<crate::Reading, crate::Error> {
        match &self.files {
            Files::OnDisk(path) => crate::read(&with_manifest(Folder::new(path)?, &limits.manifest)?, limits),
            Files::Carried { map, .. } => map.read(limits),
        }
    }

    /// Which of the library's games carries it.
    pub(super) fn carrier(&self) -> Option<usize> {
        match self.files {
            Files::Carried { game, .. } => Some(game),
            Files::OnDisk(_) => None,
        }
    }
}

/// A folder that Coilbox does not offer as a map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct UnlistedMap {
    /// What becomes of it, and why. Its places are paths on disk, or for a carried map in the game's archive.
    #[serde(flatten)]
    pub unlisted: Unlisted,
    /// Where it is.
    pub origin: Origin,
}

/// What Coilbox offers for one playable game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Offer {
    /// The game's full name.
    pub name: String,
    /// The ids of the listed maps that are for it.
    pub maps: Vec<String>,
    /// Whether `onlyOwnMaps` hides the generated styles in Conquest.
    pub only_own_maps_in_conquest: bool,
    /// Whether it hides them in Warpath, which takes a map with a start and a goal.
    pub only_own_maps_in_warpath: bool,
}
