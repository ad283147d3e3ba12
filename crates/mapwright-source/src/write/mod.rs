//! Putting files on disk without losing any.
//!
//! A plain file is written beside its place and then renamed, so it is whole in its old version or its new one.
//! It keeps its permissions, and one that is read-only is refused. A symbolic link is followed, and a pipe or a
//! device is written to. A failure leaves no file or folder behind.
//!
//! ```
//! use mapwright_source::write;
//!
//! let folder = tempfile::tempdir()?;
//! write::file(folder.path().join("out/map.json"), &b"{}"[..])?;
//! assert_eq!(std::fs::read(folder.path().join("out/map.json"))?, b"{}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod new_files;

use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use mapwright_core::{Slashed, WindowsFault};

use self::batch::{Batch, parent};
pub use self::new_files::NewFiles;
use crate::Memory;

/// Linux follows as many.
const MOST_LINKS: usize = 40;

/// Why files could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A new file was to be made, and something else has its name.
    #[error("{} exists already, and nothing is overwritten", .0.slashed())]
    Exists(PathBuf),
    /// The file that was to be replaced is marked read-only.
    #[error("{} is read-only", .0.slashed())]
    ReadOnly(PathBuf),
    /// Another program has changed the file since it was read.
    #[error("{} has changed since it was read, and is not overwritten", .0.slashed())]
    Changed(PathBuf),
    /// The system refused.
    #[error("cannot write {}", path.slashed())]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What failed.
        #[source]
        cause: io::Error,
    },
}

impl Error {
    /// Turns the system's refusal to write `path` into this error, for `map_err`.
    pub fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }
}

/// Writes one file, and makes any missing folders.
pub fn file(path: impl AsRef<Path>, mut content: impl Read) -> Result<(), Error> {
    let path = path.as_ref();
    if path.to_string_lossy().trim_end_matches('.').ends_with(std::path::is_separator) {
        return Err(Error::at(path)(io::Error::new(
            io::ErrorKind::IsADirectory,
            "that is the name of a folder",
        )));
    }
    if is_stream(path) {
        let stream = fs::OpenOptions::new().write(true).open(without_detours(path));
        return stream
            .and_then(|mut out| io::copy(&mut content, &mut out))
            .map(drop)
            .map_err(Error::at(path));
    }
    let mut batch = Batch::default();
    batch.add(path, content)?;
    batch.commit()
}

/// Whether the path leads to a pipe or a device, which is written to and never replaced.
pub fn is_stream(path: impl AsRef<Path>) -> bool {
    fs::metadata(without_detours(path.as_ref())).is_ok_and(|held| !held.is_file() && !held.is_dir())
}

/// The file that writing to `path` would make or replace, once its links are followed. It need not exist.
pub fn target(path: impl AsRef<Path>) -> Result<PathBuf, Error> {
    let path = path.as_ref();
    let mut target = without_detours(path);
    for _ in 0..MOST_LINKS {
        if !target.is_symlink() {
            return Ok(target);
        }
        target = without_detours(&parent(&target).join(fs::read_link(&target).map_err(Error::at(path))?));
    }
    Err(Error::at(path)(io::Error::other("its links go round in a loop")))
}

/// `missing/../map.json` leads nowhere now, and to `map.json` as soon as missing folders are made.
fn without_detours(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for step in path.components() {
        if step == Component::ParentDir && direct.file_name().is_some() && !direct.exists() {
            direct.pop();
        } else {
            direct.push(step);
        }
    }
    direct
}

/// A file without a name, on the disk that `path` will be on, in which to make content that takes long or needs
/// to seek. It vanishes however the program ends. Rewind it and give it to [`file()`].
pub fn scratch(path: impl AsRef<Path>) -> Result<fs::File, Error> {
    let path = path.as_ref();
    let target = target(path)?;
    let folder = target.ancestors().map(parent).find(|folder| folder.is_dir()).filter(|_| !is_stream(path));
    folder.map_or_else(tempfile::tempfile, tempfile::tempfile_in).map_err(Error::at(path))
}

/// Writes `files` into `folder`, which is made if need be. A file that is there with the same bytes is left
/// as it is. If any other is in the way, or a write fails, the folder ends as it was.
pub fn new_files(files: &Memory, folder: impl AsRef<Path>) -> Result<(), Error> {
    let mut new = NewFiles::new(folder.as_ref());
    files.iter().try_for_each(|(name, bytes)| new.add(name, bytes))?;
    new.commit()
}

/// Replaces files of `folder` with `new`, all of them or none. `old` is what they held when they were read, and
/// lacks those that did not exist. If the folder holds anything else by now, nothing is written.
pub fn changed_files(old: &Memory, new: &Memory, folder: impl AsRef<Path>) -> Result<(), Error> {
    let untouched = |name: &str| {
        let path = inside(folder.as_ref(), name)?;
        match old.get(name) {
            Some(old) if !holds(&path, old) => Err(Error::Changed(path)),
            None if fs::symlink_metadata(&path).is_ok() => Err(Error::Exists(path)),
            _ => Ok(path),
        }
    };
    let mut batch = Batch::default();
    new.iter().try_for_each(|(name, bytes)| batch.add(&untouched(name)?, bytes))?;
    // Writing them out takes long enough for another program to save. The renames do not.
    new.iter().try_for_each(|(name, _)| untouched(name).map(drop))?;
    batch.commit()
}

/// Fails on Windows if a step of `path` has a name that the system would refuse, change,
/// or take for a device or for a stream of another file.
pub fn ensure_creatable(path: &Path) -> Result<(), Error> {
    let fault = |step: &Path| {
        let fault = WindowsFault::of(step.file_name()?.to_str()?)?;
        // Windows 11 allows some folders with a device's name.
        (fault != WindowsFault::Device || !step.is_dir()).then_some(fault)
    };
    match path.ancestors().filter(|_| cfg!(windows)).find_map(fault) {
        Some(fault) => Err(Error::at(path)(io::Error::new(
            io::ErrorKind::InvalidFilename,
            format!("on Windows {fault}"),
        ))),
        None => Ok(()),
    }
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    let is_as_long = fs::metadata(path).is_ok_and(|held| held.is_file() && held.len() == bytes.len() as u64);
    is_as_long && fs::read(path).is_ok_and(|held| held == bytes)
}

fn inside(folder: &Path, name: &str) -> Result<PathBuf, Error> {
    if Path::new(name).components().all(|step| matches!(step, Component::Normal(_))) {
        let path = without_detours(folder).join(name);
        ensure_creatable(&path).map(|()| path)
    } else {
        Err(Error::at(Path::new(name))(io::Error::other("the name leads out of the folder")))
    }
}
