//! An install of the game, which is only ever read.

mod folder;
mod maps;

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use mapwright_container::PathHash;
use mapwright_source::{File, Source};

use crate::kind::{base_name, map_number};
use crate::limits::Budget;
use crate::store::{Archive, Data};
use crate::{Error, FileKind, Limits};

/// What the names of the game's files start with in a report, wherever the install is.
pub const IN_GAME: &str = "<game>/";

/// The archives of a League install, as one set of files by the hash of their path.
///
/// An archive's table is read when a file is first looked for in it, and the archives of maps are tried first.
/// Clones share what has been read.
#[derive(Clone)]
pub struct Game(Arc<Install>);

struct Install {
    source: Box<dyn Source>,
    /// In the order in which they are searched.
    archives: Vec<Slot>,
    known: maps::Known,
    limits: Limits,
}

struct Slot {
    name: String,
    /// Whether it lies below `Maps`.
    is_for_maps: bool,
    table: Mutex<Table>,
}

enum Table {
    Unread,
    /// An install has hundreds of archives, and some systems allow only 256 open files.
    Closed(Vec<PathHash>),
    Open(Arc<Archive<'static>>),
}

/// Which archives are searched.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    /// Those below `Maps`, which hold all pairs and skins.
    Maps,
    All,
}

impl Game {
    /// Takes the archives below `DATA/FINAL` in `source`, and opens none.
    pub fn new(source: impl Source + 'static, limits: &Limits) -> Result<Self, Error> {
        let slot = |name: &String| {
            let lower = format!("/{}", name.to_ascii_lowercase());
            let (_, below) = lower.split_once("/data/final/")?;
            let is_archive = FileKind::of_name(name) == Some(FileKind::Wad) && !below.contains("/._");
            let (name, table) = (name.clone(), Mutex::new(Table::Unread));
            is_archive.then(|| Slot { name, is_for_maps: below.starts_with("maps/"), table })
        };
        let mut archives: Vec<Slot> = source.names().iter().filter_map(slot).collect();
        archives.sort_by_cached_key(|slot| (slot.map().is_none(), !slot.is_for_maps, slot.name.clone()));
        if archives.is_empty() {
            return Err(Error::NoGame);
        }
        Ok(Self(Arc::new(Install {
            source: Box::new(source),
            archives,
            known: Default::default(),
            limits: limits.clone(),
        })))
    }

    /// The names of the archives that hold a map each, such as `DATA/FINAL/Maps/Shipping/Map11.wad.client`.
    pub fn map_archives(&self) -> impl Iterator<Item = &str> {
        self.0.archives.iter().filter(|slot| slot.map().is_some()).map(|slot| slot.name.as_str())
    }

    /// Opens the archive of exactly that name.
    pub fn open_archive(&self, name: &str) -> Result<File<'static>, Error> {
        Ok(self.0.source.open_owned(name, self.0.limits.max_search_bytes)?)
    }

    /// The name of the first archive that has the file.
    pub fn archive_of(&self, path: PathHash) -> Result<Option<&str>, Error> {
        Ok(self.find(path, Reach::All)?.map(|(archive, _)| archive))
    }

    /// A whole file.
    pub fn read(&self, path: PathHash) -> Result<Option<Vec<u8>>, Error> {
        let read = |(archive, data): (&str, Data<'_>)| {
            data.read(&format!("{IN_GAME}{archive}/{path}"), &mut Budget::for_map(&self.0.limits))
        };
        self.find(path, Reach::All)?.map(read).transpose()
    }

    pub(crate) fn archive_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.archives.iter().map(|slot| base_name(&slot.name))
    }

    /// A file, with the name of its archive.
    pub(crate) fn find(&self, path: PathHash, reach: Reach) -> Result<Option<(&str, Data<'static>)>, Error> {
        for slot in self.0.archives.iter().take_while(|slot| slot.is_for_maps || reach == Reach::All) {
            let mut table = slot.table.lock().unwrap_or_else(PoisonError::into_inner);
            let archive = match &*table {
                Table::Open(archive) => archive.clone(),
                Table::Closed(paths) if paths.binary_search(&path).is_err() => continue,
                Table::Unread | Table::Closed(_) => {
                    let name = format!("{IN_GAME}{}", slot.name);
                    Archive::open(&name, self.open_archive(&slot.name)?, &self.0.limits)?
                }
            };
            let found = archive.get(path);
            let is_kept = found.is_some() || slot.map().is_some() || matches!(*table, Table::Open(_));
            *table = match is_kept {
                true => Table::Open(archive),
                false => Table::Closed(archive.entries.iter().map(|(path, _)| *path).collect()),
            };
            if let Some(data) = found {
                return Ok(Some((&slot.name, data)));
            }
        }
        Ok(None)
    }
}

impl Slot {
    fn map(&self) -> Option<u32> {
        map_number(&self.name).filter(|_| self.is_for_maps)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("archives", &self.0.archives.len()).finish_non_exhaustive()
    }
}
