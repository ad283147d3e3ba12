use mapwright_core::{LimitError, wrap_error};
use mapwright_diagnostic::Place;
use mapwright_manifest::coilbox as manifest;

/// Why a game archive could not be checked. It is never the game's verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The archive or one of its files could not be read.
    #[error(transparent)]
    Source(mapwright_source::Error),
    /// A JSON file holds text that Rust cannot.
    #[error(transparent)]
    Manifest(manifest::Error),
    /// The archive is past one of the [`Limits`](super::Limits), or a limit of its source.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// Only running `modinfo.lua` would tell the game's shortname, and none was given.
    #[error(
        "the shortname depends on Lua code at {0}, and modinfo.lua is read as data and never run: give the \
         game's shortname yourself"
    )]
    Computed(Place),
    /// The path is not a folder, and its name ends in neither `.sdz` nor `.sd7`.
    #[error("\"{0}\" is not a .sdd folder, a .sdz or a .sd7, which are the game archives that can be read")]
    UnknownKind(String),
}

wrap_error!(Error::Manifest, manifest::Error);
wrap_error!(Error::Source, mapwright_source::Error);
