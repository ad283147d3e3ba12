//! Putting files on disk without losing any.

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use mapwright_source::Memory;

/// Why files could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// Something else has the name already.
    #[error("{} exists already, and nothing is overwritten", .0.display())]
    Exists(PathBuf),
    /// The system refused.
    #[error("cannot write {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What failed.
        cause: io::Error,
    },
}

/// Writes `files` into `folder`, which is made if need be. A file that is there with the same bytes is left
/// as it is. If any other is in the way, or a write fails, the folder ends as it was.
pub fn write_new(files: &Memory, folder: impl AsRef<Path>) -> Result<(), WriteError> {
    let mut missing = Vec::new();
    for (name, bytes) in files.iter() {
        let path = inside(folder.as_ref(), name)?;
        match fs::symlink_metadata(&path) {
            Err(_) => missing.push((path, bytes)),
            Ok(held) if held.is_file() && fs::read(&path).is_ok_and(|held| held == bytes) => {}
            Ok(_) => return Err(WriteError::Exists(path)),
        }
    }
    let mut made = Vec::new();
    let outcome =
        missing.iter().try_for_each(|(path, bytes)| create(path, bytes, &mut made).map_err(at(path)));
    if outcome.is_err() {
        for path in made.iter().rev() {
            // The first failure is the one to report.
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
    outcome
}

fn create(path: &Path, bytes: &[u8], made: &mut Vec<PathBuf>) -> io::Result<()> {
    let is_missing = |folder: &&Path| *folder != Path::new("") && !folder.exists();
    let folders: Vec<&Path> = path.ancestors().skip(1).take_while(is_missing).collect();
    for folder in folders.into_iter().rev() {
        fs::create_dir_all(folder)?;
        made.push(folder.to_owned());
    }
    let mut file = fs::File::create_new(path)?;
    made.push(path.to_owned());
    file.write_all(bytes)
}

/// Replaces one file of `folder` in a single step, keeping its permissions.
pub(crate) fn replace(folder: &Path, name: &str, bytes: &[u8]) -> Result<(), WriteError> {
    let path = inside(folder, name)?;
    let attempt = || -> io::Result<()> {
        let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        if let Ok(old) = fs::metadata(&path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(&path)?;
        Ok(())
    };
    attempt().map_err(at(&path))
}

fn inside(folder: &Path, name: &str) -> Result<PathBuf, WriteError> {
    if Path::new(name).components().all(|step| matches!(step, Component::Normal(_))) {
        Ok(folder.join(name))
    } else {
        Err(at(Path::new(name))(io::Error::other("the name leads out of the folder")))
    }
}

fn at(path: &Path) -> impl Fn(io::Error) -> WriteError {
    move |cause| WriteError::Io { path: path.to_owned(), cause }
}
