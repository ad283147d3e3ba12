//! The files of a package that may be League's, by where the game would see them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use mapwright_container::PathHash;
use mapwright_core::LimitError;

use super::below::Below;
use super::skipped::{Reason, Skipped};
use super::stored::{Root, Stored};
use crate::game::Reach;
use crate::kind::{base_name, map_number};
use crate::store::{Archive, Data};
use crate::{AssetPath, ContainerPath, Error, FileKind, Limits};

/// Up to so many entries of an archive, searching them all is quick.
pub(super) const FEW_ENTRIES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct FileId(usize);

#[derive(Default)]
pub(super) struct Files<'a> {
    pub(super) below: Below<'a>,
    /// The size of all its archives.
    pub(super) packed_len: u64,
    /// Whether all of it is one mod, whose roots the game lays over each other.
    pub(super) is_one_mod: bool,
    /// Whether it is an archive of the game below, and no mod.
    pub(super) is_shipped: bool,
    /// Whether each texture is checked, and not just those that a map names.
    pub(super) checks_all_textures: bool,
    /// Whether loose files lie in an archive too, where they may not unpack.
    pub(super) is_compressed: bool,
    /// The name of the first part of a mod, with a slash.
    pub(super) prefix: Option<String>,
    /// The numbers of the maps after which its archives are named.
    pub(super) maps: BTreeSet<u32>,
    /// The only packed files that are searched for maps, if not all are.
    pub(super) searched: Option<HashSet<PathHash>>,
    /// The files that stand for the same bin as another, where one of the two is text.
    pub(super) twins: BTreeMap<FileId, Vec<Stored<'a>>>,
    /// The files that may belong to a map, but that no check reads.
    pub(super) skipped: Vec<Skipped>,
    /// The loose grids and overlays of each scope.
    pub(super) navigation: HashMap<Root, Vec<FileId>>,
    stored: Vec<Stored<'a>>,
    roots: HashMap<String, Root>,
    /// By scope, hash and root.
    by_hash: BTreeMap<(Root, PathHash, Root), FileId>,
    by_path: HashMap<(Root, String), FileId>,
    /// The loose files, whose names never change.
    by_name: HashMap<String, FileId>,
}

impl<'a> Files<'a> {
    pub(super) fn new(below: Below<'a>, is_one_mod: bool) -> Self {
        // The scope of a whole mod is the default one.
        let roots = HashMap::from([(String::new(), Root::default())]);
        Self { below, is_one_mod, roots, ..Self::default() }
    }

    /// The root that has that name in lower case.
    pub(super) fn root(&mut self, folder: &str) -> Root {
        let next = Root(self.roots.len());
        *self.roots.entry(folder.to_owned()).or_insert(next)
    }

    pub(super) fn known_root(&self, folder: &str) -> Option<Root> {
        self.roots.get(folder).copied()
    }

    pub(super) fn add(&mut self, file: Stored<'a>) -> FileId {
        let id = FileId(self.stored.len());
        match file.hash {
            Some(hash) => self.by_hash.entry((file.scope, hash, file.root)).or_insert(id),
            None => self.by_path.entry((file.root, file.path.clone())).or_insert(id),
        };
        if let Some(FileKind::NavGrid | FileKind::FlagOverlay | FileKind::RegionOverlay) =
            FileKind::of_name(&file.path)
        {
            self.navigation.entry(file.scope).or_default().push(id);
        }
        if file.data.extent().is_none() {
            self.by_name.insert(file.name.clone(), id);
        }
        self.stored.push(file);
        id
    }

    /// Adds the entries of the archive `name`, whose own names then start with `prefix`.
    ///
    /// Some mods are the game's whole archive with a few files replaced. Their many `copies` are left to the game.
    pub(super) fn add_archive(
        &mut self,
        (name, prefix): (&str, &str),
        archive: &Arc<Archive<'a>>,
        copies: HashSet<PathHash>,
        limits: &Limits,
    ) -> Result<(), Error> {
        let limit = limits.container.max_entries;
        if self.stored.len() + archive.entries.len() > limit {
            return Err(LimitError::new(limit as u64, "entries").named("max_entries").in_file(name).into());
        }
        let repeated = |hash| Skipped { reason: Reason::RepeatedHash, name: format!("{prefix}{hash}") };
        self.skipped.extend(archive.repeated.iter().map(repeated));
        let root = self.root(&prefix.to_ascii_lowercase());
        let is_wanted = |hash| copies.len() <= FEW_ENTRIES || !copies.contains(hash);
        for (entry, &(hash, _)) in archive.entries.iter().enumerate().filter(|(_, (hash, _))| is_wanted(hash))
        {
            self.add(Stored { root, ..Stored::packed(prefix, hash, Data::Packed(archive.clone(), entry)) });
        }
        self.packed_len = self.packed_len.saturating_add(archive.len);
        Ok(())
    }

    pub(super) fn ids(&self) -> impl ExactSizeIterator<Item = FileId> + use<> {
        (0..self.stored.len()).map(FileId)
    }

    pub(super) fn loose(&self, name: &str) -> Option<&Stored<'a>> {
        self.by_name.get(name).map(|id| &self[*id])
    }

    /// The file that is already where `file` would go.
    pub(super) fn at_place_of(&self, file: &Stored<'_>) -> Option<FileId> {
        match file.hash {
            Some(hash) => self.by_hash.get(&(file.scope, hash, file.root)).copied(),
            None => self.by_path.get(&(file.root, file.path.clone())).copied(),
        }
    }

    /// The number of the map that a file of a pair belongs to: by the game's archive that has it, by its folder, or
    /// by the name of the mod's archive. `stated` is its `mapPath`.
    pub(super) fn map_of(&self, id: FileId, stated: Option<&ContainerPath>) -> Result<Option<u32>, Error> {
        let hash = self[id].hash.or(stated.map(|path| PathHash::of(&path.materials_file())));
        let shipped = self.below.game.as_ref().zip(hash).map(|(game, hash)| game.find(hash, Reach::Maps));
        let archive = shipped.transpose()?.flatten().and_then(|(archive, _)| map_number(archive));
        let paths = [&*self[id].path, stated.map_or("", ContainerPath::as_str)];
        let folder = paths.into_iter().flat_map(|path| path.rsplit('/').skip(1)).find_map(map_number);
        Ok(archive.or(folder).or(self.maps.first().copied()))
    }

    /// The file with that hash in any root of a scope.
    pub(super) fn in_scope(&self, scope: Root, hash: PathHash) -> Option<FileId> {
        let key = |root| (scope, hash, Root(root));
        self.by_hash.range(key(0)..=key(usize::MAX)).next().map(|(_, id)| *id)
    }

    /// The file with that hash, if all is one mod.
    pub(super) fn in_mod(&self, hash: PathHash) -> Option<FileId> {
        self.in_scope(Root::default(), hash)
    }

    /// The file at a game path, as seen from the file `from`: in its tree, elsewhere in its mod, or else
    /// beside it under the path's last part.
    pub(super) fn find(&self, from: FileId, path: &AssetPath) -> Option<FileId> {
        let (&Stored { root, scope, .. }, hash) = (&self[from], path.path_hash());
        let beside = || match path {
            AssetPath::Text(path) => self.by_path.get(&(root, base_name(path).to_ascii_lowercase())).copied(),
            AssetPath::Hash(_) => None,
        };
        self.by_hash.get(&(scope, hash, root)).copied().or_else(|| self.in_scope(scope, hash)).or_else(beside)
    }

    /// As [`find`](Self::find), and then in what lies below.
    pub(super) fn locate(&self, from: FileId, path: &AssetPath) -> Result<Option<Stored<'a>>, Error> {
        match self.find(from, path) {
            Some(id) => Ok(Some(self[id].clone().revealed(path))),
            None => self.below.find(path, Reach::All),
        }
    }
}

impl<'a> Index<FileId> for Files<'a> {
    type Output = Stored<'a>;

    fn index(&self, id: FileId) -> &Stored<'a> {
        &self.stored[id.0]
    }
}

impl IndexMut<FileId> for Files<'_> {
    fn index_mut(&mut self, id: FileId) -> &mut Self::Output {
        &mut self.stored[id.0]
    }
}
