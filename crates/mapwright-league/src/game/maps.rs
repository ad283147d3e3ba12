//! What mods need to know of the game's maps. Each answer is worked out once.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use mapwright_container::prop::Bin;
use mapwright_container::{NameHash, PathHash};

use super::{Game, IN_GAME, Reach};
use crate::limits::Budget;
use crate::model::types::Types;
use crate::model::{map_bin_file, references};
use crate::{ContainerPath, Error, MapSkin, OpenOptions};

#[derive(Default)]
pub(super) struct Known {
    skins: Memo<u32, [MapSkin]>,
    types: Memo<PathHash, Types>,
    named: Memo<PathHash, HashSet<PathHash>>,
    objects: Memo<PathHash, HashSet<NameHash>>,
    containers: Memo<String, [ContainerPath]>,
}

type Memo<K, V> = Mutex<HashMap<K, Arc<V>>>;

impl Game {
    /// The skins of the map with that number.
    pub(crate) fn skins(&self, map: u32) -> Result<Arc<[MapSkin]>, Error> {
        let path = PathHash::of(&map_bin_file(map));
        once(&self.0.known.skins, map, || self.with_bin(path, |bin| MapSkin::all_in(bin).collect::<Vec<_>>()))
    }

    /// The types that the fields of one of its bins have.
    pub(crate) fn types(&self, path: PathHash) -> Result<Arc<Types>, Error> {
        once(&self.0.known.types, path, || self.with_bin(path, Types::of))
    }

    /// The files that one of its bins names.
    pub(crate) fn named_by(&self, path: PathHash) -> Result<Arc<HashSet<PathHash>>, Error> {
        once(&self.0.known.named, path, || self.with_bin(path, references::hashes))
    }

    /// The paths of the objects of one of its bins.
    pub(crate) fn objects(&self, path: PathHash) -> Result<Arc<HashSet<NameHash>>, Error> {
        let paths = |bin: &Bin<'_>| HashSet::from_iter(bin.objects().map(|object| object.path));
        once(&self.0.known.objects, path, || self.with_bin(path, paths))
    }

    /// The path of every container in an archive. This takes a look into each of its entries.
    pub(crate) fn containers(&self, archive: &str) -> Result<Arc<[ContainerPath]>, Error> {
        once(&self.0.known.containers, archive.to_owned(), || {
            let name = format!("{IN_GAME}{archive}");
            Ok(OpenOptions::new(&self.0.limits).wad(&name, self.open_archive(archive)?)?.requests())
        })
    }

    /// A bin that the game lacks, or that is damaged, says nothing.
    fn with_bin<T: Default>(&self, path: PathHash, read: impl FnOnce(&Bin<'_>) -> T) -> Result<T, Error> {
        let Some((archive, data)) = self.find(path, Reach::Maps)? else { return Ok(T::default()) };
        let bytes =
            match data.read(&format!("{IN_GAME}{archive}/{path}"), &mut Budget::for_map(&self.0.limits)) {
                Err(error) if error.is_damage() => return Ok(T::default()),
                read => read?,
            };
        Ok(Bin::parse(&bytes, &self.0.limits.container).map(|bin| read(&bin)).unwrap_or_default())
    }
}

fn once<K: Eq + Hash, V: ?Sized, T: Into<Arc<V>>>(
    memo: &Memo<K, V>,
    key: K,
    make: impl FnOnce() -> Result<T, Error>,
) -> Result<Arc<V>, Error> {
    let mut memo = memo.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = memo.get(&key) {
        return Ok(known.clone());
    }
    Ok(memo.entry(key).or_insert(make()?.into()).clone())
}
