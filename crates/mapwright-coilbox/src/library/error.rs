/// Why the library could not be read or changed, or a map could not be packed. It is never a verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A map could not be checked.
    #[error(transparent)]
    Map(#[from] crate::Error),
    /// A zip could not be read or written, or the data folder could not be changed.
    #[error(transparent)]
    Zip(#[from] mapwright_zip::Error),
    /// The environment does not say where the user's data is.
    #[error("Coilbox's data folder is unknown, because {0} is not set: name the folder yourself")]
    NoDataFolder(&'static str),
}

impl From<mapwright_source::Error> for Error {
    fn from(error: mapwright_source::Error) -> Self {
        Self::Map(error.into())
    }
}

impl From<mapwright_manifest::coilbox::Error> for Error {
    fn from(error: mapwright_manifest::coilbox::Error) -> Self {
        Self::Map(error.into())
    }
}
