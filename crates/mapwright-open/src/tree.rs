//! What a search ran over, from which each map's own files are taken.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_source::{Error, File, Source, Subfolders};

use crate::only::Only;
use crate::recognise::is_reached;
use crate::search::packages;
use crate::{Options, Package};

/// What a symbolic link to a file is to a format.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Links {
    Followed,
    Unlisted,
}

/// Folders and files by their `/`-separated names. The top is `""`.
pub(crate) trait Tree: Send + Sync {
    /// What reports call the top.
    fn top(&self) -> &Path;

    fn is_on_disk(&self) -> bool;

    fn folder(&self, name: &str, links: Links, options: &Options) -> Result<Arc<dyn Source>, Error>;

    /// The files of the top folder, for a reader that knows their names. They need not all be listed.
    fn beside(&self, options: &Options) -> Arc<dyn Source>;

    fn file(&self, name: &str, options: &Options) -> Result<File<'static>, Error>;

    /// The names of the folders down to that one, from as far up as they are known. They give an Ironlark mod its
    /// id, and tell whether League's files belong to a mod.
    fn steps(&self, name: &str, links: Links) -> Result<Vec<String>, Error>;

    /// What reports call that folder or file.
    fn path(&self, name: &str) -> PathBuf {
        name.split_terminator('/').fold(self.top().to_owned(), |path, step| path.join(step))
    }
}

/// Any source.
pub(crate) struct SourceTree {
    whole: Arc<dyn Source>,
    folders: Subfolders<Arc<dyn Source>>,
    top: PathBuf,
    above: Vec<String>,
    is_deep: bool,
}

impl SourceTree {
    pub(crate) fn new(whole: Arc<dyn Source>, top: impl Into<PathBuf>, above: Vec<String>) -> Self {
        Self { folders: Subfolders::new(whole.clone()), whole, top: top.into(), above, is_deep: true }
    }

    /// Without its subfolders, but for a reader that knows the names of its files.
    pub(crate) fn shallow(self) -> Self {
        Self { is_deep: false, ..self }
    }

    pub(crate) fn packages(self) -> Vec<Package> {
        let whole = self.whole.clone();
        packages(Arc::new(self), whole.names())
    }
}

impl Tree for SourceTree {
    fn top(&self) -> &Path {
        &self.top
    }

    fn is_on_disk(&self) -> bool {
        false
    }

    fn folder(&self, name: &str, links: Links, _: &Options) -> Result<Arc<dyn Source>, Error> {
        let folder = if name.is_empty() { self.whole.clone() } else { Arc::new(self.folders.get(name)) };
        // The same files as a folder on disk would list.
        let is_listed = |name: &str| {
            (self.is_deep || !name.contains('/')) && (links == Links::Unlisted || is_reached(name))
        };
        let is_whole = folder.names().iter().all(|name| is_listed(name));
        Ok(if is_whole { folder } else { Arc::new(Only::new(folder, is_listed)) })
    }

    fn beside(&self, _: &Options) -> Arc<dyn Source> {
        self.whole.clone()
    }

    fn file(&self, name: &str, options: &Options) -> Result<File<'static>, Error> {
        let file = self.whole.open_owned(name, options.limits.max_archive_bytes);
        file.map_err(|error| error.limit_named("max_archive_bytes"))
    }

    fn steps(&self, name: &str, _: Links) -> Result<Vec<String>, Error> {
        Ok(self.above.iter().cloned().chain(name.split_terminator('/').map(String::from)).collect())
    }
}
