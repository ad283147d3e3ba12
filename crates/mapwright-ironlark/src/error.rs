use std::path::PathBuf;

use mapwright_core::{LimitError, Slashed, wrap_error};

/// Why a map or a workshop could not be checked. What is wrong with a map is a finding instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or folder could not be read.
    #[error(transparent)]
    Source(mapwright_source::Error),
    /// The map goes past one of the [`Limits`](crate::Limits), or its archive's [`Budget`](crate::Budget) is used up.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// A glTF file could not be checked for another reason.
    #[error(transparent)]
    Geometry(mapwright_gltf::Error),
    /// The body of the [`Options`](crate::Options) has no possible shape.
    #[error(transparent)]
    Body(mapwright_walk::Error),
    /// The content root has no `workshop` folder.
    #[error("\"{}\" is not an Ironlark install or content root: it has no folder \"workshop\", in lower case", root.slashed())]
    NoWorkshop {
        /// The folder that was taken for the content root.
        root: PathBuf,
    },
}

wrap_error!(Error::Source, mapwright_source::Error);

impl From<mapwright_gltf::Error> for Error {
    fn from(error: mapwright_gltf::Error) -> Self {
        match error {
            mapwright_gltf::Error::Limit(limit) => Self::Limit(limit),
            mapwright_gltf::Error::Source(cause) => cause.into(),
            other => Self::Geometry(other),
        }
    }
}
