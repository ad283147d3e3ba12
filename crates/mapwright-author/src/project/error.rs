use mapwright_core::{LimitError, wrap_error};
use mapwright_diagnostic::{list, quote};

/// Why a project could not be made or packed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No map has the name asked for.
    #[error("there is no map {}{}", quote(name), meant.as_ref().map(|meant| format!("; did you mean {}?", quote(meant))).unwrap_or_default())]
    #[non_exhaustive]
    NoSuchMap {
        /// The name asked for.
        name: String,
        /// The closest name that picks a map.
        meant: Option<String>,
    },
    /// Several maps have the name asked for.
    #[error("{} fits {} maps: {}", quote(name), maps.len(), list(maps))]
    #[non_exhaustive]
    SeveralMaps {
        /// The name asked for.
        name: String,
        /// A name for each that picks it.
        maps: Vec<String>,
    },
    /// The project cannot be made or packed as it is. The sentence says why, and what to do.
    #[error("{0}")]
    Refused(String),
    /// One of the limits was passed.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// A file could not be had from its source.
    #[error(transparent)]
    Source(mapwright_source::Error),
    /// The game or the mod could not be read.
    #[error(transparent)]
    League(mapwright_league::Error),
    /// An archive or one of its entries could not be read.
    #[error("cannot read \"{name}\"")]
    #[non_exhaustive]
    Archive {
        /// The archive.
        name: String,
        /// What its reader said.
        #[source]
        cause: mapwright_container::Error,
    },
    /// A file could not be written.
    #[error(transparent)]
    Write(#[from] mapwright_source::write::Error),
}

impl Error {
    /// Turns what the reader of the archive `name` said into this error, for `map_err`.
    pub fn archive(name: &str) -> impl Fn(mapwright_container::Error) -> Self {
        move |cause| match cause {
            mapwright_container::Error::Limit(limit) => limit.in_file(name).into(),
            cause => Self::Archive { name: name.to_owned(), cause },
        }
    }
}

wrap_error!(Error::Source, mapwright_source::Error);
wrap_error!(Error::League, mapwright_league::Error);
