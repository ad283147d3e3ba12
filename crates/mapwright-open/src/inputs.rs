use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mapwright_source::write;

use crate::Error;

/// The role of a folder in which nothing is written.
pub(crate) const INSTALL: &str = "inside the game's install, which is only read";

/// The files on disk that a job has read, so that its output takes the place of none. Clones share one list.
#[derive(Clone, Debug, Default)]
pub struct Inputs(Arc<Mutex<Noted>>);

#[derive(Debug, Default)]
struct Noted {
    /// Each file's role, and when it was given.
    files: BTreeMap<PathBuf, (usize, &'static str)>,
    count: usize,
}

impl Inputs {
    /// Notes a file. `role` says what it is, such as `"the colour table"`; the last one given counts.
    pub fn add(&self, path: impl Into<PathBuf>, role: &'static str) {
        let Noted { files, count } = &mut *self.lock();
        *count += 1;
        files.insert(path.into(), (*count, role));
    }

    /// The files so far, sorted, as they were named.
    pub fn paths(&self) -> Vec<PathBuf> {
        let noted = self.lock();
        noted.files.iter().filter(|(_, (_, role))| *role != INSTALL).map(|(path, _)| path.clone()).collect()
    }

    /// Fails if writing to `output` would replace one of the files, by any spelling or link, or change a
    /// League install.
    pub fn protect(&self, output: impl AsRef<Path>) -> Result<(), Error> {
        let folders =
            output.as_ref().ancestors().map(|above| if above == "" { Path::new(".") } else { above });
        let whole = folders.filter_map(|above| above.canonicalize().ok()).next().unwrap_or_default();
        let is_around =
            |input: &Path| input.is_dir() && input.canonicalize().is_ok_and(|input| whole.starts_with(input));
        if self.lock().files.iter().any(|(input, (_, role))| *role == INSTALL && is_around(input)) {
            return Err(Error::OutputIsInput { path: output.as_ref().to_owned(), role: INSTALL });
        }
        #[cfg(feature = "league")]
        crate::disk::install::ensure_outside(output.as_ref())?;
        let target = write::target(&output)?;
        // Comparing opens both files, which for a pipe would wait for a writer.
        let is_target =
            |input: &Path| input.is_file() && same_file::is_same_file(input, &target).unwrap_or(false);
        if target.is_file()
            && let Some((_, role)) =
                self.lock().files.iter().filter(|(input, _)| is_target(input)).map(|it| it.1).max()
        {
            return Err(Error::OutputIsInput { path: output.as_ref().to_owned(), role });
        }
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, Noted> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
