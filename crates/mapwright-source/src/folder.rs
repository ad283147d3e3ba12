use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use crate::source::locate;
use crate::{Error, File, Source};

/// How a [`Folder`] is listed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FolderOptions {
    /// Levels of subfolders that are listed. With 0, only the folder's own files are.
    pub max_depth: usize,
    /// The most files and folders that it may hold. 1,000,000 by default.
    pub max_entries: usize,
    /// Whether a symbolic link to a regular file counts as that file. Off by default.
    /// A link to a folder is never followed.
    pub follow_file_links: bool,
}

impl Default for FolderOptions {
    fn default() -> Self {
        Self { max_depth: usize::MAX, max_entries: 1_000_000, follow_file_links: false }
    }
}

/// A folder on disk, listed once when it is opened.
///
/// Names that are not Unicode are left out. A subfolder that cannot be read lists nothing, but any name in it
/// counts as [there](Source::contains) and fails to open, so that no reader calls such a file missing.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
    names: Vec<String>,
    links: Vec<String>,
    /// The subfolders that could not be read, each with a slash at its end.
    unread: BTreeMap<String, io::ErrorKind>,
}

impl Folder {
    /// Lists the folder and everything below it.
    pub fn new(path: impl Into<PathBuf>) -> Result<Self, Error> {
        Self::with_options(path, &FolderOptions::default())
    }

    /// Lists the folder as `options` say.
    pub fn with_options(path: impl Into<PathBuf>, options: &FolderOptions) -> Result<Self, Error> {
        let path: PathBuf = path.into();
        let (mut names, mut links, mut unread) = (Vec::new(), Vec::new(), BTreeMap::new());
        let mut pending = vec![(String::new(), 0)];
        let mut seen = 0;
        while let Some((prefix, depth)) = pending.pop() {
            let entries = match fs::read_dir(path.join(&prefix)) {
                Ok(entries) => entries,
                Err(cause) if depth == 0 => return Err(Error::io(path.to_string_lossy(), cause)),
                Err(cause) => {
                    unread.insert(prefix, cause.kind());
                    continue;
                }
            };
            for entry in entries.flatten() {
                seen += 1;
                if seen > options.max_entries {
                    return Err(Error::too_many_files(path.to_string_lossy(), options.max_entries));
                }
                let (Ok(kind), Ok(step)) = (entry.file_type(), entry.file_name().into_string()) else {
                    continue;
                };
                let name = format!("{prefix}{step}");
                if kind.is_file() || kind.is_symlink() && options.follow_file_links && entry.path().is_file()
                {
                    names.push(name);
                } else if kind.is_symlink() {
                    links.push(name);
                } else if kind.is_dir() && depth < options.max_depth {
                    pending.push((name + "/", depth + 1));
                }
            }
        }
        names.sort_unstable();
        links.sort_unstable();
        Ok(Self { path, names, links, unread })
    }

    /// The folder's path, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Why the subfolder that would hold `name` could not be read.
    fn obstacle(&self, name: &str) -> Option<io::ErrorKind> {
        name.match_indices('/').find_map(|(end, _)| self.unread.get(&name[..=end])).copied()
    }

    fn path_of(&self, name: &str) -> Result<PathBuf, Error> {
        if locate(&self.names, name).is_ok() {
            return Ok(self.path.join(name));
        }
        Err(self.obstacle(name).map_or_else(|| Error::not_found(name), |kind| Error::io(name, kind.into())))
    }
}

impl Source for Folder {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn contains(&self, name: &str) -> bool {
        locate(&self.names, name).is_ok() || self.obstacle(name).is_some()
    }

    fn open(&self, name: &str) -> Result<File<'_>, Error> {
        let failed = |cause: io::Error| Error::io(name, cause);
        let file = fs::File::open(self.path_of(name)?).map_err(failed)?;
        let len = file.metadata().map_err(failed)?.len();
        Ok(File::new(BufReader::new(file), len))
    }

    fn len_of(&self, name: &str) -> Result<u64, Error> {
        Ok(fs::metadata(self.path_of(name)?).map_err(|cause| Error::io(name, cause))?.len())
    }

    fn is_link(&self, name: &str) -> bool {
        let folders = name.match_indices('/').map(|(end, _)| &name[..end]);
        folders.chain([name]).any(|path| locate(&self.links, path).is_ok())
    }
}
