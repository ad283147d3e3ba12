//! Finds an install on disk.

use std::path::{Path, PathBuf};

use mapwright_source::{Folder, FolderOptions};

use super::Game;
use crate::{Error, Limits};

/// The ways from a folder that users name to the one with `DATA/FINAL`: on Windows, and in the macOS bundle.
const WAYS_DOWN: [&[&str]; 5] =
    [&[], &["Game"], &["League of Legends", "Game"], &["LoL", "Game"], &["Contents", "LoL", "Game"]];

impl Game {
    /// Opens the install that [`folder_of`](Self::folder_of) finds.
    pub fn open(path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        let mut options = FolderOptions::default();
        (options.follow_file_links, options.skip) = (true, &["Logs"]);
        Self::new(Folder::with_options(Self::folder_of(path).ok_or(Error::NoGame)?, &options)?, limits)
    }

    /// Whether `path` leads to an install.
    pub fn is_at(path: impl AsRef<Path>) -> bool {
        Self::folder_of(path).is_some()
    }

    /// The folder that holds `DATA/FINAL`. `path` is that folder, the install around it, or anything in its `DATA`.
    pub fn folder_of(path: impl AsRef<Path>) -> Option<PathBuf> {
        let path = path.as_ref();
        let is_data =
            |folder: &&Path| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("DATA"));
        let whole = path.canonicalize().ok()?;
        let above = whole.ancestors().filter(is_data).filter_map(Path::parent).map(Path::to_owned);
        let below = WAYS_DOWN.into_iter().filter_map(|way| descend(path, way));
        below.chain(above).find(|folder| Self::is_folder(folder))
    }

    /// Whether `path` itself holds `DATA/FINAL`.
    pub fn is_folder(path: impl AsRef<Path>) -> bool {
        descend(path.as_ref(), &["DATA", "FINAL"]).is_some()
    }
}

/// The folder at the end of those steps, each in any case.
fn descend(from: &Path, steps: &[&str]) -> Option<PathBuf> {
    steps.iter().try_fold(from.to_owned(), |folder, step| {
        let fitting =
            folder.read_dir().ok()?.flatten().filter(|entry| entry.file_name().eq_ignore_ascii_case(step));
        fitting.map(|entry| entry.path()).filter(|path| path.is_dir()).min()
    })
}
