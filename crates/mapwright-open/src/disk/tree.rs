use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_source::{Error, File, Folder, FolderOptions, Source, steps_to};

use super::beside::Beside;
use crate::recognise::NEVER_SEARCHED;
use crate::tree::{Links, Tree};
use crate::{Inputs, Options};

pub(super) const READ: &str = "one of the files that are being read";

/// A folder on disk, or a single file. Each map's folder is listed when that map is read.
pub(super) struct DiskTree {
    top: PathBuf,
    max_depth: usize,
}

impl DiskTree {
    pub(super) fn new(top: impl Into<PathBuf>) -> Self {
        Self { top: top.into(), max_depth: usize::MAX }
    }

    /// Without its subfolders.
    pub(super) fn shallow(top: impl Into<PathBuf>) -> Self {
        Self { top: top.into(), max_depth: 0 }
    }

    pub(super) fn list(&self, name: &str, links: Links) -> Result<Folder, Error> {
        let mut options = FolderOptions::default();
        options.max_depth = self.max_depth;
        if links == Links::Followed {
            (options.follow_file_links, options.skip) = (true, NEVER_SEARCHED);
        }
        Folder::with_options(self.reachable(name), &options)
    }

    /// The system does not know the empty path as the current folder.
    fn reachable(&self, name: &str) -> PathBuf {
        Some(self.path(name)).filter(|path| path != Path::new("")).unwrap_or_else(|| ".".into())
    }
}

impl Tree for DiskTree {
    fn top(&self) -> &Path {
        &self.top
    }

    fn is_on_disk(&self) -> bool {
        true
    }

    fn folder(&self, name: &str, links: Links, options: &Options) -> Result<Arc<dyn Source>, Error> {
        Ok(Arc::new(Noted { folder: self.list(name, links)?, inputs: options.inputs.clone() }))
    }

    fn beside(&self, options: &Options) -> Arc<dyn Source> {
        Arc::new(Beside::new(self.top.clone(), options.inputs.clone()))
    }

    fn file(&self, name: &str, options: &Options) -> Result<File<'static>, Error> {
        options.inputs.add(self.path(name), "the file that is being read");
        File::open(self.path(name))
    }

    fn steps(&self, name: &str, links: Links) -> Result<Vec<String>, Error> {
        let path = self.reachable(name);
        steps_to(if links == Links::Followed { path.canonicalize().unwrap_or(path) } else { path })
    }
}

/// A folder that notes each file that is looked at.
struct Noted {
    folder: Folder,
    inputs: Inputs,
}

impl Noted {
    fn noting(&self, name: &str) -> &Folder {
        self.inputs.add(self.folder.path().join(name), READ);
        &self.folder
    }
}

impl Source for Noted {
    fn names(&self) -> &[String] {
        self.folder.names()
    }

    fn contains(&self, name: &str) -> bool {
        self.folder.contains(name)
    }

    fn open(&self, name: &str) -> Result<File<'_>, Error> {
        self.noting(name).open(name)
    }

    fn open_owned(&self, name: &str, limit: u64) -> Result<File<'static>, Error> {
        self.noting(name).open_owned(name, limit)
    }

    fn len_of(&self, name: &str) -> Result<u64, Error> {
        self.folder.len_of(name)
    }

    fn is_link(&self, name: &str) -> bool {
        self.folder.is_link(name)
    }
}
