use crate::new::Error;

/// Why a glTF file gave no playable level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The file is damaged, lacks a side file, or is compressed in a way that this build cannot decode.
    #[error("{0}")]
    Unreadable(String),
    /// A player could stand nowhere, for the reason given.
    #[error("there is no ground for two players to stand on: {0}")]
    NoGround(String),
    /// The folder that was to be updated has no `map.toml` that names a glTF file.
    #[error("{0}")]
    NoMod(String),
}

impl From<mapwright_gltf::Error> for Error {
    fn from(error: mapwright_gltf::Error) -> Self {
        mapwright_ironlark::Error::from(error).into()
    }
}

impl From<mapwright_source::Error> for Error {
    fn from(error: mapwright_source::Error) -> Self {
        mapwright_ironlark::Error::from(error).into()
    }
}
