//! Which files on disk a path is read with.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use mapwright_source::{Folder, FolderOptions};

use super::Package;
use super::files::Files;
use crate::{Error, FileKind, Limits};

/// The loose files that have a say in the verdict on a file or a folder on disk.
#[derive(Debug)]
pub struct Surroundings {
    root: PathBuf,
    folder: Folder,
    /// Whether they lie in an unpacked archive, which their names below the root do not show.
    in_mod: bool,
}

impl Surroundings {
    /// All the files below a folder.
    pub fn of_folder(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(path.as_ref(), usize::MAX)
    }

    /// The whole game tree of a file below `data/maps/`, or else the files beside it. With them comes the
    /// file's own name, for [`Package::entry`].
    pub fn of_file(path: impl AsRef<Path>) -> Result<(Self, String), Error> {
        let path = path.as_ref();
        let (root, depth) = match path.ancestors().find_map(top_above) {
            Some(top) => (top, usize::MAX),
            None => (path.parent().unwrap_or(path), 0),
        };
        let steps: Vec<_> =
            path.strip_prefix(root).unwrap_or(path).iter().map(|step| step.to_string_lossy()).collect();
        Ok((Self::new(root, depth)?, steps.join("/")))
    }

    fn new(root: &Path, max_depth: usize) -> Result<Self, Error> {
        let mut options = FolderOptions::default();
        (options.max_depth, options.follow_file_links) = (max_depth, true);
        // An empty root stands for the current folder.
        let path = Path::new(".").join(root);
        let folder = Folder::with_options(&path, &options)?;
        let is_archive = |step: &OsStr| FileKind::of_name(&step.to_string_lossy()) == Some(FileKind::Wad);
        let in_mod = path.canonicalize().is_ok_and(|whole| whole.iter().any(is_archive));
        Ok(Self { root: root.to_owned(), folder, in_mod })
    }

    /// The folder from which the files are named.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Finds the maps among them.
    pub fn package(&self, limits: &Limits) -> Result<Package<'_>, Error> {
        Package::open(Files::of_source(&self.folder, self.in_mod), limits)
    }
}

/// The top of the game's tree, if `folder` is its `data/maps`.
fn top_above(folder: &Path) -> Option<&Path> {
    ["maps", "data"].iter().try_fold(folder, |folder, name| {
        folder.parent().filter(|_| folder.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
    })
}
