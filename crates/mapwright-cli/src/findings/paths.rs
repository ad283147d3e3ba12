//! Paths that lead from the working folder to a finding's file.

use std::path::Path;

use mapwright::league::IN_GAME;

/// The files of the package at one path.
pub(super) struct Paths<'a> {
    root: &'a Path,
    is_file: bool,
    is_dir: bool,
}

impl<'a> Paths<'a> {
    pub(super) fn new(root: &'a Path) -> Self {
        Self { root, is_file: root.is_file(), is_dir: root.is_dir() }
    }

    pub(super) fn of(&self, file: &str) -> String {
        if file.starts_with(IN_GAME) {
            return file.to_owned();
        }
        // An entry of a zip may have an absolute name, which must not take the zip's place.
        let file = if self.is_file { file.trim_start_matches('/') } else { file };
        // A finding about a whole folder, archive or image names the root itself.
        let is_root = file == "." || !self.is_dir && self.root.ends_with(file);
        if is_root { shown(self.root) } else { shown(&self.root.join(file)) }
    }
}

/// A path without the `./` that a search of the working folder gives it.
pub(crate) fn shown(path: &Path) -> String {
    path.strip_prefix(".").ok().filter(|rest| *rest != Path::new("")).unwrap_or(path).display().to_string()
}
