//! Installing and removing maps so that no failure loses one.
//!
//! All work happens under a lock, in a folder beside `maps`:
//!
//! - `new` is a map being written. It counts for nothing until it is renamed into `maps`.
//! - `old/<id>` is a whole map that has stepped aside. It goes back if `maps/<id>` is missing.
//! - `trash` is being deleted. Nothing is deleted under any name from which it could come back.

mod disk;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use mapwright_core::Slashed;
use mapwright_source::{Source, write};

use self::disk::Disk;
use crate::manifest::is_id;
use crate::{Error, names};

/// Not Coilbox's `map-staging`, which it empties at each import of its own.
const WORK: &str = "mapwright-staging";
const LOCK: &str = "import.lock";

/// What [`Store::install`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Installed {
    /// No map had the id, and now this one has.
    New,
    /// This map took the place of another.
    Replaced,
    /// Nothing: a map has the id, and was not to be replaced.
    Occupied,
}

/// The imported maps of one Coilbox data folder.
///
/// Whatever fails, and whenever the process is killed, a map is there whole in its old version or its new
/// one. Where the system cannot swap two folders in one step, as on Windows, a kill can leave the old
/// version standing aside until the next call of any method that changes the store.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Store {
    maps: PathBuf,
    work: PathBuf,
    lock: PathBuf,
}

impl Store {
    /// The store in that data folder, which need not exist yet.
    pub fn new(data_dir: impl AsRef<Path>) -> Self {
        let conquest = data_dir.as_ref().join("conquest");
        Self { maps: conquest.join("maps"), work: conquest.join(WORK), lock: conquest.join(LOCK) }
    }

    /// The folder that holds one folder for each map.
    pub fn maps_dir(&self) -> &Path {
        &self.maps
    }

    /// Installs every file of `map` under `id`, waiting for any other change to end. Check the map first.
    pub fn install(&self, id: &str, map: &dyn Source, replace: bool) -> Result<Installed, Error> {
        self.install_on(&Disk::REAL, id, map, replace)
    }

    /// Deletes the folder of exactly that name, and tells whether there was one.
    pub fn remove(&self, id: &str) -> Result<bool, Error> {
        self.remove_on(&Disk::REAL, id)
    }

    /// Clears up after an interrupted change, as the other methods do. If there was none, nothing is written.
    pub fn tidy(&self) -> Result<(), Error> {
        if exists(&self.work)? { self.change(&Disk::REAL, || Ok(())) } else { Ok(()) }
    }

    fn install_on(&self, disk: &Disk, id: &str, map: &dyn Source, replace: bool) -> Result<Installed, Error> {
        if !is_id(id) {
            return Err(Error::BadId { id: id.to_owned() });
        }
        map.names().iter().try_for_each(|name| names::ensure_portable(name))?;
        let (new, target) = (self.work.join("new"), self.maps.join(id));
        map.names().iter().try_for_each(|name| write::ensure_creatable(&target.join(name)))?;
        self.change(disk, || {
            let occupied = exists(&target)?;
            if occupied && !replace {
                return Ok(Installed::Occupied);
            }
            stage(disk, map, &new)?;
            if !occupied {
                disk.make_folder(&self.maps)?;
                return disk.rename(&new, &target).map(|()| Installed::New);
            }
            // Where case is ignored, an exchange would keep the spelling of a folder such as `Isle`.
            if !(self.holds(id)? && disk.exchange(&new, &target)) {
                let old = self.work.join("old");
                disk.make_folder(&old)?;
                disk.rename(&target, &old.join(id))?;
                disk.rename(&new, &target)?;
            }
            Ok(Installed::Replaced)
        })
    }

    fn remove_on(&self, disk: &Disk, id: &str) -> Result<bool, Error> {
        if !self.holds(id)? && !exists(&self.work)? {
            return Ok(false);
        }
        self.change(disk, || {
            let held = self.holds(id)?;
            if held {
                disk.make_folder(&self.work)?;
                disk.rename(&self.maps.join(id), &self.work.join("trash"))?;
            }
            Ok(held)
        })
    }

    /// Whether `maps` lists exactly that name, which therefore cannot lead anywhere else.
    fn holds(&self, name: &str) -> Result<bool, Error> {
        Ok(children(&self.maps)?.iter().any(|child| child == name))
    }

    /// Makes a change under the lock, with the work folder cleared before and after.
    fn change<T>(&self, disk: &Disk, change: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        disk.make_folder(self.lock.parent().unwrap_or(&self.lock))?;
        // The file stays: were it deleted, two processes could each lock a file of this name.
        let lock = fs::File::options().create(true).write(true).truncate(false).open(&self.lock);
        let _lock = lock.and_then(|file| file.lock().map(|()| file)).map_err(Error::write(&self.lock))?;
        self.clear(disk)?;
        let outcome = change();
        // The outcome stands whether or not this works, and the next change tries again.
        let _ = self.clear(disk);
        outcome
    }

    fn clear(&self, disk: &Disk) -> Result<(), Error> {
        if !exists(&self.work)? {
            return Ok(());
        }
        let old = self.work.join("old");
        for id in children(&old)? {
            if !exists(&self.maps.join(&id))? {
                disk.make_folder(&self.maps)?;
                disk.rename(&old.join(&id), &self.maps.join(&id))?;
            }
        }
        // What replaces a map must be on the disk before that map is deleted.
        if exists(&self.maps)? {
            disk.sync_folder(&self.maps)?;
        }
        if exists(&old)? {
            disk.rename(&old, &self.work.join("trash"))?;
        }
        disk.delete(&self.work)
    }
}

/// Writes the map's files to the folder `new`, and waits for the disk.
fn stage(disk: &Disk, map: &dyn Source, new: &Path) -> Result<(), Error> {
    disk.make_folder(new)?;
    let mut folders = BTreeSet::from([""]);
    for name in map.names() {
        for (end, _) in name.match_indices('/') {
            if folders.insert(&name[..end]) {
                disk.make_folder(&new.join(&name[..end]))?;
            }
        }
        disk.write(map, name, &new.join(name))?;
    }
    folders.iter().try_for_each(|folder| disk.sync_folder(&new.join(folder)))
}

/// Whether anything is at `path`, be it a broken link.
fn exists(path: &Path) -> Result<bool, Error> {
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        found => found.map(|_| true).map_err(Error::read(&path.slashed())),
    }
}

fn children(folder: &Path) -> Result<Vec<OsString>, Error> {
    match fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect()) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        names => names.map_err(Error::read(&folder.slashed())),
    }
}
