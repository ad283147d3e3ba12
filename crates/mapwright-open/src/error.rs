use std::path::{Path, PathBuf};

use mapwright_core::{LimitError, Slashed, wrap_error};
use mapwright_diagnostic::{closest, list, quote};

/// What is looked for, in the message that says that none was found.
const LOOKED_FOR: &[&str] = &[
    #[cfg(feature = "coilbox")]
    "map.json (Coilbox; also in .sdd, .sdz and .sd7)",
    #[cfg(feature = "ironlark")]
    "map.toml (Ironlark)",
    #[cfg(feature = "league")]
    ".mapgeo with .materials.bin (League; also in .wad.client, .fantome and .modpkg)",
];

/// Why there is no verdict, or a job could not be done. What is wrong with a map is a finding instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Nothing that was searched is a map.
    #[error("no map in {}; looked for {}, in folders and zips", path.slashed(), list(LOOKED_FOR))]
    #[non_exhaustive]
    NoMap {
        /// The path that was searched.
        path: PathBuf,
    },
    /// The manifest of a map that was opened before is no longer there.
    #[error("{} is gone", .0.slashed())]
    Gone(PathBuf),
    /// One map was asked for, and the path has more.
    #[error("{} holds {} maps: {}", path.slashed(), maps.len(), list(maps))]
    #[non_exhaustive]
    SeveralMaps {
        /// The path that was searched.
        path: PathBuf,
        /// A name for each map that picks it.
        maps: Vec<String>,
    },
    /// None of the path's maps has the name asked for.
    #[error("{} holds no map {}, only {}{}", path.slashed(), quote(name), list(maps), did_you_mean(meant))]
    #[non_exhaustive]
    NoSuchMap {
        /// The path that was searched.
        path: PathBuf,
        /// The name asked for.
        name: String,
        /// A name for each map that picks it.
        maps: Vec<String>,
        /// The one of those that is nearly the name asked for.
        meant: Option<String>,
    },
    /// What was given as a game is none.
    #[error(
        "it is neither a League install, which has Game/DATA/FINAL, nor a Coilbox game (.sdd, .sdz or .sd7)"
    )]
    NoGame,
    /// A file's name is almost a manifest's, such as `Map.json` or `map.json.txt`.
    #[error("{} is not named exactly {manifest}; rename it ({})", file.slashed(), why_rename(file, manifest))]
    #[non_exhaustive]
    Misnamed {
        /// The file.
        file: PathBuf,
        /// The name that it needs.
        manifest: &'static str,
    },
    /// A map's file, or a folder above one, has a name that no report could give.
    #[error("the name of {} is not valid Unicode (UTF-8); rename it", with_escapes(.0))]
    NotUnicode(PathBuf),
    /// A map was needed, and that path is a Coilbox game.
    #[error("{} is a game, not a map", .0.slashed())]
    Game(PathBuf),
    /// A map was needed, and that path is a zip that Coilbox refuses to open.
    #[error("{} is a zip that Coilbox refuses", .0.slashed())]
    RefusedZip(PathBuf),
    /// A map was needed, and that path is a glTF file by itself.
    #[error("{} is a bare glTF file, not a map", .0.slashed())]
    BareGeometry(PathBuf),
    /// A new Ironlark mod was to be made in folders whose names are not allowed in an id.
    #[error("the folders of {} give no valid id: {problem}; {help}", path.slashed())]
    #[non_exhaustive]
    InvalidId {
        /// The mod's folder.
        path: PathBuf,
        /// What is wrong with a name.
        problem: String,
        /// How to spell it.
        help: String,
    },
    /// The job does not apply to this map. The sentence says what it applies to.
    #[error("{0}")]
    Unsupported(&'static str),
    /// An output was to be written under the file extension of another format.
    #[error("{} has the extension of another format than the one asked for", .0.slashed())]
    WrongExtension(PathBuf),
    /// An output would take the place of one of the [`Inputs`](crate::Inputs).
    #[error("{} is {role}; write to another file", path.slashed())]
    #[non_exhaustive]
    OutputIsInput {
        /// The output, as it was given.
        path: PathBuf,
        /// What the input is.
        role: &'static str,
    },
    /// A new map was to be made in the folder of a map for another game.
    #[error("{} already holds a {manifest}, and a folder holds one map; choose another folder", path.slashed())]
    #[non_exhaustive]
    Occupied {
        /// The folder.
        path: PathBuf,
        /// The manifest of the map that is there.
        manifest: String,
    },
    /// Any of the [`Limits`](crate::Limits) was passed.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// A folder, archive or file could not be read.
    #[error(transparent)]
    Source(mapwright_source::Error),
    /// A file could not be written.
    #[error(transparent)]
    Write(#[from] mapwright_source::write::Error),
    /// The content digest could not be taken.
    #[error(transparent)]
    Digest(mapwright_fingerprint::Error),
    /// A zip could not be made.
    #[error(transparent)]
    Zip(mapwright_zip::Error),
    /// A Coilbox map could not be checked.
    #[cfg(feature = "coilbox")]
    #[error(transparent)]
    Coilbox(mapwright_coilbox::Error),
    /// A Coilbox map's zip could not be checked.
    #[cfg(feature = "coilbox")]
    #[error(transparent)]
    CoilboxZip(mapwright_coilbox::library::Error),
    /// A Coilbox game archive could not be checked.
    #[cfg(feature = "coilbox")]
    #[error(transparent)]
    CoilboxGame(mapwright_coilbox::game::Error),
    /// An Ironlark map could not be checked.
    #[cfg(feature = "ironlark")]
    #[error(transparent)]
    Ironlark(mapwright_ironlark::Error),
    /// A League map could not be checked.
    #[cfg(feature = "league")]
    #[error(transparent)]
    League(mapwright_league::Error),
    /// A preview could not be drawn with those options.
    #[cfg(feature = "render")]
    #[error(transparent)]
    Preview(#[from] mapwright_render::Error),
    /// A glTF file gave no Ironlark mod.
    #[cfg(all(feature = "author", feature = "ironlark"))]
    #[error(transparent)]
    New(mapwright_author::new::Error),
    /// The chosen fixes could not be applied.
    #[cfg(feature = "author")]
    #[error(transparent)]
    Fix(mapwright_author::fix::Error),
    /// A manifest could not be changed.
    #[cfg(all(feature = "author", feature = "coilbox"))]
    #[error(transparent)]
    Change(mapwright_author::change::Error),
    /// An Ironlark map's manifest could not be changed.
    #[cfg(all(feature = "author", feature = "ironlark"))]
    #[error(transparent)]
    LevelChange(mapwright_author::level_change::Error),
    /// The JSON that was given is no list of changes to this kind of map.
    #[error("the changes are not understood: {0}")]
    InvalidChange(String),
    /// A map could not be brought up to date with its paint.
    #[cfg(all(feature = "author", feature = "coilbox"))]
    #[error(transparent)]
    Sync(mapwright_author::sync::Error),
    /// A map was to be changed, and lies in an archive or a game.
    #[error("{} is in an archive or a game, where nothing is changed; change the folder that it was made from", .0.slashed())]
    NotOnDisk(PathBuf),
    /// A League project could not be made or packed.
    #[cfg(all(feature = "author", feature = "league"))]
    #[error(transparent)]
    Project(mapwright_author::project::Error),
    /// A League project was to be made from something that holds no map of the game and no mod.
    #[error("{} is not a League install (a folder with DATA/FINAL), a .wad.client, a .fantome or a .modpkg", .0.slashed())]
    NotExtractable(PathBuf),
    /// An output would change an install of League, which is only ever read.
    #[error("{} is inside the game's folder {}, where nothing is written; choose a place outside it", path.slashed(), install.slashed())]
    #[non_exhaustive]
    InsideInstall {
        /// The output, as it was given.
        path: PathBuf,
        /// The folder that holds `DATA/FINAL`.
        install: PathBuf,
    },
    /// Two maps could not be compared.
    #[cfg(all(feature = "author", any(feature = "coilbox", feature = "ironlark", feature = "league")))]
    #[error(transparent)]
    Diff(mapwright_author::diff::Error),
    /// A map could not be converted.
    #[cfg(all(feature = "author", feature = "render", any(feature = "coilbox", feature = "league")))]
    #[error(transparent)]
    Convert(mapwright_author::convert::Error),
}

impl Error {
    pub(crate) fn no_such_map(path: PathBuf, name: &str, maps: Vec<String>) -> Self {
        let meant =
            closest(name, maps.iter().map(String::as_str)).filter(|_| maps.len() > 1).map(String::from);
        Self::NoSuchMap { path, name: name.to_owned(), maps, meant }
    }
}

fn did_you_mean(meant: &Option<String>) -> String {
    meant.as_ref().map(|meant| format!("; did you mean {}?", quote(meant))).unwrap_or_default()
}

wrap_error!(Error::Source, mapwright_source::Error);
wrap_error!(Error::Digest, mapwright_fingerprint::Error);
wrap_error!(Error::Zip, mapwright_zip::Error);
#[cfg(feature = "coilbox")]
wrap_error!(Error::Coilbox, mapwright_coilbox::Error);
#[cfg(feature = "coilbox")]
wrap_error!(Error::CoilboxZip, mapwright_coilbox::library::Error);
#[cfg(feature = "coilbox")]
wrap_error!(Error::CoilboxGame, mapwright_coilbox::game::Error);
#[cfg(feature = "ironlark")]
wrap_error!(Error::Ironlark, mapwright_ironlark::Error);
#[cfg(feature = "league")]
wrap_error!(Error::League, mapwright_league::Error);
#[cfg(all(feature = "author", feature = "league"))]
wrap_error!(Error::Project, mapwright_author::project::Error);
#[cfg(feature = "author")]
wrap_error!(Error::Fix, mapwright_author::fix::Error);
#[cfg(all(feature = "author", feature = "ironlark"))]
wrap_error!(Error::New, mapwright_author::new::Error);
#[cfg(all(feature = "author", feature = "ironlark"))]
wrap_error!(Error::LevelChange, mapwright_author::level_change::Error);
#[cfg(all(feature = "author", feature = "coilbox"))]
wrap_error!(Error::Change, mapwright_author::change::Error);
#[cfg(all(feature = "author", feature = "coilbox"))]
wrap_error!(Error::Sync, mapwright_author::sync::Error);
#[cfg(all(feature = "author", any(feature = "coilbox", feature = "ironlark", feature = "league")))]
wrap_error!(Error::Diff, mapwright_author::diff::Error);
#[cfg(all(feature = "author", feature = "render", any(feature = "coilbox", feature = "league")))]
wrap_error!(Error::Convert, mapwright_author::convert::Error);

/// A map, package or folder on which there is no verdict.
#[derive(Debug, thiserror::Error)]
#[error("cannot check {}", path.slashed())]
#[non_exhaustive]
pub struct Unchecked {
    /// Where it is.
    pub path: PathBuf,
    /// What went wrong.
    #[source]
    pub cause: Error,
}

/// Only Coilbox's manifest can be misnamed by its case alone.
fn why_rename(file: &Path, manifest: &str) -> &'static str {
    match file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(manifest)) {
        true => "Coilbox finds it in a folder on Windows and macOS, but not on Linux, in a zip or in a game",
        false => "Windows may hide a last extension",
    }
}

/// In quotes, with what is not Unicode spelt out.
fn with_escapes(path: &Path) -> String {
    let escaped = format!("{path:?}");
    if cfg!(windows) { escaped.replace(r"\\\\?\\", "").replace(r"\\", "/") } else { escaped }
}
