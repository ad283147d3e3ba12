use mapwright_core::{LimitError, wrap_error};

/// Why a glTF file could not be checked. What is wrong with the file itself is a finding instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file or one of its side files could not be read.
    #[error(transparent)]
    Source(mapwright_source::Error),
    /// The file goes past one of the caller's [`Limits`](crate::Limits).
    #[error(transparent)]
    Limit(#[from] LimitError),
}

wrap_error!(Error::Source, mapwright_source::Error);

/// Why something could not be put into a [`Glb`](crate::Glb).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// A triangle names a vertex that does not exist, or an attribute is not as long as the positions.
    #[error("mesh \"{0}\" has triangles or attributes that do not match its positions")]
    Mismatch(String),
    /// A position of that mesh, or the transform of that node, is not a finite 32-bit number.
    #[error("\"{0}\" has a position or transform that is not a finite number")]
    NotFinite(String),
    /// A texture of that material is neither PNG nor JPEG.
    #[error("material \"{0}\" has a texture that is neither PNG nor JPEG")]
    Image(String),
    /// A file that was added as an image is neither PNG nor JPEG.
    #[error("an image is neither PNG nor JPEG")]
    ImageFormat,
    /// That material is on a part without texture coordinates.
    #[error("material \"{0}\" cannot have a texture, since it is on a part without texture coordinates")]
    NoUvs(String),
    /// That mesh of a model was not decoded, so the model would have a hole.
    #[error("mesh \"{0}\" was not decoded, so it cannot be copied")]
    NotDecoded(String),
    /// An id came from another writer or from a scene.
    #[error("\"{0}\" refers to something that was not added to this file")]
    UnknownId(String),
    /// The format's 32-bit length cannot hold the file.
    #[error("the file would be larger than the 4 GiB that GLB allows")]
    TooLarge,
}
