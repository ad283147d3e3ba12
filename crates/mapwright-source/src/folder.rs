use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use mapwright_core::Slashed;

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
    /// The names of subfolders that are not looked into, at any depth. None by default.
    pub skip: &'static [&'static str],
}

impl Default for FolderOptions {
    fn default() -> Self {
        Self { max_depth: usize::MAX, max_entries: 1_000_000, follow_file_links: false, skip: &[] }
    }
}

/// Why an entry of a [`Folder`] is not among its names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unlisted {
    /// It is a symbolic link that was not followed.
    Link,
    /// It is a pipe, a socket or a device.
    Special,
    /// Its name is not valid Unicode.
    NotUnicode,
    /// It is a subfolder that could not be listed, or not to its end.
    Unreadable(io::ErrorKind),
}

/// A folder on disk, listed once when it is opened.
///
/// [`unlisted`](Self::unlisted) gives what is left out. In a subfolder that cannot be read, any name
/// counts as [there](Source::contains) and fails to open, so that no reader calls such a file missing.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
    names: Vec<String>,
    links: Vec<String>,
    /// The subfolders that could not be read, each with a slash at its end.
    unread: BTreeMap<String, io::ErrorKind>,
    unlisted: Vec<(PathBuf, Unlisted)>,
}

impl Folder {
    /// Lists the folder and everything below it.
    pub fn new(path: impl Into<PathBuf>) -> Result<Self, Error> {
        Self::with_options(path, &FolderOptions::default())
    }

    /// Lists the folder as `options` say.
    pub fn with_options(path: impl Into<PathBuf>, options: &FolderOptions) -> Result<Self, Error> {
        let (names, links, unread, unlisted) = Default::default();
        let mut folder = Self { path: path.into(), names, links, unread, unlisted };
        let mut pending = vec![(String::new(), 0)];
        let mut room = options.max_entries;
        while let Some((prefix, depth)) = pending.pop() {
            let descend =
                |name: String| pending.extend((depth < options.max_depth).then(|| (name + "/", depth + 1)));
            match folder.list(&prefix, options, &mut room, descend) {
                Ok(true) => {}
                Ok(false) => {
                    return Err(Error::too_many_files(folder.path.slashed(), options.max_entries));
                }
                Err(cause) if depth == 0 => return Err(Error::io(folder.path.slashed(), cause)),
                Err(cause) => {
                    folder
                        .unlisted
                        .push((prefix.trim_end_matches('/').into(), Unlisted::Unreadable(cause.kind())));
                    folder.unread.insert(prefix, cause.kind());
                }
            }
        }
        folder.names.sort_unstable();
        folder.links.sort_unstable();
        folder.unlisted.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Ok(folder)
    }

    /// Lists one subfolder, and says whether there was `room` for all its entries.
    fn list(
        &mut self,
        prefix: &str,
        options: &FolderOptions,
        room: &mut usize,
        mut descend: impl FnMut(String),
    ) -> io::Result<bool> {
        for entry in fs::read_dir(self.path.join(prefix))? {
            let Some(left) = room.checked_sub(1) else { return Ok(false) };
            *room = left;
            let entry = entry?;
            let step = entry.file_name();
            let Some(step) = step.to_str() else {
                self.unlisted.push((Path::new(prefix).join(step), Unlisted::NotUnicode));
                continue;
            };
            let (kind, name) = (entry.file_type()?, format!("{prefix}{step}"));
            if kind.is_file() || kind.is_symlink() && options.follow_file_links && entry.path().is_file() {
                self.names.push(name);
            } else if kind.is_symlink() {
                self.unlisted.push((name.as_str().into(), Unlisted::Link));
                self.links.push(name);
            } else if !kind.is_dir() {
                self.unlisted.push((name.into(), Unlisted::Special));
            } else if !options.skip.contains(&step) {
                descend(name);
            }
        }
        Ok(true)
    }

    /// What was met and is not among the names, sorted, by its path from the folder. What the options leave out
    /// by depth or by name is not included.
    pub fn unlisted(&self) -> impl Iterator<Item = (&Path, Unlisted)> {
        self.unlisted.iter().map(|(path, reason)| (path.as_path(), *reason))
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
        self.open_owned(name, u64::MAX)
    }

    fn open_owned(&self, name: &str, _limit: u64) -> Result<File<'static>, Error> {
        File::on_disk(&self.path_of(name)?).map_err(|cause| Error::io(name, cause))
    }

    fn len_of(&self, name: &str) -> Result<u64, Error> {
        Ok(fs::metadata(self.path_of(name)?).map_err(|cause| Error::io(name, cause))?.len())
    }

    fn is_link(&self, name: &str) -> bool {
        let folders = name.match_indices('/').map(|(end, _)| &name[..end]);
        folders.chain([name]).any(|path| locate(&self.links, path).is_ok())
    }
}
