//! Paths that lead from the working folder to a finding's file.

use std::path::Path;

use mapwright::league::IN_GAME;
use mapwright::source::Slashed;

/// The files of the package at one path.
pub(super) struct Paths<'a> {
    root: &'a Path,
    /// What the output calls the root.
    name: String,
    is_file: bool,
    is_dir: bool,
}

impl<'a> Paths<'a> {
    pub(super) fn new(root: &'a Path) -> Self {
        Self::named(root, shown(root))
    }

    pub(super) fn named(root: &'a Path, name: String) -> Self {
        Self { root, name, is_file: root.is_file(), is_dir: root.is_dir() }
    }

    pub(super) fn of(&self, file: &str) -> String {
        // An entry of a zip may have an absolute name, which must not take the zip's place.
        let file = if self.is_file { file.trim_start_matches('/') } else { file };
        if file.starts_with(IN_GAME) || !self.is_file && Path::new(file).is_absolute() {
            return Path::new(file).slashed();
        }
        // A finding about a whole folder, archive or image names the root itself.
        if file == "." || !self.is_dir && self.root.ends_with(file) {
            return self.name.clone();
        }
        // Joined as text, since a backslash or a drive letter in an entry's name means nothing.
        match &*self.name {
            "" | "." | "./" => shown(Path::new(file)),
            root => format!("{}/{file}", root.trim_end_matches('/')),
        }
    }
}

/// A path without the `./` that a search of the working folder gives it.
pub(crate) fn shown(path: &Path) -> String {
    path.strip_prefix(".").ok().filter(|rest| *rest != Path::new("")).unwrap_or(path).slashed()
}
