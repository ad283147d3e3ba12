//! The files around one that was named, which may lie in a folder of any size.

use std::path::{Component, Path, PathBuf};

use mapwright_source::{Error, File, Folder, FolderOptions, Source, exists_exactly};

use super::tree::READ;
use crate::Inputs;
use crate::recognise::NEVER_SEARCHED;

/// Names are listed only to point out a typo or a wrong letter case, which is not worth a long search.
const MOST_ENTRIES: usize = 10_000;
const DEEPEST: usize = 2;

/// A folder whose files are looked up by name. It lists only the nearest.
pub(super) struct Beside {
    folder: PathBuf,
    names: Vec<String>,
    inputs: Inputs,
}

impl Beside {
    pub(super) fn new(folder: PathBuf, inputs: Inputs) -> Self {
        let mut options = FolderOptions::default();
        (options.max_entries, options.follow_file_links, options.skip) = (MOST_ENTRIES, true, NEVER_SEARCHED);
        let listed = (0..=DEEPEST).rev().find_map(|depth| {
            options.max_depth = depth;
            Folder::with_options(Path::new(".").join(&folder), &options).ok()
        });
        let names = listed.map(|listed| listed.names().to_vec()).unwrap_or_default();
        Self { folder, names, inputs }
    }

    fn path_of(&self, name: &str) -> Option<PathBuf> {
        Path::new(name).components().all(|step| matches!(step, Component::Normal(_))).then_some(())?;
        let path = self.folder.join(name);
        // Noted even if it is missing, so that a watch sees it come.
        self.inputs.add(&path, READ);
        let is_listed = self.names.binary_search_by(|listed| listed.as_str().cmp(name)).is_ok();
        (path.is_file() && (is_listed || exists_exactly(&self.folder, name))).then_some(path)
    }
}

impl Source for Beside {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn contains(&self, name: &str) -> bool {
        self.path_of(name).is_some()
    }

    fn open(&self, name: &str) -> Result<File<'_>, Error> {
        self.open_owned(name, u64::MAX)
    }

    fn open_owned(&self, name: &str, _limit: u64) -> Result<File<'static>, Error> {
        File::open(self.path_of(name).ok_or_else(|| Error::not_found(name))?)
    }
}
