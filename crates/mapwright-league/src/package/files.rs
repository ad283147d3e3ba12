//! The files of a package that may be League's, loose or packed, and where the game would see each.

use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::ops::Index;

use mapwright_container::PathHash;
use mapwright_source::{Error as SourceError, Source};

use crate::kind::base_name;
use crate::limits::Budget;
use crate::{AssetPath, Error, FileKind};

/// Folders that show where the game's own tree begins in a loose file's path.
const LANDMARKS: [&str; 3] = ["/data/maps/mapgeometry/", "/data/maps/shipping/", "/assets/maps/navgrid/"];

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

/// An open archive.
pub(super) trait Archive: Send + Sync {
    /// Where an entry's data lies and how long it is unpacked.
    fn extent(&self, entry: usize) -> (u64, u64);

    /// The first `len` bytes of an entry, or all if it is shorter.
    fn start(&self, entry: usize, len: usize) -> Result<Vec<u8>, mapwright_container::Error>;
}

#[derive(Default)]
pub(super) struct Files<'a> {
    source: Option<&'a dyn Source>,
    archives: Vec<Box<dyn Archive + 'a>>,
    /// Whether all of it is one mod, whose roots the game lays over each other.
    pub(super) is_one_mod: bool,
    stored: Vec<Stored>,
    roots: HashMap<String, Root>,
    by_hash: BTreeMap<(PathHash, Root), FileId>,
    by_path: HashMap<(Root, String), FileId>,
}

impl<'a> Files<'a> {
    pub(super) fn loose(source: &'a dyn Source) -> Self {
        Self::of_source(source, false)
    }

    pub(super) fn of_source(source: &'a dyn Source, is_one_mod: bool) -> Self {
        let mut files = Self { source: Some(source), is_one_mod, ..Self::default() };
        let mut names: Vec<_> = source.names().iter().filter(|name| may_matter(name)).collect();
        names.sort_unstable();
        names.into_iter().for_each(|name| files.add_loose(name));
        files
    }

    fn add_loose(&mut self, name: &str) {
        let lower = name.to_ascii_lowercase();
        let archive =
            archive_folder_len(&lower).or((self.is_one_mod && lower.starts_with("raw/")).then_some(4));
        let rooted = format!("/{lower}");
        let tree = archive.or_else(|| LANDMARKS.iter().filter_map(|landmark| rooted.rfind(landmark)).max());
        let (root, path) = lower.split_at(tree.unwrap_or(lower.len() - base_name(&lower).len()));
        let (path, hash) = match hash_in_name(path) {
            Some(hash) => ("", Some(hash)),
            None => (path, tree.map(|_| PathHash::of(path))),
        };
        let (root, in_mod) = (self.root(root), self.is_one_mod || archive.is_some());
        self.add(Stored { name: name.to_owned(), root, path: path.to_owned(), hash, in_mod, packed: None });
    }

    /// Adds an archive whose entries have those hashes. Their names start with `prefix`.
    #[cfg(feature = "archives")]
    pub(super) fn add_archive(
        &mut self,
        prefix: &str,
        hashes: Vec<PathHash>,
        archive: Box<dyn Archive + 'a>,
    ) {
        let root = self.root(&prefix.to_ascii_lowercase());
        for (entry, hash) in hashes.into_iter().enumerate() {
            let (name, packed) = (format!("{prefix}{hash}"), Some((self.archives.len(), entry)));
            self.add(Stored { name, root, path: String::new(), hash: Some(hash), in_mod: true, packed });
        }
        self.archives.push(archive);
        self.is_one_mod = true;
    }

    fn root(&mut self, folder: &str) -> Root {
        let next = Root(self.roots.len());
        *self.roots.entry(folder.to_owned()).or_insert(next)
    }

    fn add(&mut self, file: Stored) {
        let id = FileId(self.stored.len());
        match file.hash {
            Some(hash) => self.by_hash.entry((hash, file.root)).or_insert(id),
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
        let (root, hash) = (self[from].root, path.path_hash());
        let anywhere = self.by_hash.range((hash, Root(0))..=(hash, Root(usize::MAX))).map(|(_, id)| id);
        let beside = || match path {
            AssetPath::Text(path) => self.by_path.get(&(root, base_name(path).to_ascii_lowercase())),
            AssetPath::Hash(_) => None,
        };
        let in_tree = self.by_hash.get(&(hash, root));
        in_tree.or_else(|| anywhere.take(self.is_one_mod.into()).next()).or_else(beside).copied()
    }

    /// The archive and the offset of a packed file's data, which several entries may share.
    pub(super) fn data_place(&self, id: FileId) -> Option<(usize, u64)> {
        self[id].packed.map(|(archive, entry)| (archive, self.archives[archive].extent(entry).0))
    }

    /// The size that a packed file's archive gives it.
    pub(super) fn declared_len(&self, id: FileId) -> Option<u64> {
        self[id].packed.map(|(archive, entry)| self.archives[archive].extent(entry).1)
    }

    /// The first `len` bytes of a file, or all if it is shorter.
    pub(super) fn start(&self, id: FileId, len: usize) -> Result<Vec<u8>, Error> {
        let Stored { name, packed, .. } = &self[id];
        if let Some((archive, entry)) = *packed {
            return self.archives[archive].start(entry, len).map_err(|cause| Error::file(name, cause));
        }
        let mut bytes = Vec::new();
        let file = self.source(name)?.open(name)?;
        file.take(len as u64).read_to_end(&mut bytes).map_err(|cause| SourceError::io(name, cause))?;
        Ok(bytes)
    }

    /// A whole file, paid for out of `budget`.
    pub(super) fn read(&self, id: FileId, budget: &mut Budget) -> Result<Vec<u8>, Error> {
        let name = &self[id].name;
        if let Some(declared) = self.declared_len(id) {
            budget.spend(name, declared)?;
            // An entry that redirects to another is as long as that one.
            let bytes = self.start(id, usize::MAX)?;
            budget.spend(name, (bytes.len() as u64).saturating_sub(declared))?;
            return Ok(bytes);
        }
        let bytes = self.source(name)?.read(name, budget.left).map_err(|error| match error {
            SourceError::TooLarge { .. } => budget.exceeded_by(name),
            other => other.into(),
        })?;
        budget.spend(name, bytes.len() as u64)?;
        Ok(bytes.into_owned())
    }

    fn source(&self, name: &str) -> Result<&'a dyn Source, SourceError> {
        self.source.ok_or_else(|| SourceError::not_found(name))
    }
}

impl Index<FileId> for Files<'_> {
    type Output = Stored;

    fn index(&self, id: FileId) -> &Stored {
        &self.stored[id.0]
    }
}

fn may_matter(name: &str) -> bool {
    // macOS leaves a `._` twin beside each file that it zips or copies to a foreign disk.
    let base = base_name(name);
    !base.starts_with("._")
        && match FileKind::of_name(base) {
            Some(kind) => !matches!(kind, FileKind::Wad | FileKind::Fantome),
            None => !base.contains('.') && hash_in_name(base).is_some(),
        }
}

/// The length of the part of a path that ends with a folder named like an archive.
fn archive_folder_len(path: &str) -> Option<usize> {
    let mut ends = path.rmatch_indices('/').map(|(at, _)| at);
    ends.find(|end| FileKind::of_name(&path[..*end]) == Some(FileKind::Wad)).map(|end| end + 1)
}

/// Tools unpack an entry whose path they do not know as its hash, with a guessed extension.
fn hash_in_name(name: &str) -> Option<PathHash> {
    let digits = name.split('.').next().filter(|stem| stem.len() == 16 && !name.contains(['/', '+']))?;
    u64::from_str_radix(digits, 16).ok().map(PathHash)
}
