use std::path::PathBuf;

use mapwright_core::{LimitError, Slashed, wrap_error};

/// Why the library could not be read or changed, or a map could not be packed. It is never a verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A map could not be checked.
    #[error(transparent)]
    Map(crate::Error),
    /// A zip could not be read or written, or the data folder could not be changed.
    #[error(transparent)]
    Zip(mapwright_zip::Error),
    /// A map, a zip or a folder is past a limit.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The zip lies in the folder of the map that it would replace, and would be deleted with it.
    #[error(
        "\"{}\" is inside \"{}\", which the import would replace: move the zip out of that folder first",
        zip.slashed(),
        folder.slashed()
    )]
    #[non_exhaustive]
    ZipInsideMap {
        /// The zip, as it was given.
        zip: PathBuf,
        /// The installed map's folder.
        folder: PathBuf,
    },
    /// The environment does not say where the user's data is.
    #[error("Coilbox's data folder is unknown, because {0} is not set: name the folder yourself")]
    NoDataFolder(&'static str),
}

wrap_error!(Error::Map, crate::Error);
wrap_error!(Error::Zip, mapwright_zip::Error);

impl From<mapwright_source::Error> for Error {
    fn from(error: mapwright_source::Error) -> Self {
        crate::Error::from(error).into()
    }
}

impl From<mapwright_manifest::coilbox::Error> for Error {
    fn from(error: mapwright_manifest::coilbox::Error) -> Self {
        crate::Error::from(error).into()
    }
}
