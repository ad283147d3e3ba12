//! The files of a package that may be League's, loose or packed, and where the game would see each.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Read;
use std::ops::Index;

use mapwright_container::PathHash;
use mapwright_source::{Error as SourceError, Source};

use super::layout::{archive_folder_len, may_matter, mod_top, normal, raw_folder_len, tree_folder_len};
use super::skipped::{Reason, Skipped};
use crate::kind::base_name;
use crate::limits::Budget;
use crate::{AssetPath, Error, FileKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct FileId(usize);

/// A folder or an archive that stands for the top of the game's tree, or a folder of files outside any tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Root(usize);

#[derive(Debug)]
pub(super) struct Stored {
    /// What findings call it.
    pub(super) name: String,
    pub(super) root: Root,
    /// What the game would load together with it: the roots of one mod, or else its own root. Files of another
    /// scope are only neighbours, and have no say in a verdict.
    pub(super) scope: Root,
    /// Its path below the root in lower case. Empty while only its hash is known.
    pub(super) path: String,
    /// The hash of its game path, where its place shows that.
    pub(super) hash: Option<PathHash>,
    /// Whether it is part of a mod, which may leave other files to the game.
    pub(super) in_mod: bool,
    /// Its archive and its number there, unless the source has it under `name`.
    packed: Option<(usize, usize)>,
}

impl Stored {
    pub(super) fn key(&self) -> String {
        if self.path.is_empty() {
            base_name(&self.name).to_ascii_lowercase()
        } else {
            base_name(&self.path).to_owned()
        }
    }
}

/// Where a packed file lies in its archive, and what it takes to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Extent {
    /// Where its data starts. Several entries may share that.
    pub(super) offset: u64,
    /// The size that it declares once unpacked.
    pub(super) len: u64,
    /// The work of going through its stored bytes, counted in unpacked ones.
    pub(super) effort: u64,
}

/// An open archive.
pub(super) trait Archive: Send + Sync {
    fn extent(&self, entry: usize) -> Extent;

    /// The first `len` bytes of an entry, or all if it is shorter.
    fn start(&self, entry: usize, len: usize) -> Result<Vec<u8>, mapwright_container::Error>;
}

#[derive(Default)]
pub(super) struct Files<'a> {
    source: Option<&'a dyn Source>,
    archives: Vec<Box<dyn Archive + 'a>>,
    /// The size of all its archives.
    pub(super) packed_len: u64,
    /// Whether all of it is one mod, whose roots the game lays over each other.
    pub(super) is_one_mod: bool,
    /// The files that may belong to a map, but that no check reads.
    pub(super) skipped: Vec<Skipped>,
    /// The loose grids and overlays of each scope.
    pub(super) navigation: HashMap<Root, Vec<FileId>>,
    stored: Vec<Stored>,
    roots: HashMap<String, Root>,
    /// By scope, hash and root.
    by_hash: BTreeMap<(Root, PathHash, Root), FileId>,
    by_path: HashMap<(Root, String), FileId>,
}

impl<'a> Files<'a> {
    pub(super) fn of_source(source: &'a dyn Source, is_one_mod: bool) -> Self {
        let mut files = Self { source: Some(source), is_one_mod, ..Self::default() };
        let mut names: Vec<_> = source.names().iter().filter(|name| may_matter(name)).collect();
        names.sort_unstable();
        let infos = source.names().iter().filter(|name| base_name(name).eq_ignore_ascii_case("info.json"));
        let mods = infos.filter_map(|name| Some(normal(name).strip_suffix("meta/info.json")?.to_owned()));
        let mods = mods.chain(is_one_mod.then(String::new)).collect();
        names.into_iter().for_each(|name| files.add_loose(name, &mods));
        let misnamed = source.names().iter().filter(|name| is_misnamed(source, name));
        files.skipped.extend(misnamed.map(|name| Skipped { reason: Reason::Misnamed, name: name.clone() }));
        files
    }

    /// `mods` are the folders that are known to be the top of a mod.
    fn add_loose(&mut self, name: &str, mods: &HashSet<String>) {
        let lower = normal(name);
        let archive = archive_folder_len(&lower).or_else(|| raw_folder_len(&lower, mods));
        let tree = archive.or_else(|| tree_folder_len(&lower));
        let (root, path) = lower.split_at(tree.unwrap_or(lower.len() - base_name(&lower).len()));
        let (path, hash) = match PathHash::from_file_name(path) {
            Some(hash) => ("", Some(hash)),
            None => (path, tree.map(|_| PathHash::of(path))),
        };
        let scope =
            self.root(if self.is_one_mod { "" } else { archive.and_then(|_| mod_top(root)).unwrap_or(root) });
        let (root, in_mod) = (self.root(root), self.is_one_mod || archive.is_some());
        if let Some(FileKind::NavGrid | FileKind::FlagOverlay | FileKind::RegionOverlay) =
            FileKind::of_name(path)
        {
            self.navigation.entry(scope).or_default().push(FileId(self.stored.len()));
        }
        self.add(Stored {
            name: name.to_owned(),
            root,
            scope,
            path: path.to_owned(),
            hash,
            in_mod,
            packed: None,
        });
    }

    /// Adds an archive of `len` bytes whose entries have those hashes. Their names start with `prefix`.
    #[cfg(feature = "archives")]
    pub(super) fn add_archive(
        &mut self,
        prefix: &str,
        len: u64,
        hashes: Vec<PathHash>,
        archive: Box<dyn Archive + 'a>,
    ) {
        let (root, scope) = (self.root(&normal(prefix)), self.root(""));
        for (entry, hash) in hashes.into_iter().enumerate() {
            let (name, packed) = (format!("{prefix}{hash}"), Some((self.archives.len(), entry)));
            self.add(Stored {
                name,
                root,
                scope,
                path: String::new(),
                hash: Some(hash),
                in_mod: true,
                packed,
            });
        }
        self.archives.push(archive);
        self.packed_len = self.packed_len.saturating_add(len);
        self.is_one_mod = true;
    }

    fn root(&mut self, folder: &str) -> Root {
        let next = Root(self.roots.len());
        *self.roots.entry(folder.to_owned()).or_insert(next)
    }

    fn add(&mut self, file: Stored) {
        let id = FileId(self.stored.len());
        match file.hash {
            Some(hash) => self.by_hash.entry((file.scope, hash, file.root)).or_insert(id),
            None => self.by_path.entry((file.root, file.path.clone())).or_insert(id),
        };
        self.stored.push(file);
    }

    pub(super) fn ids(&self) -> impl ExactSizeIterator<Item = FileId> + use<> {
        (0..self.stored.len()).map(FileId)
    }

    /// Gives a file that was known only by its hash the game path that has that hash.
    pub(super) fn reveal(&mut self, id: FileId, game_path: &str) {
        let file = &mut self.stored[id.0];
        file.path = game_path.to_ascii_lowercase();
        if file.packed.is_some() {
            file.name.truncate(file.name.len() - base_name(&file.name).len());
            file.name += &file.path;
        }
    }

    /// The file at a game path, as seen from the file `from`: in its tree, elsewhere in its mod, or else
    /// beside it under the path's last part.
    pub(super) fn find(&self, from: FileId, path: &AssetPath) -> Option<FileId> {
        let (Stored { root, scope, .. }, hash) = (&self[from], path.path_hash());
        let key = |root| (*scope, hash, root);
        let in_mod = || self.by_hash.range(key(Root(0))..=key(Root(usize::MAX))).next().map(|(_, id)| id);
        let beside = || match path {
            AssetPath::Text(path) => self.by_path.get(&(*root, base_name(path).to_ascii_lowercase())),
            AssetPath::Hash(_) => None,
        };
        self.by_hash.get(&key(*root)).or_else(in_mod).or_else(beside).copied()
    }

    /// The archive and the extent of a packed file's data. An empty file has the offset of the next, so that
    /// alone does not show two files to be the same.
    pub(super) fn data_place(&self, id: FileId) -> Option<(usize, Extent)> {
        Some((self[id].packed?.0, self.extent(id)?))
    }

    /// Whether the source itself has that file, so that it can be edited.
    pub(super) fn is_loose(&self, name: &str) -> bool {
        self.source.is_some_and(|source| source.contains(name))
    }

    /// `None` for a loose file.
    pub(super) fn extent(&self, id: FileId) -> Option<Extent> {
        self[id].packed.map(|(archive, entry)| self.archives[archive].extent(entry))
    }

    /// Pays for unpacking up to `len` bytes of a file. A loose one is free.
    pub(super) fn pay(&self, id: FileId, len: u64, unpacking: &mut Budget) -> Result<(), Error> {
        let cost = self.extent(id).map_or(0, |extent| extent.len.min(len) + extent.effort);
        unpacking.spend(&self[id].name, cost)
    }

    /// The first `len` bytes of a file, or all if it is shorter.
    pub(super) fn start(&self, id: FileId, len: usize) -> Result<Vec<u8>, Error> {
        let Stored { name, packed, .. } = &self[id];
        if let Some((archive, entry)) = *packed {
            return self.archives[archive].start(entry, len).map_err(|cause| Error::file(name, cause));
        }
        Ok(start_of(self.source(name)?, name, len)?)
    }

    /// A whole file, paid for out of `budget`.
    pub(super) fn read(&self, id: FileId, budget: &mut Budget) -> Result<Vec<u8>, Error> {
        let name = &self[id].name;
        if let Some(extent) = self.extent(id) {
            budget.spend(name, extent.len)?;
            return self.start(id, usize::MAX);
        }
        let bytes = self.source(name)?.read(name, budget.left).map_err(|error| match error {
            SourceError::Limit(_) => budget.exceeded_by(name),
            other => other.into(),
        })?;
        budget.spend(name, bytes.len() as u64)?;
        Ok(bytes.into_owned())
    }

    fn source(&self, name: &str) -> Result<&'a dyn Source, SourceError> {
        self.source.ok_or_else(|| SourceError::not_found(name))
    }
}

fn start_of(source: &dyn Source, name: &str, len: usize) -> Result<Vec<u8>, SourceError> {
    let mut bytes = Vec::new();
    source
        .open(name)?
        .take(len as u64)
        .read_to_end(&mut bytes)
        .map_err(|cause| SourceError::io(name, cause))?;
    Ok(bytes)
}

/// Whether a League file has something added to its name, and is not just a backup of the file without it.
fn is_misnamed(source: &dyn Source, name: &str) -> bool {
    FileKind::without_stray_ending(name).is_some_and(|meant| !source.contains(meant))
        && start_of(source, name, 4).is_ok_and(|start| FileKind::of_content(&start).is_some())
}

impl Index<FileId> for Files<'_> {
    type Output = Stored;

    fn index(&self, id: FileId) -> &Stored {
        &self.stored[id.0]
    }
}
