use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use super::batch::Batch;
use super::{Error, inside};
use crate::{File, same_content};

/// As [`new_files`](super::new_files), for files that come one at a time. None has its name until all are
/// [committed](Self::commit), and dropping this removes them.
pub struct NewFiles {
    folder: PathBuf,
    batch: Batch,
}

impl NewFiles {
    /// For files below `folder`, which is made if need be.
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), batch: Batch::default() }
    }

    /// Adds a file. One that is there with the same bytes is left as it is, and any other is an error.
    pub fn add(&mut self, name: &str, content: impl Read) -> Result<(), Error> {
        let path = inside(&self.folder, name)?;
        if fs::symlink_metadata(&path).is_err() {
            return self.batch.add(&path, content);
        }
        let is_same =
            File::open(&path).is_ok_and(|held| same_content(held, BufReader::new(content)).unwrap_or(false));
        if is_same { Ok(()) } else { Err(Error::Exists(path)) }
    }

    /// Puts every file in its place.
    pub fn commit(self) -> Result<(), Error> {
        self.batch.commit()
    }
}

impl fmt::Debug for NewFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NewFiles").field("folder", &self.folder).finish_non_exhaustive()
    }
}
