use std::path::PathBuf;

/// Why a map or a workshop could not be checked. What is wrong with a map is a finding instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or folder could not be read.
    #[error(transparent)]
    Source(#[from] mapwright_source::Error),
    /// A glTF file could not be read, or goes past [`Limits::geometry`](crate::Limits::geometry).
    #[error(transparent)]
    Geometry(#[from] mapwright_gltf::Error),
    /// A TOML file goes past [`Limits::max_manifest_bytes`](crate::Limits::max_manifest_bytes).
    #[error("\"{file}\" is larger than the limit of {limit} bytes (max_manifest_bytes)")]
    ManifestTooLarge {
        /// The file.
        file: String,
        /// The limit, in bytes.
        limit: u64,
    },
    /// Testing the spawn points goes past [`Limits::max_spawn_steps`](crate::Limits::max_spawn_steps).
    #[error("testing the spawn points takes more than the limit of {limit} steps (max_spawn_steps)")]
    TooManySpawnSteps {
        /// The limit.
        limit: u64,
    },
    /// The content root has no `workshop` folder.
    #[error("\"{}\" is no Ironlark install or content root: it has no folder \"workshop\", in lower case", root.display())]
    NoWorkshop {
        /// The folder that was taken for the content root.
        root: PathBuf,
    },
}
