use std::path::PathBuf;

use mapwright_diagnostic::{list, quote};

/// Why there is no verdict. What is wrong with a map is a finding instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Nothing at the path is a map.
    #[error(
        "no map in {}{}; looked for map.json (Coilbox), map.toml (Ironlark), .mapgeo and .materials.bin (League), \
         also inside .zip, .sdd, .sdz, .sd7, .wad.client and .fantome",
        path.display(),
        near_miss.as_ref().map(|file| format!(" ({} is not named exactly right)", file.display())).unwrap_or_default()
    )]
    NoMap {
        /// The path that was searched.
        path: PathBuf,
        /// A file whose name is almost a manifest's, such as `Map.json` or `map.json.txt`.
        near_miss: Option<PathBuf>,
    },
    /// One map was asked for, and the path has more.
    #[error("{} holds {} maps: {}", path.display(), maps.len(), paths(maps))]
    SeveralMaps {
        /// The path that was searched.
        path: PathBuf,
        /// The maps, by their paths below it.
        maps: Vec<PathBuf>,
    },
    /// None of the path's maps has the name asked for.
    #[error("{} holds no map {}, only {}", path.display(), quote(name), paths(maps))]
    NoSuchMap {
        /// The path that was searched.
        path: PathBuf,
        /// The name asked for.
        name: String,
        /// The maps, by their paths below it.
        maps: Vec<PathBuf>,
    },
    /// A folder, archive or file could not be read.
    #[error(transparent)]
    Source(#[from] mapwright_source::Error),
    /// The content digest could not be taken.
    #[error(transparent)]
    Digest(#[from] mapwright_fingerprint::Error),
    /// A Coilbox map could not be checked.
    #[error(transparent)]
    Coilbox(#[from] mapwright_coilbox::Error),
    /// A Coilbox map's zip could not be checked.
    #[error(transparent)]
    CoilboxZip(#[from] mapwright_coilbox::library::Error),
    /// A Coilbox game archive could not be checked.
    #[error(transparent)]
    CoilboxGame(#[from] mapwright_coilbox::game::Error),
    /// An Ironlark map could not be checked.
    #[error(transparent)]
    Ironlark(#[from] mapwright_ironlark::Error),
    /// A League map could not be checked.
    #[error(transparent)]
    League(#[from] mapwright_league::Error),
}

/// A map, package or folder on which there is no verdict.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct Unchecked {
    /// Where it is.
    pub path: PathBuf,
    /// What went wrong.
    pub cause: Error,
}

impl Unchecked {
    pub(super) fn new(path: impl Into<PathBuf>, cause: impl Into<Error>) -> Self {
        Self { path: path.into(), cause: cause.into() }
    }
}

fn paths(paths: &[PathBuf]) -> String {
    list(paths.iter().map(|path| path.display()))
}
