use std::fs;
use std::io;
use std::path::Path;

use mapwright_source::Source;

use crate::Error;
use crate::copy::copy;

/// Every change that a store makes, so that tests can fail or stop at each.
pub(super) struct Disk<'a> {
    /// Called before each step, which fails if this does.
    pub(super) before_step: &'a dyn Fn() -> io::Result<()>,
    /// Whether to try swapping two folders in one step.
    pub(super) may_exchange: bool,
}

impl Disk<'_> {
    pub(super) const REAL: Disk<'static> = Disk { before_step: &|| Ok(()), may_exchange: true };

    fn step<T>(&self, path: &Path, change: impl FnOnce() -> io::Result<T>) -> Result<T, Error> {
        (self.before_step)().and_then(|()| change()).map_err(Error::write(path))
    }

    pub(super) fn make_folder(&self, path: &Path) -> Result<(), Error> {
        self.step(path, || fs::create_dir_all(path))
    }

    pub(super) fn write(&self, source: &dyn Source, name: &str, path: &Path) -> Result<(), Error> {
        let mut file = self.step(path, || fs::File::create_new(path))?;
        self.step(path, || Ok(()))?;
        copy(source.open(name)?, name, &mut file, Error::write(path))?;
        self.step(path, || file.sync_all())
    }

    /// Makes a folder's list of files outlast a power cut, where the system has a way to.
    pub(super) fn sync_folder(&self, path: &Path) -> Result<(), Error> {
        use io::ErrorKind::{InvalidInput, Unsupported};
        self.step(path, || match cfg!(unix).then(|| fs::File::open(path)?.sync_all()) {
            Some(Err(error)) if !matches!(error.kind(), InvalidInput | Unsupported) => Err(error),
            _ => Ok(()),
        })
    }

    pub(super) fn rename(&self, from: &Path, to: &Path) -> Result<(), Error> {
        self.step(to, || fs::rename(from, to))
    }

    /// Swaps two folders in one step. `false` means that nothing has changed.
    pub(super) fn exchange(&self, one: &Path, other: &Path) -> bool {
        self.may_exchange && self.step(other, || exchange(one, other)).is_ok()
    }

    pub(super) fn delete(&self, path: &Path) -> Result<(), Error> {
        self.step(path, || match fs::remove_dir_all(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            done => done,
        })
    }
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
